//! `oware.VecEnv`.

use numpy::PyArray1;
use oware_env::{Config, Position, Snapshot};
use pyo3::{prelude::*, types::PyType};

use crate::{
    arrays::{self, Actions},
    errors::{Result, SettingError, parse_positions, parse_rules, seed_or_entropy, unsigned},
    step::{Out, Step},
};

/// A batch of boards that move together. The caller plays both seats.
///
/// Board i behaves like a lone board with seed `seed + i`, at any thread count; without a seed one
/// is drawn. `autoreset` is "same-step", "next-step" or "manual". Games start from `positions`, one
/// for all boards or one each, followed by `opening_plies` random moves, and are truncated after
/// `ply_limit` steps. `threads=0` allows one for each core.
#[pyclass(module = "oware")]
pub struct VecEnv {
    // Boxed, because Python doesn't give objects the alignment that vector data may ask for.
    env: Box<oware_env::VecEnv>,
    /// Whether observations are one-hot, with shape (N, 364).
    #[pyo3(get)]
    one_hot: bool,
}

#[pymethods]
impl VecEnv {
    #[new]
    #[pyo3(signature = (num_envs, rules = "oware", seed = None, *, autoreset = "same-step", positions = None, opening_plies = 0, ply_limit = 1000, one_hot = false, threads = 0))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn new(
        num_envs: i128,
        rules: &str,
        seed: Option<i128>,
        autoreset: &str,
        positions: Option<&Bound<PyAny>>,
        opening_plies: i128,
        ply_limit: i128,
        one_hot: bool,
        threads: i128,
    ) -> Result<Self> {
        let config = Config {
            rules: parse_rules(rules)?,
            seed: seed_or_entropy(seed)?,
            reset: autoreset.parse().map_err(SettingError::new_err)?,
            ply_limit: unsigned("ply_limit", ply_limit)?,
            positions: positions.map_or(Ok(vec![Position::START]), parse_positions)?,
            opening_plies: unsigned("opening_plies", opening_plies)?,
            threads: unsigned("threads", threads)?,
        };
        Ok(Self {
            env: Box::new(oware_env::VecEnv::new(unsigned("num_envs", num_envs)?, config)?),
            one_hot,
        })
    }

    /// Starts new games: on all boards, or where the bool array `mask` is true.
    ///
    /// `seed` restarts the random streams, and `positions` replaces the start positions for good.
    #[pyo3(signature = (seed = None, *, mask = None, positions = None, out = None))]
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<i128>,
        mask: Option<&Bound<PyAny>>,
        positions: Option<&Bound<PyAny>>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> Result<Bound<'py, Step>> {
        let out = Out::read(out, self.env.current(), self.one_hot)?;
        let seed = seed.map(|seed| unsigned("seed", seed)).transpose()?;
        let mask = mask.map(|mask| arrays::flags(mask, self.env.len())).transpose()?;
        if seed.is_some() && mask.is_some() {
            return Err(SettingError::new_err(
                "a seed resets every board, so it can't go with a mask",
            )
            .into());
        }
        if let Some(positions) = positions {
            self.env.set_start_positions(parse_positions(positions)?)?;
        }
        let step = py.detach(|| match (seed, mask) {
            (Some(seed), _) => Ok(self.env.reset_with_seed(seed)),
            (None, Some(mask)) => self.env.reset_where(&mask),
            (None, None) => Ok(self.env.reset()),
        })?;
        Ok(out.fill(py, step, self.one_hot)?)
    }

    /// Plays one action on each board. If any is illegal, no board moves.
    ///
    /// The arrays returned are fresh. To reuse memory, pass as `out` an earlier `Step`, or a dict
    /// of your own arrays by field name.
    #[pyo3(signature = (actions, *, out = None))]
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> Result<Bound<'py, Step>> {
        let (py, actions) = (actions.py(), Actions::read(actions, self.env.len())?);
        let (out, bytes) = (Out::read(out, self.env.current(), self.one_hot)?, &actions.bytes);
        match py.detach(|| self.env.step(bytes)) {
            Ok(step) => Ok(out.fill(py, step, self.one_hot)?),
            Err(oware_env::Error::NoSuchAction { board, .. }) => Err(actions.no_such_action(board)),
            Err(error) => Err(error.into()),
        }
    }

    /// A uniformly drawn legal action for each board, as (N,) uint8.
    fn sample_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        let mut actions = vec![0; self.env.len()];
        py.detach(|| self.env.sample_actions(&mut actions));
        PyArray1::from_slice(py, &actions)
    }

    /// The number of boards.
    #[getter]
    fn num_envs(&self) -> usize {
        self.env.len()
    }

    /// The name of the rule set.
    #[getter]
    fn rules(&self) -> &'static str {
        self.env.config().rules.name()
    }

    /// The seed of board 0.
    #[getter]
    fn seed(&self) -> u64 {
        self.env.config().seed
    }

    /// The current position of each board.
    #[getter]
    fn positions(&self) -> Vec<String> {
        self.env.positions().map(|position| position.to_string()).collect()
    }

    fn __len__(&self) -> usize {
        self.env.len()
    }

    fn __repr__(&self) -> String {
        format!("VecEnv({}, rules='{}', seed={})", self.env.len(), self.rules(), self.seed())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (usize,), (String, bool)) {
        let snapshot =
            serde_json::to_string(&self.env.snapshot()).expect("plain data always serialises");
        (py.get_type::<Self>(), (1,), (snapshot, self.one_hot))
    }

    fn __setstate__(&mut self, state: (String, bool)) -> Result<()> {
        let snapshot: Snapshot = serde_json::from_str(&state.0)
            .map_err(|error| oware_env::Error::Snapshot(error.to_string()))?;
        (*self.env, self.one_hot) = (oware_env::VecEnv::restore(&snapshot)?, state.1);
        Ok(())
    }
}
