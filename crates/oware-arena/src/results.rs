//! Played games, and what a match adds up from them.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use oware_core::{Game, SEEDS, Side};
use oware_engine::Reply;

use crate::stats::Tally;

/// A game between a player and an opponent. Each array has the player first.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    /// The game, its opening included. If it is not over, it was forfeited or cut off.
    pub game: Game,
    /// The player's side.
    pub seat: Side,
    /// The time that each took.
    pub thinking: [Duration; 2],
    /// The moves that each chose.
    pub moves: [u64; 2],
    /// The answers of each that were no legal move.
    pub illegal_moves: [u64; 2],
    /// Whether the side to move has lost by one of those.
    pub is_forfeited: bool,
}

/// The two games from one opening, with the player as South and then as North.
pub type PlayedPair = [PlayedGame; 2];

impl PlayedGame {
    /// A game in which neither has moved yet.
    pub(crate) fn new(game: Game, seat: Side) -> Self {
        let (moves, illegal_moves) = ([0; 2], [0; 2]);
        Self {
            game,
            seat,
            thinking: [Duration::ZERO; 2],
            moves,
            illegal_moves,
            is_forfeited: false,
        }
    }

    /// Whose turn it is: 0 for the player, 1 for the opponent.
    pub(crate) fn role_to_move(&self) -> usize {
        usize::from(self.game.to_move() != self.seat)
    }

    /// Takes the mover's `reply`, which took `thinking` to choose.
    pub(crate) fn play(&mut self, reply: Reply, thinking: Duration) {
        let role = self.role_to_move();
        self.illegal_moves[role] += u64::from(reply.was_illegal);
        self.is_forfeited = reply.action.is_none();
        if let Some(action) = reply.action {
            self.game.play(action);
            self.thinking[role] += thinking;
            self.moves[role] += 1;
        }
    }

    /// The player's final margin. A forfeit loses every seed.
    pub fn margin(&self) -> i8 {
        match self.is_forfeited {
            true => [-1, 1][self.role_to_move()] * SEEDS as i8,
            false => self.game.adjudicated_margin().for_mover(self.seat).0,
        }
    }
}

/// The totals of a match, for its first player.
#[derive(Clone, Debug, Default)]
pub struct MatchResult {
    tally: Tally,
    /// The half points won as South and as North.
    pub(crate) half_points: [u64; 2],
    pub(crate) truncated: u64,
    pub(crate) plies: u64,
    pub(crate) margin: i64,
    pub(crate) thinking: [Duration; 2],
    pub(crate) moves: [u64; 2],
    pub(crate) illegal_moves: [u64; 2],
    pub(crate) distinct: HashSet<u64>,
}

impl MatchResult {
    /// Counts a pair of games.
    pub fn add(&mut self, pair: &PlayedPair) {
        self.tally.add(pair.each_ref().map(PlayedGame::margin));
        for played in pair {
            self.half_points[played.seat.index()] += (played.margin().signum() + 1) as u64;
            self.truncated += u64::from(!played.game.is_over() && !played.is_forfeited);
            self.plies += played.game.moves().len() as u64;
            self.margin += i64::from(played.margin());
            for role in 0..2 {
                self.thinking[role] += played.thinking[role];
                self.moves[role] += played.moves[role];
                self.illegal_moves[role] += played.illegal_moves[role];
            }
            let mut hasher = DefaultHasher::new();
            (played.game.start(), played.game.moves()).hash(&mut hasher);
            self.distinct.insert(hasher.finish());
        }
    }

    /// The wins, draws and losses.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }
}
