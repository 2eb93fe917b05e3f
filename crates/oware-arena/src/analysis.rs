//! What a player thinks of each move of a position.

use oware_core::{Action, Game, Move, Rules};
use oware_search::{Line, Monitor, Score};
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
    /// By action.
    pub moves: Vec<MoveAnalysis>,
}

impl Analysis {
    /// Has `player` search `game` at its own budget.
    pub fn new(player: &mut Player, game: &Game, monitor: &dyn Monitor) -> Result<Self, Error> {
        let (best, candidates) = player.compare_moves(game, monitor)?;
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
                line: line.map(|line| game.spell(&line.actions)).unwrap_or_default(),
            }
        };
        Ok(Self {
            rules: game.rules(),
            position: game.position().to_string(),
            action: best.best().index(),
            best: letter(best.best()),
            assessment: best.score.into(),
            moves: Action::ALL.map(describe).into(),
        })
    }
}
