//! Probing a finished table.

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
    time::SystemTime,
};

use oware_core::{Action, Board, Rules, SEEDS, Transition, Turn, specialise};
use parking_lot::Mutex;

use crate::{
    Error,
    file::{Code, Contents, Entry, Header},
    index,
};

/// Whether a table gives exact values under `rules`, and so perfect play from any position that it
/// [decides](Table::decides). Elsewhere a repetition gives each side its own row, and a table has only bounds.
pub const fn is_exact(rules: Rules) -> bool {
    matches!(rules, Rules::AwariOracle | Rules::Bantumi)
}

/// What each side can force, as the mover's final margin if play went on past 25 seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The mover can force at least this.
    pub lower: i8,
    /// The opponent can hold the mover to this.
    pub upper: i8,
}

impl Bounds {
    /// Just this margin.
    pub const fn exactly(margin: i8) -> Self {
        Self { lower: margin, upper: margin }
    }

    /// All the margins with this sign.
    pub fn of_result(result: i8) -> Self {
        let [a, b] = [result.signum(), result.signum() * SEEDS as i8];
        Self { lower: a.min(b), upper: a.max(b) }
    }

    /// 1, 0 or -1 for the mover's win, draw or loss, if the bounds decide it.
    #[inline]
    pub fn result(self) -> Option<i8> {
        (self.lower.signum() == self.upper.signum()).then_some(self.lower.signum())
    }

    /// The margin, if the bounds meet.
    #[inline]
    pub fn exact(self) -> Option<i8> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// These net seeds after `transition`, as those of whoever made it.
    #[inline(always)]
    pub(crate) fn before(self, transition: Transition) -> Self {
        match transition.turn {
            Turn::Passes => Self { lower: -self.upper, upper: -self.lower },
            Turn::Stays => self,
        }
        .plus(transition.captured as i8)
    }

    #[inline(always)]
    fn plus(self, seeds: i8) -> Self {
        Self { lower: self.lower.saturating_add(seeds), upper: self.upper.saturating_add(seeds) }
    }
}

/// What a table says of a board that has no history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    /// The stores, plus what is still to be won.
    pub margin: Bounds,
    /// A move that forces the lower bound. Following these makes progress wherever it is needed. `None` if the game is over.
    pub action: Option<Action>,
}

/// An endgame table. Clones share its memory, and so do all who open the same file.
///
/// A block of the file is checked when it is first read. If it is damaged, the table knows nothing
/// of the boards that rest on it, and [`check`](Self::check) fails from then on.
#[derive(Clone)]
pub struct Table(Arc<Contents>);

/// Reading this many bytes takes a few hundredths of a second.
const LARGEST_READ: u64 = 128_000_000;

/// A file as it was at one time.
type Stamp = (PathBuf, u64, Option<SystemTime>);

impl Table {
    /// Reads a file of up to 128 MB into memory, and maps a larger one, which must then not be
    /// overwritten while it is in use. A version 1 file is also checked, all at once.
    pub fn open(path: &Path) -> Result<Self, Error> {
        static OPEN: Mutex<Vec<(Stamp, Weak<Contents>)>> = Mutex::new(Vec::new());
        let path = &std::path::absolute(path).map_err(Error::io(path))?;
        let io = Error::io(path);
        let found = path.metadata().map_err(io)?;
        // A pipe or a device could block, or never end.
        if !found.is_file() {
            return Err(Error::Foreign(path.to_owned()));
        }
        let stamp = (path.canonicalize().map_err(io)?, found.len(), found.modified().ok());
        OPEN.lock().retain(|(_, contents)| contents.strong_count() > 0);
        let shared =
            OPEN.lock().iter().rfind(|open| open.0 == stamp).and_then(|open| open.1.upgrade());
        if let Some(contents) = shared.filter(|contents| contents.damaged_layer().is_none()) {
            return Ok(Self(contents));
        }
        let file = File::open(path).map_err(io)?;
        let contents = match found.len() {
            length @ ..=LARGEST_READ => Contents::read(file, length as usize, path)?,
            _ => Contents::map(&file, path)?,
        };
        let table = Self::if_whole(contents.readable_layers(), contents)?;
        OPEN.lock().push((stamp, Arc::downgrade(&table.0)));
        Ok(table)
    }

    /// A table from the contents of its file, all of which are checked.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        let contents = Contents::read(&bytes[..], bytes.len(), Path::new("the data"))?;
        Self::if_whole(contents.intact_layers(), contents)
    }

    pub(crate) fn if_whole(good_layers: u8, contents: Contents) -> Result<Self, Error> {
        if good_layers == 0 || good_layers < contents.header.layers {
            return Err(Error::Damaged { path: contents.path, seeds: good_layers });
        }
        Ok(Self(Arc::new(contents)))
    }

    /// Fails if any read so far has met a damaged block.
    pub fn check(&self) -> Result<(), Error> {
        let damage = |seeds| Err(Error::Damaged { path: self.0.path.clone(), seeds });
        self.0.damaged_layer().map_or(Ok(()), damage)
    }

    /// Reads the whole file, and fails if any block is damaged.
    pub fn check_all(&self) -> Result<(), Error> {
        self.0.intact_layers();
        self.check()
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.0.header.rules
    }

    /// The most seeds in play on any of its boards.
    pub fn seeds(&self) -> u8 {
        let Header { clamp, layers, .. } = self.0.header;
        (0..layers).rfind(|&seeds| clamp.holds(seeds)).unwrap_or(0)
    }

    /// The most seeds on boards whose margin it keeps however large that is. Above that, it knows of
    /// a large gain or loss only that it is large.
    pub fn whole_seeds(&self) -> u8 {
        self.seeds().min(self.0.header.clamp.whole)
    }

    /// Whether it has the boards with `seeds` seeds in play.
    #[inline(always)]
    pub fn holds(&self, seeds: u8) -> bool {
        seeds < self.0.header.layers && self.0.header.clamp.holds(seeds)
    }

    /// Whether it knows the exact result of `board`, and of all that can follow.
    pub fn decides(&self, board: Board) -> bool {
        let (seeds, lead) = (board.seeds_in_play(), board.store_margin().0.unsigned_abs());
        let ceiling = self.0.header.clamp.ceiling(seeds);
        is_exact(self.rules()) && self.holds(seeds) && (ceiling == seeds || lead < ceiling)
    }

    #[cfg(test)]
    pub(crate) fn contents(&self) -> &Contents {
        &self.0
    }

    #[inline(always)]
    pub(crate) fn code(&self, seeds: u8) -> Code {
        self.0.layouts()[usize::from(seeds)].code
    }

    /// The net seeds that the mover can force on the board with this [number](index::number).
    /// It and [`prefetch`](Self::prefetch) are for searches, up to its [whole](Self::whole_seeds) seeds.
    ///
    /// # Panics
    /// If `seeds` is not that board's seeds in play, or the table doesn't hold those.
    #[inline(always)]
    pub fn forced(&self, seeds: u8, number: u64) -> Option<i8> {
        self.0.entry(seeds, number).map(|entry| entry.lower)
    }

    /// Hints that [`forced`](Self::forced) is about to be asked the same.
    #[inline(always)]
    pub fn prefetch(&self, seeds: u8, number: u64) {
        self.0.prefetch(seeds, number);
    }

    fn entry(&self, board: Board) -> Option<Entry> {
        let seeds = Some(board.seeds_in_play()).filter(|&seeds| self.holds(seeds))?;
        self.0.entry(seeds, index::number(board))
    }

    /// The bounds on the net seeds that the mover gets from here on.
    pub(crate) fn net_bounds(&self, board: Board) -> Option<Bounds> {
        self.holds(board.seeds_in_play())
            .then(|| self.net_bounds_at(board, index::number(board)))?
    }

    /// The same for a board that it holds, and that has this number.
    #[inline(always)]
    fn net_bounds_at(&self, board: Board, number: u64) -> Option<Bounds> {
        let (rules, lower) = (self.rules(), self.forced(board.seeds_in_play(), number)?);
        if is_exact(rules) {
            return Some(self.code(board.seeds_in_play()).bounds(lower));
        }
        let mut upper = lower;
        for action in board.playable_actions(rules) {
            let next = board.play_unchecked(rules, action);
            upper = upper.max(next.captured as i8 - self.entry(next.board)?.lower);
        }
        Some(Bounds { lower, upper })
    }

    /// The [`margin`](Probe::margin) of a probe, without the cost of finding its move.
    #[inline]
    pub fn bounds(&self, board: Board) -> Option<Bounds> {
        Some(self.net_bounds(board)?.plus(board.store_margin().0))
    }

    /// What the table says of `board`, if it has few enough seeds.
    pub fn probe(&self, board: Board) -> Option<Probe> {
        let margin = self.bounds(board)?;
        let legal = board.legal_actions(self.rules());
        let keeps = |&action: &Action| {
            self.probe_move(board, action).is_some_and(|after| after.lower >= margin.lower)
        };
        let stored = self.entry(board)?.action.filter(|&action| legal.contains(action));
        let action = stored.or_else(|| legal.into_iter().find(keeps));
        (action.is_some() || legal.is_empty()).then_some(Probe { margin, action })
    }

    /// The same, but a damaged block is an error.
    pub fn try_probe(&self, board: Board) -> Result<Option<Probe>, Error> {
        let probe = self.probe(board);
        self.check().map(|()| probe)
    }

    /// The bounds for the mover after a legal `action`, if the board that it leads to is in the table.
    pub fn probe_move(&self, board: Board, action: Action) -> Option<Bounds> {
        let next = board.try_play(self.rules(), action).ok()?;
        Some(self.net_bounds(next.board)?.before(next).plus(board.store_margin().0))
    }

    /// Gives `receive` the same for all six actions of each board in turn, several times as fast.
    pub fn probe_moves(&self, boards: &[Board], mut receive: impl FnMut([Option<Bounds>; 6])) {
        /// The boards whose moves are fetched from memory together.
        const BATCH: usize = 16;
        let mut moves = Vec::with_capacity(6 * BATCH);
        for batch in boards.chunks(BATCH) {
            specialise!(self.rules(), RULES => for (from, board) in batch.iter().enumerate() {
                for action in board.legal_actions(Rules::ALL[RULES]) {
                    let next = board.play_unchecked(Rules::ALL[RULES], action);
                    let (seeds, number) = (next.board.seeds_in_play(), index::number(next.board));
                    if self.holds(seeds) {
                        self.prefetch(seeds, number);
                        moves.push((from, action, next, number));
                    }
                }
            });
            let mut found = [[None; 6]; BATCH];
            for (from, action, next, number) in moves.drain(..) {
                let (net, lead) =
                    (self.net_bounds_at(next.board, number), batch[from].store_margin());
                found[from][action.index()] = net.map(|net| net.before(next).plus(lead.0));
            }
            found[..batch.len()].iter().copied().for_each(&mut receive);
        }
    }
}
