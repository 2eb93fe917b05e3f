//! Batched and remote play give the games that plain play does.

use oware_core::{Evaluator, Rules, Unwatched, random};
use oware_host::workers;
use oware_net::Network;
use oware_search::Leaf;
use oware_selfplay::{
    Cohorts, Episode, Order, Settings, Trajectory, TransitError, play_batched, play_many,
};

fn settings(concurrent_games: usize) -> Settings {
    Settings { concurrent_games, ply_limit: 90, ..Settings::default() }
}

fn streams(count: usize) -> impl ExactSizeIterator<Item = random::Stream> {
    (0..count).map(|game| random::stream(0, &[game as u64]))
}

fn plain_games(rules: Rules, count: usize) -> Vec<Trajectory> {
    let evaluator = || Network::shipped(rules).evaluator();
    play_many(rules, settings(1), evaluator, streams(count), &Unwatched).unwrap()
}

fn order(rules: Rules, count: u64) -> (Order, Vec<u8>) {
    let seeds = (0..count).map(|game| random::derive_seed(0, &[game])).collect();
    let order = Order { variant: rules.into(), settings: settings(1), first: 100, seeds };
    let bytes = order.to_bytes(&Network::shipped(rules).checkpoint().weights);
    (order, bytes)
}

#[test]
fn batching_changes_no_game_at_any_width() {
    for rules in [Rules::Abapa, Rules::Bantumi] {
        let (expected, mut evaluator) =
            (plain_games(rules, 150), Network::shipped(rules).evaluator());
        for (concurrent, threads, widest) in [(1, 1, 1), (7, 1, 4), (1000, 3, 75)] {
            let mut widths = Vec::new();
            let evaluate = |leaves: &[Leaf]| {
                widths.push(leaves.len());
                Ok::<_, ()>(leaves.iter().map(|l| evaluator.evaluate(l.board, l.legal)).collect())
            };
            let pool = workers::pool(threads).unwrap();
            let games =
                play_batched(rules, settings(concurrent), streams(150), None, &pool, evaluate)
                    .unwrap();
            assert!(games == expected, "{rules} {concurrent}");
            assert_eq!(widths.iter().max(), Some(&widest));
        }
    }
}

#[test]
fn games_that_are_carried_over_keep_batches_full_and_play_the_same() {
    let (rules, pool) = (Rules::Abapa, workers::pool(2).unwrap());
    let (expected, mut evaluator) = (plain_games(rules, 100), Network::shipped(rules).evaluator());
    let mut source = streams(100).map(|stream| Episode::new(rules.into(), settings(1), stream));
    let (mut cohorts, mut played, mut widths) =
        (Cohorts::new(8.try_into().unwrap()), vec![], vec![]);
    for _ in 0..4 {
        let evaluate = |leaves: &[Leaf]| {
            widths.push(leaves.len());
            Ok::<_, ()>(leaves.iter().map(|l| evaluator.evaluate(l.board, l.legal)).collect())
        };
        played.extend(cohorts.play(16, &mut source, &pool, evaluate).unwrap());
    }
    assert!(widths.iter().all(|&width| width >= 6));
    let started = &expected[..cohorts.started()];
    let mut places =
        Vec::from_iter(played.iter().filter_map(|a| started.iter().position(|b| a == b)));
    places.sort_unstable();
    places.dedup();
    assert_eq!(places.len(), 64);
}

#[test]
fn games_that_need_no_evaluation_are_all_played() {
    let settings = Settings { ply_limit: 1, opening_plies: 40, ..settings(2) };
    let pool = workers::pool(1).unwrap();
    let evaluate = |leaves: &[Leaf]| Ok::<_, ()>(vec![Default::default(); leaves.len()]);
    let games = play_batched(Rules::Oware, settings, streams(50), None, &pool, evaluate).unwrap();
    assert_eq!(games.len(), 50);
}

#[test]
fn any_part_of_an_order_comes_back_as_the_plain_games() {
    for rules in Rules::ALL {
        let (order, bytes) = order(rules, 9);
        let batch = Order::fill(&bytes, 102..107, &Unwatched).unwrap().unwrap();
        assert!(order.receive(102..107, &batch).unwrap() == plain_games(rules, 7)[2..]);
        for games in [101..106, 102..106, 0..5, 105..110] {
            assert!(order.receive(games, &batch).is_err());
        }
        assert!(Order::fill(&bytes, 105..110, &Unwatched).is_err());
        assert_eq!(Order::fill(&bytes, 100..101, &|| true), Ok(None));
    }
}

#[test]
fn damage_is_refused_and_never_panics_even_under_a_good_checksum() {
    let (order, bytes) = order(Rules::Oware, 1);
    let batch = Order::fill(&bytes, 100..101, &Unwatched).unwrap().unwrap();
    let (original, mut other_version) = (order.receive(100..101, &batch).unwrap(), false);
    let boards = |games: &[Trajectory]| -> Vec<_> {
        games[0].samples.iter().map(|sample| (*sample.observation(), sample.legal())).collect()
    };
    for at in 0..batch.len() {
        let mut damaged = batch.clone();
        damaged[at] ^= 1 << (at % 8);
        assert!(order.receive(100..101, &damaged).is_err());
        assert!(order.receive(100..101, &batch[..at]).is_err());

        damaged.truncate(batch.len() - 4);
        damaged.extend(crc32fast::hash(&damaged).to_le_bytes());
        match order.receive(100..101, &damaged) {
            Ok(games) => assert_eq!(boards(&games), boards(&original)),
            Err(error) => other_version |= matches!(error, TransitError::Version(_)),
        }
    }
    assert!(other_version);
}
