//! Results in the form in which they are published: all that is needed to cite and rerun them.

use std::fmt;

use oware_core::{VERSION, Variant, text};
use oware_engine::{Contender, Identity, OnIllegal};
use serde::Serialize;

use crate::{Arena, MatchResult, stats::SprtReport};

/// The version of the JSON that these types give. Adding a field doesn't change it.
pub const FORMAT_VERSION: u32 = 1;

/// The game that a result is for, as its small print names it.
pub fn game_name(Variant { rules, seeds_per_pit }: Variant) -> String {
    if seeds_per_pit.is_full() {
        format!("rules {rules}")
    } else {
        format!("rules {rules}, seeds per pit {seeds_per_pit}")
    }
}

/// The hash of a player's network, if it has one, as the end of a sentence about it.
pub fn cite_weights(player: &Identity) -> String {
    player.weights_sha256.iter().map(|hash| format!(", weights {}", &hash[..16])).collect()
}

/// A line that owns up to a player's illegal answers, if it gave any.
pub fn illegal_moves_note(player: &str, count: u64) -> Option<String> {
    (count > 0).then(|| format!("Illegal answers from {}: {count}.", text::printable(player)))
}

/// How the openings were chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct OpeningProtocol {
    /// How many there are.
    pub count: usize,
    /// The length of each, if they are random.
    pub plies: Option<u32>,
    /// The file that they came from, if they are not.
    pub file: Option<String>,
    /// Whether lopsided ones were left out.
    pub balanced: bool,
}

impl fmt::Display for OpeningProtocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}openings", self.count, if self.balanced { "balanced " } else { "" })?;
        self.file.iter().try_for_each(|file| write!(f, " from {file}"))?;
        self.plies.iter().try_for_each(|plies| write!(f, " of {plies} random plies"))
    }
}

/// What all the games of a result had in common.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Conditions {
    /// See [`FORMAT_VERSION`].
    pub format_version: u32,
    /// The version of oware.
    pub version: &'static str,
    /// The game.
    #[serde(flatten)]
    pub variant: Variant,
    /// The seed of the openings and the players.
    pub seed: u64,
    /// The openings.
    pub openings: OpeningProtocol,
    /// Where games were cut off.
    pub ply_limit: u32,
}

impl From<&Arena> for Conditions {
    fn from(arena: &Arena) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            version: VERSION,
            variant: arena.openings.variant(),
            seed: arena.seed,
            openings: arena.openings.protocol().clone(),
            ply_limit: arena.ply_limit,
        }
    }
}

/// How far into its run a checkpoint was saved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "they are as in a run's log")]
pub struct Stage {
    pub iteration: u64,
    pub samples: u64,
    pub seconds: f64,
}

impl Stage {
    /// That of the checkpoint file that `player` read, if it read one.
    pub fn of(player: &Contender) -> Option<Self> {
        let made = &player.spec().path().and(player.network())?.checkpoint().provenance;
        Some(Self { iteration: made.iterations, samples: made.samples, seconds: made.seconds })
    }
}

/// One match, from the side of the player being measured. Intervals are 95%, over pairs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct MatchReport {
    pub opponent: String,
    pub opponent_weights_sha256: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent_on_illegal: Option<OnIllegal>,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub score: f64,
    pub score_interval: [f64; 2],
    pub score_by_seat: [f64; 2],
    pub elo: f64,
    pub elo_interval: [f64; 2],
    pub pentanomial: [u64; 5],
    pub pairs_won: u64,
    pub pairs_tied: u64,
    pub pairs_lost: u64,
    pub distinct_games: usize,
    pub truncated_games: u64,
    pub illegal_moves: u64,
    pub opponent_illegal_moves: u64,
    pub mean_plies: f64,
    pub mean_margin: f64,
    pub ms_per_move: f64,
    pub opponent_ms_per_move: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtReport>,
}

impl MatchReport {
    /// Who the opponent was.
    pub fn opponent(&self) -> Identity {
        let weights_sha256 = self.opponent_weights_sha256.clone();
        Identity {
            spec: self.opponent.clone(),
            weights_sha256,
            on_illegal: self.opponent_on_illegal,
        }
    }

    /// Summarises `result`.
    pub fn new(opponent: &Contender, result: &MatchResult) -> Self {
        let (opponent, tally) = (opponent.identity(), result.tally());
        let per_game = |total: f64| total / tally.games().max(1) as f64;
        let per_move = |role: usize| {
            1e3 * result.thinking[role].as_secs_f64() / result.moves[role].max(1) as f64
        };
        Self {
            opponent: opponent.spec,
            opponent_weights_sha256: opponent.weights_sha256,
            opponent_on_illegal: opponent.on_illegal,
            games: tally.games(),
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            score: tally.score(),
            score_interval: tally.score_interval(),
            score_by_seat: result.half_points.map(|half_points| per_game(half_points as f64)),
            elo: tally.elo(),
            elo_interval: tally.elo_interval(),
            pentanomial: tally.pentanomial,
            pairs_won: tally.pentanomial[3..].iter().sum(),
            pairs_tied: tally.pentanomial[2],
            pairs_lost: tally.pentanomial[..2].iter().sum(),
            distinct_games: result.distinct.len(),
            truncated_games: result.truncated,
            illegal_moves: result.illegal_moves[0],
            opponent_illegal_moves: result.illegal_moves[1],
            mean_plies: per_game(result.plies as f64),
            mean_margin: per_game(result.margin as f64),
            ms_per_move: per_move(0),
            opponent_ms_per_move: per_move(1),
            sprt: None,
        }
    }
}

/// One player's matches against a list of opponents.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EvalReport {
    /// What the matches had in common.
    #[serde(flatten)]
    pub conditions: Conditions,
    /// The player measured.
    #[serde(flatten)]
    pub player: Identity,
    /// Where in its run its network is from, if it is from a file.
    #[serde(flatten)]
    pub stage: Option<Stage>,
    /// Whether the matches were cut short.
    pub interrupted: bool,
    /// One for each opponent that was played.
    pub matches: Vec<MatchReport>,
}
