//! Games on their way from the page to a file, and back.

use std::collections::BTreeMap;

use oware_core::{Game, Rules, Side};
use oware_records::{PREFACE, Reader, Record, Remark};
use serde::{Deserialize, Serialize};

use crate::{opponents::Opponents, review::Review, view::Written};

/// The most games of a file that the page lists.
const MAX_LISTED_GAMES: usize = 5000;

/// What is said of a game, beside its moves.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Said {
    tags: Vec<(String, String)>,
    /// The declared one.
    result: Option<String>,
    remarks: BTreeMap<usize, Remark>,
    review: Option<Review>,
}

impl Said {
    /// `game` and all of this, as OGN.
    pub fn write(self, game: Game) -> String {
        let mut record = self.result.iter().fold(Record::new(game), Record::with_result);
        (record.tags, record.remarks) = (self.tags, self.remarks);
        self.review.iter().fold(record, |record, review| review.write(record)).to_string()
    }
}

#[derive(Serialize)]
struct Listed {
    game: Written,
    #[serde(flatten)]
    said: Said,
    notes: Vec<String>,
    /// The ids of South and of North, where they are opponents that this server offers.
    opponents: [Option<String>; 2],
}

/// The games in a file, as far as it can be read.
#[derive(Default, Serialize)]
pub struct Listing {
    records: Vec<Listed>,
    /// The games that were read, which may be more.
    total: usize,
    /// What stopped the reading.
    problem: Option<String>,
}

impl Listing {
    /// Games that name no rule set are read under `rules`.
    pub fn read(file: &[u8], rules: Rules, opponents: &Opponents) -> Self {
        let mut listing = Self::default();
        for record in Reader::new(file, None, rules) {
            listing.total += usize::from(record.is_ok());
            match record {
                Ok(_) if listing.total > MAX_LISTED_GAMES => {}
                Ok(record) => listing.records.push(list(record, opponents)),
                Err(problem) => listing.problem = Some(problem.to_string()),
            }
        }
        listing
    }
}

fn list(mut record: Record, opponents: &Opponents) -> Listed {
    let opponents = Side::ALL.map(|side| {
        let weights = record.tag(&format!("{side}Weights"));
        opponents
            .recognise(record.game.rules(), record.tag(&side.to_string())?, weights)
            .map(str::to_owned)
    });
    // As a remark it outlasts the other tags, which go when the game takes another course.
    if let Some(place) = record.tags.iter().position(|(name, _)| name == PREFACE) {
        let text = record.tags.remove(place).1;
        record.add_remark(0, &Remark { text, ..Remark::default() });
    }
    let (review, result) = (Review::take(&mut record), record.result().map(str::to_owned));
    let Record { game, tags, remarks, notes, .. } = record;
    Listed {
        game: Written::of(&game),
        said: Said { tags, result, remarks, review },
        notes,
        opponents,
    }
}
