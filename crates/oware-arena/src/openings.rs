//! The openings of a match. Deterministic players would otherwise repeat one game.

use std::{collections::HashSet, ops::Range, path::Path};

use oware_core::{Action, Game, Monitor, Position, Rules, SeedsPerPit, Unwatched, Variant, random};
use oware_search::{Budget, Heuristic, Minimax};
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
    variant: Variant,
    lines: Vec<(Position, Vec<Action>)>,
    protocol: OpeningProtocol,
    notes: Vec<String>,
}

impl Openings {
    /// The openings that `games` games need, which is half as many, rounded up.
    pub(crate) fn pairs_for(games: usize) -> Result<usize, Error> {
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(Error::Setting(format!(
                "the number of games must be from 1 to {MAX_GAMES}, not {games}"
            )));
        }
        Ok(games.div_ceil(2))
    }

    /// `count` openings of `plies` random moves, or of as few more as give that many positions. A
    /// small game may not have that many.
    pub fn random(
        variant: impl Into<Variant>,
        count: usize,
        plies: u32,
        seed: u64,
    ) -> Result<Self, Error> {
        Self::draw(variant.into(), count, plies, seed, &Unwatched)
    }

    /// The same, but an error as soon as `monitor` objects, since a long list takes seconds.
    pub(crate) fn draw(
        variant: Variant,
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
        let (mut stream, start) = (random::stream(seed, &[]), variant.start());
        let (mut frontier, mut played) = (vec![Vec::new()], 0);
        while played < plies || frontier.len() < count {
            let longer = extend(variant.rules, start, &frontier, monitor)?;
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
        Ok(Self { variant, lines, protocol, notes: Vec::new() })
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
        Self { variant: rules.into(), lines, protocol, notes: Vec::new() }
    }

    /// Like [`draw`](Self::draw), but only [balanced](Self::keep_balanced) ones.
    pub(crate) fn draw_balanced(
        variant: Variant,
        count: usize,
        plies: u32,
        seed: u64,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let mut drawn = count;
        loop {
            drawn = drawn.saturating_mul(2).clamp(32, MAX_GAMES / 2);
            let all = Self::draw(variant, drawn, plies, seed, monitor)?;
            let is_last = drawn == MAX_GAMES / 2 || all.count() < drawn;
            let found = all.keep_balanced(count, monitor);
            if is_last || found.as_ref().is_ok_and(|found| found.count() == count) {
                return found;
            }
        }
    }

    /// The distinct unfinished games of a [record file](oware_records), in an order drawn by `seed`.
    pub(crate) fn from_file(path: &Path, variant: Variant, seed: u64) -> Result<Self, Error> {
        let Variant { rules, seeds_per_pit } = variant;
        let (mut lines, mut notes, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for (number, record) in (1..).zip(oware_records::open(path, Some(rules), rules)?) {
            let record = record?;
            let (game, at) = (record.game, path.display());
            if game.is_over() {
                return Err(Error::Setting(format!("{at}: opening {number} is a finished game")));
            }
            if game.start().board().seeds_in_play() > seeds_per_pit.seeds_in_play() {
                let problem =
                    format!("{at}: opening {number} has more seeds in play than {variant}");
                return Err(Error::Setting(problem));
            }
            notes.extend(record.notes.iter().map(|note| format!("{at}, opening {number}: {note}")));
            if seen.insert(game.position()) {
                lines.push((
                    game.start(),
                    game.moves().iter().map(|played| played.action).collect(),
                ));
            }
        }
        lines.shuffle(&mut random::stream(seed, &[]));
        let protocol = OpeningProtocol {
            count: lines.len(),
            file: Some(path.display().to_string()),
            ..Default::default()
        };
        let is_start = |size: &SeedsPerPit| lines.iter().all(|line| line.0 == size.start());
        let seeds_per_pit = SeedsPerPit::ALL.into_iter().rfind(is_start).unwrap_or(seeds_per_pit);
        Ok(Self { variant: Variant { rules, seeds_per_pit }, lines, protocol, notes })
    }

    /// Only the first `count` openings, and at least one.
    pub(crate) fn truncated(mut self, count: usize) -> Self {
        self.lines.truncate(count.max(1));
        self.protocol.count = self.lines.len();
        self
    }

    /// Up to `count` of the openings that a shallow positional search finds nearly level.
    pub(crate) fn keep_balanced(
        mut self,
        count: usize,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let mut judge = Minimax::new(0).with_heuristic(Heuristic::Positional);
        let is_level = |(start, actions): &(Position, Vec<Action>)| {
            judge.reset(0);
            let line = judge.search(
                &replay(self.variant.rules, *start, actions),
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

    /// The game that they are of.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// How they were chosen.
    pub fn protocol(&self) -> &OpeningProtocol {
        &self.protocol
    }

    /// Oddities met in reading their file.
    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The plies of the longest.
    pub(crate) fn longest(&self) -> usize {
        self.lines.iter().map(|(_, actions)| actions.len()).max().unwrap_or(0)
    }

    /// The game that opening `index` leads to.
    pub fn game(&self, index: usize) -> Game {
        let (start, actions) = &self.lines[index];
        replay(self.variant.rules, *start, actions)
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
