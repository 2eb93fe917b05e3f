//! A user's own players.

use std::sync::atomic::{AtomicUsize, Ordering};

use oware_arena::{
    Arena, Openings, Recorder,
    stats::Decision,
    tournament::{Schedule, Tournament},
};
use oware_core::{Action, Game, Line, Monitor, Rules, Unwatched};
use oware_engine::{Contender, Engine, Error};
use oware_net::Network;
use oware_search::Budget;

use crate::named;

const RULES: Rules = Rules::Bantumi;

struct Always(fn(&Game) -> Result<Action, Error>);

impl Engine for Always {
    fn think(&mut self, game: &Game, _: Budget, _: &dyn Monitor) -> Result<Line, Error> {
        self.0(game).map(Line::unsearched)
    }
}

fn leftmost(game: &Game) -> Result<Action, Error> {
    game.legal_actions().into_iter().next().ok_or(Error::GameOver)
}

fn arena(pairs: usize) -> Arena {
    Arena::new(Openings::random(RULES, pairs, 4, 0).unwrap(), 0)
}

#[test]
fn an_engine_and_a_policy_that_choose_alike_play_the_same_match() {
    static WIDEST: AtomicUsize = AtomicUsize::new(0);
    let policy = |games: &[&Game]| {
        WIDEST.fetch_max(games.len(), Ordering::Relaxed);
        games.iter().copied().map(leftmost).collect()
    };
    let (arena, opponent) = (arena(300), named("mcts:sims=5", RULES));
    let tally = |player| *arena.play_match(&player, &opponent, &Unwatched).unwrap().tally();
    let expected = tally(Contender::custom("engine", RULES, || Always(leftmost)));
    assert_eq!(tally(Contender::from_policy("policy", RULES, policy)), expected);
    assert!(expected.games() == 600 && WIDEST.load(Ordering::Relaxed) > 200);
}

#[test]
fn they_enter_tournaments_and_sequential_tests() {
    let policy = |games: &[&Game]| games.iter().copied().map(leftmost).collect();
    let players = [
        Contender::custom("engine", RULES, || Always(leftmost)),
        Contender::from_policy("policy", RULES, policy),
        named("minimax:depth=3", RULES),
    ];
    let mut tournament = Tournament::new(3, Schedule::RoundRobin).unwrap();
    tournament.play(&arena(20), &players, &Unwatched, |_| {}).unwrap();
    let report = tournament.report(&arena(20), &players, 0);
    assert_eq!((report.players[0].index, report.matches[0].result.score), (2, 0.5));
    assert_eq!((report.anchor.as_str(), report.interrupted), ("engine", false));

    let sprt = Some("0,10".parse().unwrap());
    let (report, outcome) =
        arena(900).evaluate(&players[2], &players[..2], sprt, &Unwatched, |_| {});
    assert!(outcome.is_ok() && report.matches[0].games == report.matches[1].games);
    assert!(
        report
            .matches
            .iter()
            .all(|one| one.games < 1800 && one.sprt.unwrap().decision == Decision::Better)
    );
}

#[test]
fn an_illegal_move_or_a_failure_is_an_error() {
    let failure = |choose| {
        let player = Contender::custom("mine", RULES, move || Always(choose));
        arena(5).play_match(&player, &named("random", RULES), &Unwatched).unwrap_err().to_string()
    };
    assert!(failure(|_| Ok(Action::ALL[0])).contains("the pit is empty"));
    assert_eq!(failure(|_| Err(Error::custom("out of ideas"))), "out of ideas");
}

#[test]
fn a_network_in_memory_is_kept_under_other_rules() {
    let network = Network::shipped(Rules::Abapa);
    let player = Contender::from_network(network.clone(), Budget::nodes(1)).under(RULES).unwrap();
    assert_eq!(player.network().unwrap().sha256(), network.sha256());
}

#[test]
fn the_games_so_far_are_saved_when_a_policy_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.ogn");
    let tiring = |games: &[&Game]| match games[0].moves().len() {
        ..12 => games.iter().copied().map(leftmost).collect(),
        _ => Err(Error::custom("tired")),
    };
    let arena = Arena { recorder: Some(Recorder::create(&path, Vec::new()).unwrap()), ..arena(10) };
    let player = Contender::from_policy("mine", RULES, tiring);
    assert!(arena.play_match(&player, &named("greedy", RULES), &Unwatched).is_err());
    arena.recorder.unwrap().close().unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap().matches("\"unterminated\"").count(), 20);
    assert_eq!(oware_records::read(&path, None, RULES).unwrap().len(), 20);
}
