//! `oware.VecEnv`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numpy::PyArray1;
use oware_env::{Config, Snapshot};
use pyo3::{prelude::*, types::PyType};

use crate::{
    errors::{Result, SettingError},
    exclusive::Exclusive,
    inputs::{self, ActionBatch},
    step::{Out, Step},
    values::{parse_positions, seed_or_entropy, to_json, unsigned},
};

/// A batch of boards that move together. The caller plays both seats.
///
/// A seed gives the same games at any thread count, and another seed unrelated ones; without a seed
/// one is drawn. `autoreset` is "same-step", "next-step" or "manual". Games start from `positions`, one
/// for all boards or one each, as text or as (N, 14) observations with South to move. They open with
/// `opening_plies` random moves, and are truncated after `ply_limit` steps.
/// `seeds_per_pit` of 1 to 3 makes a smaller game. `threads=0` allows one for each core.
/// `rules` is "oware" by default, and must be given with observations.
#[pyclass(module = "oware", frozen)]
pub struct VecEnv {
    // Boxed, because Python doesn't give objects the alignment that vector data may ask for.
    env: Exclusive<Box<oware_env::VecEnv>>,
    one_hot: AtomicBool,
}

#[pymethods]
impl VecEnv {
    #[new]
    #[pyo3(signature = (num_envs, rules = None, seed = None, *, autoreset = "same-step", positions = None, opening_plies = 0, ply_limit = 1000, one_hot = false, threads = 0, seeds_per_pit = 4))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn new(
        num_envs: i128,
        rules: Option<&str>,
        seed: Option<i128>,
        autoreset: &str,
        positions: Option<&Bound<PyAny>>,
        opening_plies: i128,
        ply_limit: i128,
        one_hot: bool,
        threads: i128,
        seeds_per_pit: i128,
    ) -> Result<Self> {
        let (variant, positions) = inputs::starts(rules, seeds_per_pit, positions)?;
        let config = Config {
            variant,
            seed: seed_or_entropy(seed)?,
            reset: autoreset.parse().map_err(SettingError::new_err)?,
            ply_limit: unsigned("ply_limit", ply_limit)?,
            positions,
            opening_plies: unsigned("opening_plies", opening_plies)?,
            threads: unsigned("threads", threads)?,
        };
        let env = oware_env::VecEnv::new(unsigned("num_envs", num_envs)?, config)?;
        Ok(Self { env: Exclusive::new(Box::new(env)), one_hot: one_hot.into() })
    }

    /// Starts new games: on all boards, or where the bool array `mask` is true.
    ///
    /// `seed` restarts the random streams, and `positions` replaces the start positions for good.
    #[pyo3(signature = (seed = None, *, mask = None, positions = None, out = None))]
    fn reset<'py>(
        &self,
        py: Python<'py>,
        seed: Option<i128>,
        mask: Option<&Bound<PyAny>>,
        positions: Option<&Bound<PyAny>>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> Result<Bound<'py, Step>> {
        let (env, one_hot) = (&mut **self.env.enter()?, self.one_hot());
        let out = Out::read(out, env.len(), one_hot)?;
        let seed = seed.map(|seed| unsigned("seed", seed)).transpose()?;
        let mask = mask.map(|mask| inputs::flags(mask, env.len())).transpose()?;
        if seed.is_some() && mask.is_some() {
            let problem = "a seed resets every board, so it can't go with a mask";
            return Err(SettingError::new_err(problem).into());
        }
        if let Some(positions) = positions {
            env.set_start_positions(parse_positions(positions)?)?;
        }
        let step = py.detach(|| match (seed, mask) {
            (Some(seed), _) => Ok(env.reset_with_seed(seed)),
            (None, Some(mask)) => env.reset_where(&mask),
            (None, None) => Ok(env.reset()),
        })?;
        Ok(out.fill(py, step, one_hot)?)
    }

    /// Plays one action on each board. If any is illegal, no board moves.
    ///
    /// The arrays returned are fresh. To reuse memory, pass as `out` an earlier `Step`, or a dict
    /// of your own arrays by field name.
    #[pyo3(signature = (actions, *, out = None))]
    fn step<'py>(
        &self,
        actions: &Bound<'py, PyAny>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> Result<Bound<'py, Step>> {
        let (env, one_hot) = (&mut **self.env.enter()?, self.one_hot());
        let (py, actions) = (actions.py(), ActionBatch::read(actions, env.len())?);
        let (out, bytes) = (Out::read(out, env.len(), one_hot)?, &actions.bytes);
        match py.detach(|| env.step(bytes)) {
            Ok(step) => Ok(out.fill(py, step, one_hot)?),
            Err(oware_env::Error::NoSuchAction { board, .. }) => Err(actions.no_such_action(board)),
            Err(error) => Err(error.into()),
        }
    }

    /// A uniformly drawn legal action for each board, as (N,) uint8.
    fn sample_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<u8>>> {
        let env = &mut **self.env.enter()?;
        let mut actions = vec![0; env.len()];
        py.detach(|| env.sample_actions(&mut actions));
        Ok(PyArray1::from_slice(py, &actions))
    }

    /// The number of boards.
    #[getter]
    fn num_envs(&self) -> PyResult<usize> {
        Ok(self.env.enter()?.len())
    }

    /// The name of the rule set.
    #[getter]
    fn rules(&self) -> PyResult<&'static str> {
        Ok(self.env.enter()?.config().variant.rules.name())
    }

    /// The random seed.
    #[getter]
    fn seed(&self) -> PyResult<u64> {
        Ok(self.env.enter()?.config().seed)
    }

    /// Whether observations are one-hot, with shape (N, 364).
    #[getter]
    fn one_hot(&self) -> bool {
        self.one_hot.load(Relaxed)
    }

    /// The current position of each board.
    #[getter]
    fn positions(&self) -> PyResult<Vec<String>> {
        Ok(self.env.enter()?.positions().map(|position| position.to_string()).collect())
    }

    fn __len__(&self) -> PyResult<usize> {
        self.num_envs()
    }

    fn __repr__(&self) -> PyResult<String> {
        let (boards, rules, seed) = (self.num_envs()?, self.rules()?, self.seed()?);
        Ok(format!("VecEnv({boards}, rules='{rules}', seed={seed})"))
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (usize,), Pickled)> {
        let snapshot = to_json(&self.env.enter()?.snapshot());
        Ok((py.get_type::<Self>(), (1,), (snapshot, self.one_hot())))
    }

    fn __setstate__(&self, state: Pickled) -> Result<()> {
        let snapshot: Snapshot = serde_json::from_str(&state.0)
            .map_err(|error| oware_env::Error::Snapshot(error.to_string()))?;
        **self.env.enter()? = oware_env::VecEnv::restore(&snapshot)?;
        self.one_hot.store(state.1, Relaxed);
        Ok(())
    }
}

/// A snapshot as JSON, and whether observations are one-hot.
type Pickled = (String, bool);
