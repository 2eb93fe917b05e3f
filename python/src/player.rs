//! The native half of `oware.Player`: one spec under one rule set, with no state between calls.

use numpy::PyArray1;
use oware_core::{Board, OBSERVATION_LEN, Position, Rules, SEEDS, Side, random};
use oware_engine::{Contender, Crew, PlayerSpec, analysis::Analysis};
use pyo3::prelude::*;

use crate::{
    arrays,
    errors::{PlayerError, PositionError, Result, parse_rules, unsigned},
    game::Game,
    signals::interruptible,
};

#[pyclass(module = "oware._native", frozen)]
pub struct Player {
    pub crew: Crew,
}

#[pymethods]
impl Player {
    #[new]
    fn new(py: Python, spec: &str, rules: Option<&str>, threads: i128) -> Result<Self> {
        let (spec, rules) = (spec.parse::<PlayerSpec>()?, rules.map(parse_rules).transpose()?);
        let contender =
            py.detach(|| Contender::gather(&[spec], rules, Rules::default()))?.remove(0);
        Ok(Self { crew: Crew::new(contender, unsigned("threads", threads)?) })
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

    fn act<'py>(
        &self,
        py: Python<'py>,
        games: Vec<PyRef<Game>>,
        seed: u64,
        first: u64,
    ) -> Result<Bound<'py, PyArray1<i64>>> {
        self.choose(py, games.iter().map(|game| &game.0), seed, first)
    }

    fn act_on_observations<'py>(
        &self,
        observations: &Bound<'py, PyAny>,
        masks: Option<&Bound<PyAny>>,
        seed: u64,
        first: u64,
    ) -> Result<Bound<'py, PyArray1<i64>>> {
        let rules = self.crew.contender().rules();
        let game = |(index, counts)| {
            let board = Board::from_observation(counts)
                .map_err(|error| PositionError::new_err(format!("row {index}: {error}")))?;
            Ok(oware_core::Game::from_position(rules, Position::new(board, Side::South)))
        };
        let rows = arrays::rows::<OBSERVATION_LEN>(observations, "observations", SEEDS)?;
        let games = rows.into_iter().enumerate().map(game).collect::<PyResult<Vec<_>>>()?;
        if let Some(masks) = masks {
            let masks = arrays::rows::<6>(masks, "masks", 1)?;
            oware_env::Error::check_length("masks", masks.len(), games.len())?;
            let differs = |(game, mask): (&oware_core::Game, &[u8; 6])| {
                game.legal_actions().mask().map(u8::from) != *mask
            };
            if let Some(row) = games.iter().zip(&masks).position(differs) {
                let message = format!(
                    "row {row}: the mask is not that of the {rules} rules; give the Player the right `rules`"
                );
                return Err(PlayerError::new_err(message).into());
            }
        }
        self.choose(observations.py(), games.iter(), seed, first)
    }

    /// The analysis as JSON.
    fn analyze(&self, py: Python, game: PyRef<Game>, seed: u64) -> Result<String> {
        let game = &game.0;
        let analysis = interruptible(py, |monitor| {
            Ok(self.crew.with_player(|player| {
                player.new_game(seed)?;
                Analysis::new(player, game, self.crew.contender().table(), monitor)
            })?)
        })?;
        Ok(serde_json::to_string(&analysis).expect("plain data always serialises"))
    }
}

impl Player {
    /// The player's move number `first` is for the first game, and so on.
    fn choose<'py, 'a>(
        &self,
        py: Python<'py>,
        games: impl Iterator<Item = &'a oware_core::Game>,
        seed: u64,
        first: u64,
    ) -> Result<Bound<'py, PyArray1<i64>>> {
        let seeded: Vec<_> = games
            .zip(first..)
            .map(|(game, number)| (game, random::derive_seed(seed, &[number])))
            .collect();
        let actions = interruptible(py, |monitor| Ok(self.crew.act(&seeded, monitor)?))?;
        Ok(PyArray1::from_iter(py, actions.into_iter().map(|action| action.index() as i64)))
    }
}
