//! The native half of `oware.selfplay`, and what a Ray worker runs.

use std::collections::HashMap;

use numpy::{PyArray1, PyReadonlyArray2};
use oware_arena::parallel;
use oware_core::{ForMover, Rules, random};
use oware_env::workers;
use oware_search::{Evaluation, Exploration, Leaf, Monitor};
use oware_selfplay::{Order, PlayedGame, Sample, Settings};
use pyo3::{
    exceptions::{PyKeyError, PyKeyboardInterrupt, PyOSError},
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
    /// By their names in a config.
    numbers: HashMap<String, f64>,
}

impl Request {
    fn number(&self, name: &str) -> PyResult<f64> {
        let found = self.numbers.get(name).copied().zip(Settings::range(name));
        match found.ok_or_else(|| PyKeyError::new_err(name.to_owned()))? {
            (value, (min, max)) if (min..=max).contains(&value) => Ok(value),
            (value, (min, max)) => Err(SettingError::new_err(format!(
                "{name} must be from {min} to {max}, not {value}"
            ))),
        }
    }

    fn settings(&self) -> PyResult<Settings> {
        let real = |name| self.number(name).map(|value| value as f32);
        Ok(Settings {
            rules: parse_rules(&self.rules)?,
            simulations: self.number("simulations")? as u64,
            exploration: Exploration::Puct {
                c: real("c_puct")?,
                first_play_reduction: real("first_play_reduction")?,
                margin_utility: real("margin_utility")?,
            },
            noise_alpha: real("noise_alpha")?,
            noise_share: real("noise_share")?,
            temperature: real("temperature")?,
            temperature_plies: self.number("temperature_plies")? as u32,
            opening_plies: self.number("opening_plies")? as u32,
            ply_limit: self.number("ply_limit")? as u32,
            policy_temperature: real("policy_temperature")?,
            lambda: real("lambda")?,
        })
    }
}

/// Plays with a `Network`, or with a function from observations and masks to an (N, 8) array of
/// policies, values and margins. Returns the fields of `oware.Samples`.
#[pyfunction]
pub fn selfplay<'py>(
    evaluator: &Bound<'py, PyAny>,
    request: Request,
) -> Result<Bound<'py, PyTuple>> {
    let (py, settings, seed) =
        (evaluator.py(), request.settings()?, seed_or_entropy(request.seed)?);
    let streams = (0..request.number("games")? as usize)
        .map(move |game| random::stream(seed, &[game as u64]));
    let (threads, concurrent) =
        (unsigned("threads", request.threads)?, request.number("concurrent_games")?);

    let games = if let Ok(network) = evaluator.cast::<Network>() {
        let network = &network.get().0;
        let mut games: Vec<_> = streams.map(|stream| (stream, None)).collect();
        interruptible(py, |monitor| {
            Ok(parallel::for_each(&mut games, threads, monitor, |(stream, played), monitor| {
                if !monitor.should_stop() {
                    *played = oware_selfplay::play(
                        settings,
                        &mut network.evaluator(),
                        stream.clone(),
                        monitor,
                    );
                }
                Ok(())
            })?)
        })?;
        games.into_iter().filter_map(|(_, played)| played).collect()
    } else {
        let pool = workers::pool(threads).map_err(|error| PyOSError::new_err(error.to_string()))?;
        let function = evaluator.as_unbound();
        let evaluate =
            |leaves: &[Leaf]| Python::attach(|py| call(function.bind(py), leaves, request.one_hot));
        py.detach(|| {
            oware_selfplay::play_batched(settings, streams, concurrent as usize, pool, evaluate)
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
