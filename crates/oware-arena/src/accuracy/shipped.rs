//! The solved positions that come with oware.
//!
//! `cargo run --release -p oware-arena --example solve_positions` makes them.

use std::{ops::RangeInclusive, sync::OnceLock};

use oware_core::{Position, Rules, SEEDS, SeedsPerPit, Variant};
use oware_endgame::Bounds;
use oware_engine::label::Label;

use crate::Error;

/// The games that have solved positions, and their files.
const SETS: [(Rules, SeedsPerPit, &str); 3] = [
    (Rules::Bantumi, SeedsPerPit::FULL, include_str!("../../positions/bantumi.tsv")),
    (Rules::AwariOracle, SeedsPerPit::FULL, include_str!("../../positions/awari-oracle.tsv")),
    (Rules::AwariOracle, SeedsPerPit::ALL[2], include_str!("../../positions/awari-oracle-3.tsv")),
];

/// The name of each phase of a game, and its seeds in play.
pub fn phases(size: SeedsPerPit) -> [(&'static str, RangeInclusive<u8>); 3] {
    let scaled = |seeds: u8| seeds * size.get() / SeedsPerPit::FULL.get();
    let [endgame, middlegame] = [25, 36].map(scaled);
    [
        ("opening", middlegame + 1..=scaled(SEEDS)),
        ("middlegame", endgame + 1..=middlegame),
        ("endgame", 1..=endgame),
    ]
}

/// An unfinished position, with the exact result of every move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolvedPosition {
    /// The position.
    pub position: Position,
    /// Its moves.
    pub label: Label,
    /// Positions from the same game share this, and are not independent.
    pub source: usize,
}

/// The positions of a game. In each, some move is worse than another. A game of the sample gives one
/// for each phase in turn, so any first few are a fair sample.
pub fn positions(variant: Variant) -> Result<&'static [SolvedPosition], Error> {
    static PARSED: [OnceLock<Vec<SolvedPosition>>; SETS.len()] = [const { OnceLock::new() }; _];
    let is_wanted = |set: &(_, _, _)| (set.0, set.1) == (variant.rules, variant.seeds_per_pit);
    let set = SETS.iter().position(is_wanted).ok_or(Error::NoSolvedPositions(variant))?;
    Ok(PARSED[set].get_or_init(|| parse(SETS[set].2).expect("a test reads them")))
}

/// Those of every size of game under `rules`.
pub fn under(rules: Rules) -> impl Iterator<Item = &'static SolvedPosition> {
    let of = move |seeds_per_pit| positions(Variant { rules, seeds_per_pit }).unwrap_or_default();
    SeedsPerPit::ALL.into_iter().flat_map(of)
}

/// A move's cell: its margin, or where that isn't known its result, or `-` if it is illegal.
pub fn cell(bounds: Option<Bounds>) -> String {
    match bounds.map(|bounds| (bounds.exact(), bounds.result())) {
        Some((Some(margin), _)) => margin.to_string(),
        Some((None, Some(1))) => "win".into(),
        Some((None, Some(-1))) => "loss".into(),
        _ => "-".into(),
    }
}

fn parse(file: &str) -> Option<Vec<SolvedPosition>> {
    let (mut source, mut last_seeds) = (0, u8::MAX);
    let row = |line: &str| {
        let mut cells = line.split('\t');
        let position: Position = cells.next()?.parse().ok()?;
        let moves = std::array::from_fn(|_| match cells.next()? {
            "win" => Some(Bounds::of_result(1)),
            "loss" => Some(Bounds::of_result(-1)),
            margin => margin.parse().ok().map(Bounds::exactly),
        });
        // Within a game the seeds only fall.
        let seeds = position.board().seeds_in_play();
        source += usize::from(seeds > std::mem::replace(&mut last_seeds, seeds));
        Some(SolvedPosition { position, label: Label { moves }, source })
    };
    file.lines().skip(1).map(row).collect()
}
