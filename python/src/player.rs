//! The native half of `oware.Player`: one contender under one rule set.

use numpy::PyArray1;
use oware_core::{Action, PITS, Rules, random};
use oware_engine::{Contender, Crew, Model, Place, PlayerSpec, Searched, analysis::Analysis};
use oware_search::{Budget, MAX_NODES};
use pyo3::prelude::*;

use crate::{
    callbacks::{self, Function},
    errors::{PlayerError, Result},
    game::Game,
    network::Network,
    rows::Rows,
    signals::interruptible,
    values::{parse_rules, parse_threads, to_json, within},
};

#[pyclass(module = "oware._native", frozen)]
pub struct Player {
    pub crew: Crew,
}

#[derive(FromPyObject)]
enum Evaluator<'py> {
    Network(Bound<'py, Network>),
    NamedNetwork(String, Bound<'py, Network>),
    Function(Function),
}

#[pymethods]
impl Player {
    /// With `network`, the checkpoint that `spec` names is not read.
    #[new]
    fn new(py: Python, spec: &str, rules: Option<&str>, network: Option<&Network>) -> Result<Self> {
        let (spec, rules) = (spec.parse::<PlayerSpec>()?, rules.map(parse_rules).transpose()?);
        let contender = py.detach(|| match network {
            Some(Network(held)) => {
                Contender::holding(spec, held.clone(), rules.unwrap_or(held.checkpoint().rules))
            }
            None => Ok(Contender::gather(&[spec], rules, Rules::default())?.remove(0)),
        })?;
        Ok(Self { crew: Crew::new(contender, 0) })
    }

    #[staticmethod]
    fn from_evaluator(
        evaluator: Evaluator,
        simulations: i128,
        batch_size: Option<i128>,
        reuse: Option<bool>,
    ) -> PyResult<Self> {
        let (simulations, batch_size) = (
            within("simulations", simulations, 0..=MAX_NODES)?,
            callbacks::batch_size(batch_size)?,
        );
        let contender =
            match evaluator {
                Evaluator::Network(network) => {
                    Contender::from_network(network.get().0.clone(), Budget::nodes(simulations))
                }
                Evaluator::NamedNetwork(name, network) => Contender::from_named_network(
                    &name,
                    network.get().0.clone(),
                    Budget::nodes(simulations),
                ),
                Evaluator::Function(function) => {
                    let model = Model::new(&function.name.clone(), move |leaves| {
                        Ok(function.evaluate(leaves)?)
                    });
                    Contender::from_model(
                        model.with_batch_size(batch_size),
                        Rules::default(),
                        simulations,
                    )
                }
            };
        Ok(Self { crew: Crew::new(reuse.into_iter().fold(contender, Contender::with_reuse), 0) })
    }

    /// The same player, with no trees kept.
    fn under(&self, rules: &str, threads: i128) -> Result<Self> {
        let contender = self.crew.contender().clone().under(parse_rules(rules)?)?;
        Ok(Self { crew: Crew::new(contender, parse_threads(threads)?) })
    }

    /// The same player, with `seed` in its spec.
    fn seeded(&self, seed: u64) -> Self {
        Self { crew: Crew::new(self.crew.contender().clone().with_seed(seed), self.crew.threads()) }
    }

    #[getter]
    fn spec(&self) -> String {
        self.crew.contender().spec().to_string()
    }

    #[getter]
    fn rules(&self) -> &'static str {
        self.crew.contender().rules().name()
    }

    /// Whether it was loaded from a file that is for one rule set.
    #[getter]
    fn has_own_rules(&self) -> bool {
        self.crew.contender().file_rules().next().is_some()
    }

    /// The weights that it read from a file, if any.
    #[getter]
    fn loaded_network(&self) -> Option<Network> {
        let contender = self.crew.contender();
        contender.spec().path().and(contender.network().cloned()).map(Network)
    }

    /// Each place in the batch is a board, whose tree is kept while its game goes on.
    fn act<'py>(
        &self,
        py: Python<'py>,
        games: Vec<PyRef<Game>>,
        seed: u64,
        first: u64,
    ) -> Result<Bound<'py, PyArray1<i64>>> {
        let games = copies(games);
        let places = games
            .iter()
            .enumerate()
            .map(|(board, game)| Place { board, game: game.start().board().key() });
        let actions = interruptible(py, |monitor| {
            Ok(self.crew.follow(&seeded(&games, seed, first), places, monitor)?)
        })?;
        Ok(PyArray1::from_iter(py, actions.into_iter().map(number)))
    }

    fn act_on_observations<'py>(
        &self,
        observations: &Bound<'py, PyAny>,
        masks: Option<&Bound<PyAny>>,
        seed: u64,
        first: u64,
    ) -> Result<Bound<'py, PyAny>> {
        let (py, rules, rows) =
            (observations.py(), self.crew.contender().rules(), Rows::read(observations)?);
        if let Some(masks) = masks {
            let legal =
                rows.positions()?.into_iter().map(|position| position.board().legal_actions(rules));
            if let Some(row) =
                legal.zip(rows.read_masks(masks)?).position(|(ours, given)| ours != given)
            {
                let problem = format!(
                    "the mask is not that of the {rules} rules; give the Player the right `rules`"
                );
                return Err(PlayerError::new_err(rows.about(row, problem)).into());
            }
        }
        let games = rows.games(rules)?;
        let actions = interruptible(py, |monitor| {
            Ok(self.crew.act(&seeded(&games, seed, first), monitor)?)
        })?;
        Ok(rows.shaped(py, actions.into_iter().map(number).collect(), &[])?)
    }

    /// The fields of `oware.SearchResult`, for observations or a list of games.
    fn search<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        seed: u64,
        first: u64,
    ) -> Result<[Bound<'py, PyAny>; 4]> {
        let py = boards.py();
        let (rows, games) = match boards
            .cast::<pyo3::types::PyList>()
            .ok()
            .and_then(|list| list.extract().ok())
            .map(copies)
        {
            Some(games) => (Rows { observations: Vec::new(), shape: vec![games.len()] }, games),
            None => Rows::read(boards).and_then(|rows| {
                rows.games(self.crew.contender().rules()).map(|games| (rows, games))
            })?,
        };
        let found = interruptible(py, |monitor| {
            Ok(self.crew.search(&seeded(&games, seed, first), monitor)?)
        })?;
        let values = |one: &Searched| one.values.map(|value| value.unwrap_or(f32::NAN));
        Ok([
            rows.shaped(py, found.iter().map(|one| number(one.action)).collect(), &[])?,
            rows.shaped(py, found.iter().map(|one| one.value.0).collect(), &[])?,
            rows.shaped(
                py,
                found.iter().flat_map(|one| one.visits.map(i64::from)).collect(),
                &[PITS],
            )?,
            rows.shaped(py, found.iter().flat_map(values).collect(), &[PITS])?,
        ])
    }

    /// The analysis as JSON.
    fn analyze(&self, game: &Bound<Game>, seed: u64) -> Result<String> {
        let (py, game) = (game.py(), game.borrow().0.clone());
        let analysis = interruptible(py, |monitor| {
            Ok(self.crew.with_player(|player| {
                player.new_game(seed)?;
                Analysis::new(player, &game, self.crew.contender().table(), monitor)
            })?)
        })?;
        Ok(to_json(&analysis))
    }
}

/// A search works on copies, so that other threads can go on with the games.
fn copies(games: Vec<PyRef<Game>>) -> Vec<oware_core::Game> {
    games.into_iter().map(|game| game.0.clone()).collect()
}

/// The player's move number `first` is for the first game, and so on.
fn seeded(games: &[oware_core::Game], seed: u64, first: u64) -> Vec<(&oware_core::Game, u64)> {
    games
        .iter()
        .zip(first..)
        .map(|(game, number)| (game, random::derive_seed(seed, &[number])))
        .collect()
}

fn number(action: Action) -> i64 {
    action.index() as i64
}
