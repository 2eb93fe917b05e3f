//! Probing a finished table.

use std::{fs::File, ops::Deref, path::Path, sync::Arc};

use oware_core::{Action, Board, Game, Rules};

use crate::{
    Error,
    entry::Entry,
    header::{HEADER_BYTES, Header},
    index, mapping,
};

/// Whether a board has one value under `rules`. Elsewhere a repetition gives each side its own row,
/// so the value can depend on the path.
pub(crate) fn is_exact(rules: Rules) -> bool {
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
    /// 1, 0 or -1 for the mover's win, draw or loss, if the bounds decide it.
    pub fn result(self) -> Option<i8> {
        (self.lower.signum() == self.upper.signum()).then_some(self.lower.signum())
    }
}

/// What a table says of a board that has no history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    /// The stores, plus what is still to be won.
    pub margin: Bounds,
    /// A move that forces the lower bound. Following these always makes progress. `None` if the game is over.
    pub action: Option<Action>,
}

/// An endgame table. Clones share its memory.
#[derive(Clone)]
pub struct Table {
    bytes: Arc<dyn Deref<Target = [u8]> + Send + Sync>,
    rules: Rules,
    seeds: u8,
}

impl Table {
    /// Maps the file into memory, and checks all of it against its checksums.
    pub fn open(path: &Path) -> Result<Self, Error> {
        // A pipe or a device could block, or never end.
        if !path.metadata().map_err(Error::io(path))?.is_file() {
            return Err(Error::Foreign(path.to_owned()));
        }
        Self::check(
            Arc::new(
                File::open(path).and_then(|file| mapping::map(&file)).map_err(Error::io(path))?,
            ),
            path,
        )
    }

    /// A table from the contents of its file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        Self::check(Arc::new(bytes), Path::new("the data"))
    }

    fn check(
        bytes: Arc<dyn Deref<Target = [u8]> + Send + Sync>,
        path: &Path,
    ) -> Result<Self, Error> {
        let header = Header::read(&bytes, path)?;
        match header.intact_layers(&bytes) {
            layers @ 1.. if usize::from(layers) == header.checksums.len() => {
                Ok(Self { bytes, rules: header.rules, seeds: layers - 1 })
            }
            seeds => Err(Error::Damaged { path: path.to_owned(), seeds }),
        }
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The most seeds in play on any of its boards.
    pub fn seeds(&self) -> u8 {
        self.seeds
    }

    fn entry(&self, board: Board) -> Entry {
        let at = HEADER_BYTES + 2 * index::rank(&index::pits(board)) as usize;
        Entry::unpack(u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]]))
    }

    fn lead(&self, board: Board) -> Option<i8> {
        (board.seeds_in_play() <= self.seeds).then(|| board.store_margin().0)
    }

    /// What the table says of `board`, if it has few enough seeds.
    pub fn probe(&self, board: Board) -> Option<Probe> {
        let lead = self.lead(board)?;
        let Entry { lower, upper, action } = self.entry(board);
        let action = board.legal_actions(self.rules).contains(action).then_some(action);
        Some(Probe { margin: Bounds { lower: lead + lower, upper: lead + upper }, action })
    }

    /// The bounds for the mover after a legal `action`, if the board that it leads to is in the table.
    pub fn probe_move(&self, board: Board, action: Action) -> Option<Bounds> {
        let next = board.try_play(self.rules, action).ok()?;
        self.lead(next.board)?;
        let ((lower, upper), lead) = (self.entry(next.board).before(next), board.store_margin().0);
        Some(Bounds { lower: lead.saturating_add(lower), upper: lead.saturating_add(upper) })
    }

    /// The mover's result in `game`, if the bounds decide it and no earlier position could come back.
    pub fn result(&self, game: &Game) -> Option<i8> {
        self.probe(game.board()).filter(|_| game.boards_since_capture().len() == 1)?.margin.result()
    }

    /// The move that secures a win or a draw, if the table promises one.
    ///
    /// The promise can fail only in a game that others played into a loop. So a move that would end
    /// the game at once, and worse than promised, is not offered.
    pub fn securing_action(&self, game: &Game) -> Option<Action> {
        let Probe { margin, action } =
            self.probe(game.board()).filter(|probe| probe.margin.lower >= 0)?;
        let mut after = game.clone();
        after.try_play(action?).ok()?;
        let falls_short = after.outcome().is_some_and(|end| {
            end.margin.for_mover(game.to_move()).0.signum() < margin.lower.signum()
        });
        action.filter(|_| !falls_short)
    }

    /// `chosen`, unless the table shows that it loses and another move may not.
    pub fn safer_action(&self, game: &Game, chosen: Action) -> Action {
        let bounds = |action| self.probe_move(game.board(), action);
        let hopeful = game
            .legal_actions()
            .into_iter()
            .filter_map(|action| Some((bounds(action).filter(|found| found.upper >= 0)?, action)));
        let rescue =
            hopeful.max_by_key(|(found, _)| (found.lower, found.upper)).map(|(_, action)| action);
        rescue.filter(|_| bounds(chosen).is_some_and(|found| found.upper < 0)).unwrap_or(chosen)
    }
}
