//! Whatever Python passes as a player, readied to be measured.

use oware_arena::spread;
use oware_core::{Game, Rules};
use oware_engine::{Contender, Terms};
use oware_run::folder;
use oware_search::MAX_NODES;
use pyo3::prelude::*;

use crate::{
    callbacks::Function,
    errors::{Error, Result, SettingError},
    network::Network,
    player::Player,
    values::{parse_rules, parse_size, parse_threads, unsigned, within},
};

#[derive(FromPyObject)]
pub enum Entrant {
    Spec(String),
    Player(Py<Player>),
    Network(Py<Network>),
    Policy(Function),
}

impl Entrant {
    /// Itself, with a run folder as up to `checkpoints` of its checkpoints if that is given.
    fn load(self, checkpoints: Option<usize>) -> Result<Vec<Contender>> {
        Ok(match (self, checkpoints) {
            (Self::Spec(typed), None) => vec![Contender::load(typed.parse()?)?],
            (Self::Spec(typed), Some(count)) => {
                Contender::load_all(spread(&typed.parse()?, count))?
            }
            (Self::Player(player), _) => vec![player.get().crew.contender().clone()],
            (Self::Network(network), _) => {
                vec![Contender::from_network(network.get().0.clone(), None)]
            }
            (Self::Policy(policy), _) => {
                let name = policy.name.clone();
                let choose = move |games: &[&Game]| {
                    let board = |game: &&Game| (game.board().observation(), game.legal_actions());
                    Ok(policy.choose(games.iter().map(board))?)
                };
                vec![Contender::from_policy(&name, Rules::default(), choose).needing_rules()]
            }
        })
    }
}

/// Loads `python:module:attribute`.
pub fn import(
    module: &str,
    attribute: &str,
) -> std::result::Result<Contender, oware_engine::Error> {
    let entrant = Python::attach(|py| {
        py.import("oware._entrants")?
            .call_method1("imported", (module, attribute))?
            .extract::<Entrant>()
    });
    Ok(entrant.map_err(Error::from)?.load(None)?.remove(0))
}

/// The players of a measurement, and what it was told about them: `oware._entrants.Lineup`.
#[derive(FromPyObject)]
pub struct Lineup {
    players: Vec<Entrant>,
    rules: Option<String>,
    own_rules: Vec<(String, String)>,
    seeds_per_pit: Option<i128>,
    simulations: Option<i128>,
    seed: i128,
    threads: i128,
}

/// The same, read.
pub struct Loaded {
    /// For each entrant, the players that it stands for.
    pub groups: Vec<Vec<Contender>>,
    pub terms: Terms,
    pub seed: u64,
    pub threads: usize,
}

impl Lineup {
    /// `checkpoints` is how many a run stands for: a number, or `all`.
    pub fn load(self, checkpoints: Option<&str>) -> Result<Loaded> {
        let checkpoints = (checkpoints.map(folder::parse_checkpoints).transpose())
            .map_err(|problem| SettingError::new_err(format!("checkpoints: {problem}")))?;
        let own = |(name, rules): (String, String)| Ok((name, parse_rules(&rules)?));
        let simulations = self.simulations.map(|count| within("simulations", count, 0..=MAX_NODES));
        let terms = Terms {
            rules: self.rules.as_deref().map(parse_rules).transpose()?,
            seeds_per_pit: parse_size(self.seeds_per_pit)?,
            simulations: simulations.transpose()?,
            other_rules: self.own_rules.into_iter().map(own).collect::<PyResult<_>>()?,
        };
        let (seed, threads) = (unsigned("seed", self.seed)?, parse_threads(self.threads)?);
        let groups = self.players.into_iter().map(|player| player.load(checkpoints));
        Ok(Loaded { groups: groups.collect::<Result<_>>()?, terms, seed, threads })
    }
}

impl Loaded {
    /// All the players, in one game.
    pub fn players(&self) -> Result<Vec<Contender>> {
        Ok(self.terms.settle(self.groups.concat())?)
    }
}
