//! The searches against slower and plainer ones.

mod certainty;
mod graph;
mod minimax;
mod solver;

use oware_core::{ActionSet, Game, Position, Rules, Side, Unwatched, Verdict, random};
use oware_endgame::{Table, index};
use oware_search::{Budget, Minimax};
use rand::RngExt;

fn table(rules: Rules, seeds: u8) -> Table {
    Table::build(rules, seeds, 1, &Unwatched).unwrap().unwrap()
}

fn game(rules: Rules, position: &str) -> Game {
    Game::from_position(rules, position.parse().unwrap())
}

/// Unfinished games with this many seeds in play, and level stores.
fn endgames(rules: Rules, seeds: u8) -> impl Iterator<Item = Game> {
    let mut stream = random::stream(seeds.into(), &[]);
    let draw = move || {
        let pits = index::unrank(stream.random_range(index::first(seeds)..index::first(seeds + 1)));
        let board = index::board(&pits, (48 - seeds) / 2).unwrap();
        Game::from_position(rules, Position::new(board, Side::South))
    };
    std::iter::repeat_with(draw).filter(|game| !game.is_over())
}

/// What the best of `actions` gets, if trying every line to its end soon shows that.
fn exact_verdict(game: &Game, actions: ActionSet) -> Option<Verdict> {
    let line = Minimax::new(0).search_among(game, actions, Budget::nodes(30_000), 1, &Unwatched);
    line.unwrap().unwrap().score.verdict
}
