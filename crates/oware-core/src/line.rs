//! What a search concludes.

use std::ops::Neg;

use crate::{Action, ForMover};

/// A proven result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Verdict {
    Loss = -1,
    Draw = 0,
    Win = 1,
}

impl Verdict {
    /// The result of a game with this final margin.
    #[inline]
    pub fn of(margin: ForMover<i8>) -> ForMover<Self> {
        ForMover([Self::Loss, Self::Draw, Self::Win][(margin.0.signum() + 1) as usize])
    }

    /// -1, 0 or 1.
    #[inline]
    pub fn value(self) -> f32 {
        f32::from(self as i8)
    }

    /// `loss`, `draw` or `win`.
    pub fn name(self) -> &'static str {
        ["loss", "draw", "win"][(self as i8 + 1) as usize]
    }
}

impl Neg for Verdict {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::of(ForMover(-(self as i8))).0
    }
}

/// How good a position or move is for the mover, in whichever terms the search has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// The expected result, from -1 to 1.
    pub value: Option<f32>,
    /// The expected final margin, in seeds.
    pub margin: Option<f32>,
    /// The result, if it is proven.
    pub verdict: Option<Verdict>,
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        let negate = |number: f32| 0.0 - number;
        Self {
            value: self.value.map(negate),
            margin: self.margin.map(negate),
            verdict: self.verdict.map(Neg::neg),
        }
    }
}

/// The play that a search expects.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The best action, and the replies expected after it. Never empty.
    pub actions: Vec<Action>,
    /// What that is worth.
    pub score: Score,
    /// The plies searched.
    pub depth: u32,
    /// The nodes or simulations spent.
    pub nodes: u64,
}

impl Line {
    /// A choice made without a search.
    pub fn unsearched(action: Action) -> Self {
        Self { actions: vec![action], score: Score::default(), depth: 0, nodes: 0 }
    }

    /// The action to play.
    pub fn best(&self) -> Action {
        self.actions[0]
    }
}
