//! What is stored for a board, and its code in the fewest bits.

use oware_core::{Action, Rules};

use crate::Bounds;

/// A board's upper bound is not stored, since it follows from the lower bounds after its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The net seeds that the mover can force from here on, with no stop at 25. At a ceiling below the
    /// layer's seeds, it stands for any larger gain or loss too.
    pub lower: i8,
    /// A move that forces that and makes progress. `None` where any move that keeps it will do.
    pub action: Option<Action>,
}

/// Numbers the entries of one layer: first the values that need no action, and then six codes for
/// each of the others.
#[derive(Clone, Copy, Debug)]
pub struct Code {
    pub seeds: u8,
    /// The largest gain or loss that it stores.
    pub ceiling: u8,
    /// 1 if values go up in twos, as they do where all seeds are shared out in the end.
    step_log: u8,
    /// The values that need no action.
    plain: u8,
}

impl Code {
    pub fn new(rules: Rules, seeds: u8, ceiling: u8) -> Self {
        let (step_log, plain) = match rules {
            Rules::Bantumi => (1, ceiling + 1),
            // Going round in circles is worth 0, so only a gain needs progress.
            Rules::AwariOracle => (0, ceiling + 1),
            _ => (1, 1),
        };
        Self { seeds, ceiling, step_log, plain }
    }

    /// The bits of a code: 1 to 8.
    pub fn bits(self) -> u32 {
        (self.encode(self.ceiling as i8, Action::ALL[5]) | 1).ilog2() + 1
    }

    #[inline(always)]
    pub fn encode(self, lower: i8, action: Action) -> u8 {
        let step = (lower + self.ceiling as i8) as u8 >> self.step_log;
        let beyond = step.saturating_sub(self.plain);
        step + 5 * beyond + action.index() as u8 * u8::from(step >= self.plain)
    }

    /// What a stored `value` says of the mover's net seeds, under exact rules.
    #[inline(always)]
    pub fn bounds(self, value: i8) -> Bounds {
        let (ceiling, seeds) = (self.ceiling as i8, self.seeds as i8);
        Bounds {
            lower: if value == -ceiling { -seeds } else { value },
            upper: if value == ceiling { seeds } else { value },
        }
    }

    /// Any code gives a value in range.
    #[inline(always)]
    pub fn decode(self, code: u8) -> Entry {
        // Half of all codes have an action, so a branch on that would be mispredicted.
        let beyond = code.saturating_sub(self.plain);
        let step = code.min(self.plain) + beyond / 6;
        let action = Action::new((beyond % 6).into()).filter(|_| code >= self.plain);
        Entry {
            lower: (step << self.step_log).min(2 * self.ceiling) as i8 - self.ceiling as i8,
            action,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MAX_WHOLE_SEEDS;

    #[test]
    fn every_entry_comes_back_from_its_bits() {
        for (rules, seeds) in
            Rules::ALL.into_iter().flat_map(|r| (0..=MAX_WHOLE_SEEDS).map(move |s| (r, s)))
        {
            let code = Code::new(rules, seeds, seeds);
            for lower in (-(seeds as i8)..=seeds as i8).step_by(1 << code.step_log) {
                for action in Action::ALL {
                    let bits = code.encode(lower, action);
                    let found = code.decode(bits);
                    assert!(u32::from(bits) < 1 << code.bits());
                    assert_eq!((found.lower, found.action.unwrap_or(action)), (lower, action));
                    assert!(found.action.is_some() || lower <= 0 || !rules.has_cycles());
                }
            }
        }
    }
}
