//! What a player thinks of each move of a position.

use oware_core::{Action, Ending, ForMover, Game, Move, Rules};
use oware_endgame::{Bounds, Table};
use oware_search::{Candidate, Line, Monitor, Score, Verdict};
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

/// What an endgame table says, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Exact {
    /// The final margin that the mover can force, if the position has no history.
    pub lower: i8,
    /// The final margin that the opponent can hold the mover to, likewise.
    pub upper: i8,
    /// `win`, `draw` or `loss`, if the bounds decide it and no earlier position could come back.
    pub result: Option<&'static str>,
}

impl Exact {
    fn new(bounds: Bounds, has_history: bool) -> Self {
        let result = bounds
            .result()
            .filter(|_| !has_history)
            .map(|result| Verdict::of(ForMover(result)).0.name());
        Self { lower: bounds.lower, upper: bounds.upper, result }
    }

    pub(crate) fn bounds(self) -> Bounds {
        Bounds { lower: self.lower, upper: self.upper }
    }

    /// The table's word on `action`, or with none on the position.
    pub(crate) fn probe(table: &Table, game: &Game, action: Option<Action>) -> Option<Self> {
        let has_history = game.boards_since_capture().len() > 1;
        let Some(action) = action else {
            return Some(Self::new(table.probe(game.board())?.margin, has_history));
        };
        let (bounds, mut after) = (table.probe_move(game.board(), action)?, game.clone());
        let captured = after.try_play(action).ok()?.captured;
        if let Some(end) = after.outcome().filter(|end| end.ending == Ending::Repetition) {
            let margin = end.margin.for_mover(game.to_move()).0;
            return Some(Self::new(Bounds { lower: margin, upper: margin }, false));
        }
        // After a quiet move this position is history too. A win that doesn't follow the table's own
        // move may need to pass through it again.
        let is_tables_own =
            table.probe(game.board()).is_some_and(|probe| probe.action == Some(action));
        let may_return = !is_tables_own && bounds.lower >= 0;
        Some(Self::new(
            bounds,
            captured == 0 && game.rules().has_cycles() && (has_history || may_return),
        ))
    }
}

/// One pit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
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
#[non_exhaustive]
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
    /// Has `player` search `game` at its own budget, and adds what `table` knows.
    pub fn new(
        player: &mut Player,
        game: &Game,
        table: Option<&Table>,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let (best, candidates) = player.compare_moves(game, monitor)?;
        Self::describe(game, &best, &candidates, table.or(player.engine.table()))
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
        Self::describe(game, &best, &[only], table.or(player.engine.table()))
    }

    fn describe(
        game: &Game,
        best: &Line,
        candidates: &[Candidate],
        table: Option<&Table>,
    ) -> Result<Self, Error> {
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
                exact: table.and_then(|table| Exact::probe(table, game, Some(action))),
                line: line.map(|line| game.spell(&line.actions)).unwrap_or_default(),
            }
        };
        let analysis = Self {
            rules: game.rules(),
            position: game.position().to_string(),
            action: best.best().index(),
            best: letter(best.best()),
            assessment: best.score.into(),
            exact: table.and_then(|table| Exact::probe(table, game, None)),
            moves: Action::ALL.map(describe).into(),
        };
        Ok(table.map_or(Ok(()), Table::check).map(|()| analysis)?)
    }
}
