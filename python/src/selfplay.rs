//! The native half of `oware.selfplay`, and what a Ray worker runs.

use std::collections::HashMap;

use garde::Validate;
use numpy::PyArray1;
use oware_core::{Game, Rules, random};
use oware_host::{parallel, workers};
use oware_search::{Leaf, Monitor, batch};
use oware_selfplay::{Order, PlayedGame, Recipe, Sample};
use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyOSError, PyTypeError},
    prelude::*,
    types::{PyBytes, PyDict},
};

use crate::{
    arrays,
    callbacks::{self, Function},
    errors::{ClusterError, Result, SettingError},
    network::Network,
    signals::interruptible,
    values::{parse_rules, parse_size, parse_threads, seed_or_entropy, unsigned},
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    rules: String,
    seeds_per_pit: i128,
    seed: Option<i128>,
    threads: i128,
    one_hot: bool,
    batch_size: Option<i128>,
    target_visits: bool,
    /// Keys of a config's `[selfplay]` section.
    recipe: HashMap<String, Number>,
}

#[derive(Clone, Copy, FromPyObject)]
enum Number {
    Whole(i128),
    Real(f64),
}

impl Request {
    fn recipe(&self) -> PyResult<Recipe> {
        let defaults = toml::Table::try_from(Recipe::default()).expect("a recipe is valid TOML");
        let value = |(name, &number): (&String, &Number)| {
            let value = match (defaults.get(name), number) {
                (Some(toml::Value::Float(_)), Number::Real(real)) => real.into(),
                (Some(toml::Value::Float(_)), Number::Whole(whole)) => (whole as f64).into(),
                (Some(toml::Value::Integer(_)), Number::Whole(whole)) => {
                    i64::from(unsigned::<u32>(name, whole)?).into()
                }
                (Some(_), _) => {
                    return Err(PyTypeError::new_err(format!("{name} must be an integer")));
                }
                (None, _) => {
                    return Err(PyTypeError::new_err(format!("there is no setting {name:?}")));
                }
            };
            Ok((name.clone(), value))
        };
        let table: toml::Table = self.recipe.iter().map(value).collect::<PyResult<_>>()?;
        let recipe: Recipe = table.try_into().expect("each value has the type of its default");
        match recipe.validate().err().and_then(|report| report.into_inner().pop()) {
            Some((name, problem)) => Err(SettingError::new_err(format!("{name} {problem}"))),
            None => Ok(recipe),
        }
    }
}

/// Plays with a `Network` or an evaluator function, and returns the fields of `oware.Samples`.
#[pyfunction]
pub fn selfplay<'py>(
    evaluator: &Bound<'py, PyAny>,
    request: Request,
) -> Result<Bound<'py, PyDict>> {
    let (py, recipe, seed) = (evaluator.py(), request.recipe()?, seed_or_entropy(request.seed)?);
    let (settings, threads) =
        (recipe.at(parse_rules(&request.rules)?, 0.0), parse_threads(request.threads)?);
    let setup =
        settings.starting_with(parse_size(Some(request.seeds_per_pit))?.unwrap_or_default());
    let batch_size = callbacks::batch_size(request.batch_size)?;
    let streams = (0..recipe.games as usize).map(move |game| random::stream(seed, &[game as u64]));
    let no_threads = |error| PyOSError::new_err(format!("can't start the threads ({error})"));

    let mut games = if let Ok(network) = evaluator.cast::<Network>() {
        let network = &network.get().0;
        interruptible(py, |monitor| {
            let played = parallel::run(threads, monitor, |stop| {
                oware_selfplay::play_many(setup, || network.evaluator(), streams, stop)
            });
            Ok(played.map_err(no_threads)?.unwrap_or_default())
        })?
    } else {
        let (pool, function) =
            (workers::pool(threads).map_err(no_threads)?, evaluator.extract::<Function>()?);
        let evaluate = |leaves: &[Leaf]| {
            batch::evaluate(leaves, batch_size, |leaves| function.evaluate(leaves))
        };
        let halves = recipe.concurrent_games.min(streams.len()).div_ceil(2);
        // Padding is wasted, so a cohort is a whole batch where there are games enough.
        let cohort_size = batch_size.map_or(halves, |size| size.get().min(recipe.concurrent_games));
        py.detach(|| oware_selfplay::play_in_cohorts(setup, streams, cohort_size, &pool, evaluate))?
    };
    if request.target_visits {
        games.iter_mut().for_each(PlayedGame::target_visits);
    }
    Ok(fields(py, &games, request.one_hot, settings.rules, seed)?)
}

fn fields<'py>(
    py: Python<'py>,
    games: &[PlayedGame],
    one_hot: bool,
    rules: Rules,
    seed: u64,
) -> PyResult<Bound<'py, PyDict>> {
    fn column<T>(games: &[PlayedGame], field: impl Fn(&Sample) -> T) -> Vec<T> {
        games.iter().flat_map(|played| &played.samples).map(field).collect()
    }
    let choices = |(number, played): (i64, &PlayedGame)| {
        played.choices().into_iter().map(move |(ply, made)| (number, ply as i64, made))
    };
    let choices = Vec::from_iter((0..).zip(games).flat_map(choices));
    let game = |number: i64| -> &Game { &games[number as usize].game };
    let outcomes = choices.iter().map(|&(number, _, made)| {
        f32::from(game(number).adjudicated_margin().for_mover(made.side).0.signum())
    });
    let visits = games.iter().flat_map(|played| &played.visits).map(|visits| visits.map(i64::from));

    let fields = PyDict::new(py);
    let observations = column(games, |sample| *sample.observation());
    fields.set_item("observation", arrays::observations(py, &observations, one_hot)?)?;
    fields.set_item(
        "action_mask",
        arrays::matrix(py, &column(games, |sample| sample.legal().mask()))?,
    )?;
    fields.set_item("policy", arrays::matrix(py, &column(games, Sample::policy))?)?;
    fields.set_item("value", PyArray1::from_vec(py, column(games, |sample| sample.value().0)))?;
    fields.set_item("margin", PyArray1::from_vec(py, column(games, |sample| sample.margin().0)))?;
    fields.set_item("game", PyArray1::from_iter(py, choices.iter().map(|choice| choice.0)))?;
    fields.set_item("ply", PyArray1::from_iter(py, choices.iter().map(|choice| choice.1)))?;
    fields.set_item(
        "player",
        PyArray1::from_iter(py, choices.iter().map(|choice| choice.2.side as u8)),
    )?;
    fields.set_item(
        "action",
        PyArray1::from_iter(py, choices.iter().map(|choice| choice.2.action.index() as i64)),
    )?;
    fields.set_item("visits", arrays::matrix(py, &Vec::from_iter(visits))?)?;
    fields.set_item("outcome", PyArray1::from_iter(py, outcomes))?;
    fields.set_item(
        "truncated",
        PyArray1::from_iter(py, choices.iter().map(|choice| !game(choice.0).is_over())),
    )?;
    fields.set_item("moves", Vec::from_iter(games.iter().map(|played| played.game.notation())))?;
    fields.set_item("rules", rules.name())?;
    fields.set_item("seed", seed).map(|()| fields)
}

/// Plays games `start` to `end` of a learner's order, and returns their batch.
#[pyfunction]
pub fn fill_order<'py>(
    py: Python<'py>,
    order: &[u8],
    start: u64,
    end: u64,
) -> Result<Bound<'py, PyBytes>> {
    let fill = |monitor: &dyn Monitor| {
        let refused = |problem| {
            ClusterError::new_err(format!("a worker refused its order, because {problem}"))
        };
        let batch = Order::fill(order, start..end, monitor).map_err(refused)?;
        Ok(batch.ok_or_else(|| PyKeyboardInterrupt::new_err(()))?)
    };
    Ok(PyBytes::new(py, &interruptible(py, fill)?))
}
