//! The rules as pure functions of many boards, for a search of your own.
//!
//! An observation holds no history, so nothing here ends by repetition.
//!
//! ```
//! use oware_core::{Board, Rules};
//! use oware_env::pure;
//!
//! let after = pure::step(Rules::Bantumi, &[Board::START.observation(); 2], &[2, 5])?;
//! assert_eq!(after.same_player, [true, false]);
//! # Ok::<(), pure::RowError>(())
//! ```

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use oware_core::{
    Action, ActionSet, Board, Illegal, OBSERVATION_LEN, Observation, PITS, PositionError, Rules,
    Turn, specialise,
};

use crate::{
    lanes::{self, Boards, LANES},
    output::write_masks,
};

/// What a move did on each of many boards.
#[derive(Clone, Debug, PartialEq)]
pub struct Transitions {
    /// The new board, seen by whoever moves next. A finished one is unswept.
    pub observation: Vec<Observation>,
    /// The legal actions there.
    pub action_mask: Vec<[bool; PITS]>,
    /// Whether the one who just moved moves again.
    pub same_player: Vec<bool>,
    /// Whether the game is over.
    pub terminated: Vec<bool>,
    /// +1, 0 or -1 for the one who just moved; 0 until the end.
    pub reward: Vec<f32>,
    /// The final margin, likewise.
    pub margin: Vec<i8>,
    /// Whether the move was legal. If not, the board is unchanged, and the rest is zero.
    pub legal: Vec<bool>,
}

/// The first row of a batch that was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("row {row}: {problem}")]
pub struct RowError {
    /// Its index.
    pub row: usize,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What can be wrong with a row.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Problem {
    #[error(transparent)]
    Board(PositionError),
    #[error("{0} is not an action, which is a pit from 0 to 5")]
    NoSuchAction(i128),
    #[error("action {action} is illegal on {observation:?}: {reason}")]
    Illegal { action: u8, observation: Observation, reason: Illegal },
    #[error("there must be one action for each observation")]
    Unpaired,
}

/// The board of each observation.
pub fn boards(observations: &[Observation]) -> Result<Vec<Board>, RowError> {
    let mut boards = Vec::with_capacity(observations.len());
    for (row, counts) in observations.iter().enumerate() {
        boards.push(board(row, counts)?);
    }
    Ok(boards)
}

/// The legal actions of each board. A finished one has none.
pub fn action_masks(
    rules: Rules,
    observations: &[Observation],
) -> Result<Vec<[bool; PITS]>, RowError> {
    let mut masks = vec![[false; PITS]; observations.len()];
    specialise!(rules, RULES => {
        for (row, (counts, mask)) in observations.iter().zip(&mut masks).enumerate() {
            *mask = board(row, counts)?.legal_actions(Rules::ALL[RULES]).mask();
        }
    });
    Ok(masks)
}

/// Plays one action on each board.
pub fn step(
    rules: Rules,
    observations: &[Observation],
    actions: &[u8],
) -> Result<Transitions, RowError> {
    if observations.len() != actions.len() {
        let row = observations.len().min(actions.len());
        return Err(RowError { row, problem: Problem::Unpaired });
    }
    let mut after = Transitions::zeroed(actions.len().next_multiple_of(LANES));
    let refused = specialise!(rules, RULES => dispatch!(Level::new(), simd => {
        after.play_blocks::<_, RULES>(simd, observations, actions)
    }));
    if let Some(row) = refused {
        return Err(refusal(row, rules, board(row, &observations[row])?, actions[row]));
    }
    after.truncate(actions.len());
    Ok(after)
}

/// Tries all six actions on each board. Row `6 * i + a` is action `a` on board `i`.
pub fn successors(rules: Rules, observations: &[Observation]) -> Result<Transitions, RowError> {
    let mut after = Transitions::zeroed(PITS * observations.len());
    specialise!(rules, RULES => {
        for (row, counts) in observations.iter().enumerate() {
            let (board, rules) = (board(row, counts)?, Rules::ALL[RULES]);
            after.observation[PITS * row..][..PITS].fill(*counts);
            for action in board.legal_actions(rules) {
                after.play(PITS * row + action.index(), rules, board, action);
            }
        }
    });
    Ok(after)
}

#[inline(always)]
fn board(row: usize, counts: &Observation) -> Result<Board, RowError> {
    Board::from_observation(*counts)
        .map_err(|cause| RowError { row, problem: Problem::Board(cause) })
}

#[cold]
fn refusal(row: usize, rules: Rules, board: Board, action: u8) -> RowError {
    let reason = Action::new(action.into()).and_then(|action| board.check(rules, action).err());
    let problem = match reason {
        Some(reason) => Problem::Illegal { action, observation: board.observation(), reason },
        None => Problem::NoSuchAction(action.into()),
    };
    RowError { row, problem }
}

impl Transitions {
    fn zeroed(rows: usize) -> Self {
        Self {
            observation: vec![[0; OBSERVATION_LEN]; rows],
            action_mask: vec![[false; PITS]; rows],
            same_player: vec![false; rows],
            terminated: vec![false; rows],
            reward: vec![0.0; rows],
            margin: vec![0; rows],
            legal: vec![false; rows],
        }
    }

    fn truncate(&mut self, rows: usize) {
        self.observation.truncate(rows);
        self.action_mask.truncate(rows);
        self.same_player.truncate(rows);
        self.terminated.truncate(rows);
        self.reward.truncate(rows);
        self.margin.truncate(rows);
        self.legal.truncate(rows);
    }

    /// Fills in whole blocks, up to the first row that is refused, which it returns.
    #[inline(always)]
    fn play_blocks<S: Simd, const RULES: usize>(
        &mut self,
        simd: S,
        observations: &[Observation],
        actions: &[u8],
    ) -> Option<usize> {
        let (rules, (whole, rest)) = (Rules::ALL[RULES], observations.as_chunks::<LANES>());
        let mut padded = [Board::START.observation(); LANES];
        padded[..rest.len()].copy_from_slice(rest);
        self.legal.fill(true);
        for block in 0..observations.len().div_ceil(LANES) {
            let (first, actions) = (block * LANES, lanes::block_of(actions, block));
            let mut boards = Boards::read_observations(simd, whole.get(block).unwrap_or(&padded));
            let refused =
                boards.miscounted() | lanes::refused(&actions, boards.legal_actions(rules));
            if refused != 0 {
                return Some(first + refused.trailing_zeros() as usize);
            }
            let passes = boards.play(rules, u8x64::from_slice(simd, &actions).bitcast()).passes;
            let legal = boards.legal_actions(rules);
            boards.write_observations(&mut self.observation.as_chunks_mut().0[block]);
            write_masks(simd, &legal, &mut self.action_mask.as_chunks_mut().0[block]);
            for (stays, passes) in
                self.same_player[first..][..LANES].iter_mut().zip(*passes.to_vector())
            {
                *stays = passes == 0;
            }
            for row in lanes::each(legal.simd_eq(0).to_bitmask()).map(|lane| first + lane) {
                let board =
                    Board::from_observation(self.observation[row]).expect("moves conserve seeds");
                let turn = if self.same_player[row] { Turn::Stays } else { Turn::Passes };
                self.finish(row, board, turn);
            }
        }
        None
    }

    #[inline(always)]
    fn play(&mut self, row: usize, rules: Rules, board: Board, action: Action) {
        let next = board.play_unchecked(rules, action);
        let legal = next.board.legal_actions(rules);
        (self.observation[row], self.action_mask[row]) = (next.board.observation(), legal.mask());
        (self.same_player[row], self.legal[row]) = (next.turn == Turn::Stays, true);
        if legal == ActionSet::EMPTY {
            self.finish(row, next.board, next.turn);
        }
    }

    fn finish(&mut self, row: usize, board: Board, turn: Turn) {
        let margin = board.swept_margin().before(turn).0;
        (self.terminated[row], self.margin[row]) = (true, margin);
        self.reward[row] = margin.signum().into();
    }
}
