//! What the tree searches share.

use oware_core::Game;
use oware_search::{Budget, Candidate, Line, Tree};

use crate::Error;

/// Has `search` spend `budget` so that every move gets a value, which a sure network's wouldn't.
pub fn compare_moves(
    tree: &mut Tree,
    game: &Game,
    budget: Budget,
    mut search: impl FnMut(&mut Tree, Budget) -> Result<u64, Error>,
) -> Result<(Line, Vec<Candidate>), Error> {
    tree.set_root(game);
    if budget.nodes.is_none_or(|simulations| simulations >= 100) {
        search(tree, Budget::nodes(0))?;
        tree.try_every_move();
    }
    let simulations = search(tree, budget)?;
    Ok((tree.best_line(simulations).ok_or(Error::GameOver)?, tree.candidates()))
}

pub fn memory(budget: Budget) -> usize {
    // A simulation takes about a microsecond.
    let in_time = budget.time.map(|time| u64::try_from(time.as_micros()).unwrap_or(u64::MAX));
    Tree::memory(budget.nodes.into_iter().chain(in_time).min().unwrap_or(u64::MAX))
}
