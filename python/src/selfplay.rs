//! The native half of `oware.selfplay`, and what a Ray worker runs.

use std::collections::HashMap;

use garde::Validate;
use numpy::{Element, PyArray1};
use oware_core::{Monitor, Move, Rules, Variant, random};
use oware_host::{parallel, workers};
use oware_search::{Leaf, batch};
use oware_selfplay::{Order, Sample, Settings, Trajectory};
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
    /// Keys of a config's `[selfplay]` section.
    settings: HashMap<String, Setting>,
}

#[derive(FromPyObject)]
enum Setting {
    Flag(bool),
    Whole(i128),
    Real(f64),
    Name(String),
}

impl Request {
    fn settings(&self) -> PyResult<Settings> {
        let defaults = toml::Table::try_from(Settings::default()).expect("settings are valid TOML");
        let value = |(name, given): (&String, &Setting)| {
            let value = match (defaults.get(name), given) {
                (Some(toml::Value::Float(_)), &Setting::Real(real)) => real.into(),
                (Some(toml::Value::Float(_)), &Setting::Whole(whole)) => (whole as f64).into(),
                (Some(toml::Value::Integer(_)), &Setting::Whole(whole)) => {
                    i64::from(unsigned::<u32>(name, whole)?).into()
                }
                (Some(toml::Value::Boolean(_)), &Setting::Flag(flag)) => flag.into(),
                (Some(toml::Value::String(_)), Setting::Name(word)) => word.as_str().into(),
                (Some(default), _) => {
                    let kind = if default.is_integer() {
                        "an integer"
                    } else {
                        &format!("a {}", default.type_str())
                    };
                    return Err(PyTypeError::new_err(format!("{name} must be {kind}")));
                }
                (None, _) => {
                    return Err(PyTypeError::new_err(format!("there is no setting {name:?}")));
                }
            };
            Ok((name.clone(), value))
        };
        let table: toml::Table = self.settings.iter().map(value).collect::<PyResult<_>>()?;
        let settings: Settings = table
            .try_into()
            .map_err(|error: toml::de::Error| SettingError::new_err(error.message().to_owned()))?;
        match settings.validate().err().and_then(|report| report.into_inner().pop()) {
            Some((name, problem)) => Err(SettingError::new_err(format!("{name} {problem}"))),
            None => Ok(settings),
        }
    }
}

/// Plays with a `Network` or an evaluator function, and returns the fields of `oware.Samples`.
#[pyfunction]
pub fn selfplay<'py>(
    evaluator: &Bound<'py, PyAny>,
    request: Request,
) -> Result<Bound<'py, PyDict>> {
    let (py, settings, seed) =
        (evaluator.py(), request.settings()?, seed_or_entropy(request.seed)?);
    let (rules, threads) = (parse_rules(&request.rules)?, parse_threads(request.threads)?);
    let variant = Variant {
        rules,
        seeds_per_pit: parse_size(Some(request.seeds_per_pit))?.unwrap_or_default(),
    };
    let batch_size = callbacks::batch_size(request.batch_size)?;
    let streams =
        (0..settings.games as usize).map(move |game| random::stream(seed, &[game as u64]));
    let no_threads = |error| PyOSError::new_err(format!("can't start the threads ({error})"));

    let games = if let Ok(network) = evaluator.cast::<Network>() {
        let network = &network.get().0;
        interruptible(py, |monitor| {
            let played = parallel::run(threads, monitor, |stop| {
                oware_selfplay::play_many(variant, settings, || network.evaluator(), streams, stop)
            });
            Ok(played.map_err(no_threads)?.unwrap_or_default())
        })?
    } else {
        let (pool, function) =
            (workers::pool(threads).map_err(no_threads)?, evaluator.extract::<Function>()?);
        let evaluate = |leaves: &[Leaf]| {
            batch::evaluate(leaves, batch_size, |leaves| function.evaluate(leaves))
        };
        py.detach(|| {
            oware_selfplay::play_batched(variant, settings, streams, batch_size, &pool, evaluate)
        })?
    };
    Ok(fields(py, &games, &settings, request.one_hot, rules, seed)?)
}

fn fields<'py>(
    py: Python<'py>,
    games: &[Trajectory],
    settings: &Settings,
    one_hot: bool,
    rules: Rules,
    seed: u64,
) -> PyResult<Bound<'py, PyDict>> {
    let samples = Vec::from_iter(games.iter().flat_map(|played| &played.samples).copied());
    let choices = |(number, played): (usize, &Trajectory)| {
        played.choices(settings).into_iter().map(move |(ply, made)| (number, ply, made))
    };
    let choices = Vec::from_iter(games.iter().enumerate().flat_map(choices));
    let result = |&(number, _, made): &(usize, _, Move)| {
        f32::from(games[number].game.adjudicated_margin().for_mover(made.side).0.signum())
    };
    let visits = games.iter().flat_map(|played| &played.visits).map(|visits| visits.map(i64::from));

    let fields = targets(py, &samples, one_hot)?;
    fields.set_item("visits", arrays::matrix(py, &Vec::from_iter(visits))?)?;
    set_column(&fields, "game", &choices, |choice| choice.0 as i64)?;
    set_column(&fields, "ply", &choices, |choice| choice.1 as i64)?;
    set_column(&fields, "player", &choices, |choice| choice.2.side as u8)?;
    set_column(&fields, "action", &choices, |choice| choice.2.action.index() as i64)?;
    set_column(&fields, "outcome", &choices, result)?;
    set_column(&fields, "truncated", &choices, |choice| !games[choice.0].game.is_over())?;
    fields.set_item("moves", Vec::from_iter(games.iter().map(|played| played.game.notation())))?;
    fields.set_item("rules", rules.name())?;
    fields.set_item("seed", seed).map(|()| fields)
}

/// The fields of `oware.Samples` that need no game.
pub fn targets<'py>(
    py: Python<'py>,
    samples: &[Sample],
    one_hot: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let observations = Vec::from_iter(samples.iter().map(|sample| *sample.observation()));
    let masks = Vec::from_iter(samples.iter().map(|sample| sample.legal().mask()));
    let policies = Vec::from_iter(samples.iter().map(Sample::policy));
    let fields = PyDict::new(py);
    fields.set_item("observation", arrays::observations(py, &observations, one_hot)?)?;
    fields.set_item("action_mask", arrays::matrix(py, &masks)?)?;
    fields.set_item("policy", arrays::matrix(py, &policies)?)?;
    set_column(&fields, "value", samples, |sample| sample.value().0)?;
    set_column(&fields, "margin", samples, |sample| sample.margin().0).map(|()| fields)
}

fn set_column<Row, T: Element>(
    fields: &Bound<PyDict>,
    name: &str,
    rows: &[Row],
    read: impl Fn(&Row) -> T,
) -> PyResult<()> {
    fields.set_item(name, PyArray1::from_iter(fields.py(), rows.iter().map(read)))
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
