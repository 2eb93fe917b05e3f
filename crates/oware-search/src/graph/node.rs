//! A position, holding the statistics of all its moves side by side.

use std::array::from_fn;

use oware_core::{Action, ActionSet, Rules};

use super::{
    Style,
    proof::{Estimate, Proof},
};

/// Beyond this, all of a node's visits are halved.
const MOST_VISITS: u32 = 1 << 29;

/// Every array is by action, and every value is for the mover here.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub prior: [f32; 6],
    pub visits: [u32; 6],
    /// What the position after the move was worth at its last visit. Before any, what this one is.
    pub value: [f32; 6],
    pub margin: [f32; 6],
    /// An illegal move's bounds are below any outcome.
    lower: [i8; 6],
    upper: [i8; 6],
    /// The threads that are at work below the move.
    busy: [u8; 6],
    pub legal: ActionSet,
    /// Whether the evaluator was asked. A forced move needs no opinion.
    is_evaluated: bool,
    own_value: f32,
    own_margin: f32,
}

impl Node {
    #[inline]
    pub fn new(legal: ActionSet, prior: [f32; 6], own: Estimate) -> Self {
        let if_legal = |bound| legal.mask().map(|is_legal| if is_legal { bound } else { -i8::MAX });
        Self {
            prior,
            visits: [0; 6],
            value: [own.value; 6],
            margin: [own.margin; 6],
            lower: if_legal(own.proof.lower),
            upper: if_legal(own.proof.upper),
            busy: [0; 6],
            legal,
            is_evaluated: own.visits > 0,
            own_value: own.value,
            own_margin: own.margin,
        }
    }

    #[inline]
    pub fn total_visits(&self) -> u32 {
        self.visits.iter().sum()
    }

    #[inline]
    pub fn proof_of(&self, action: Action) -> Proof {
        Proof { lower: self.lower[action.index()], upper: self.upper[action.index()] }
    }

    /// What the best of `actions` is proven to get.
    #[inline]
    pub fn proof(&self, actions: ActionSet) -> Proof {
        let counts = actions.mask();
        let best = |bounds: [i8; 6]| {
            (0..6).fold(-i8::MAX, |best, at| if counts[at] { best.max(bounds[at]) } else { best })
        };
        Proof { lower: best(self.lower), upper: best(self.upper) }
    }

    /// Those of `actions` that are not proven to be outdone by another.
    #[inline]
    pub fn contenders(&self, actions: ActionSet) -> ActionSet {
        let secured = self.proof(actions).lower;
        let contends = from_fn(|at| self.upper[at] > secured || self.lower[at] == secured);
        ActionSet::from_bits(ActionSet::from_mask(contends).bits() & actions.bits())
    }

    #[inline]
    pub fn utility(&self, style: &Style, index: usize) -> f32 {
        self.value[index] + style.margin * self.margin[index]
    }

    /// Which of `actions` to explore next, each being worth its `bonus` more.
    #[inline]
    pub fn select(&self, style: &Style, actions: ActionSet, bonus: [f32; 6]) -> Action {
        let (total, allowed) = (self.total_visits() as f32, actions.mask());
        let mut mean = self.own_value;
        if style.fpu_mean > 0.0 || style.calm > 0.0 {
            mean = (mean + (0..6).map(|at| self.visits[at] as f32 * self.value[at]).sum::<f32>())
                / (1.0 + total);
        }
        let c = style.c
            + if style.growth > 0.0 && total > 0.05 * style.base {
                style.growth * (1.0 + total / style.base).ln()
            } else {
                0.0
            };
        let c = c * (1.0 - style.calm * mean * mean);
        let scale =
            if style.uct { c * total.max(2.0).ln().sqrt() } else { c * (total + 1.0).sqrt() };
        let untried = style.fpu_mean * (mean - self.own_value) - style.fpu;
        // Positive floats order like their bits. With the action in the lowest three, one integer
        // maximum finds it, where comparing floats would cost mispredicted branches.
        let ranks: [i32; 6] = from_fn(|at| {
            let (visits, busy) = (self.visits[at] as f32, f32::from(self.busy[at]));
            let urge = if style.uct {
                1.0 / (visits + busy).max(1e-6).sqrt()
            } else {
                (self.prior[at] + style.floor) / (visits + busy + 1.0)
            };
            let penalty = if self.visits[at] == 0 { untried } else { 0.0 }
                - style.vloss * busy / (visits + busy + 1.0);
            let score = self.utility(style, at) + bonus[at] + penalty + scale * urge + 8.0;
            if allowed[at] { score.to_bits() as i32 & !7 | at as i32 } else { 0 }
        });
        Action::ALL[(ranks.into_iter().fold(0, i32::max) & 7) as usize]
    }

    /// Says that a thread has gone to work below `action`.
    #[inline]
    pub fn enter(&mut self, action: Action) {
        self.busy[action.index()] = self.busy[action.index()].saturating_add(1);
    }

    /// Takes in that `simulations` more have `found` this after `action`.
    #[inline]
    pub fn leave(&mut self, rules: Rules, action: Action, simulations: u32, found: Estimate) {
        let at = action.index();
        self.busy[at] = self.busy[at].saturating_sub(1);
        self.visits[at] += simulations;
        // The next position knows at least as much as this move does, unless it was forgotten.
        let trust = (found.visits as f32 / self.visits[at].max(1) as f32).min(1.0);
        let blend = |old: f32, new: f32| old * (1.0 - trust) + new * trust;
        let (value, margin) =
            (blend(self.value[at], found.value), blend(self.margin[at], found.margin));
        let now = Estimate { value, margin, ..found }.within(rules, self.proof_of(action));
        (self.value[at], self.margin[at]) = (now.value, now.margin);
        (self.lower[at], self.upper[at]) = (now.proof.lower, now.proof.upper);
        if self.visits[at] > MOST_VISITS {
            self.visits = self.visits.map(|visits| visits.div_ceil(2));
        }
    }

    /// What the position is worth: the mean of its moves, worked out afresh from their latest values.
    #[inline]
    pub fn estimate(&self, style: &Style) -> Estimate {
        let (proof, contends) = (self.proof(self.legal), self.contenders(self.legal).mask());
        if proof.is_settled() {
            let margins =
                (0..6).filter(|&at| self.lower[at] == proof.lower).map(|at| self.margin[at]);
            let (value, margin) = (proof.lower.signum().into(), margins.fold(f32::MIN, f32::max));
            return Estimate { value, margin, proof, visits: u32::MAX };
        }
        let mut weights: [f32; 6] =
            from_fn(|at| if contends[at] { self.visits[at] as f32 } else { 0.0 });
        let own = if self.is_evaluated { style.own } else { 1e-6 };
        let mean = |weights: &[f32; 6], numbers: &[f32; 6], own_number: f32| {
            (own * own_number + (0..6).map(|at| weights[at] * numbers[at]).sum::<f32>())
                / (own + weights.iter().sum::<f32>())
        };
        if style.doubt > 0.0 {
            let utilities = from_fn(|at| self.utility(style, at));
            let plain = mean(&weights, &utilities, self.own_value + style.margin * self.own_margin);
            weights = from_fn(|at| {
                let gap = (plain - utilities[at]).max(0.0);
                weights[at] / (1.0 + style.doubt * gap * gap * weights[at])
            });
        }
        if style.power > 0.0 {
            let most = weights.into_iter().fold(1e-6, f32::max);
            weights =
                weights.map(|weight| weight * (1.0 - style.power + style.power * weight / most));
        }
        Estimate {
            value: mean(&weights, &self.value, self.own_value),
            margin: mean(&weights, &self.margin, self.own_margin),
            proof,
            visits: self.total_visits() + u32::from(self.is_evaluated),
        }
    }

    /// Which of `actions` to play, each being worth its `bonus` more. It keeps any proven result.
    pub fn best(&self, style: &Style, actions: ActionSet, bonus: [f32; 6]) -> Option<Action> {
        /// What a move is taken to lose for each halving of its prior, when there is no more to go by.
        const HALVING: f32 = 0.03;
        let proof = self.proof(actions);
        let standing = |action: Action| {
            let (at, own) = (action.index(), self.proof_of(action));
            let visits = self.visits[at] as f32;
            let is_sure = own.is_settled() && !proof.is_settled();
            let merit = match self.visits[at] {
                0 => HALVING * self.prior[at].max(1e-9).log2(),
                _ if is_sure => self.utility(style, at),
                _ => self.utility(style, at) - style.caution / visits.sqrt(),
            };
            (own.lower > 0, visits > 0.0, merit + bonus[at], self.prior[at])
        };
        let by_standing =
            |&a: &Action, &b: &Action| standing(a).partial_cmp(&standing(b)).unwrap_or(a.cmp(&b));
        self.contenders(actions).into_iter().max_by(by_standing)
    }
}
