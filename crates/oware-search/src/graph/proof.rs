//! What is certain about a position, and what is estimated.

use std::ops::Neg;

use oware_core::{Board, Evaluation, ForMover, Rules, SEEDS, Verdict};
use oware_endgame::Bounds;

/// Bounds on the mover's outcome with best play.
///
/// Under `bantumi` the outcome is the final margin. The other rules stop at 25 seeds, where the margin
/// says little, so there it is the result: -1, 0 or 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Proof {
    pub lower: i8,
    pub upper: i8,
}

impl Proof {
    /// It says nothing, under any rules.
    pub const NONE: Self = Self { lower: -(SEEDS as i8), upper: SEEDS as i8 };
    /// It says nothing, where the outcome is the result.
    pub const ANY_RESULT: Self = Self { lower: -1, upper: 1 };

    /// What these bounds on the final margin prove.
    #[inline]
    pub fn of(rules: Rules, Bounds { lower, upper }: Bounds) -> Self {
        match rules {
            Rules::Bantumi => Self { lower, upper },
            _ => Self { lower: lower.signum(), upper: upper.signum() },
        }
    }

    /// What the stores of an unfinished board prove.
    #[inline]
    pub fn unsearched(rules: Rules, board: Board) -> Self {
        let (lead, open) = (board.store_margin().0, board.seeds_in_play() as i8);
        match rules {
            Rules::Bantumi => Self { lower: lead - open, upper: lead + open },
            _ => Self::ANY_RESULT,
        }
    }

    /// Both at once.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// What a player gets who may choose either.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    /// Whether more search could add nothing.
    #[inline]
    pub fn is_settled(self) -> bool {
        self.lower >= self.upper
    }

    /// The result, if the bounds decide it.
    pub fn verdict(self) -> Option<Verdict> {
        (self.lower.signum() == self.upper.signum()).then(|| Verdict::of(ForMover(self.lower)).0)
    }
}

impl Neg for Proof {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }
}

/// What a position is worth to its mover.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f32,
    pub margin: f32,
    pub proof: Proof,
    /// The simulations that it rests on.
    pub visits: u32,
}

impl Estimate {
    /// It rests on nothing, and so changes nothing.
    pub const NONE: Self = Self { value: 0.0, margin: 0.0, proof: Proof::NONE, visits: 0 };

    /// A game that is sure to end with this margin.
    #[inline]
    pub fn ending(rules: Rules, ForMover(margin): ForMover<i8>) -> Self {
        let proof = Proof::of(rules, Bounds { lower: margin, upper: margin });
        Self { value: margin.signum().into(), margin: margin.into(), proof, visits: u32::MAX }
    }

    /// An evaluator's opinion, once it has been [clamped](Evaluation::clamped).
    #[inline]
    pub fn evaluated(&Evaluation { value, margin, .. }: &Evaluation) -> Self {
        Self { value: value.0, margin: margin.0, proof: Proof::NONE, visits: 1 }
    }

    /// The same, brought within `proof`.
    #[inline]
    pub fn within(self, rules: Rules, proof: Proof) -> Self {
        let proof @ Proof { lower, upper } = self.proof.and(proof);
        let value = self.value.max(lower.signum().into()).min(upper.signum().into());
        let margin = match rules {
            Rules::Bantumi => self.margin.max(lower.into()).min(upper.into()),
            _ => self.margin,
        };
        Self { value, margin, proof, ..self }
    }
}

impl Neg for Estimate {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { value: -self.value, margin: -self.margin, proof: -self.proof, ..self }
    }
}
