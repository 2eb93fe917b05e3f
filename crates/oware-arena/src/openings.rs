//! The openings of a match. Deterministic players would otherwise repeat one game.

use std::{collections::HashSet, ops::Range, path::Path};

use oware_core::{Action, Game, Position, Rules, SeedsPerPit, random};
use oware_records::RecordFile;
use oware_search::{Budget, Heuristic, Minimax, Monitor, Unwatched};
use rand::seq::SliceRandom;

use crate::{Error, report::OpeningProtocol};

/// The random plies that games open with, unless a match needs more openings than that gives.
pub const DEFAULT_OPENING_PLIES: u32 = 4;
/// The most games in one match.
pub const MAX_GAMES: usize = 1_000_000;

const MAX_OPENING_PLIES: u32 = 40;
/// The fewest lines carried from one ply to the next, once there are too many to keep them all.
const MIN_FRONTIER: usize = 8192;

const BALANCE_DEPTH: u32 = 8;
/// The largest value, from -1 to 1, of a balanced opening: an expected score of 60%.
const BALANCE_LIMIT: f32 = 0.2;

/// Unfinished games with distinct positions, each to be played from both seats.
#[derive(Clone, Debug)]
pub struct Openings {
    rules: Rules,
    seeds_per_pit: SeedsPerPit,
    lines: Vec<(Position, Vec<Action>)>,
    protocol: OpeningProtocol,
    notes: Vec<String>,
}

impl Openings {
    /// The openings that `games` games need, which is half as many, rounded up.
    pub fn pairs_for(games: usize) -> Result<usize, Error> {
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(Error::Setting(format!(
                "the number of games must be from 1 to {MAX_GAMES}, not {games}"
            )));
        }
        Ok(games.div_ceil(2))
    }

    /// `count` openings of `plies` random moves, or of as few more as give that many positions.
    pub fn random(rules: Rules, count: usize, plies: u32, seed: u64) -> Result<Self, Error> {
        Self::random_unless(rules, SeedsPerPit::FULL, count, plies, seed, &Unwatched)
    }

    /// The same for a game of any size, of which a small one may not have that many. It is an error
    /// as soon as `monitor` objects, since a long list takes seconds to draw.
    pub(crate) fn random_unless(
        rules: Rules,
        seeds_per_pit: SeedsPerPit,
        count: usize,
        plies: u32,
        seed: u64,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        Self::pairs_for(count.saturating_mul(2))?;
        if plies > MAX_OPENING_PLIES {
            return Err(Error::Setting(format!(
                "an opening has at most {MAX_OPENING_PLIES} plies, not {plies}"
            )));
        }
        let (mut stream, start) = (random::stream(seed, &[]), seeds_per_pit.start());
        let (mut frontier, mut played) = (vec![Vec::new()], 0);
        while played < plies || frontier.len() < count {
            let longer = extend(rules, start, &frontier, monitor)?;
            // In a small game, the positions run out.
            if longer.is_empty() || (played >= plies && longer.len() <= frontier.len()) {
                break;
            }
            frontier = longer;
            frontier.shuffle(&mut stream);
            frontier.truncate(count.max(MIN_FRONTIER));
            played += 1;
        }
        let lines =
            Vec::from_iter(frontier.into_iter().take(count).map(|actions| (start, actions)));
        let protocol =
            OpeningProtocol { plies: Some(played), count: lines.len(), ..Default::default() };
        Ok(Self { rules, seeds_per_pit, lines, protocol, notes: Vec::new() })
    }

    /// The openings with these `numbers` in an endless list that `seed` decides. Each is drawn on its
    /// own, so some are alike, and any of them are a fair sample of all.
    pub fn independent(rules: Rules, numbers: Range<u64>, plies: u32, seed: u64) -> Self {
        let draw = |number| {
            let (mut game, mut stream) = (Game::new(rules), random::stream(seed, &[number]));
            let play = |_| {
                game.legal_actions().choose(&mut stream).inspect(|&action| _ = game.play(action))
            };
            (Position::START, (0..plies).map_while(play).collect())
        };
        let lines = Vec::from_iter(numbers.map(draw));
        let protocol =
            OpeningProtocol { plies: Some(plies), count: lines.len(), ..Default::default() };
        Self { rules, seeds_per_pit: SeedsPerPit::FULL, lines, protocol, notes: Vec::new() }
    }

    /// Like [`random`](Self::random), but only [balanced](Self::keep_balanced) ones.
    pub fn random_balanced(
        rules: Rules,
        count: usize,
        plies: u32,
        seed: u64,
    ) -> Result<Self, Error> {
        Self::random_balanced_unless(rules, SeedsPerPit::FULL, count, plies, seed, &Unwatched)
    }

    pub(crate) fn random_balanced_unless(
        rules: Rules,
        seeds_per_pit: SeedsPerPit,
        count: usize,
        plies: u32,
        seed: u64,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let mut drawn = count;
        loop {
            drawn = drawn.saturating_mul(2).clamp(32, MAX_GAMES / 2);
            let all = Self::random_unless(rules, seeds_per_pit, drawn, plies, seed, monitor)?;
            let is_last = drawn == MAX_GAMES / 2 || all.count() < drawn;
            let found = all.keep_balanced_unless(count, monitor);
            if is_last || found.as_ref().is_ok_and(|found| found.count() == count) {
                return found;
            }
        }
    }

    /// The distinct unfinished games of a [record file](oware_records), in an order drawn by `seed`.
    pub fn from_file(path: &Path, rules: Rules, seed: u64) -> Result<Self, Error> {
        let (mut lines, mut notes, mut seen, mut number) =
            (Vec::new(), Vec::new(), HashSet::new(), 0);
        RecordFile::open(path, Some(rules), rules)?.try_for_each(|record| {
            let (game, at) = (record.game, path.display());
            number += 1;
            if game.is_over() {
                return Err(Error::Setting(format!("{at}: opening {number} is a finished game")));
            }
            notes.extend(record.notes.iter().map(|note| format!("{at}, opening {number}: {note}")));
            if seen.insert(game.position()) {
                lines.push((
                    game.start(),
                    game.moves().iter().map(|played| played.action).collect(),
                ));
            }
            Ok(())
        })?;
        lines.shuffle(&mut random::stream(seed, &[]));
        let protocol = OpeningProtocol {
            count: lines.len(),
            file: Some(path.display().to_string()),
            ..Default::default()
        };
        let is_start = |size: &SeedsPerPit| lines.iter().all(|line| line.0 == size.start());
        let seeds_per_pit = SeedsPerPit::ALL.into_iter().rfind(is_start).unwrap_or_default();
        Ok(Self { rules, seeds_per_pit, lines, protocol, notes })
    }

    /// Only the first `count` openings, and at least one.
    pub fn truncated(mut self, count: usize) -> Self {
        self.lines.truncate(count.max(1));
        self.protocol.count = self.lines.len();
        self
    }

    /// Up to `count` of the openings that a shallow positional search finds nearly level.
    pub fn keep_balanced(self, count: usize) -> Result<Self, Error> {
        self.keep_balanced_unless(count, &Unwatched)
    }

    pub(crate) fn keep_balanced_unless(
        mut self,
        count: usize,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let mut judge = Minimax::with_heuristic(Heuristic::Positional, 0);
        let is_level = |(start, actions): &(Position, Vec<Action>)| {
            judge.reset(0);
            let line = judge.search(
                &replay(self.rules, *start, actions),
                Budget::depth(BALANCE_DEPTH),
                &Unwatched,
            );
            line.and_then(|line| line.score.value).is_some_and(|value| value.abs() <= BALANCE_LIMIT)
        };
        let lines =
            std::mem::take(&mut self.lines).into_iter().take_while(|_| !monitor.should_stop());
        self.lines = lines.filter(is_level).take(count).collect();
        if monitor.should_stop() {
            return Err(Error::Stopped);
        }
        if self.lines.is_empty() {
            return Err(Error::Setting("none of the openings is balanced".into()));
        }
        self.protocol.balanced = true;
        Ok(self.truncated(count))
    }

    /// The number of openings, which is never zero.
    pub fn count(&self) -> usize {
        self.lines.len()
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The size of the game.
    pub fn seeds_per_pit(&self) -> SeedsPerPit {
        self.seeds_per_pit
    }

    /// How they were chosen.
    pub fn protocol(&self) -> &OpeningProtocol {
        &self.protocol
    }

    /// Oddities met in reading their file.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The plies of the longest.
    pub(crate) fn longest(&self) -> usize {
        self.lines.iter().map(|(_, actions)| actions.len()).max().unwrap_or(0)
    }

    /// The game that opening `index` leads to.
    pub fn game(&self, index: usize) -> Game {
        let (start, actions) = &self.lines[index];
        replay(self.rules, *start, actions)
    }
}

fn replay(rules: Rules, start: Position, actions: &[Action]) -> Game {
    let mut game = Game::from_position(rules, start);
    for &action in actions {
        game.play(action);
    }
    game
}

/// One line to each unfinished position that is a ply beyond `frontier`.
fn extend(
    rules: Rules,
    start: Position,
    frontier: &[Vec<Action>],
    monitor: &dyn Monitor,
) -> Result<Vec<Vec<Action>>, Error> {
    let (mut seen, mut longer) = (HashSet::new(), Vec::new());
    for actions in frontier {
        if monitor.should_stop() {
            return Err(Error::Stopped);
        }
        let mut game = replay(rules, start, actions);
        for action in game.legal_actions() {
            game.play(action);
            if !game.is_over() && seen.insert(game.position()) {
                longer.push([actions.as_slice(), &[action]].concat());
            }
            game.undo();
        }
    }
    Ok(longer)
}
