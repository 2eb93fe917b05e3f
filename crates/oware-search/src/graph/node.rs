//! A position, holding the statistics of all its moves side by side.

use std::array::from_fn;

use oware_core::{Action, ActionSet, Rules};

use super::{
    GraphStyle,
    proof::{Estimate, Proof},
};

/// Beyond this, all of a node's visits are halved.
const MOST_VISITS: u32 = 1 << 28;
/// A move's batch grows by one with this many visits. Fewer are faster, and choose worse.
const VISITS_PER_BATCH: u32 = 12;
/// So that the root hears of every move's progress every few milliseconds.
const LARGEST_BATCH: u32 = 1024;
/// From here on, each lesser move keeps its share of a node's visits. By the square root alone it
/// would get a few hundred of a million, and a long search would never change its mind.
const WIDENING_VISITS: f32 = 4096.0;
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
    pub visits: [u32; 6],
    /// What the position after the move was worth at its last visit. Before any, what this one is.
    pub value: [f32; 6],
    pub margin: [f32; 6],
    /// The evaluator's own value and margin. A forced move needs none.
    evaluation: Option<(f32, f32)>,
    proofs: [Proof; 6],
    children: [Place; 6],
    /// The threads that are at work below the move.
    virtual_loss: [u8; 6],
    pub legal: ActionSet,
    /// [`proof_among`](Self::proof_among) and [`contenders_among`](Self::contenders_among) all legal moves.
    pub proof: Proof,
    pub contenders: ActionSet,
    /// See [`renew`](Self::renew).
    plies: u32,
}

impl Node {
    #[inline]
    pub fn new(legal: ActionSet, prior: [f32; 6], own: Estimate, plies: u32) -> Self {
        Self {
            prior,
            visits: [0; 6],
            value: [own.value; 6],
            margin: [own.margin; 6],
            evaluation: (own.visits > 0).then_some((own.value, own.margin)),
            proofs: proofs(legal, own.proof),
            children: Default::default(),
            virtual_loss: [0; 6],
            legal,
            proof: own.proof,
            contenders: legal,
            plies,
        }
    }

    #[inline]
    pub fn total_visits(&self) -> u32 {
        self.visits.iter().sum()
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
        }
    }

    #[inline(always)]
    fn utilities(&self, style: &GraphStyle) -> [f32; 6] {
        from_fn(|at| self.value[at] + style.margin_utility * self.margin[at])
    }

    /// The visits as floats. Signed integers convert faster.
    #[inline(always)]
    fn weights(&self) -> [f32; 6] {
        self.visits.map(|visits| visits as i32 as f32)
    }

    /// Which of `actions` to explore next, each being worth its `bonus` more.
    #[inline(always)]
    pub fn select(&self, style: &GraphStyle, actions: ActionSet, bonus: [f32; 6]) -> Action {
        let (utilities, visits, total) =
            (self.utilities(style), self.weights(), self.total_visits() as f32);
        // Each thread below a move counts as a visit that went badly, which sends the next elsewhere.
        let virtual_loss = self.virtual_loss.map(f32::from);
        let exploration: [f32; 6] = if style.has_priors {
            let scale = style.c * (total + 1.0).sqrt().max(total / WIDENING_VISITS.sqrt());
            from_fn(|at| {
                (scale * self.prior[at] - virtual_loss[at]) / (visits[at] + virtual_loss[at] + 1.0)
            })
        } else {
            let scale = style.c * total.max(2.0).ln().sqrt();
            from_fn(|at| scale / (visits[at] + virtual_loss[at]).max(1e-6).sqrt())
        };
        // Positive floats order like their bits. With the action in the lowest three, one integer
        // maximum finds it, where comparing floats would cost mispredicted branches.
        let ranks: [i32; 6] = from_fn(|at| {
            let untried = (1.0 - visits[at]).max(0.0) * style.fpu_reduction;
            let score = utilities[at] + bonus[at] - untried + exploration[at] + 8.0;
            (score.to_bits() as i32 & !7 | at as i32) & -i32::from(actions.bits() >> at & 1)
        });
        Action::ALL[(ranks.into_iter().fold(0, i32::max) & 7) as usize]
    }

    /// Sends a thread to work below `action`, with at most `allowance` simulations.
    #[inline]
    pub fn enter(&mut self, action: Action, allowance: u32) -> Batch {
        let at = action.index();
        self.virtual_loss[at] = self.virtual_loss[at].saturating_add(1);
        let size = (1 + self.visits[at] / VISITS_PER_BATCH).min(LARGEST_BATCH).min(allowance);
        Batch { action, size, place: self.children[at] }
    }

    /// Takes in that `action` is proven to get at least `lower`.
    pub fn secure(&mut self, rules: Rules, action: Action, lower: i8) {
        let (batch, proof) = (self.enter(action, 0), Proof { lower, ..Proof::NONE });
        self.leave(rules, batch, 0, Estimate { proof, ..Estimate::NONE });
    }

    /// Takes in that `batch` has run `simulations`, and `found` this.
    #[inline(always)]
    pub fn leave(&mut self, rules: Rules, batch: Batch, simulations: u32, found: Estimate) {
        let at = batch.action.index();
        self.children[at] = batch.place;
        self.virtual_loss[at] = self.virtual_loss[at].saturating_sub(1);
        self.visits[at] += simulations;
        let mut now = found;
        // The next position knows at least as much as this move does, unless it was forgotten.
        if found.visits < self.visits[at].max(1) {
            let trust = found.visits as f32 / self.visits[at].max(1) as f32;
            now.value = self.value[at] + trust * (found.value - self.value[at]);
            now.margin = self.margin[at] + trust * (found.margin - self.margin[at]);
        }
        now = now.within(rules, self.proofs[at]);
        (self.value[at], self.margin[at]) = (now.value, now.margin);
        if std::mem::replace(&mut self.proofs[at], now.proof) != now.proof {
            (self.proof, self.contenders) =
                (self.proof_among(self.legal), self.contenders_among(self.legal));
        }
        if self.visits[at] > MOST_VISITS {
            self.visits = self.visits.map(|visits| visits.div_ceil(2));
        }
    }

    /// What the position is worth: a mean of its moves, worked out afresh from their latest values.
    /// Unlike a running mean, that follows a change of mind however many visits came before.
    #[inline(always)]
    pub fn estimate(&self, style: &GraphStyle) -> Estimate {
        let (proof, total) = (self.proof, self.total_visits());
        if proof.is_settled() {
            let margins = self.contenders.into_iter().map(|action| self.margin[action.index()]);
            let (value, margin) = (proof.lower.signum().into(), margins.fold(f32::MIN, f32::max));
            return Estimate { value, margin, proof, visits: u32::MAX };
        }
        let ((own_value, own_margin), own_visits) =
            (self.evaluation.unwrap_or_default(), self.evaluation.is_some().into());
        if total == 0 {
            return Estimate { value: own_value, margin: own_margin, proof, visits: own_visits };
        }
        let own_weight = (own_visits as f32).max(1e-6);
        let sum = |[a, b, c, d, e, f]: [f32; 6]| (a + e + c) + (b + f + d);
        let means = |weights: [f32; 6]| {
            let scale = 1.0 / (own_weight + sum(weights));
            let mean = |own: f32, numbers: &[f32; 6]| {
                scale * (own_weight * own + sum(from_fn(|at| weights[at] * numbers[at])))
            };
            (mean(own_value, &self.value), mean(own_margin, &self.margin))
        };
        let (visits, utilities) = (self.weights(), self.utilities(style));
        let weights = from_fn(|at| visits[at] * f32::from(self.contenders.bits() >> at & 1));
        let (value, margin) = means(weights);
        let (value, margin) = means(from_fn(|at| {
            let gap = (value + style.margin_utility * margin - utilities[at]).max(0.0);
            weights[at] / (1.0 + style.pruning * gap * gap * weights[at])
        }));
        Estimate { value, margin, proof, visits: total + own_visits }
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
        let (proof, utilities) = (self.proof_among(actions), self.utilities(style));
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
                node.visits[node.select(&style, legal, [0.0; 6]).index()] += 1;
            }
            node.visits[1] as f32 / total as f32
        });
        assert!(shares.iter().all(|share| (0.015..0.025).contains(share)), "{shares:?}");
    }
}
