//! A node of the search tree, holding the statistics of all its moves side by side.

use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*};
use oware_core::{Action, ActionSet, Board, Evaluation, ForMover, Turn, Verdict};

/// The root is nobody's child, so its index can stand for none.
pub const NO_CHILD: u32 = 0;

/// The selection value of a move that is illegal or proven lost.
const NEVER: f32 = -1e30;

/// The constants of the selection rule. A move scores its utility plus `c * prior * sqrt(N + 1) / (n + 1)`.
#[derive(Clone, Copy)]
pub struct Puct {
    pub c: f32,
    pub first_play_reduction: f32,
    pub margin_utility: f32,
    pub proofs: bool,
    pub skip_forced: bool,
}

impl Puct {
    /// What a move is worth to the search.
    #[inline]
    pub fn utility(self, value: f32, margin: f32) -> f32 {
        value + self.margin_utility * margin
    }
}

/// What a simulation brings back.
#[derive(Clone, Copy)]
pub struct Backup {
    pub value: ForMover<f32>,
    pub margin: ForMover<f32>,
    pub verdict: Option<ForMover<Verdict>>,
}

impl Backup {
    #[inline]
    pub fn proven(verdict: ForMover<Verdict>, margin: ForMover<f32>) -> Self {
        Self { value: ForMover(verdict.0.value()), margin, verdict: Some(verdict) }
    }

    #[inline]
    pub fn before(self, turn: Turn) -> Self {
        let verdict = self.verdict.map(|verdict| verdict.before(turn));
        Self { value: self.value.before(turn), margin: self.margin.before(turn), verdict }
    }
}

/// Every array is by action, and every value is for the mover here.
#[derive(Clone)]
#[repr(C)]
pub struct Node {
    /// The mean value, or before any visit a guess.
    pub value: [f32; 6],
    /// `prior / (n + 1)`: the part of the exploration term that changes only when the move is visited.
    bonus: [f32; 6],
    pub child: [u32; 6],
    pub total_visits: u32,
    pub verdict: [Option<Verdict>; 6],
    pub legal: ActionSet,
    /// The move to explore next, unless the node is proven. It is chosen as soon as the statistics change:
    /// on the way back up, a line's nodes choose side by side, where on the way down each waits for the last.
    pub next: Action,
    /// The actions after which the same player moves again, as bits.
    extra_moves: u8,
    /// The plies since the last capture.
    pub quiet: u32,
    pub board: Board,
    pub visits: [u32; 6],
    pub prior: [f32; 6],
    pub margin: [f32; 6],
}

impl Node {
    #[inline]
    pub fn new(
        board: Board,
        legal: ActionSet,
        quiet: u32,
        evaluation: &Evaluation,
        puct: Puct,
    ) -> Self {
        let guess = evaluation.value.0 - puct.first_play_reduction;
        let mut node = Self {
            value: legal.mask().map(|is_legal| if is_legal { guess } else { NEVER }),
            bonus: evaluation.policy,
            child: [NO_CHILD; 6],
            total_visits: 0,
            verdict: [None; 6],
            legal,
            next: Action::ALL[0],
            extra_moves: 0,
            quiet,
            board,
            visits: [0; 6],
            prior: evaluation.policy,
            margin: [evaluation.margin.0; 6],
        };
        node.select(puct);
        node
    }

    pub fn set_prior(&mut self, action: Action, prior: f32) {
        let index = action.index();
        (self.prior[index], self.bonus[index]) = (prior, prior / (self.visits[index] as f32 + 1.0));
    }

    /// Makes `action`, which is unvisited, the next to be selected.
    pub fn insist_on(&mut self, action: Action) {
        self.bonus[action.index()] = 1e9;
    }

    #[inline]
    pub fn set_turn(&mut self, action: Action, turn: Turn) {
        self.extra_moves |= u8::from(turn == Turn::Stays) << action.index();
    }

    #[inline]
    fn turn(&self, action: Action) -> Turn {
        if self.extra_moves >> action.index() & 1 == 0 { Turn::Passes } else { Turn::Stays }
    }

    /// Brings [`next`](Self::next) up to date.
    #[inline]
    pub fn select(&mut self, puct: Puct) {
        let scale = puct.c * (self.total_visits as f32 + 1.0).sqrt();
        let best = dispatch!(Level::baseline(), simd => {
            let lanes = |[a, b, c, d, e, f]: [f32; 6]| f32x8::simd_from(simd, [a, b, c, d, e, f, 0.0, 0.0]);
            let offset = lanes([32.0; 6]);
            let scores = lanes(self.value) + lanes(self.margin) * puct.margin_utility + offset + lanes(self.bonus) * scale;
            // With the action in the lowest three bits of its score, one maximum finds it, where
            // comparisons would cost mispredicted branches.
            let ranks = scores.bitcast::<i32x8<_>>() & !7 | i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 0, 0]);
            ranks.bitcast::<f32x8<_>>().reduce_max()
        });
        self.next = Action::ALL[best.to_bits() as usize & 7];
    }

    /// Takes in what a simulation found after `action`, and returns what it means here.
    #[inline]
    pub fn update(&mut self, action: Action, found: Backup) -> Backup {
        let (index, found) = (action.index(), found.before(self.turn(action)));
        self.total_visits = self.total_visits.saturating_add(1);
        self.visits[index] = self.visits[index].saturating_add(1);
        let weight = 1.0 / self.visits[index] as f32;
        self.value[index] += (found.value.0 - self.value[index]) * weight;
        self.margin[index] += (found.margin.0 - self.margin[index]) * weight;
        self.bonus[index] = self.prior[index] / (self.visits[index] as f32 + 1.0);
        let Some(ForMover(verdict)) = found.verdict else { return found };

        self.verdict[index] = Some(verdict);
        self.value[index] = if verdict == Verdict::Loss { NEVER } else { verdict.value() };
        self.margin[index] = found.margin.0;
        match self.proven() {
            Some(proven) if proven.0 == verdict => found,
            Some(draw) => Backup::proven(draw, ForMover(0.0)),
            None => Backup { verdict: None, ..found },
        }
    }

    /// Scores another visit to a move whose result is known, from the point of view after it.
    #[inline]
    pub fn revisit(&self, action: Action) -> Option<Backup> {
        let verdict = ForMover(self.verdict[action.index()]?);
        Some(
            Backup::proven(verdict, ForMover(self.margin[action.index()]))
                .before(self.turn(action)),
        )
    }

    /// The result with best play, if a move is proven to win or every move is proven.
    #[inline]
    pub fn proven(&self) -> Option<ForMover<Verdict>> {
        let best = self.verdict.into_iter().flatten().max()?;
        let all_proven =
            self.legal.into_iter().all(|action| self.verdict[action.index()].is_some());
        (best == Verdict::Win || all_proven).then_some(ForMover(best))
    }

    /// The moves still worth playing: the proven best ones, or else all that aren't proven lost.
    pub fn contenders(&self) -> ActionSet {
        let proven = self.proven();
        let contends = |action: &Action| match proven {
            Some(best) => self.verdict[action.index()] == Some(best.0),
            None => self.verdict[action.index()] != Some(Verdict::Loss),
        };
        self.legal.into_iter().filter(contends).collect()
    }

    /// The most visited contender, unless that looks worse than a proven draw.
    pub fn best(&self) -> Option<Action> {
        let standing = |action: &Action| {
            let index = action.index();
            (self.visits[index], self.value[index], self.prior[index])
        };
        let by_standing =
            |a: &Action, b: &Action| standing(a).partial_cmp(&standing(b)).unwrap_or(a.cmp(b));
        let favourite = self.contenders().into_iter().max_by(by_standing)?;
        let draw = self
            .legal
            .into_iter()
            .find(|action| self.verdict[action.index()] == Some(Verdict::Draw));
        Some(draw.filter(|_| self.value[favourite.index()] < 0.0).unwrap_or(favourite))
    }
}
