//! Self-play's games and targets, checked through the vector environment.

use oware_core::{Rules, Side, Unwatched, random};
use oware_env::{Config, Reset, VecEnv};
use oware_search::Uniform;
use oware_selfplay::{Episode, ReplayBuffer, Settings, Trajectory};

fn play(rules: Rules, ply_limit: u32, seed: u64) -> Trajectory {
    let settings = Settings {
        simulations: 20,
        temperature_plies: 1000,
        opening_plies: 0,
        ply_limit,
        lambda: 1.0,
        ..Settings::default()
    };
    let episode = Episode::new(rules.into(), settings, random::stream(seed, &[]));
    episode.play_out(&mut Uniform, &Unwatched).unwrap()
}

#[test]
fn the_environment_replays_each_game_with_the_same_boards_masks_and_result() {
    for rules in Rules::ALL {
        let (mut agreeing, mut total) = (0, 0);
        for seed in 0..20 {
            let played = play(rules, 1000, seed);
            let result = played.game.outcome().unwrap().margin;
            let mut env = VecEnv::new(
                1,
                Config { variant: rules.into(), reset: Reset::Manual, ..Config::default() },
            )
            .unwrap();
            let mut samples = played.samples.iter();
            for step in played.game.moves() {
                let now = env.current();
                assert!(!now.terminated()[0]);
                if now.action_mask().iter().filter(|&&legal| legal).count() > 1 {
                    let sample = samples.next().unwrap();
                    assert_eq!(now.observation().row(0).to_vec(), sample.observation());
                    assert_eq!(now.action_mask().row(0).to_vec(), sample.legal().mask());
                    assert!((sample.policy().iter().sum::<f32>() - 1.0).abs() < 1e-3);
                    let margin = result.for_mover(Side::ALL[usize::from(now.player()[0])]).0;
                    assert_eq!(sample.margin().0, f32::from(margin));
                    agreeing += usize::from(sample.value().0 == f32::from(margin.signum()));
                    total += 1;
                }
                env.step(&[step.action.index() as u8]).unwrap();
            }
            assert_eq!(
                (env.current().terminated()[0], env.current().final_margin()[0]),
                (true, result.0)
            );
        }
        assert_eq!(agreeing, total, "{rules}");
    }
}

#[test]
fn a_game_that_is_cut_off_is_not_scored_as_a_result() {
    let played = play(Rules::Oware, 30, 0);
    assert!(!played.game.is_over() && played.game.adjudicated_margin().0 != 0);
    assert!(played.samples.iter().all(|sample| sample.value().0 == 0.0));
}

#[test]
fn the_buffer_keeps_only_its_newest_samples() {
    let samples = play(Rules::Oware, 1000, 0).samples;
    let mut buffer = ReplayBuffer::new(10);
    assert!(buffer.draw(5, &mut random::stream(0, &[])).is_empty());
    buffer.extend(&samples[..25]);
    buffer.extend(&samples[25..28]);
    assert_eq!(Vec::from_iter(buffer.slices()).concat(), samples[18..28]);
    let drawn = buffer.draw(200, &mut random::stream(0, &[]));
    assert!(
        samples[..28]
            .iter()
            .enumerate()
            .all(|(index, sample)| drawn.contains(sample) == (index >= 18))
    );
}

#[test]
fn a_clone_of_the_buffer_keeps_its_samples_while_the_buffer_moves_on() {
    let game = play(Rules::Oware, 1000, 0).samples;
    let all = Vec::from_iter(game.iter().copied().cycle().take(60_000));
    let (mut buffer, mut clones, mut added) = (ReplayBuffer::new(20_000), Vec::new(), 0);
    for count in [1, 8191, 0, 8192, 30_000, 7, 9000] {
        buffer.extend(&all[added..added + count]);
        added += count;
        clones.push((buffer.clone(), added.saturating_sub(20_000)..added));
    }
    for (mut clone, held) in clones {
        assert_eq!(Vec::from_iter(clone.slices()).concat(), all[held.clone()]);
        clone.keep_newest(1);
        assert_eq!(clone.draw(2, &mut random::stream(0, &[])), [all[held.end - 1]; 2]);
    }
}
