//! A position, holding the statistics of all its moves side by side.

use std::array::from_fn;

use fearless_simd::{Level, dispatch, f32x8, i32x8, mask32x8, prelude::*};
use oware_core::{Action, ActionSet, Rules};

use super::{
    GraphStyle,
    proof::{Estimate, Proof},
};

/// Beyond this, all of a node's visits are halved.
const MOST_VISITS: i32 = 1 << 28;
/// A move's batch grows by one with this many visits. Fewer are faster, and choose worse.
const VISITS_PER_BATCH: u32 = 12;
/// So that the root hears of every move's progress every few milliseconds.
const LARGEST_BATCH: u32 = 1024;
/// From here on, each lesser move keeps its share of a node's visits. By the square root alone it
/// would get a few hundred of a million, and a long search would never change its mind.
const WIDENING_VISITS: f32 = 4096.0;
/// The lanes of a node's vectors are its six moves, and then these. This one has the evaluator's own
/// opinion, as a move with one visit; a forced move needs none.
const OWN: usize = 6;
/// This one has the visits of all six moves.
const TOTAL: usize = 7;
/// The bounds of an illegal move, which are below any outcome.
const ILLEGAL: Proof = Proof { lower: -i8::MAX, upper: -i8::MAX };

/// Where in the store a node was last seen. It may since have been replaced.
#[derive(Clone, Copy, Default)]
pub struct Place(u32);

impl Place {
    #[inline]
    pub fn at(slot: u32) -> Self {
        Self(slot + 1)
    }

    /// For the default, which is nowhere, a slot that no store has.
    #[inline]
    pub fn slot(self) -> usize {
        self.0.wrapping_sub(1) as usize
    }
}

/// Simulations that all start with one move.
#[derive(Clone, Copy)]
pub struct Batch {
    pub action: Action,
    /// The most that it may have before its node chooses again.
    pub size: u32,
    /// That of the node after it.
    pub place: Place,
}

/// Every array is by action, and every value is for the mover here.
#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The policy, [flattened](super::style::flattened).
    prior: [f32; 6],
    visits: [i32; 8],
    /// What the position after the move was worth at its last visit. Before any, what this one is.
    pub value: [f32; 8],
    pub margin: [f32; 8],
    proofs: [Proof; 6],
    children: [Place; 6],
    /// The threads that are at work below the move.
    virtual_loss: [u8; 6],
    pub legal: ActionSet,
    /// [`proof_among`](Self::proof_among) and [`contenders_among`](Self::contenders_among) all legal moves.
    pub proof: Proof,
    pub contenders: ActionSet,
    /// The next move to explore, if that was worked out with the last estimate and nothing has changed since.
    pub planned: Option<Action>,
    /// See [`renew`](Self::renew).
    plies: u32,
}

impl Node {
    #[inline]
    pub fn new(legal: ActionSet, prior: [f32; 6], own: Estimate, plies: u32) -> Self {
        Self {
            prior,
            visits: from_fn(|lane| i32::from(lane == OWN && own.visits > 0)),
            value: [own.value; 8],
            margin: [own.margin; 8],
            proofs: proofs(legal, own.proof),
            children: Default::default(),
            virtual_loss: [0; 6],
            legal,
            proof: own.proof,
            contenders: legal,
            planned: None,
            plies,
        }
    }

    #[inline]
    pub fn total_visits(&self) -> u32 {
        self.visits[TOTAL] as u32
    }

    /// By action.
    #[inline]
    pub fn visits(&self) -> [u32; 6] {
        from_fn(|at| self.visits[at] as u32)
    }

    #[inline]
    pub fn proof_of(&self, action: Action) -> Proof {
        self.proofs[action.index()]
    }

    /// What the best of `actions` is proven to get.
    pub fn proof_among(&self, actions: ActionSet) -> Proof {
        actions.into_iter().map(|action| self.proof_of(action)).fold(ILLEGAL, Proof::or)
    }

    /// Those of `actions` that are not proven to be outdone by another.
    pub fn contenders_among(&self, actions: ActionSet) -> ActionSet {
        let secured = self.proof_among(actions).lower;
        let those = |test: &dyn Fn(Proof) -> bool| {
            ActionSet::from_iter(actions.into_iter().filter(|&action| test(self.proof_of(action))))
        };
        // A move that gets just what is secured is no match for one that gets at least that.
        let is_bettered =
            !those(&|proof| proof.lower == secured && proof.upper > secured).is_empty();
        those(&|proof| proof.upper > secured || (proof.lower == secured && !is_bettered))
    }

    /// Forgets its proofs, unless they were made when the game had these `plies`. Its values stay.
    #[inline]
    pub fn renew(&mut self, plies: u32) {
        if std::mem::replace(&mut self.plies, plies) != plies {
            self.proofs = proofs(self.legal, Proof::ANY_RESULT);
            (self.proof, self.contenders) = (Proof::ANY_RESULT, self.legal);
            self.planned = None;
        }
    }

    #[inline(always)]
    fn utilities<S: Simd>(&self, simd: S, style: &GraphStyle) -> f32x8<S> {
        f32x8::simd_from(simd, self.value)
            + f32x8::simd_from(simd, self.margin) * style.margin_utility
    }

    /// Which of `actions` to explore next, each being worth its `bonus` more.
    #[inline(always)]
    pub fn select<S: Simd>(
        &self,
        simd: S,
        style: &GraphStyle,
        actions: ActionSet,
        bonus: [f32; 6],
    ) -> Action {
        let (visits, total): (f32x8<S>, _) =
            (i32x8::simd_from(simd, self.visits).to_float(), self.visits[TOTAL] as f32);
        // Each thread below a move counts as a visit that went badly, which sends the next elsewhere.
        let virtual_loss = match self.virtual_loss {
            [0, 0, 0, 0, 0, 0] => f32x8::splat(simd, 0.0),
            threads => by_action(simd, threads.map(f32::from)),
        };
        let exploration = if style.has_priors {
            let widening = total * (1.0 / WIDENING_VISITS.sqrt());
            let scale = f32x8::splat(simd, total + 1.0).sqrt().max(widening) * style.c;
            // The division needn't wait for the root.
            let share = f32x8::splat(simd, 1.0) / (visits + virtual_loss + 1.0);
            scale * (by_action(simd, self.prior) * share) - virtual_loss * share
        } else {
            let scale = style.c * total.max(2.0).ln().sqrt();
            f32x8::splat(simd, scale) / (visits + virtual_loss).max(1e-6).sqrt()
        };
        let untried = (-visits + 1.0).max(0.0) * style.fpu_reduction;
        let score =
            exploration + (by_action(simd, bonus) - untried + 8.0) + self.utilities(simd, style);
        // Positive floats order like their bits. With the action in the lowest three, one integer
        // maximum finds it, where comparing floats would cost mispredicted branches.
        let ranks = score.bitcast::<i32x8<S>>() & !7 | i32x8::from_fn(simd, |lane| lane as i32);
        let ranks = lanes(simd, actions.bits()).select(ranks, i32x8::splat(simd, 0));
        Action::ALL[(ranks.reduce_max() & 7) as usize]
    }

    /// Sends a thread to work below `action`, with at most `allowance` simulations.
    #[inline]
    pub fn enter(&mut self, action: Action, allowance: u32) -> Batch {
        let at = action.index();
        self.planned = None;
        self.virtual_loss[at] = self.virtual_loss[at].saturating_add(1);
        let size =
            (1 + self.visits[at] as u32 / VISITS_PER_BATCH).min(LARGEST_BATCH).min(allowance);
        Batch { action, size, place: self.children[at] }
    }

    /// Takes in that `action` is proven to get at least `lower`.
    pub fn secure(&mut self, rules: Rules, action: Action, lower: i8) {
        let (batch, proof) = (self.enter(action, 0), Proof { lower, ..Proof::NONE });
        let found = Estimate { proof, ..Estimate::NONE };
        dispatch!(Level::baseline(), simd => self.leave(simd, rules, batch, 0, found));
    }

    /// Takes in that `batch` has run `simulations`, and `found` this.
    #[inline(always)]
    pub fn leave<S: Simd>(
        &mut self,
        simd: S,
        rules: Rules,
        batch: Batch,
        simulations: u32,
        found: Estimate,
    ) {
        let at = batch.action.index();
        (self.children[at], self.planned) = (batch.place, None);
        self.virtual_loss[at] = self.virtual_loss[at].saturating_sub(1);
        let (visits, mut now) = ((self.visits[at] as u32 + simulations).max(1), found);
        // The next position knows at least as much as this move does, unless it was forgotten.
        if found.visits < visits {
            let trust = found.visits as f32 / visits as f32;
            now.value = self.value[at] + trust * (found.value - self.value[at]);
            now.margin = self.margin[at] + trust * (found.margin - self.margin[at]);
        }
        now = now.within(rules, self.proofs[at]);
        // Whole vectors, since reading one just after writing a part of it stalls the processor.
        let (is_move, before) = (lanes(simd, 1 << at), i32x8::simd_from(simd, self.visits));
        self.visits =
            *lanes(simd, 1 << at | 1 << TOTAL).select(before + simulations as i32, before);
        self.value =
            *is_move.select(f32x8::splat(simd, now.value), f32x8::simd_from(simd, self.value));
        self.margin =
            *is_move.select(f32x8::splat(simd, now.margin), f32x8::simd_from(simd, self.margin));
        if std::mem::replace(&mut self.proofs[at], now.proof) != now.proof {
            (self.proof, self.contenders) =
                (self.proof_among(self.legal), self.contenders_among(self.legal));
        }
        if visits > MOST_VISITS as u32 {
            self.visits = self.visits.map(|visits| (visits + 1) / 2);
            self.visits[TOTAL] = self.visits[..OWN].iter().sum();
        }
    }

    /// What the position is worth: a mean of its moves, worked out afresh from their latest values.
    /// Unlike a running mean, that follows a change of mind however many visits came before.
    #[inline(always)]
    pub fn estimate<S: Simd>(&self, simd: S, style: &GraphStyle) -> Estimate {
        let (proof, total) = (self.proof, self.total_visits());
        if proof.is_settled() {
            let margins = self.contenders.into_iter().map(|action| self.margin[action.index()]);
            let (value, margin) = (proof.lower.signum().into(), margins.fold(f32::MIN, f32::max));
            return Estimate { value, margin, proof, visits: u32::MAX };
        }
        let own_visits = self.visits[OWN] as u32;
        if total == 0 {
            let (value, margin) = (self.value[OWN], self.margin[OWN]);
            return Estimate { value, margin, proof, visits: own_visits };
        }
        let (none, utilities) = (f32x8::splat(simd, 0.0), self.utilities(simd, style));
        let visits: f32x8<S> = i32x8::simd_from(simd, self.visits).to_float();
        let (is_own, is_contender) = (lanes(simd, 1 << OWN), lanes(simd, self.contenders.bits()));
        let weights = is_own.select(visits.max(1e-6), is_contender.select(visits, none));
        let mean = sum(weights * utilities) * (1.0 / sum(weights));
        let gap = (-utilities + mean).max(0.0);
        let weights = weights / (gap * gap * is_own.select(none, weights * style.pruning) + 1.0);
        let total_weight = sum(weights);
        Estimate {
            value: sum(weights * f32x8::simd_from(simd, self.value)) / total_weight,
            margin: sum(weights * f32x8::simd_from(simd, self.margin)) / total_weight,
            proof,
            visits: total + own_visits,
        }
    }

    /// Which of `actions` to play, each being worth its `bonus` more. It keeps any proven result.
    /// Moves that were never visited go by their `prior`.
    pub fn best(
        &self,
        style: &GraphStyle,
        actions: ActionSet,
        bonus: [f32; 6],
        prior: [f32; 6],
    ) -> Option<Action> {
        /// What such a move is taken to lose for each halving of its prior.
        const HALVING: f32 = 0.03;
        let proof = self.proof_among(actions);
        let utilities = dispatch!(Level::baseline(), simd => *self.utilities(simd, style));
        let standing = |action: Action| {
            let (at, own) = (action.index(), self.proof_of(action));
            let merit = match self.visits[at] {
                0 => HALVING * prior[at].max(1e-9).log2(),
                // Of two sure wins, the one with the shorter proof.
                visits if proof.is_settled() && proof.lower > 0 => -(visits as f32),
                _ if own.is_settled() && !proof.is_settled() => utilities[at],
                visits => utilities[at] - style.lcb_width / (visits as f32).sqrt(),
            };
            (own.lower > 0, self.visits[at] > 0, merit + bonus[at], prior[at])
        };
        let by_standing =
            |&a: &Action, &b: &Action| standing(a).partial_cmp(&standing(b)).unwrap_or(a.cmp(&b));
        self.contenders_among(actions).into_iter().max_by(by_standing)
    }
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, bits: u8) -> mask32x8<S> {
    mask32x8::from_bitmask(simd, bits.into())
}

#[inline(always)]
fn by_action<S: Simd>(simd: S, [a, b, c, d, e, f]: [f32; 6]) -> f32x8<S> {
    f32x8::simd_from(simd, [a, b, c, d, e, f, 0.0, 0.0])
}

/// In one order on every CPU, so that a search repeats.
#[inline(always)]
fn sum<S: Simd>(lanes: f32x8<S>) -> f32 {
    let (low, high) = lanes.split();
    let four = low + high;
    (four[0] + four[2]) + (four[1] + four[3])
}

#[inline]
fn proofs(legal: ActionSet, proof: Proof) -> [Proof; 6] {
    legal.mask().map(|is_legal| if is_legal { proof } else { ILLEGAL })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lesser_move_keeps_its_share_of_a_long_search() {
        let (legal, style) = (ActionSet::from_bits(0b11), GraphStyle::network(Rules::Abapa));
        let mut node = Node::new(legal, [0.5; 6], Estimate::NONE, 0);
        node.value[0] = 0.3;
        let shares = [10_000, 1_000_000].map(|total| {
            while node.total_visits() < total {
                let action =
                    dispatch!(Level::new(), simd => node.select(simd, &style, legal, [0.0; 6]));
                [action.index(), TOTAL].into_iter().for_each(|lane| node.visits[lane] += 1);
            }
            node.visits[1] as f32 / total as f32
        });
        assert!(shares.iter().all(|share| (0.015..0.025).contains(share)), "{shares:?}");
    }
}
