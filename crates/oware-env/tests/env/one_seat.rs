//! `OneSeat` against its plain twin: a `Game` for each board.

use std::collections::HashSet;

use oware_core::{Action, Game, Monitor, Rules, Side};
use oware_env::{
    Config, OneSeat, Reset,
    one_seat::{Failure, League, Opponent, SeatError, Seating, Turns},
};

const BOARDS: usize = 70;

struct Random;

impl Opponent for Random {
    fn reply(&self, turns: &mut Turns, _: &dyn Monitor) -> Result<Vec<Action>, Failure> {
        Ok(turns.draw(|turn| turn.legal()))
    }
}

fn started(config: Config) -> OneSeat<Random> {
    let mut env = OneSeat::new(BOARDS, config, Seating::default(), League::of(Random)).unwrap();
    env.reset(&|| false).unwrap();
    env
}

fn first_legal(env: &OneSeat<Random>) -> Vec<u8> {
    let first = |mask: &[bool; 6]| mask.iter().position(|&legal| legal).unwrap_or(0) as u8;
    env.current().action_masks().iter().map(first).collect()
}

#[test]
fn every_board_shows_its_own_game_and_ends_just_when_that_does() {
    let mut repetitions_of_the_start = 0;
    for rules in Rules::ALL {
        // The second start comes back, which the opponent's first move must not hide.
        for start in ["4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "0-0-0-0-0-1-0-0-0-0-0-1-24-22-S"] {
            if rules == Rules::Bantumi && start.starts_with('0') {
                continue;
            }
            let (variant, positions) = (rules.into(), Some(vec![start.parse().unwrap()]));
            let mut env =
                started(Config { variant, positions, reset: Reset::NextStep, ..Config::default() });
            for _ in 0..300 {
                let view = env.step(&first_legal(&env), &|| false).unwrap();
                let (shown, ended) = (view.observations().to_vec(), view.ended().to_vec());
                let (seats, margins) = (view.seats().to_vec(), view.margins());
                for board in 0..BOARDS {
                    let (game, seat): (&Game, Side) = (env.game(board), seats[board]);
                    assert_eq!(shown[board], game.position().seen_by(seat).observation());
                    assert_eq!(ended.iter().any(|one| one.board == board), game.is_over());
                    match game.outcome() {
                        Some(outcome) => {
                            assert_eq!(margins[board], outcome.margin.for_mover(seat).0)
                        }
                        None => assert_eq!(game.to_move(), seat),
                    }
                    let came_back = game.is_over() && game.position() == game.start();
                    repetitions_of_the_start += usize::from(came_back && seat == Side::North);
                }
            }
        }
    }
    assert!(repetitions_of_the_start > 0);
}

#[test]
fn a_restored_environment_goes_on_as_the_original() {
    let config = Config { variant: Rules::AwariOracle.into(), seed: 3, ..Config::default() };
    let (mut env, mut twin) = (started(config.clone()), started(config));
    for _ in 0..20 {
        twin.restore(&env.save(), vec![League::of(Random)]).unwrap();
        for _ in 0..17 {
            let actions = first_legal(&env);
            let [ours, theirs] =
                [&mut env, &mut twin].map(|one| one.step(&actions, &|| false).unwrap());
            assert_eq!(
                (ours.observations(), ours.ended()),
                (theirs.observations(), theirs.ended())
            );
        }
    }
}

#[test]
fn other_seeds_give_other_replies_and_half_of_the_boards_to_each_seat() {
    let boards = |seed| {
        let mut env = started(Config { seed, ..Config::default() });
        assert_eq!(env.current().seats(), &Side::ALL.repeat(BOARDS)[seed as usize..][..BOARDS]);
        (0..15).for_each(|_| _ = env.step(&first_legal(&env), &|| false).unwrap());
        env.current().observations().to_vec()
    };
    assert_eq!((0..3).flat_map(boards).collect::<HashSet<_>>().len(), 3 * BOARDS);
}

#[test]
fn a_stopped_reply_is_not_played() {
    let mut env = started(Config::default());
    let actions = first_legal(&env);
    assert!(matches!(env.step(&actions, &|| true), Err(SeatError::Stopped)));
    assert!(matches!(env.step(&actions, &|| false), Err(SeatError::NoGame { board: 0 })));
}
