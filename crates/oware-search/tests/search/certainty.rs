//! What a table makes certain of games with a history, against brute force.

use std::collections::HashMap;

use oware_core::{
    Action, ActionSet, Game, Line, Position, Rules, Score, Unwatched, Verdict, random,
};
use oware_endgame::{Bounds, Table, is_exact};
use oware_search::Certainty;

use crate::{endgames, exact_verdict, game, table};

/// The moves that a search with no opinion is left with, and the result that it is told.
pub fn choices(table: &Table, game: &Game) -> (ActionSet, Option<Verdict>) {
    let known = Certainty::new(table, game, &Unwatched);
    let favouring = |favourite: Action| {
        let search = |among: ActionSet| among.into_iter().max_by_key(|&one| one == favourite);
        known.choose(|among| search(among).map(Line::unsearched).ok_or(())).unwrap()
    };
    let lines = Action::ALL.map(favouring);
    (lines.iter().map(Line::best).collect(), lines[0].score.verdict)
}

/// Every turn of games in which both sides put off capturing, and so build up a history.
fn wandering(rules: Rules, seeds: u8, games: usize) -> Vec<Game> {
    let (mut turns, mut stream) = (Vec::new(), random::stream(0, &[]));
    for mut game in endgames(rules, seeds).take(games) {
        while !game.is_over() && game.moves().len() < 100 {
            turns.push(game.clone());
            let is_quiet = |&one: &Action| game.board().play_unchecked(rules, one).captured == 0;
            let quiet = ActionSet::from_iter(game.legal_actions().into_iter().filter(is_quiet));
            let Some(action) = quiet.choose(&mut stream) else { break };
            game.play(action);
        }
    }
    turns
}

#[test]
fn the_history_can_spoil_the_stored_move() {
    let table = table(Rules::AwariOracle, 4);
    for (start, moves, without_history) in [
        ("0-1-0-0-0-1-0-1-0-0-1-0-24-20-S", "FbBeCcD", 0),
        ("1-0-0-0-0-0-1-0-1-1-0-0-22-22-S", "AdBaCcDbEeF", 1),
    ] {
        let mut game = game(Rules::AwariOracle, start);
        game.play_moves(moves).unwrap();
        let known = Certainty::new(&table, &game, &Unwatched);
        assert_eq!(table.bounds(game.board()).unwrap().result(), Some(without_history));
        let (choices, verdict) = choices(&table, &game);
        assert_eq!(verdict, Some(Verdict::Draw));
        let plain = game.legal_actions().into_iter().zip(plain_margins(&table, &game));
        let draws = ActionSet::from_iter(plain.filter(|one| one.1 == 0).map(|one| one.0));
        assert!(choices == draws && draws.contains(known.best().unwrap().0));
    }
}

#[test]
fn its_bounds_hold_what_trying_every_line_finds() {
    for rules in Rules::ALL {
        let (table, mut checked, mut changed) = (table(rules, 5), 0, 0);
        let fresh = [2, 3, 5].into_iter().flat_map(|seeds| endgames(rules, seeds).take(50));
        for game in fresh.chain(wandering(rules, 4, 25)) {
            let known = Certainty::new(&table, &game, &Unwatched);
            for action in game.legal_actions() {
                let bounds @ Bounds { lower, upper } = known.after(action).unwrap();
                assert!(lower == upper || !is_exact(rules), "{game:?}");
                let Some(exact) = exact_verdict(&game, ActionSet::from_iter([action])) else {
                    continue;
                };
                assert!((lower.signum()..=upper.signum()).contains(&(exact as i8)), "{game:?}");
                let bare = table.probe_move(game.board(), action).unwrap().result();
                checked += usize::from(bounds.result().is_some());
                changed += usize::from(bare.is_some_and(|bare| bare != exact as i8));
            }
        }
        assert!(
            checked > 100 && (changed > 2 || !rules.has_cycles()),
            "{rules} {checked} {changed}"
        );
    }
}

/// The margin after each move under `awari-oracle`: every position that quiet moves reach takes the
/// best of its moves, until none changes. The game's own positions keep their stores' margin.
fn plain_margins(table: &Table, game: &Game) -> Vec<i8> {
    let (rules, boards) = (game.rules(), game.boards_since_capture().iter().rev());
    let movers = [game.to_move(), !game.to_move()].into_iter().cycle();
    let mut all = Vec::from_iter(boards.zip(movers).map(|(&board, to)| Position::new(board, to)));
    let (past, stores) = (all.len(), |one: Position| (one, one.board().store_margin().0));
    let mut known = HashMap::<_, _>::from_iter(all.iter().copied().map(stores));
    loop {
        let (mut has_changed, mut at_root) = (false, Vec::new());
        for at in [0].into_iter().chain(past..all.len()) {
            let from = all[at];
            let margins = from.board().legal_actions(rules).into_iter().map(|action| {
                let next = from.board().play_unchecked(rules, action);
                if next.captured > 0 || next.board.legal_actions(rules).is_empty() {
                    return -table.bounds(next.board).unwrap().lower;
                }
                -*known.entry(from.after(next)).or_insert_with_key(|&new| {
                    has_changed = true;
                    all.push(new);
                    stores(new).1
                })
            });
            match Vec::from_iter(margins) {
                margins if at == 0 => at_root = margins,
                margins => {
                    let best = margins.into_iter().max();
                    has_changed |= known.insert(from, best.unwrap()) != best;
                }
            }
        }
        if !has_changed {
            return at_root;
        }
    }
}

#[test]
fn under_awari_oracle_its_margins_are_those_of_plain_iteration() {
    let (table, mut changed) = (table(Rules::AwariOracle, 4), 0);
    for game in wandering(Rules::AwariOracle, 4, 25).into_iter().step_by(7) {
        let (known, plain) =
            (Certainty::new(&table, &game, &Unwatched), plain_margins(&table, &game));
        for (action, &margin) in game.legal_actions().into_iter().zip(&plain) {
            assert_eq!(known.after(action).unwrap().exact(), Some(margin), "{game:?}");
            changed += usize::from(table.probe_move(game.board(), action).unwrap().lower != margin);
        }
        let (best, bounds) = known.best().unwrap();
        assert_eq!((bounds.exact(), known.after(best)), (plain.into_iter().max(), Some(bounds)));
    }
    assert!(changed > 5, "{changed}");
}

#[test]
fn whatever_it_allows_collects_what_was_certain() {
    for rules in Rules::ALL {
        let (table, mut stream, mut promises) = (table(rules, 8), random::stream(0, &[]), [0; 2]);
        let turns = [6, 8].map(|seeds| wandering(rules, seeds, 60)).concat();
        for (mut game, is_best) in turns.into_iter().step_by(7).zip([true, false].repeat(1000)) {
            let (side, first) = (game.to_move(), Certainty::new(&table, &game, &Unwatched).best());
            let promised = first.unwrap().1.lower.signum();
            while promised >= 0 && !game.is_over() {
                let known = Certainty::new(&table, &game, &Unwatched);
                // The defender gives up as little as it can, and so loops whenever it may.
                let worth = |action| known.after(action).unwrap().upper;
                let actions = match game.to_move() == side {
                    true if is_best => ActionSet::from_iter([known.best().unwrap().0]),
                    true => choices(&table, &game).0,
                    false => {
                        let legal = || game.legal_actions().into_iter();
                        let most = legal().map(worth).max();
                        legal().filter(|&action| Some(worth(action)) == most).collect()
                    }
                };
                game.play(actions.choose(&mut stream).unwrap());
            }
            if let Ok(result) = usize::try_from(promised) {
                assert!(
                    game.adjudicated_margin().for_mover(side).0.signum() >= promised,
                    "{game:?}"
                );
                promises[result] += 1;
            }
        }
        assert!(promises.iter().all(|&count| count > 5), "{rules} {promises:?}");
    }
}

#[test]
fn a_search_chooses_among_all_that_hold_a_draw_and_may_play_for_a_win_that_it_expects() {
    // Whether the table has bounds, or doesn't reach the position.
    for (rules, seeds) in [(Rules::Abapa, 8), (Rules::AwariOracle, 6)] {
        let (table, mut several, mut risks) = (table(rules, seeds), 0, 0);
        for game in endgames(rules, 8).take(2000) {
            let known = Certainty::new(&table, &game, &Unwatched);
            let moves = || game.legal_actions().into_iter();
            let lower = |action| known.after(action).map(|bounds| bounds.lower);
            if moves().map(lower).max() != Some(Some(0)) {
                continue;
            }
            let draws = ActionSet::from_iter(moves().filter(|&action| lower(action) == Some(0)));
            assert_eq!(choices(&table, &game).0, draws);
            several += usize::from(draws.len() > 1);
            for action in moves().filter(|&action| !draws.contains(action)) {
                let hopeful = |among: ActionSet| {
                    let first = among.into_iter().max_by_key(|&one| one == action).ok_or(())?;
                    let score = Score { value: Some(0.5), ..Score::default() };
                    Ok::<_, ()>(Line { score, ..Line::unsearched(first) })
                };
                let may_win = known.after(action).is_none_or(|bounds| bounds.upper > 0);
                assert_eq!(known.choose(hopeful).unwrap().best() == action, may_win);
                risks += usize::from(may_win);
            }
        }
        assert!(several > 0 && risks > 10, "{rules} {several} {risks}");
    }
}
