//! The vectorised rules against the seed-by-seed twin, on arbitrary positions.

use oware_core::{Ending, Game, History, Position, Rules, Side, random, reference::ReferenceGame};
use proptest::{prelude::*, test_runner::RngSeed};

/// Anything from huge piles to nearly bare rows, reachable or not.
fn positions() -> impl Strategy<Value = Position> {
    let pit = prop_oneof![8 => Just(0u8), 12 => 1..4u8, 2 => 4..14u8, 1 => 14..49u8];
    (prop::array::uniform12(pit), 0..12usize, -3..4i8, any::<bool>()).prop_map(
        |(pits, first, lead, north)| {
            let (mut counts, mut left) = ([0; 14], 48);
            for index in (0..12).map(|offset| (first + offset) % 12) {
                counts[index] = pits[index].min(left);
                left -= counts[index];
            }
            counts[12] = (left / 2).saturating_add_signed(lead).min(left);
            counts[13] = left - counts[12];
            Position::from_counts(counts, Side::ALL[usize::from(north)]).unwrap()
        },
    )
}

fn assert_same(game: &Game, twin: &ReferenceGame) {
    assert_eq!((game.position().counts(), game.to_move()), (twin.counts(), twin.to_move()));
    assert_eq!(game.board().observation(), twin.observation());
    assert_eq!(game.legal_actions(), twin.legal_actions(), "{:?}", game.position());
    if let Some(outcome) = game.outcome() {
        assert_eq!(outcome.margin, twin.final_margin());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn every_move_matches_and_can_be_undone(position in positions()) {
        for rules in Rules::ALL {
            let start = Game::from_position(rules, position);
            for action in start.legal_actions() {
                let (mut game, mut twin) = (start.clone(), ReferenceGame::new(rules, position));
                game.play(action);
                twin.play(action);
                assert_same(&game, &twin);
                game.undo();
                prop_assert_eq!(&game, &start);
            }
        }
    }

    #[test]
    fn whole_games_match(position in positions(), seed: u64) {
        let mut stream = random::stream(seed, &[]);
        for rules in Rules::ALL {
            let (mut game, mut twin) = (Game::from_position(rules, position), ReferenceGame::new(rules, position));
            assert_same(&game, &twin);
            while let Some(action) = game.legal_actions().choose(&mut stream) {
                game.play(action);
                twin.play(action);
                assert_same(&game, &twin);
            }
        }
    }

    #[test]
    fn notation_round_trips(position in positions()) {
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }

    #[test]
    fn no_text_panics_a_parser(text in "[-0-9SNA-Fa-f, \u{e9}]{0,50}") {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.counts().iter().sum::<u8>(), 48);
        }
        let mut game = Game::new(Rules::Oware);
        prop_assert!(game.play_moves(&text).is_ok() || game.moves().is_empty());
    }
}

#[test]
fn a_search_history_sees_the_same_repetitions_as_a_game_from_any_root() {
    let start: Position = "0-1-0-1-0-1-0-0-1-0-1-0-22-21-S".parse().unwrap();
    let mut repetitions = 0;
    for seed in 0..2000 {
        let mut stream = random::stream(seed, &[]);
        let (mut game, mut history) =
            (Game::from_position(Rules::Abapa, start), History::default());
        history.set_root(&game);
        while let Some(action) = game.legal_actions().choose(&mut stream) {
            let before = game.clone();
            game.play(action);
            let repeated = game.outcome().is_some_and(|end| end.ending == Ending::Repetition);
            let quiet = game.boards_since_capture().len() - 1;
            assert_eq!(history.repeats(game.board(), quiet), repeated);
            repetitions += u32::from(repeated);
            history.push(game.board());
            if game.moves().len() as u64 == seed % 30 {
                history.set_root(&game);
            }
            let mut undone = game.clone();
            undone.undo();
            assert_eq!(undone, before);
        }
    }
    assert!(repetitions > 50, "only {repetitions} games repeated");
}

/// Boards with `seeds` seeds in some neighbouring pits, so that laps and grand slams are common.
fn scattered(seeds: u8, stream: &mut oware_core::random::Stream) -> oware_core::Board {
    use rand::RngExt;
    let (mut counts, first, width) =
        ([0; 14], stream.random_range(0..12), stream.random_range(1..=12));
    (0..seeds).for_each(|_| counts[(first + stream.random_range(0..width)) % 12] += 1);
    counts[13] = 48 - seeds;
    oware_core::Board::from_observation(counts).unwrap()
}

#[test]
fn predecessors_and_threats_agree_with_playing_forwards() {
    let mut stream = oware_core::random::stream(0, &[]);
    for rules in Rules::ALL {
        let mut quiet_moves = 0;
        for board in (0..40_000).map(|draw| scattered((draw % 49) as u8, &mut stream)) {
            board.for_each_quiet_predecessor(rules, |before, action| {
                assert!(before.playable_actions(rules).contains(action));
                assert_eq!(before.play_unchecked(rules, action).board, board);
            });
            for action in board.playable_actions(rules) {
                let (next, mut found) = (board.play_unchecked(rules, action), 0);
                let threatens = board.threatening_actions(rules).contains(action);
                assert!(threatens == (next.captured > 0) || (threatens && rules == Rules::Abapa));
                next.board.for_each_quiet_predecessor(rules, |before, undone| {
                    found += u32::from((before, undone) == (board, action));
                });
                assert_eq!(found, u32::from(next.captured == 0), "{rules} {board:?} {action:?}");
                quiet_moves += found;
            }
        }
        assert!(quiet_moves > 5000);
    }
}
