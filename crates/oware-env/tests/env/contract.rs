//! The environment's promises, one at a time.

use std::collections::HashSet;

use oware_core::{Position, Rules, SeedsPerPit, Variant};
use oware_env::{Config, Error, Reset, Snapshot, VecEnv};

const WIN: &str = "1-0-0-0-0-1-1-0-0-0-0-4-23-18-S";
const CYCLE: &str = "0-0-0-0-0-1-0-0-0-0-0-1-24-22-S";
const FEED: &str = "1-0-0-0-0-1-0-0-0-0-0-0-23-23-S";

fn from(positions: &[&str], config: Config) -> VecEnv {
    let positions: Vec<Position> = positions.iter().map(|text| text.parse().unwrap()).collect();
    let (boards, variant) = (positions.len(), Rules::Abapa.into());
    VecEnv::new(boards, Config { variant, positions: Some(positions), ..config }).unwrap()
}

fn play_randomly(env: &mut VecEnv, steps: usize) -> Vec<Position> {
    let mut actions = vec![0; env.len()];
    for _ in 0..steps {
        env.sample_actions(&mut actions);
        env.step(&actions).unwrap();
    }
    env.positions().collect()
}

#[test]
fn a_steady_step_does_not_allocate() {
    let mut env = VecEnv::new(4096, Config { opening_plies: 4, ..Config::default() }).unwrap();
    let mut actions = vec![0; env.len()];
    let mut run = |steps| {
        for _ in 0..steps {
            env.sample_actions(&mut actions);
            env.step(&actions).unwrap();
        }
    };
    run(10);
    assert_eq!(allocation_counter::measure(|| run(2000)).count_total, 0);
}

#[test]
fn a_cycle_terminates_and_costs_the_last_mover_in_every_game() {
    let mut env = from(&[CYCLE], Config { ply_limit: 12, ..Config::default() });
    for _ in 0..3 {
        play_randomly(&mut env, 11);
        assert_eq!(env.current().ended().count(), 0);
        play_randomly(&mut env, 1);
        let step = env.current();
        assert_eq!((step.terminated()[0], step.truncated()[0]), (true, false));
        assert_eq!((step.mover()[0], step.reward()[0]), (1, -1.0));
        assert_eq!(step.rewards().row(0).to_vec(), [1.0, -1.0]);
    }
}

#[test]
fn an_illegal_action_names_its_board_and_moves_none() {
    let mut env = from(&[WIN, FEED], Config::default());
    let before = env.snapshot();
    for action in [0, 1, 6, 21, 133, 255] {
        let message = env.step(&[5, action]).err().unwrap().to_string();
        assert!(message.starts_with("board 1:"), "{message}");
    }
    assert!(matches!(env.step(&[5]), Err(Error::WrongLength { given: 1, boards: 2, .. })));
    assert_eq!(env.snapshot(), before);
}

#[test]
fn bad_settings_are_refused() {
    let new = |boards, positions| VecEnv::new(boards, Config { positions, ..Config::default() });
    assert!(new(0, None).is_err() && new(usize::MAX, None).is_err());
    assert!([0, 2].iter().all(|&count| new(3, Some(vec![Position::START; count])).is_err()));
    let finished = new(1, Some(vec!["1-0-0-0-0-0-0-0-0-0-0-0-23-24-S".parse().unwrap()]));
    assert!(matches!(finished, Err(Error::FinishedStart { .. })));
}

#[test]
fn a_board_plays_like_a_lone_one_with_its_seed_at_any_thread_count() {
    let config = |seed, threads| Config { seed, threads, opening_plies: 3, ..Config::default() };
    let run = |boards, seed, threads| {
        play_randomly(&mut VecEnv::new(boards, config(seed, threads)).unwrap(), 150)
    };
    let batch = run(30_001, 5, 1);
    assert_eq!(batch, run(30_001, 5, 3));
    for board in [0, 1, 33, 30_000] {
        let seed = (board as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(5);
        assert_eq!(batch[board], run(1, seed, 1)[0]);
    }
}

#[test]
fn other_seeds_give_other_openings_and_other_sampled_actions() {
    for (opening_plies, steps) in [(20, 0), (0, 20)] {
        let boards = |seed| {
            let config = Config { seed, opening_plies, ..Config::default() };
            play_randomly(&mut VecEnv::new(1000, config).unwrap(), steps)
        };
        let distinct: HashSet<_> = [0, 1, 2, 999, u64::MAX].into_iter().flat_map(boards).collect();
        assert_eq!(distinct.len(), 5000);
    }
}

#[test]
fn sampled_actions_are_uniform_over_boards_and_over_time() {
    let gaps = "4-0-4-4-0-4-4-4-4-4-4-4-4-4-S";
    for (boards, draws) in [(40_000, 1), (1, 40_000)] {
        let mut env = from(&vec![gaps; boards], Config::default());
        let (mut actions, mut counts) = (vec![0; boards], [0i32; 6]);
        for _ in 0..draws {
            env.sample_actions(&mut actions);
            actions.iter().for_each(|&action| counts[usize::from(action)] += 1);
        }
        assert_eq!((counts[1], counts[4]), (0, 0));
        assert!(
            [0, 2, 3, 5].iter().all(|&action| (counts[action] - 10_000).abs() < 350),
            "{counts:?}"
        );
    }
}

fn restore(json: &str) -> Result<VecEnv, Error> {
    VecEnv::restore(&serde_json::from_str(json).unwrap())
}

#[test]
fn a_version_1_snapshot_finishes_its_cycle_and_a_newer_one_is_refused() {
    let saved = include_str!("../data/snapshot-v1.json");
    let mut env = restore(saved).unwrap();
    play_randomly(&mut env, 7);
    assert_eq!((env.current().terminated()[0], env.current().final_margin()[0]), (true, 2));
    let newer = restore(&saved.replace(r#""version":1"#, r#""version":3"#));
    assert!(newer.err().unwrap().to_string().contains("newer oware"));
}

#[test]
fn a_version_1_snapshot_keeps_its_consecutive_seeds_until_it_is_seeded_again() {
    let variant = Variant { rules: Rules::Abapa, seeds_per_pit: SeedsPerPit::ALL[1] };
    let config = |seed| Config { variant, seed, opening_plies: 3, ..Config::default() };
    let new = |boards, seed| VecEnv::new(boards, config(seed)).unwrap();
    let mut saved = serde_json::to_value(new(1, 5).snapshot()).unwrap();
    let board = |seed| serde_json::to_value(new(1, seed).snapshot()).unwrap()["boards"][0].take();
    (saved["version"], saved["boards"]) = (1.into(), (5..45).map(board).collect());

    let mut env = VecEnv::restore(&restore(&saved.to_string()).unwrap().snapshot()).unwrap();
    let alone = Vec::from_iter((5..45).flat_map(|seed| play_randomly(&mut new(1, seed), 300)));
    assert_eq!((play_randomly(&mut env, 300), env.config()), (alone, &config(5)));
    env.reset_with_seed(5);
    assert_eq!(env.snapshot(), new(40, 5).snapshot());
}

#[test]
fn a_restored_snapshot_carries_on_like_the_original() {
    let sparse = "0-1-0-1-0-1-0-0-1-0-1-0-22-21-S";
    for reset in [Reset::SameStep, Reset::NextStep, Reset::Manual] {
        let mut env = from(
            &[sparse; 500],
            Config { reset, opening_plies: 2, ply_limit: 70, ..Config::default() },
        );
        for _ in 0..8 {
            let saved: Snapshot =
                serde_json::from_str(&serde_json::to_string(&env.snapshot()).unwrap()).unwrap();
            let mut copy = VecEnv::restore(&saved).unwrap();
            assert_eq!(play_randomly(&mut copy, 13), play_randomly(&mut env, 13));
            assert_eq!(copy.current().terminated(), env.current().terminated());
        }
    }
}
