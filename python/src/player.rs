//! The native half of `oware.Player`: one contender under one rule set.

use numpy::PyArray1;
use oware_core::{Action, PITS, Rules, Variant, random};
use oware_engine::{Contender, Crew, Model, PlayerSpec, Searched, Terms, analysis::Analysis};
use oware_search::{Budget, MAX_NODES};
use pyo3::prelude::*;

use crate::{
    callbacks::{self, Function},
    errors::{PlayerError, Result, SettingError},
    game::Game,
    network::Network,
    rows::Rows,
    signals::interruptible,
    values::{parse_rules, parse_size, parse_threads, to_json, within},
};

#[pyclass(module = "oware._native", frozen)]
pub struct Player {
    pub crew: Crew,
}

#[derive(FromPyObject)]
enum Guide<'py> {
    /// With the name that results give it, if not its hash.
    Network(Bound<'py, Network>, Option<String>),
    /// With the seeds per pit of the game that it is for.
    Function(Function, i128),
}

#[pymethods]
impl Player {
    /// With `network`, the checkpoint that `spec` names is not read.
    #[new]
    fn new(py: Python, spec: &str, network: Option<&Network>) -> Result<Self> {
        let spec = spec.parse::<PlayerSpec>()?;
        // It is the player that its full spec shows, whatever `simulations` a measurement is given.
        let spec = spec.clone().with_budget(spec.budget());
        let contender = py.detach(|| match network {
            Some(Network(held)) => Contender::holding(spec, Some(held.clone())),
            None => Contender::load(spec),
        })?;
        Ok(Self { crew: Crew::new(contender, 0) })
    }

    #[staticmethod]
    fn from_evaluator(
        guide: Guide,
        simulations: i128,
        batch_size: Option<i128>,
        reuse: Option<bool>,
    ) -> PyResult<Self> {
        let simulations = within("simulations", simulations, 0..=MAX_NODES)?;
        let contender = match guide {
            Guide::Network(network, name) => {
                let net =
                    Contender::from_network(network.get().0.clone(), Budget::nodes(simulations));
                name.iter().fold(net, |net, name| net.with_name(name))
            }
            Guide::Function(function, size) => {
                let name = function.name.clone();
                let model = Model::new(&name, move |leaves| Ok(function.evaluate(leaves)?))
                    .with_batch_size(callbacks::batch_size(batch_size)?);
                let seeds_per_pit = parse_size(Some(size))?.unwrap_or_default();
                Contender::from_model(
                    model,
                    Variant { rules: Rules::default(), seeds_per_pit },
                    simulations,
                )
                .needing_rules()
            }
        };
        Ok(Self { crew: Crew::new(reuse.into_iter().fold(contender, Contender::with_reuse), 0) })
    }

    #[staticmethod]
    fn from_function(function: Py<PyAny>, name: &str, on_illegal: &str) -> PyResult<Self> {
        let on_illegal = on_illegal.parse().map_err(SettingError::new_err)?;
        let own_name = name.to_owned();
        let answer = move |game: &oware_core::Game| callbacks::answer(&function, &own_name, game);
        let contender = Contender::from_function(name, Rules::default(), on_illegal, answer);
        Ok(Self { crew: Crew::new(contender.needing_rules(), 0) })
    }

    /// The same player, with no trees kept.
    fn under(&self, rules: &str, threads: i128) -> Result<Self> {
        let contender = self.crew.contender().clone();
        let variant = Variant { rules: parse_rules(rules)?, ..contender.variant() };
        Ok(Self { crew: Crew::new(contender.under(variant)?, parse_threads(threads)?) })
    }

    /// The same player for a measurement: with any `seed` in its spec, and perhaps bound to its rules.
    fn entering(&self, seed: u64, is_bound: bool) -> Self {
        let contender = self.crew.contender().clone();
        let contender = if seed == 0 { contender } else { contender.with_seed(seed) };
        Self {
            crew: Crew::new(
                if is_bound { contender.bound() } else { contender },
                self.crew.threads(),
            ),
        }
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
        self.crew.contender().own_rules().next().is_some()
    }

    /// The weights that it read from a file, if any.
    #[getter]
    fn loaded_network(&self) -> Option<Network> {
        let contender = self.crew.contender();
        contender.spec().path().and(contender.network().cloned()).map(Network)
    }

    /// Each game is on one of the `boards`, whose tree is kept while its game goes on.
    fn act<'py>(
        &self,
        py: Python<'py>,
        games: Vec<PyRef<Game>>,
        boards: Vec<usize>,
        seed: u64,
        first: u64,
    ) -> Result<Bound<'py, PyArray1<i64>>> {
        let games = copies(games);
        let places =
            boards.into_iter().zip(&games).map(|(board, game)| (board, game.start().board().key()));
        let places = Vec::from_iter(places);
        let actions = interruptible(py, |monitor| {
            Ok(self.crew.follow(&seeded(&games, seed, first), &places, monitor)?)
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

    /// The start of the game that it plays, as far as that is not given.
    fn start(&self, rules: Option<&str>, seeds_per_pit: Option<i128>) -> Result<Game> {
        let (rules, seeds_per_pit) =
            (rules.map(parse_rules).transpose()?, parse_size(seeds_per_pit)?);
        let terms = Terms { rules, seeds_per_pit, ..Terms::default() };
        Ok(Game(oware_core::Game::new(terms.variant(&[self.crew.contender().clone()])?)))
    }

    /// A game from one observation, with South as its mover.
    fn game_at(&self, observation: &Bound<PyAny>) -> PyResult<Game> {
        match <[_; 1]>::try_from(Rows::read(observation)?.games(self.crew.contender().rules())?) {
            Ok([game]) => Ok(Game(game)),
            Err(games) => Err(SettingError::new_err(format!(
                "an analysis is of one observation, not {}: `search` takes a batch",
                games.len()
            ))),
        }
    }

    /// The analysis as JSON.
    fn analyze(&self, game: &Bound<Game>, seed: u64) -> Result<String> {
        let (py, game) = (game.py(), game.borrow().0.clone());
        let analysis = interruptible(py, |monitor| {
            Ok(self.crew.with_player(|player| {
                player.new_game(seed)?;
                Analysis::new(player, &game, None, monitor)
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
