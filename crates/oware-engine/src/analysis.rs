//! What a player thinks of each move of a position.

use oware_core::{Action, ForMover, Game, Line, Monitor, Move, Rules, Score, Verdict};
use oware_endgame::{Bounds, Table};
use oware_search::{Candidate, Certainty};
use serde::Serialize;

use crate::{Error, Player};

/// A [`Score`] for the player to move, as it is published. `None` is what the player doesn't know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Assessment {
    /// The expected result, from -1 to 1.
    pub value: Option<f32>,
    /// The expected final margin, or for material minimax the lead at its horizon.
    pub margin: Option<f32>,
    /// `win`, `draw` or `loss`.
    pub proven: Option<&'static str>,
}

impl From<Score> for Assessment {
    fn from(Score { value, margin, verdict }: Score) -> Self {
        Self { value, margin, proven: verdict.map(|verdict| verdict.name()) }
    }
}

/// What an endgame table makes certain, for the player to move and with the game's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Exact {
    /// The final margin that the mover can force.
    pub lower: i8,
    /// The final margin that the opponent can hold the mover to.
    pub upper: i8,
    /// `win`, `draw` or `loss`, if the bounds decide it.
    pub result: Option<&'static str>,
}

impl From<Bounds> for Exact {
    fn from(bounds @ Bounds { lower, upper }: Bounds) -> Self {
        let result = bounds.result().map(|result| Verdict::of(ForMover(result)).0.name());
        Self { lower, upper, result }
    }
}

/// One pit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MoveAnalysis {
    /// Its action.
    pub action: usize,
    /// Its letter.
    #[serde(rename = "move")]
    pub letter: char,
    /// Why it can't be played, if it can't.
    pub illegal: Option<String>,
    /// The network's probability for it.
    pub prior: Option<f32>,
    /// Simulations for MCTS, and nodes for minimax.
    pub visits: u64,
    /// What it is worth.
    #[serde(flatten)]
    pub assessment: Assessment,
    /// What an endgame table says of it.
    pub exact: Option<Exact>,
    /// The move, and the play expected after it.
    pub line: String,
}

/// A position, and all six pits of the player to move.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Analysis {
    /// The rule set.
    pub rules: Rules,
    /// The position.
    pub position: String,
    /// The best action.
    pub action: usize,
    /// Its letter.
    pub best: char,
    /// What the position is worth.
    #[serde(flatten)]
    pub assessment: Assessment,
    /// What an endgame table says of it.
    pub exact: Option<Exact>,
    /// By action.
    pub moves: Vec<MoveAnalysis>,
}

impl Analysis {
    /// Has `player` search `game` at its own budget, and adds what `table` knows, or else its own.
    pub fn new(
        player: &mut Player,
        game: &Game,
        table: Option<&Table>,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let (best, candidates) = player.compare_moves(game, monitor)?;
        Self::describe(game, &best, &candidates, table.or(player.table()), monitor)
    }

    /// The same, but only the best move is searched, which can be much quicker.
    pub fn of_best(
        player: &mut Player,
        game: &Game,
        table: Option<&Table>,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let best = player.think(game, player.budget(), monitor)?;
        let only = Candidate { prior: None, line: best.clone() };
        Self::describe(game, &best, &[only], table.or(player.table()), monitor)
    }

    fn describe(
        game: &Game,
        best: &Line,
        candidates: &[Candidate],
        table: Option<&Table>,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let known = table.map(|table| Certainty::new(table, game, monitor));
        let letter = |action| Move { side: game.to_move(), action }.letter();
        let describe = |action: Action| {
            let candidate = candidates.iter().find(|candidate| candidate.line.best() == action);
            let line: Option<&Line> = candidate.map(|candidate| &candidate.line);
            MoveAnalysis {
                action: action.index(),
                letter: letter(action),
                illegal: game.check(action).err().map(|reason| reason.to_string()),
                prior: candidate.and_then(|candidate| candidate.prior),
                visits: line.map_or(0, |line| line.nodes),
                assessment: line.map(|line| line.score.into()).unwrap_or_default(),
                exact: known.as_ref().and_then(|known| known.after(action)).map(Exact::from),
                line: line.map(|line| game.spell(&line.actions)).unwrap_or_default(),
            }
        };
        let analysis = Self {
            rules: game.rules(),
            position: game.position().to_string(),
            action: best.best().index(),
            best: letter(best.best()),
            assessment: best.score.into(),
            exact: known.as_ref().and_then(Certainty::best).map(|(_, bounds)| bounds.into()),
            moves: Action::ALL.map(describe).into(),
        };
        Ok(table.map_or(Ok(()), Table::check).map(|()| analysis)?)
    }
}
