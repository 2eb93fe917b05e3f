//! Telling quiet moves from captures, and undoing them: what building an endgame table needs.

use super::{Board, PITS};
use crate::{
    Action, ActionSet, Rules,
    sowing::{self, KALAH, OWARE, PIT_BYTES, Sowing},
};

impl Board {
    /// The actions that would add to the mover's store, legal or not. Under `abapa` that includes a
    /// grand slam, which captures nothing after all. It is much quicker than playing them.
    #[inline(always)]
    pub fn threatening_actions(self, rules: Rules) -> ActionSet {
        let threatens = |action| match rules {
            Rules::Bantumi => {
                let sowing = KALAH.get(self.own, action);
                (sowing.other != 0) | (sowing.last_own > PIT_BYTES) | self.takes_opposite(sowing)
            }
            _ => {
                let sowing = OWARE.get(self.own, action);
                sowing.last_other & sowing::twos_and_threes(self.other + sowing.other) != 0
            }
        };
        ActionSet::from_bits(
            Action::ALL.map(threatens).into_iter().rfold(0, |bits, is| bits << 1 | u8::from(is)),
        )
    }

    /// Gives `visit` each board and [playable](Self::playable_actions) action that lead here and add
    /// nothing to a store.
    #[inline(always)]
    pub fn for_each_quiet_predecessor(self, rules: Rules, mut visit: impl FnMut(Self, Action)) {
        let Self { own, other } = self.flipped();
        let is_starved = other & PIT_BYTES == 0;
        let capturing = sowing::twos_and_threes(other);
        for action in ActionSet::from_bits(!sowing::occupied(own).bits()) {
            let sowings = match rules {
                Rules::Bantumi => &KALAH.of(action)[..PITS - 1 - action.index()],
                _ => OWARE.of(action),
            };
            for sowing in sowings {
                let before = Self {
                    own: own.wrapping_sub(sowing.own),
                    other: other.wrapping_sub(sowing.other),
                };
                if sowing::is_overdrawn(before.own | before.other) {
                    break;
                }
                let is_quiet = match rules {
                    Rules::Bantumi => !before.takes_opposite(sowing),
                    _ if sowing.last_other & capturing == 0 => true,
                    Rules::Abapa => before.play_unchecked(rules, action).captured == 0,
                    _ => false,
                };
                if is_quiet && (!is_starved || before.playable_actions(rules).contains(action)) {
                    visit(before, action);
                }
            }
        }
    }

    /// Whether a `bantumi` sowing that stays in the mover's row ends in an empty pit that faces seeds.
    #[inline(always)]
    fn takes_opposite(self, sowing: &Sowing) -> bool {
        let facing_seeds = sowing::facing(sowing::occupied_flags(self.other));
        sowing.last_own & facing_seeds & !sowing::occupied_flags(self.own) != 0
    }
}
