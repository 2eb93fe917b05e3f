//! Counting move sequences, the standard check of a move generator.

use crate::{Board, Game, History, Rules, specialise};

/// The deepest [`perft`] that the command line accepts.
pub const MAX_PERFT_DEPTH: u32 = 64;

/// The number of move sequences of exactly `depth` plies. A finished game is not extended.
pub fn perft(game: &Game, depth: u32) -> u64 {
    if depth == 0 || game.is_over() {
        return u64::from(depth == 0);
    }
    let mut history = History::default();
    history.set_root(game);
    let quiet = history.quiet_at_root();
    specialise!(game.rules(), RULES => count::<RULES>(game.board(), quiet, depth, &mut history))
}

fn count<const RULES: usize>(board: Board, quiet: usize, depth: u32, history: &mut History) -> u64 {
    let rules = Rules::ALL[RULES];
    let legal = board.legal_actions(rules);
    if depth == 1 {
        return legal.len() as u64;
    }
    let mut leaves = 0;
    for action in legal {
        let next = board.play_unchecked(rules, action);
        let quiet = if next.captured == 0 && rules.has_cycles() { quiet + 1 } else { 0 };
        if !history.repeats(next.board, quiet) {
            history.push(next.board);
            leaves += count::<RULES>(next.board, quiet, depth - 1, history);
            history.pop();
        }
    }
    leaves
}
