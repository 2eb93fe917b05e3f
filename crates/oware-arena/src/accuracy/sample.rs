//! Drawing the positions that a player is tested on. They never depend on that player, and all are
//! [held out](Board::is_held_out) from runs that learn from a table.

use std::{collections::HashSet, ops::ControlFlow};

use oware_core::{Action, ActionSet, Board, Game, Monitor, Position, SeedsPerPit, Side, random};
use oware_endgame::{Table, index};
use oware_host::parallel;
use oware_search::{Budget, Minimax};
use rand::{RngExt, seq::SliceRandom};

use crate::Error;

/// The depth of the material minimax whose games are sampled. A test pins its play.
pub const GAME_DEPTH: u32 = 8;
const OPENING_PLIES: usize = 8;
const GAME_PLY_LIMIT: usize = 400;
/// So that a few very long endgames don't make up the sample.
const MOST_FROM_ONE_GAME: usize = 25;

/// A position in which the choice of move changes the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The position, which has no history.
    pub position: Position,
    /// The mover's result with best play: 1 or 0.
    pub result: i8,
    /// The moves that keep it. All others give it up.
    pub keeping: ActionSet,
    /// Puzzles from the same game share this, and are not independent.
    pub source: u64,
}

impl Puzzle {
    /// The puzzle at `position`, if the table decides every move there and they are not all alike.
    fn at(table: &Table, position: Position, source: u64) -> Option<Self> {
        // Above these the seeds lost can't be counted.
        (position.board().seeds_in_play() <= table.whole_seeds()).then_some(())?;
        let (board, result) = (position.board(), table.probe(position.board())?.margin.result()?);
        let keeps = |action: Action| {
            let bounds = table.probe_move(board, action)?;
            (bounds.lower.signum() >= result || bounds.upper.signum() < result)
                .then_some((action, bounds.lower.signum() >= result))
        };
        let legal = board.legal_actions(table.rules());
        let moves: Vec<_> = legal.into_iter().map(keeps).collect::<Option<_>>()?;
        let keeping =
            moves.into_iter().filter_map(|(action, keeps)| keeps.then_some(action)).collect();
        (keeping != legal).then_some(Self { position, result, keeping, source })
    }
}

/// Up to `count` distinct puzzles from minimax's `games`. A small table may yield fewer.
pub(super) fn from_games(
    table: &Table,
    size: SeedsPerPit,
    games: usize,
    count: usize,
    seed: u64,
    threads: usize,
    monitor: &dyn Monitor,
) -> Result<Vec<Puzzle>, Error> {
    let (mut puzzles, mut seen) = (Vec::new(), HashSet::<Board>::new());
    parallel::in_order(
        threads,
        monitor,
        0..games as u64,
        |(), number, monitor| {
            let mut stream = random::stream(seed, &[0, number]);
            let played =
                play(Game::from_position(table.rules(), size.start()), &mut stream, monitor);
            let mut puzzles =
                Vec::from_iter(played.into_iter().filter_map(|at| Puzzle::at(table, at, number)));
            puzzles.shuffle(&mut stream);
            puzzles.truncate(MOST_FROM_ONE_GAME);
            // Last, so that the first 2,000 are among those that the shipped networks never saw.
            puzzles.retain(|puzzle| puzzle.position.board().is_held_out());
            Ok::<_, Error>(table.check().map(|()| puzzles)?)
        },
        |found| {
            puzzles.extend(found.into_iter().filter(|puzzle| seen.insert(puzzle.position.board())));
            if puzzles.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    )?;
    puzzles.truncate(count);
    Ok(puzzles)
}

/// The unfinished positions of `game`, as it goes on with 8 random plies and then with minimax.
pub fn play(mut game: Game, stream: &mut random::Stream, monitor: &dyn Monitor) -> Vec<Position> {
    let (mut minimax, mut positions) = (Minimax::new(stream.random()), Vec::new());
    while !game.is_over() && game.moves().len() < GAME_PLY_LIMIT {
        positions.push(game.position());
        let action = if game.moves().len() < OPENING_PLIES {
            game.legal_actions().choose(stream)
        } else {
            minimax.search(&game, Budget::depth(GAME_DEPTH), monitor).map(|line| line.best())
        };
        game.play(action.expect("the game is not over"));
    }
    positions
}

/// Up to `count` distinct puzzles, uniform over the table's boards and the ways to fill their stores
/// that a game of this `size` has.
pub(super) fn uniform(table: &Table, size: SeedsPerPit, count: usize, seed: u64) -> Vec<Puzzle> {
    const DRAWS_PER_PUZZLE: u64 = 1200;
    let (mut stream, mut seen) = (random::stream(seed, &[1]), HashSet::new());
    let (seeds, first_store) =
        (table.whole_seeds().min(size.seeds_in_play()), size.start().counts()[12]);
    // Where there are cycles, a capture takes at least two seeds.
    let can_hold = |store: u8| {
        store.checked_sub(first_store).is_some_and(|won| won != 1 || !table.rules().has_cycles())
    };
    let draw = |source| {
        let pits = index::unrank(stream.random_range(0..index::first(seeds + 1)));
        // With more or fewer than this in a store, the result is settled already.
        let board = index::board(&pits, stream.random_range(24u8.saturating_sub(seeds)..=24))
            .filter(|board| {
                board.is_held_out() && board.observation()[12..].iter().copied().all(can_hold)
            })?;
        Puzzle::at(table, Position::new(board, Side::South), source).filter(|_| seen.insert(board))
    };
    (0..DRAWS_PER_PUZZLE * count as u64).filter_map(draw).take(count).collect()
}
