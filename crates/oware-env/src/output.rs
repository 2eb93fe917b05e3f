//! The arrays that a step fills, and the views of them that callers get.

use fearless_simd::{i8x16, prelude::*, u8x32};
use ndarray::{ArrayView1, ArrayView2};
use oware_core::{ActionSet, ForSouth, OBSERVATION_LEN, Observation, Position, Side};

use crate::lanes::{self, LANES, LaneSet};

/// Declares each output once, for the whole batch, for a run of blocks, for one block, and as
/// the view that callers get.
macro_rules! outputs {
    ($($(#[$doc:meta])* $name:ident: $item:ty => $view:ident<$element:ty>,)*) => {
        /// Every output, padded to whole blocks.
        #[derive(Clone)]
        pub struct Buffers {
            $($name: Vec<[$item; LANES]>,)*
            /// For each block, the lanes that are flagged as terminated or truncated.
            flagged: Vec<LaneSet>,
        }

        /// The outputs of a run of blocks.
        pub struct Pages<'a> {
            $($name: &'a mut [[$item; LANES]],)*
            flagged: &'a mut [LaneSet],
        }

        /// The outputs of one block.
        pub struct Page<'a> {
            $(pub $name: &'a mut [$item; LANES],)*
            flagged: &'a mut LaneSet,
        }

        impl Buffers {
            pub fn new(blocks: usize) -> Self {
                Self { $($name: vec![[Default::default(); LANES]; blocks],)* flagged: vec![0; blocks] }
            }

            pub fn pages(&mut self) -> Pages<'_> {
                Pages { $($name: &mut self.$name,)* flagged: &mut self.flagged }
            }
        }

        impl Pages<'_> {
            pub fn split_at(self, block: usize) -> (Self, Self) {
                $(let $name = self.$name.split_at_mut(block);)*
                let flagged = self.flagged.split_at_mut(block);
                (Self { $($name: $name.0,)* flagged: flagged.0 }, Self { $($name: $name.1,)* flagged: flagged.1 })
            }

            #[inline(always)]
            pub fn page(&mut self, block: usize) -> Page<'_> {
                Page { $($name: &mut self.$name[block],)* flagged: &mut self.flagged[block] }
            }
        }

        impl<'a> Step<'a> {
            $($(#[$doc])* pub fn $name(self) -> $view<'a, $element> {
                $view::from(&self.buffers.$name.as_flattened()[..self.boards])
            })*
        }
    };
}

outputs! {
    /// `(N, 14)`, seen by [`player`](Self::player): own pits, other's pits, own store, other's store.
    observation: Observation => ArrayView2<u8>,
    /// `(N, 6)`: the legal actions.
    action_mask: [bool; 6] => ArrayView2<bool>,
    /// `(N,)`: who moves next; 0 is South.
    player: u8 => ArrayView1<u8>,
    /// `(N,)`: who just moved. On a board that didn't move, it is who was to move.
    mover: u8 => ArrayView1<u8>,
    /// `(N,)`: +1, 0 or -1 for the [`mover`](Self::mover) when the rules end a game, else 0.
    reward: f32 => ArrayView1<f32>,
    /// `(N, 2)`: the reward of each seat.
    rewards: [f32; 2] => ArrayView2<f32>,
    /// `(N,)`: where the rules ended the game.
    terminated: bool => ArrayView1<bool>,
    /// `(N,)`: where the ply limit cut off a game that the rules had not ended.
    truncated: bool => ArrayView1<bool>,
    /// `(N, 14)`: the ended game's last board, unswept, seen by [`final_player`](Self::final_player).
    final_observation: Observation => ArrayView2<u8>,
    /// `(N, 6)`: the legal actions on that board, of which a terminated game has none.
    final_action_mask: [bool; 6] => ArrayView2<bool>,
    /// `(N,)`: who would have moved next in the ended game.
    final_player: u8 => ArrayView1<u8>,
    /// `(N,)`: South's margin in the ended game. A truncated one is scored by own rows.
    final_margin: i8 => ArrayView1<i8>,
}

/// For each flag in the masks of a block, its board among 16, and its action's bit.
static MASK_LAYOUT: [[u8; 6 * LANES]; 2] = {
    let (mut layout, mut flag) = ([[0; _]; 2], 0);
    while flag < 6 * LANES {
        (layout[0][flag], layout[1][flag]) = ((flag / 6 % 16) as u8, 1 << (flag % 6));
        flag += 1;
    }
    layout
};

/// Turns the bits of `legal` into flags.
#[inline(always)]
pub fn write_masks<S: Simd>(simd: S, legal: &lanes::PerLane, masks: &mut [[bool; 6]; LANES]) {
    // Each 32 flags are of boards within one 16, which is as far as every CPU can shuffle at once.
    let [boards, bits] = MASK_LAYOUT.each_ref().map(|part| part.as_chunks::<32>().0);
    let quarters = legal.as_chunks::<16>().0;
    for (index, flags) in masks.as_flattened_mut().chunks_exact_mut(32).enumerate() {
        let table = u8x32::block_splat(i8x16::simd_from(simd, quarters[index / 3]).bitcast());
        let spread = table.swizzle_dyn_within_blocks(u8x32::simd_from(simd, boards[index]));
        let set = *(spread & u8x32::simd_from(simd, bits[index]));
        for (flag, set) in flags.iter_mut().zip(set) {
            *flag = set != 0;
        }
    }
}

impl Page<'_> {
    /// Shows a position that was not reached by the vectorised move.
    pub fn show(&mut self, lane: usize, position: Position, legal: ActionSet) {
        self.observation[lane] = position.board().observation();
        self.action_mask[lane] = legal.mask();
        self.player[lane] = position.to_move() as u8;
    }

    /// Flags the game that `lane` shows as ended, by the rules or by the ply limit.
    pub fn flag_end(&mut self, lane: usize, terminated: bool, margin: ForSouth<i8>) {
        *self.flagged |= 1 << lane;
        (self.terminated[lane], self.truncated[lane]) = (terminated, !terminated);
        self.final_observation[lane] = self.observation[lane];
        self.final_action_mask[lane] = self.action_mask[lane];
        self.final_player[lane] = self.player[lane];
        self.final_margin[lane] = margin.0;
    }

    /// Pays out the result of a game that the rules ended.
    pub fn pay(&mut self, lane: usize, margin: ForSouth<i8>) {
        let reward = |side| margin.for_mover(side).0.signum().into();
        self.rewards[lane] = Side::ALL.map(reward);
        self.reward[lane] = reward(Side::ALL[usize::from(self.mover[lane])]);
    }

    /// Zeroes the last step's rewards, and the flags and final values of all but the `kept` lanes.
    /// Few games end in a step, so this touches only theirs.
    #[inline]
    pub fn clear_ends(&mut self, kept: LaneSet) {
        for lane in lanes::each(*self.flagged) {
            (self.reward[lane], self.rewards[lane]) = (0.0, [0.0; 2]);
        }
        for lane in lanes::each(*self.flagged & !kept) {
            (self.terminated[lane], self.truncated[lane]) = (false, false);
            self.final_observation[lane] = [0; OBSERVATION_LEN];
            self.final_action_mask[lane] = [false; 6];
            (self.final_player[lane], self.final_margin[lane]) = (0, 0);
        }
        *self.flagged &= kept;
    }
}

/// The state of all `N` boards after a step or a reset, as contiguous views.
///
/// The `final_` arrays are zero except where a game is flagged as terminated or truncated.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub(crate) buffers: &'a Buffers,
    pub(crate) boards: usize,
}

impl<'a> Step<'a> {
    #[inline]
    pub(crate) fn observations(self) -> &'a [Observation] {
        &self.buffers.observation.as_flattened()[..self.boards]
    }

    pub(crate) fn masks(self) -> &'a [[bool; 6]] {
        &self.buffers.action_mask.as_flattened()[..self.boards]
    }

    /// The boards that are terminated or truncated, without a scan of either array.
    pub fn ended(self) -> impl Iterator<Item = usize> + 'a {
        let blocks = self.buffers.flagged.iter().enumerate();
        blocks.flat_map(|(block, &flagged)| {
            lanes::each(flagged).map(move |lane| block * LANES + lane)
        })
    }
}
