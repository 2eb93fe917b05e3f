//! Minimax against a plain one with no pruning and no table.

use std::{cell::Cell, time::Duration};

use oware_core::{Action, Game, Line, Rules, Unwatched, Verdict, random};
use oware_search::{Budget, Heuristic, Minimax};

use crate::{exact_verdict, game};

const WIN: i32 = 1000;

fn plain(game: &mut Game, depth: u32, ply: i32) -> i32 {
    match game.outcome() {
        Some(end) => i32::from(end.margin.for_mover(game.to_move()).0.signum()) * (WIN - ply),
        None if depth == 0 => game.board().store_margin().0.into(),
        None => game
            .legal_actions()
            .into_iter()
            .map(|action| plain_move(game, action, depth, ply))
            .max()
            .unwrap(),
    }
}

fn plain_move(game: &mut Game, action: Action, depth: u32, ply: i32) -> i32 {
    let mover = game.to_move();
    game.play(action);
    let value = plain(game, depth - 1, ply + 1) * if game.to_move() == mover { 1 } else { -1 };
    game.undo();
    value
}

fn value(line: &Line) -> i32 {
    match line.score.verdict {
        Some(verdict) => verdict as i32 * (WIN - line.depth as i32),
        None => line.score.margin.unwrap() as i32,
    }
}

fn assert_plain_along_random_games(start: &Game, games: u64, depth: u32) {
    for seed in 0..games {
        let (mut game, mut stream) = (start.clone(), random::stream(seed, &[]));
        let mut minimax = Minimax::new(seed);
        while let Some(line) = minimax.search(&game, Budget::depth(depth), &Unwatched) {
            let expected = plain(&mut game, depth, 0);
            assert_eq!(value(&line), expected, "{game:?}");
            assert_eq!(plain_move(&mut game, line.best(), depth, 0), expected);
            game.play(game.legal_actions().choose(&mut stream).unwrap());
        }
    }
}

#[test]
fn its_value_and_move_are_plain_minimaxs() {
    for rules in Rules::ALL {
        assert_plain_along_random_games(&Game::new(rules), 4, 6);
    }
}

#[test]
fn it_stays_exact_where_repetitions_decide() {
    for rules in [Rules::Oware, Rules::Abapa, Rules::AwariOracle] {
        assert_plain_along_random_games(&game(rules, "0-1-0-0-0-1-0-0-1-0-1-0-22-22-S"), 8, 18);
        assert_plain_along_random_games(&game(rules, "0-1-0-1-0-1-0-0-1-0-1-0-22-21-S"), 3, 14);
    }
}

#[test]
fn depth_64_sees_south_win_the_cycle() {
    let cycle = game(Rules::Abapa, "0-0-0-0-0-1-0-0-0-0-0-1-24-22-S");
    let line = Minimax::new(0).search(&cycle, Budget::depth(64), &Unwatched).unwrap();
    assert_eq!((line.score.verdict, line.depth), (Some(Verdict::Win), 12));
}

/// Published scores against minimax mean something only while it keeps playing the same moves.
#[test]
fn its_play_is_pinned() {
    let opening = |rules, seed| {
        let (mut game, mut minimax) = (Game::new(rules), Minimax::new(seed));
        for _ in 0..30 {
            game.play(minimax.search(&game, Budget::depth(8), &Unwatched).unwrap().best());
        }
        game.notation()
    };
    assert_eq!(
        [opening(Rules::Oware, 1), opening(Rules::Oware, 2), opening(Rules::Bantumi, 1)],
        [
            "AfAcAfAbCfAbEcFcBaAcFaEfAdCaFc",
            "AfAbDaEcBbDfDeDaAcEdDaFcCaFaBf",
            "CFbaDcFBFAbDdCAcEbAfDBeBaCAfbD"
        ]
    );
}

#[test]
fn any_limit_gives_a_legal_move() {
    let game = Game::new(Rules::Oware);
    let polls = Cell::new(0);
    let stop_on_the_third_poll = || polls.replace(polls.get() + 1) == 2;
    for line in [
        Minimax::new(0).search(&game, Budget::nodes(0), &Unwatched),
        Minimax::new(0).search(&game, Budget::time(Duration::from_millis(1)), &Unwatched),
        Minimax::new(0).search(&game, Budget::default(), &stop_on_the_third_poll),
    ] {
        assert!(game.legal_actions().contains(line.unwrap().best()));
    }
    assert_eq!(polls.get(), 3);
}

#[test]
fn the_positional_search_proves_what_plain_minimax_does_and_repeats_after_a_reset() {
    let (mut positional, mut proofs) = (Minimax::new(0).with_heuristic(Heuristic::Positional), 0);
    for (rules, seed) in
        Rules::ALL.into_iter().flat_map(|rules| (0..20).map(move |seed| (rules, seed)))
    {
        let (mut game, mut stream) = (Game::new(rules), random::stream(seed, &[]));
        while let Some(action) = game.legal_actions().choose(&mut stream) {
            game.play(action);
        }
        (0..4).for_each(|_| assert!(game.undo().is_some()));
        let [line, again] = [(); 2].map(|()| {
            positional.reset(seed);
            positional.search(&game, Budget::depth(8), &Unwatched).unwrap()
        });
        assert_eq!(line, again);
        if let Some(verdict) = line.score.verdict {
            let exact = exact_verdict(&game, [line.best()].into_iter().collect());
            assert_eq!(exact, Some(verdict), "{game:?}");
            proofs += 1;
        }
    }
    assert!(proofs > 20, "only {proofs} positions were proven");
}

#[test]
fn threads_and_a_tiny_hash_change_neither_its_value_nor_its_move() {
    for rules in Rules::ALL {
        let (mut game, mut stream) = (Game::new(rules), random::stream(0, &[]));
        let mut shared = [Minimax::new(1), Minimax::new(1).with_hash_bytes(1000)];
        while let Some(alone) = Minimax::new(1).search(&game, Budget::depth(9), &Unwatched) {
            for minimax in &mut shared {
                let all = game.legal_actions();
                let line = minimax.search_among(&game, all, Budget::depth(9), 3, &Unwatched);
                let line = line.unwrap().unwrap();
                assert_eq!((line.best(), line.score), (alone.best(), alone.score), "{game:?}");
            }
            game.play(game.legal_actions().choose(&mut stream).unwrap());
        }
    }
}
