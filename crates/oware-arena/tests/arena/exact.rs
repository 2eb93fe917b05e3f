//! Listing a game, and the best response there, against brute force.

use std::collections::{HashMap, HashSet};

use oware_arena::{
    Error, States,
    best_response::{BestResponse, USUAL_QUIET_PLIES},
};
use oware_core::{Action, Board, Game, Rules, SeedsPerPit, Side, Turn, Unwatched, Variant};
use oware_endgame::Table;

fn smallest(rules: Rules) -> States {
    States::new(Variant { rules, seeds_per_pit: SeedsPerPit::ALL[0] }).unwrap()
}

/// Lopsided probabilities that differ from board to board.
fn arbitrary(rules: Rules, board: Board) -> [f64; 6] {
    let legal = board.legal_actions(rules).mask();
    let odds: [f64; 6] = std::array::from_fn(|pit| {
        f64::from(legal[pit]) * f64::from(1 << (board.key() >> (8 * pit) & 7))
    });
    odds.map(|one| one / odds.iter().sum::<f64>())
}

fn respond(states: &States, policy: impl Fn(Board) -> [f64; 6], quiet_plies: u32) -> BestResponse {
    let policy = Vec::from_iter(states.boards().iter().map(|&board| policy(board)));
    BestResponse::new(states, &policy, quiet_plies, 0, &Unwatched).unwrap()
}

/// Expectimax from the top down, for the responder.
struct BruteForce {
    rules: Rules,
    limit: u32,
    known: HashMap<(Board, bool, u32), f64>,
}

impl BruteForce {
    fn value(&mut self, board: Board, responds: bool, quiet: u32) -> f64 {
        let (rules, key) = (self.rules, (board, responds, quiet));
        let result = |margin: i8| f64::from(if responds { margin } else { -margin }.signum());
        if board.legal_actions(rules).is_empty() {
            return result(board.swept_margin().0);
        } else if quiet == self.limit {
            return result(board.repetition_margin(rules).0);
        } else if let Some(&value) = self.known.get(&key) {
            return value;
        }
        let values = board.legal_actions(rules).into_iter().map(|action| {
            let next = board.play_unchecked(rules, action);
            let quiet = if next.captured == 0 && rules.has_cycles() { quiet + 1 } else { 0 };
            (
                arbitrary(rules, board)[action.index()],
                self.value(next.board, responds == (next.turn == Turn::Stays), quiet),
            )
        });
        let value = match responds {
            true => values.map(|(_, value)| value).fold(-1.0, f64::max),
            false => values.map(|(chance, value)| chance * value).sum(),
        };
        *self.known.entry(key).or_insert(value)
    }
}

#[test]
fn the_values_are_those_of_brute_force() {
    for (rules, limit) in [(Rules::Bantumi, 1), (Rules::AwariOracle, 5), (Rules::Abapa, 4)] {
        let states = smallest(rules);
        let found = respond(&states, |board| arbitrary(rules, board), limit);
        let (mut plain, start) =
            (BruteForce { rules, limit, known: HashMap::new() }, states.variant().start().board());
        for (found, responds) in found.values.into_iter().zip([true, false]) {
            assert!(
                (found - plain.value(start, responds, 0)).abs() < 1e-9 && found.abs() > 0.01,
                "{rules}"
            );
        }
        for (&board, value) in states.boards().iter().zip(found.state_values).step_by(997) {
            assert!((value - plain.value(board, true, 0)).abs() < 1e-9, "{rules} {board:?}");
        }
    }
}

#[test]
fn every_position_of_play_is_listed_once_and_a_larger_game_is_refused() {
    let states = smallest(Rules::Bantumi);
    let (mut seen, mut open) = (HashSet::new(), vec![states.variant().start().board()]);
    while let Some(board) = open.pop() {
        let legal = board.legal_actions(Rules::Bantumi);
        if !legal.is_empty() && seen.insert(board) {
            open.extend(
                legal.into_iter().map(|action| board.play_unchecked(Rules::Bantumi, action).board),
            );
        }
    }
    assert!(
        states.boards().len() == seen.len()
            && states.boards().iter().all(|board| seen.remove(board))
    );
    let larger = Variant { rules: Rules::Bantumi, seeds_per_pit: SeedsPerPit::ALL[1] };
    assert!(matches!(States::new(larger), Err(Error::TooLargeToList(_))));
}

#[test]
fn perfect_play_gives_nothing_away_and_a_response_gets_its_value_under_the_real_rules() {
    let (rules, states) = (Rules::AwariOracle, smallest(Rules::AwariOracle));
    let table = Table::build(rules, 12, 0, &Unwatched).unwrap().unwrap();
    let surely = |action: Action| Action::ALL.map(|one| f64::from(one == action));
    let perfect = respond(
        &states,
        |board| surely(table.probe(board).unwrap().action.unwrap()),
        USUAL_QUIET_PLIES,
    );
    let results =
        states.boards().iter().map(|&board| f64::from(table.bounds(board).unwrap().lower.signum()));
    assert!(results.eq(perfect.state_values) && perfect.values[0] == -perfect.values[1]);

    let stubborn = |board: Board| board.legal_actions(rules).pick(board.key() as u32).unwrap();
    let found = respond(&states, |board| surely(stubborn(board)), USUAL_QUIET_PLIES);
    let rows: HashMap<_, _> = states.boards().iter().zip(0..).collect();
    for (&board, &value) in states.boards().iter().zip(&found.state_values).step_by(101) {
        let mut game = Game::from_position(rules, oware_core::Position::new(board, Side::South));
        while !game.is_over() {
            let board = game.board();
            game.play(if game.to_move() == Side::South {
                found.actions[rows[&board]]
            } else {
                stubborn(board)
            });
        }
        assert_eq!(f64::from(game.outcome().unwrap().margin.0.signum()), value, "{game:?}");
    }
}
