//! Every output of the vectorised environment against one `Game` for each board.

use oware_core::{Action, Ending, Game, Position, Rules, Side, random};
use oware_env::{Config, Reset, Step, VecEnv};

/// An arbitrary position, from a few scattered seeds to huge piles.
fn arbitrary_position(seed: u64) -> Position {
    let draw = |index, below| (random::derive_seed(seed, &[index]) % below) as u8;
    let (mut counts, mut left) = ([0; 14], 48);
    for pit in 0..12 {
        let largest = [1, 2, 2, 3, 3, 4, 4, 3 + seed % 40][usize::from(draw(pit + 20, 8))];
        counts[pit as usize] = draw(pit, largest).min(left);
        left -= counts[pit as usize];
    }
    (counts[12], counts[13]) = (left / 2, left - left / 2);
    Position::from_counts(counts, Side::ALL[usize::from(draw(40, 2))]).unwrap()
}

fn assert_shows(step: Step, board: usize, game: &Game) {
    assert_eq!(step.observation().row(board).to_vec(), game.board().observation());
    assert_eq!(step.action_mask().row(board).to_vec(), game.legal_actions().mask(), "{game:?}");
    assert_eq!(usize::from(step.player()[board]), game.to_move().index());
}

fn assert_flags(step: Step, board: usize, ended: Option<&Game>) {
    assert_eq!(step.terminated()[board], ended.is_some_and(Game::is_over));
    assert_eq!(step.truncated()[board], ended.is_some_and(|game| !game.is_over()));
    let observation = ended.map(|game| game.board().observation()).unwrap_or_default();
    assert_eq!(step.final_observation().row(board).to_vec(), observation);
    let mask = ended.map(|game| game.legal_actions().mask()).unwrap_or_default();
    assert_eq!(step.final_action_mask().row(board).to_vec(), mask);
    assert_eq!(step.final_player()[board], ended.map_or(0, |game| game.to_move() as u8));
    assert_eq!(step.final_margin()[board], ended.map_or(0, |game| game.adjudicated_margin().0));
}

/// Plays both side by side, and returns how many games ended by repetition.
fn compare(mut env: VecEnv, steps: usize) -> usize {
    let config = env.config().clone();
    let mut games: Vec<_> =
        env.positions().map(|start| Game::from_position(config.variant.rules, start)).collect();
    let has_ended = |game: &Game| game.is_over() || game.moves().len() == config.ply_limit as usize;
    let (mut actions, mut repetitions) = (vec![0; env.len()], 0);
    for tick in 0..steps {
        env.sample_actions(&mut actions);
        let step = env.step(&actions).unwrap();
        for (board, game) in games.iter_mut().enumerate() {
            let (mover, mut result) = (game.to_move(), 0);
            if !has_ended(game) {
                game.play(Action::ALL[usize::from(actions[board])]);
                result = game.outcome().map_or(0, |end| end.margin.for_mover(mover).0.signum());
                repetitions +=
                    usize::from(game.outcome().is_some_and(|end| end.ending == Ending::Repetition));
            } else if config.reset == Reset::NextStep {
                game.restart(game.start());
            }
            assert_eq!((step.mover()[board], step.reward()[board]), (mover as u8, result.into()));
            assert_eq!(step.rewards()[[board, (!mover).index()]], f32::from(-result));
            assert_flags(step, board, has_ended(game).then_some(game));
            if has_ended(game) && config.reset == Reset::SameStep {
                game.restart(game.start());
            }
            assert_shows(step, board, game);
        }
        if tick % 70 == 69 {
            let chosen: Vec<bool> = (0..games.len()).map(|board| (board + tick) % 3 == 0).collect();
            let step = env.reset_where(&chosen).unwrap();
            for (board, game) in games.iter_mut().enumerate() {
                if chosen[board] {
                    game.restart(game.start());
                }
                assert_shows(step, board, game);
                assert_flags(step, board, has_ended(game).then_some(game));
            }
        }
    }
    repetitions
}

/// An environment whose boards start from the arbitrary positions from `first` on.
fn scattered(boards: usize, first: u64, rules: Rules, config: Config) -> VecEnv {
    let playable = |start: &Position| !start.board().legal_actions(rules).is_empty();
    let positions = Some((first..).map(arbitrary_position).filter(playable).take(boards).collect());
    VecEnv::new(boards, Config { variant: rules.into(), positions, ..config }).unwrap()
}

#[test]
fn every_output_matches_under_every_rule_set_reset_mode_and_instruction_set() {
    let modes = [(Reset::SameStep, 5000), (Reset::NextStep, 90), (Reset::Manual, 40)];
    for rules in Rules::ALL {
        for (reset, ply_limit) in modes {
            let config = Config { reset, ply_limit, ..Config::default() };
            let env = scattered(1001, 2000 * reset as u64, rules, config);
            assert_eq!(compare(env.clone(), 300) > 0, rules.has_cycles());
            compare(env.portable(), 100);
        }
        compare(scattered(200_000, 0, rules, Config::default()), 2);
    }
}
