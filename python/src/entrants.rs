//! Whatever Python passes as a player, readied for matches.

use oware_core::{Game, Rules};
use oware_engine::{Contender, PlayerSpec};
use pyo3::prelude::*;

use crate::{
    callbacks::Function,
    errors::{Result, parse_rules},
    player::Player,
};

#[derive(FromPyObject)]
pub enum Entrant {
    Spec(String),
    Player(Py<Player>),
    Policy(Function),
}

/// A contender for each entrant, all under `rules`, or else under those of the files that they name.
pub fn gather(entrants: Vec<Entrant>, rules: Option<&str>) -> Result<Vec<Contender>> {
    let spec = |entrant: &Entrant| {
        if let Entrant::Spec(spec) = entrant { Some(spec.parse()) } else { None }
    };
    let specs =
        entrants.iter().filter_map(spec).collect::<std::result::Result<Vec<PlayerSpec>, _>>()?;
    let rules = rules.map(parse_rules).transpose()?;
    let named = Contender::gather(&specs, rules, Rules::default())?;
    let rules = named.first().map(Contender::rules).or(rules).unwrap_or_default();
    let mut named = named.into_iter();
    let ready = |entrant| match entrant {
        Entrant::Spec(_) => Ok(named.next().expect("each spec gave a contender")),
        Entrant::Player(player) => Ok(player.get().crew.contender().clone().under(rules)?),
        Entrant::Policy(policy) => {
            Ok(Contender::from_policy(&policy.name.clone(), rules, move |games| {
                let board = |game: &&Game| (game.board().observation(), game.legal_actions());
                Ok(policy.choose(games.iter().map(board))?)
            }))
        }
    };
    entrants.into_iter().map(ready).collect()
}
