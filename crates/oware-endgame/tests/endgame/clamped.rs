//! Tables that keep only part of each margin, as small models of the largest.

use oware_core::{Action, Board, Rules, Unwatched};
use oware_endgame::{Build, Clamp, Error, Population, Size, Table, index};

/// Layers of 5, 6 and 8 seeds, with ceilings of 4, 3 and 1, above whole ones.
const STORED: &[u8] = include_bytes!("../data/v3.table");

fn boards(seeds: u8, store: u8) -> impl Iterator<Item = Board> {
    (index::first(seeds)..index::first(seeds + 1))
        .filter_map(move |at| index::board(&index::unrank(at), store))
}

#[test]
fn its_bounds_hold_the_whole_margin_and_decide_its_own_game() {
    let folder = tempfile::tempdir().unwrap();
    let (path, clamp) = (folder.path().join("table"), Clamp { whole: 3, start: 8 });
    // It is stopped once it has reached the layer that it skips, and goes on from there.
    let (mut build, last) = (Build::clamped(&path, clamp).unwrap(), std::cell::Cell::new(0));
    build
        .run(2, &|| last.get() >= 6, &mut |now| {
            last.set(last.get().max(now.seeds * u8::from(now.is_stored)))
        })
        .unwrap();
    assert_eq!((build.solved(), build.table().unwrap().seeds()), (Some(6), 6));
    drop(build);
    Build::clamped(&path, clamp).unwrap().run(1, &Unwatched, &mut |_| {}).unwrap();
    assert!(std::fs::read(&path).unwrap() == STORED);

    let table = Table::open(&path).unwrap();
    let whole = Table::build(Rules::AwariOracle, 8, 0, &Unwatched).unwrap().unwrap();
    let mut bounded = 0;
    for (seeds, store) in [0, 1, 2, 3, 4, 5, 6, 8]
        .into_iter()
        .flat_map(|seeds| (18..=24).map(move |store| (seeds, store)))
    {
        for board in boards(seeds, store).filter(|board| !board.has_majority()) {
            let (found, margin) = (table.probe(board).unwrap(), whole.bounds(board).unwrap().lower);
            let gain = (margin - board.store_margin().0).unsigned_abs();
            assert!((found.margin.lower..=found.margin.upper).contains(&margin));
            assert_eq!(found.margin.exact().is_some(), gain < clamp.ceiling(seeds) || seeds <= 4);
            bounded += usize::from(found.margin.exact().is_none());
            let is_own = board.store().min(board.flipped().store()) >= 20;
            assert!(table.decides(board) || !is_own);
            for action in
                board.legal_actions(Rules::AwariOracle).into_iter().filter(|_| table.decides(board))
            {
                let result = whole.probe_move(board, action).unwrap().result();
                assert_eq!(table.probe_move(board, action).unwrap().result(), result);
                assert!(found.action != Some(action) || result == Some(margin.signum()));
            }
        }
    }
    assert!(bounded > 100_000);
    assert!(boards(7, 20).all(|board| table.probe(board).is_none() && !table.decides(board)));

    let [clamped, all] =
        [&table, &whole].map(|table| table.census(8, 0, &Unwatched).unwrap().layers);
    assert_eq!(Vec::from_iter(clamped.iter().map(|layer| layer.seeds)), [0, 1, 2, 3, 4, 5, 6, 8]);
    let draws = all[8].values[&0];
    assert_eq!(
        (&clamped[7].values, clamped[7].inexact),
        (&[(0, draws)].into(), all[8].boards - draws)
    );
}

#[test]
fn the_three_seed_game_fits_its_stated_limits_and_nothing_larger_is_built() {
    let size = Size::of(Rules::AwariOracle, 36).unwrap();
    assert_eq!(size.boards, index::first(35) + index::count(36));
    assert!(size.memory <= 12_000_000_000 && size.file <= 40_000_000_000, "{size:?}");
    for (rules, seeds) in [(Rules::AwariOracle, 35), (Rules::AwariOracle, 37), (Rules::Bantumi, 32)]
    {
        assert!(matches!(Size::of(rules, seeds), Err(Error::TooManySeeds(_))));
    }
}

#[test]
fn a_batch_of_probes_is_each_of_them() {
    let whole = |rules| Table::build(rules, 6, 0, &Unwatched).unwrap().unwrap();
    for table in
        Rules::ALL.map(whole).into_iter().chain([Table::from_bytes(STORED.to_vec()).unwrap()])
    {
        let boards = Vec::from_iter([5, 6, 8].into_iter().flat_map(|seeds| boards(seeds, 21)));
        let mut found = Vec::new();
        table.probe_moves(&boards, |moves| found.push(moves));
        let each =
            boards.iter().map(|&board| Action::ALL.map(|action| table.probe_move(board, action)));
        assert!(found.into_iter().eq(each));
    }
}

#[test]
fn a_sample_is_uniform_over_the_unfinished_positions_that_it_decides() {
    let table = Table::from_bytes(STORED.to_vec()).unwrap();
    let draw = |seeds, held_out, threads| {
        table.sample(400_000, &Population { seeds, held_out }, 7, threads, &Unwatched)
    };
    let mut counts = std::collections::HashMap::new();
    draw(2..=3, None, 1)
        .unwrap()
        .into_iter()
        .for_each(|board| *counts.entry(board).or_insert(0.0) += 1.0);
    let all = (0..=48).flat_map(|store| boards(2, store).chain(boards(3, store)));
    let live = all.filter(|board| !board.legal_actions(Rules::AwariOracle).is_empty()).count();
    let expected = 400_000.0 / live as f64;
    let chi_square: f64 =
        counts.values().map(|count: &f64| (count - expected).powi(2) / expected).sum();
    assert!(
        counts.len() == live && (chi_square / live as f64 - 1.0).abs() < 0.15,
        "{chi_square} over {live}"
    );

    let others = draw(5..=8, Some(false), 1).unwrap();
    assert!(others.iter().all(|&board| table.decides(board) && !board.is_held_out()));
    assert!(others == draw(5..=8, Some(false), 3).unwrap());
    for seeds in [0..=0, 7..=7, 8..=9] {
        assert!(matches!(draw(seeds, None, 0), Err(Error::NothingToSample { .. })));
    }
}
