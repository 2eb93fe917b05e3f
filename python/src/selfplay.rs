//! The native half of `oware.selfplay`, and what a Ray worker runs.

use std::collections::HashMap;

use garde::Validate;
use numpy::{PyArray1, PyReadonlyArray2};
use oware_core::{ForMover, Rules, random};
use oware_host::{parallel, workers};
use oware_search::{Evaluation, Leaf, Monitor};
use oware_selfplay::{Order, PlayedGame, Recipe, Sample};
use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyOSError, PyTypeError},
    prelude::*,
    types::{PyBytes, PyTuple},
};

use crate::{
    arrays,
    errors::{ClusterError, Result, SettingError, parse_rules, seed_or_entropy, unsigned},
    network::Network,
    signals::interruptible,
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    rules: String,
    seed: Option<i128>,
    threads: i128,
    one_hot: bool,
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

/// Plays with a `Network`, or with a function from observations and masks to an (N, 8) array of
/// policies, values and margins. Returns the fields of `oware.Samples`.
#[pyfunction]
pub fn selfplay<'py>(
    evaluator: &Bound<'py, PyAny>,
    request: Request,
) -> Result<Bound<'py, PyTuple>> {
    let (py, recipe, seed) = (evaluator.py(), request.recipe()?, seed_or_entropy(request.seed)?);
    let (settings, threads) =
        (recipe.at(parse_rules(&request.rules)?, 0.0), unsigned("threads", request.threads)?);
    let streams = (0..recipe.games as usize).map(move |game| random::stream(seed, &[game as u64]));
    let no_threads = |error| PyOSError::new_err(format!("can't start the threads ({error})"));

    let games = if let Ok(network) = evaluator.cast::<Network>() {
        let network = &network.get().0;
        interruptible(py, |monitor| {
            let played = parallel::run(threads, &|| monitor.should_stop(), |stop| {
                oware_selfplay::play_many(settings, || network.evaluator(), streams, stop)
            });
            Ok(played.map_err(no_threads)?.unwrap_or_default())
        })?
    } else {
        let (pool, function) =
            (workers::pool(threads).map_err(no_threads)?, evaluator.as_unbound());
        let evaluate =
            |leaves: &[Leaf]| Python::attach(|py| call(function.bind(py), leaves, request.one_hot));
        py.detach(|| {
            oware_selfplay::play_batched(
                settings,
                streams,
                recipe.concurrent_games,
                &pool,
                evaluate,
            )
        })?
    };
    Ok(fields(py, &games, request.one_hot, settings.rules, seed)?)
}

fn call(function: &Bound<PyAny>, leaves: &[Leaf], one_hot: bool) -> PyResult<Vec<Evaluation>> {
    let py = function.py();
    let boards: Vec<_> = leaves.iter().map(|leaf| leaf.board.observation()).collect();
    let masks: Vec<_> = leaves.iter().map(|leaf| leaf.legal.mask()).collect();
    let answer = function
        .call1((arrays::observations(py, &boards, one_hot)?, arrays::matrix(py, &masks)?))?;
    let answer: PyReadonlyArray2<f32> = answer.extract()?;
    let evaluation = |&[policy @ .., value, margin]: &[f32; 8]| Evaluation {
        policy,
        value: ForMover(value),
        margin: ForMover(margin),
    };
    Ok(answer.as_slice()?.as_chunks().0.iter().map(evaluation).collect())
}

fn fields<'py>(
    py: Python<'py>,
    games: &[PlayedGame],
    one_hot: bool,
    rules: Rules,
    seed: u64,
) -> PyResult<Bound<'py, PyTuple>> {
    fn column<T>(games: &[PlayedGame], field: impl Fn(&Sample) -> T) -> Vec<T> {
        games.iter().flat_map(|played| &played.samples).map(field).collect()
    }
    let numbers = games
        .iter()
        .zip(0i64..)
        .flat_map(|(played, number)| played.samples.iter().map(move |_| number));
    (
        arrays::observations(py, &column(games, |sample| *sample.observation()), one_hot)?,
        arrays::matrix(py, &column(games, |sample| sample.legal().mask()))?,
        arrays::matrix(py, &column(games, Sample::policy))?,
        PyArray1::from_vec(py, column(games, |sample| sample.value().0)),
        PyArray1::from_vec(py, column(games, |sample| sample.margin().0)),
        PyArray1::from_iter(py, numbers),
        Vec::from_iter(games.iter().map(|played| played.game.notation())),
        rules.name(),
        seed,
    )
        .into_pyobject(py)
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
