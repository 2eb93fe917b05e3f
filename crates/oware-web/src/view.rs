//! A game as the page sends it, and as the page is told to draw it.

use oware_core::{Action, Ending, Game, Illegal, Observation, Position, Rules, Side};
use serde::{Deserialize, Serialize};

use crate::failure::Failure;

pub const MAX_PLIES: usize = 5000;

/// A game in its notation.
#[derive(Deserialize, Serialize)]
pub struct Written {
    rules: String,
    /// Empty for the usual start.
    #[serde(default)]
    position: String,
    #[serde(default)]
    moves: String,
}

impl Written {
    pub fn of(game: &Game) -> Self {
        let start = Some(game.start()).filter(|&start| start != Position::START);
        Self {
            rules: game.rules().to_string(),
            position: start.map(|start| start.to_string()).unwrap_or_default(),
            moves: game.notation(),
        }
    }

    pub fn read(&self) -> Result<Game, Failure> {
        if self.moves.chars().filter(char::is_ascii_alphabetic).count() > MAX_PLIES {
            return Err(Failure::bad(format!("the page shows games of up to {MAX_PLIES} moves")));
        }
        let rules: Rules = self.rules.parse().map_err(Failure::bad)?;
        let start = match self.position.trim() {
            "" => Position::START,
            position => position.parse().map_err(Failure::bad)?,
        };
        let mut game = Game::from_position(rules, start);
        game.play_moves(&self.moves).map_err(Failure::bad)?;
        Ok(game)
    }
}

#[derive(Serialize)]
struct Scene {
    counts: Observation,
    mover: usize,
    /// Why each of the mover's pits can't be played, if it can't.
    refusals: [Option<String>; 6],
}

#[derive(Serialize)]
struct Ply {
    letter: char,
    side: usize,
    origin: usize,
    sown: Vec<usize>,
    captured: Vec<usize>,
    /// The seeds that reach the mover's store.
    gain: u8,
    /// Whether it captures nothing only because it would capture everything.
    is_grand_slam: bool,
}

#[derive(Serialize)]
struct End {
    winner: Option<usize>,
    seeds: [f32; 2],
    reason: &'static str,
}

/// There is a scene before each ply, and one after the last.
#[derive(Serialize)]
pub struct View {
    game: Written,
    scenes: Vec<Scene>,
    plies: Vec<Ply>,
    end: Option<End>,
}

impl View {
    pub fn of(game: &Game) -> Self {
        let mut replayed = Game::from_position(game.rules(), game.start());
        let (mut scenes, mut plies) = (vec![scene(&replayed)], Vec::new());
        for played in game.moves() {
            let trace = replayed.position().trace(game.rules(), played.action);
            let trace = trace.expect("a game holds only legal moves");
            let unspared = replayed.board().play_unchecked(Rules::Oware, played.action).captured;
            plies.push(Ply {
                is_grand_slam: game.rules() == Rules::Abapa
                    && trace.captured.is_empty()
                    && unspared > 0,
                letter: played.letter(),
                side: played.side.index(),
                origin: trace.origin,
                sown: trace.sown,
                captured: trace.captured,
                gain: replayed.play(played.action).captured,
            });
            scenes.push(scene(&replayed));
        }
        let end = game.outcome().map(|outcome| End {
            winner: outcome.winner().map(Side::index),
            seeds: Side::ALL.map(|side| outcome.seeds(side)),
            reason: match (outcome.ending, game.rules()) {
                (Ending::Majority, _) => "A store passed 24, and each side adds its own row.",
                (Ending::Repetition, Rules::AwariOracle) => {
                    "The position repeated, so the seeds left are shared evenly."
                }
                (Ending::Repetition, _) => "The position repeated, so each side adds its own row.",
                (_, Rules::Bantumi) => "A row is empty, so each side adds its own.",
                _ => "No move is left, so each side adds its own row.",
            },
        });
        Self { game: Written::of(game), scenes, plies, end }
    }
}

fn scene(game: &Game) -> Scene {
    let other = !game.to_move();
    let explain = |reason| match reason {
        Illegal::EmptyPit => "is empty".into(),
        Illegal::MustFeed => format!("doesn't reach {other}, who has no seeds and must be fed"),
        Illegal::WouldStarve => format!("would leave {other} with no seeds, which isn't allowed"),
        reason => format!("can't be played: {reason}"),
    };
    Scene {
        counts: game.position().counts(),
        mover: game.to_move().index(),
        refusals: Action::ALL.map(|action| game.check(action).err().map(explain)),
    }
}
