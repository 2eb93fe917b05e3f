//! Saving the games of a match as they end.

use std::{io, path::Path};

use oware_core::Side;
use oware_engine::Contender;
use oware_records::{Archive, Record};
use parking_lot::Mutex;

use crate::PlayedGame;

/// The tag that counts the plies which were played before the players took over.
pub const OPENING_PLIES: &str = "OpeningPlies";

/// Where an [`Arena`](crate::Arena) puts its games.
pub struct Recorder {
    archive: Mutex<Archive>,
    tags: Vec<(&'static str, String)>,
}

impl Recorder {
    /// Saves to a new [`Archive`] at `path`, with `tags` on every game.
    pub fn create(path: &Path, tags: Vec<(&'static str, String)>) -> io::Result<Self> {
        Ok(Self { archive: Archive::create(path)?.into(), tags })
    }

    /// Says whether every game was saved.
    pub fn close(self) -> io::Result<()> {
        self.archive.into_inner().close()
    }

    /// Adds a game between `players`, with why it stopped if the rules didn't end it.
    pub(crate) fn add(&self, played: &PlayedGame, players: [&Contender; 2], termination: &str) {
        let PlayedGame { game, moves, seat, .. } = played;
        let name = |side| players[usize::from(side != *seat)].spec();
        let mut record = Record::new(game.clone())
            .with_tag("South", name(Side::South))
            .with_tag("North", name(Side::North))
            .with_tag(OPENING_PLIES, game.moves().len() as u64 - moves.iter().sum::<u64>());
        if !game.is_over() {
            record = record.with_tag("Termination", termination);
        }
        if played.is_forfeited {
            record = record.with_result(["0-1", "1-0"][game.to_move().index()]);
        }
        if played.illegal_moves != [0; 2] {
            let [south, north] =
                Side::ALL.map(|side| played.illegal_moves[usize::from(side != *seat)]);
            record = record.with_tag("IllegalMoves", format!("{south}-{north}"));
        }
        let tag = |record: Record, (name, value): &(&str, String)| record.with_tag(name, value);
        self.archive.lock().add(self.tags.iter().fold(record, tag));
    }
}
