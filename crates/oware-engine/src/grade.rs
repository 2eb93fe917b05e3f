//! Going through a played game to find what each move gave away.

use std::ops::{ControlFlow, Range};

use oware_core::{Action, ActionSet, ForMover, ForSouth, Game, Monitor, Move, Score, Side, random};
use oware_endgame::Bounds;
use oware_host::{parallel, workers};
use oware_search::Certainty;
use serde::{Deserialize, Serialize};

use crate::{
    Crew, Error, Player, analysis::Assessment, check_memory, kinds::certain_score, label::Label,
};

/// For a judge that only counts seeds, a lead of this many is taken for a likely win.
const DECISIVE_SEEDS: f32 = 8.0;

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// It gave up 0.1 of value or more, on the scale from -1 to 1, or 6 seeds of the margin.
    Inaccuracy,
    /// It gave up 0.2 or more.
    Mistake,
    /// It gave up 0.4 or more.
    Blunder,
}

impl Mark {
    fn of(value_lost: f32, seeds_lost: f32) -> Option<Self> {
        match value_lost {
            0.4.. => Some(Self::Blunder),
            0.2.. => Some(Self::Mistake),
            0.1.. => Some(Self::Inaccuracy),
            // Once a game is decided its value hardly moves, but seeds can still be thrown away.
            _ => (seeds_lost >= 6.0).then_some(Self::Inaccuracy),
        }
    }

    /// As a record writes it after the move.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}

/// One move of a game. `None` is what the judge doesn't know.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Grade {
    /// Its number, from 1.
    pub ply: usize,
    /// Who made it: `south` or `north`.
    pub seat: &'static str,
    /// The move played.
    #[serde(rename = "move")]
    pub letter: char,
    /// Every move that is as good as the judge's own.
    pub best: String,
    /// The best move's margin less its own.
    pub seeds_lost: Option<f32>,
    /// The same for the value: from 0 to 2.
    pub value_lost: Option<f32>,
    /// Whether all of this is proven, and not the judge's opinion.
    pub exact: bool,
    /// Whether it was the only legal move.
    pub forced: bool,
    /// How bad it was, if it was bad at all.
    pub mark: Option<Mark>,
    /// Whether it was a blunder.
    pub turning_point: bool,
    /// The position after it, for South.
    #[serde(flatten)]
    pub after: Assessment,
}

impl Grade {
    /// Whether the move played is one of the best.
    pub fn is_best(&self) -> bool {
        self.best.contains(self.letter)
    }
}

/// What a judge makes of each legal move.
struct Judgement {
    scores: [Score; 6],
    best: ActionSet,
    /// The judge's own move, which the others are measured against.
    choice: Action,
    is_exact: bool,
}

impl Crew {
    /// Grades those `moves` of `game`, counted from 0, and gives each to `receive` in order, until
    /// `monitor` objects.
    pub fn grade(
        &self,
        game: &Game,
        moves: Range<usize>,
        seed: u64,
        monitor: &dyn Monitor,
        mut receive: impl FnMut(Grade),
    ) -> Result<(), Error> {
        let mut replayed = Game::from_position(game.rules(), game.start());
        let turns = game.moves().iter().take(moves.end).filter_map(move |&played| {
            let before = (replayed.moves().len() >= moves.start).then(|| replayed.clone());
            replayed.play(played.action);
            Some((before?, played))
        });
        let grade = |(before, played): (Game, Move), monitor: &dyn Monitor| {
            self.with_player(|player| {
                player.new_game(random::derive_seed(seed, &[before.moves().len() as u64]))?;
                Ok(judge(player, &before, monitor)?.grade(&before, played))
            })
        };
        if self.contender().needs_calling_thread() {
            for turn in turns {
                match grade(turn, monitor)? {
                    _ if monitor.should_stop() => break,
                    found => receive(found),
                }
            }
            return Ok(());
        }
        check_memory(workers::thread_count(self.threads()), self.contender().memory())?;
        parallel::in_order(
            self.threads(),
            monitor,
            turns,
            |(), turn, monitor| grade(turn, monitor),
            |found| {
                receive(found);
                ControlFlow::Continue(())
            },
        )
    }
}

fn judge(player: &mut Player, game: &Game, monitor: &dyn Monitor) -> Result<Judgement, Error> {
    player.prepare(monitor)?;
    if let Some(label) = look_up(player, game, monitor)? {
        let best = label.best_moves();
        let scores = label.moves.map(|bounds| bounds.map(certain_score).unwrap_or_default());
        // Margins that are known for only some moves can't be compared.
        let scores = scores
            .map(|score| Score { margin: score.margin.filter(|_| label.has_margins()), ..score });
        let choice = best.into_iter().next().ok_or(Error::GameOver)?;
        return Ok(Judgement { scores, best, choice, is_exact: true });
    }
    let ((line, candidates), legal) = (player.compare_moves(game, monitor)?, game.legal_actions());
    let mut scores = [Score::default(); 6];
    for action in legal {
        let found =
            candidates.iter().find(|one| one.line.best() == action).map(|one| one.line.score);
        scores[action.index()] = match found.filter(|&score| score != Score::default()) {
            Some(score) => score,
            // A judge with no opinion of the position has none of those that follow.
            None if line.score == Score::default() && candidates.len() <= 1 => Score::default(),
            None => score_after(player, game, action, monitor)?,
        };
    }
    let (choice, rank) = (line.best(), |action: Action| {
        let score = scores[action.index()];
        worth(score).map(|worth| (worth, score.margin))
    });
    let is_best = |&action: &Action| {
        action == choice || rank(choice).is_some() && rank(action) >= rank(choice)
    };
    let is_exact =
        player.is_perfect() && legal.into_iter().all(|one| scores[one.index()].verdict.is_some());
    Ok(Judgement { scores, best: legal.into_iter().filter(is_best).collect(), choice, is_exact })
}

/// The label of the position, with the game's history, if the player's table decides every move.
fn look_up(player: &Player, game: &Game, monitor: &dyn Monitor) -> Result<Option<Label>, Error> {
    let Some(table) = player.table() else { return Ok(None) };
    let known = Certainty::new(table, game, monitor);
    let label = Label { moves: Action::ALL.map(|action| known.after(action)) };
    table.check()?;
    let is_whole = label.moves.map(|bounds| bounds.is_some()) == game.legal_actions().mask();
    Ok((is_whole && label.is_decided()).then_some(label))
}

/// What `action` is worth, by a search of the position that it leads to.
fn score_after(
    player: &mut Player,
    game: &Game,
    action: Action,
    monitor: &dyn Monitor,
) -> Result<Score, Error> {
    let mut after = game.clone();
    after.play(action);
    let score = match final_score(&after) {
        Some(score) => score,
        None => ForMover(player.think(&after, player.budget(), monitor)?.score)
            .for_south(after.to_move()),
    };
    Ok(score.for_mover(game.to_move()).0)
}

fn final_score(game: &Game) -> Option<ForSouth<Score>> {
    let margin = game.outcome()?.margin.0;
    Some(ForSouth(certain_score(Bounds::exactly(margin))))
}

fn worth(score: Score) -> Option<f32> {
    score.value.or(score.margin.map(|seeds| (seeds / DECISIVE_SEEDS).tanh()))
}

impl Judgement {
    fn grade(&self, before: &Game, played: Move) -> Grade {
        let (own, best) = (self.scores[played.action.index()], self.scores[self.choice.index()]);
        let is_best = self.best.contains(played.action);
        let lost = |measure: fn(Score) -> Option<f32>| {
            Some((measure(best)? - measure(own)?).max(0.0))
                .map(|lost| if is_best { 0.0 } else { lost })
        };
        let seeds_lost = lost(|score| score.margin);
        let mark = Mark::of(lost(worth).unwrap_or(0.0), seeds_lost.unwrap_or(0.0));
        let mut after = before.clone();
        after.play(played.action);
        Grade {
            ply: before.moves().len() + 1,
            seat: if played.side == Side::South { "south" } else { "north" },
            letter: played.letter(),
            best: self.best.into_iter().map(|action| Move { action, ..played }.letter()).collect(),
            seeds_lost,
            value_lost: lost(|score| score.value),
            exact: self.is_exact,
            forced: before.legal_actions().len() == 1,
            mark,
            turning_point: mark == Some(Mark::Blunder),
            after: final_score(&after).unwrap_or(ForMover(own).for_south(played.side)).0.into(),
        }
    }
}
