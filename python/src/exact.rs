//! The native halves of `label`, `solved_positions`, `states`, `best_response` and `grade`.

use std::{cell::RefCell, path::PathBuf};

use numpy::{PyArray1, PyArray2, PyReadonlyArray2};
use oware_arena::{
    accuracy::shipped::{self, SolvedPosition},
    best_response::{BestResponse, MAX_QUIET_PLIES},
    grade::Grader,
};
use oware_core::{Board, PITS, Position, Rules, Variant};
use oware_endgame::Bounds;
use oware_engine::{Error, Terms, label::Label};
use oware_host::workers;
use oware_records::Record;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::{
    arrays,
    entrants::Lineup,
    errors::{PositionError, Result, SettingError},
    game::Game,
    rows::Rows,
    signals::{interruptible, relay, shown},
    values::{parse_rules, parse_size, parse_threads, to_json, within},
};

/// The fields of `oware.Labels`, from `observation` to `move_margins`.
type Fields<'py> = [Bound<'py, PyAny>; 5];

fn fields<'py>(
    py: Python<'py>,
    rows: Rows,
    labels: &[Label],
    threads: usize,
) -> Result<Fields<'py>> {
    /// The result and the margin, or NaN. By table, since a branch on which is known would be slower.
    #[inline]
    fn numbers(bounds: Option<Bounds>) -> [f32; 2] {
        let Bounds { lower, upper } = bounds.unwrap_or(Bounds { lower: -1, upper: 1 });
        [(lower.signum(), upper.signum()), (lower, upper)]
            .map(|(lower, upper)| f32::from(lower) + [f32::NAN, 0.0][usize::from(lower == upper)])
    }
    let [mut result, mut margin] = [(); 2].map(|()| vec![0.0; labels.len()]);
    let [mut results, mut margins] = [(); 2].map(|()| vec![[0.0; PITS]; labels.len()]);
    let columns = (labels, &mut result, &mut margin, &mut results, &mut margins);
    let pool = workers::pool(threads).map_err(Error::from)?;
    py.detach(|| {
        pool.install(|| {
            columns.into_par_iter().for_each(|(label, result, margin, results, margins)| {
                [*result, *margin] = numbers(label.best());
                for action in 0..PITS {
                    [results[action], margins[action]] = numbers(label.moves[action]);
                }
            });
        });
    });
    let Rows { observations, shape } = rows;
    let rows = Rows { observations: Vec::new(), shape };
    Ok([
        rows.shaped(py, observations.into_flattened(), &[oware_core::OBSERVATION_LEN])?,
        rows.shaped(py, result, &[])?,
        rows.shaped(py, results.into_flattened(), &[PITS])?,
        rows.shaped(py, margin, &[])?,
        rows.shaped(py, margins.into_flattened(), &[PITS])?,
    ])
}

/// Positions with the labels of an `oware.Labels`, which must be those of their legal moves.
pub fn read_labels(
    rows: &Rows,
    rules: Rules,
    results: &[[f32; PITS]],
    margins: &[[f32; PITS]],
) -> PyResult<Vec<SolvedPosition>> {
    let bounds = |result: f32, margin: f32| match margin.is_nan() {
        true => [-1.0, 0.0, 1.0].contains(&result).then(|| Bounds::of_result(result as i8)),
        false => Some(Bounds::exactly(margin as i8)).filter(|found| {
            margin.abs() <= 48.0
                && f32::from(found.lower) == margin
                && found.result().map(f32::from) == Some(result)
        }),
    };
    let read = |(source, position): (usize, Position)| {
        let moves =
            std::array::from_fn(|action| bounds(results[source][action], margins[source][action]));
        let legal = position.board().legal_actions(rules);
        if legal.is_empty() || moves.map(|one| one.is_some()) != legal.mask() {
            let problem =
                format!("these are not the exact labels of its legal moves under {rules}");
            return Err(PositionError::new_err(rows.about(source, problem)));
        }
        Ok(SolvedPosition { position, label: Label { moves }, source })
    };
    rows.positions()?.into_iter().enumerate().map(read).collect()
}

fn variant(rules: &str, seeds_per_pit: i128) -> PyResult<Variant> {
    Ok(Variant {
        rules: parse_rules(rules)?,
        seeds_per_pit: parse_size(Some(seeds_per_pit))?.unwrap_or_default(),
    })
}

/// The rule set, and the labels. `show` gets the share that is done and a line, now and then.
#[pyfunction]
pub fn label<'py>(
    observations: &Bound<'py, PyAny>,
    rules: Option<&str>,
    table: Option<PathBuf>,
    threads: i128,
    show: &Bound<PyAny>,
) -> Result<(&'static str, Fields<'py>)> {
    let (py, rows, threads) =
        (observations.py(), Rows::read(observations)?, parse_threads(threads)?);
    let mut terms = Terms { rules: rules.map(parse_rules).transpose()?, ..Terms::default() };
    let table = table.map(|path| py.detach(|| terms.open_table(&path))).transpose()?;
    let rules = table.as_ref().map(|table| table.rules()).or(terms.rules).ok_or_else(|| {
        SettingError::new_err("observations don't say their rule set: give `rules` or a table")
    })?;
    let boards = oware_env::pure::boards(&rows.observations).map_err(|error| rows.refuse(error))?;
    let (labels, raised) = relay(
        py,
        |monitor, send| {
            let send = RefCell::new(send);
            oware_engine::label::label(&boards, rules, table, threads, monitor, &|done| {
                send.borrow_mut()(done)
            })
        },
        |done: usize| {
            let line = format!("{done} of {} positions", boards.len());
            show.call1((done as f64 / boards.len().max(1) as f64, line)).map(|_| true)
        },
    );
    raised?;
    let labels = labels.map_err(|error| match error {
        Error::Row { row, cause } => {
            let advice = match cause.wanted_table() {
                Some((rules, seeds)) => format!(
                    ". Give a table from oware.solve(FILE, rules=\"{rules}\", seeds={seeds})"
                ),
                None => String::new(),
            };
            PositionError::new_err(rows.about(row, format!("{cause}{advice}"))).into()
        }
        error => crate::errors::Error::from(error),
    })?;
    Ok((rules.name(), fields(py, rows, &labels, threads)?))
}

#[pyfunction]
pub fn solved_positions<'py>(
    py: Python<'py>,
    rules: &str,
    seeds_per_pit: i128,
) -> Result<(&'static str, Fields<'py>)> {
    let variant = variant(rules, seeds_per_pit)?;
    let all = shipped::positions(variant)?;
    let observations = all.iter().map(|solved| solved.position.board().observation()).collect();
    let labels = Vec::from_iter(all.iter().map(|solved| solved.label));
    let rows = Rows { observations, shape: vec![all.len()] };
    Ok((variant.rules.name(), fields(py, rows, &labels, 1)?))
}

pub fn observations<'py>(py: Python<'py>, boards: &[Board]) -> PyResult<Bound<'py, PyArray2<u8>>> {
    arrays::matrix(py, &Vec::from_iter(boards.iter().map(|board| board.observation())))
}

#[pyclass(module = "oware._native", frozen)]
pub struct States(oware_arena::States);

type Response<'py> = ([f64; 2], Bound<'py, PyArray1<u8>>, Bound<'py, PyArray1<f64>>);

#[pymethods]
impl States {
    #[new]
    fn new(py: Python, rules: &str, seeds_per_pit: i128) -> Result<Self> {
        let variant = variant(rules, seeds_per_pit)?;
        Ok(Self(py.detach(|| oware_arena::States::new(variant))?))
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        observations(py, self.0.boards())
    }

    /// Its values as South and as North, and its action and value in each state.
    fn best_response<'py>(
        &self,
        policy: PyReadonlyArray2<'py, f64>,
        quiet_plies: i128,
        threads: i128,
    ) -> Result<Response<'py>> {
        let (py, threads) = (policy.py(), parse_threads(threads)?);
        let quiet_plies = within("quiet_plies", quiet_plies, 1..=MAX_QUIET_PLIES)?;
        let policy = policy.as_slice().map_err(PyErr::from)?.as_chunks().0;
        let found = interruptible(py, |monitor| {
            Ok(BestResponse::new(&self.0, policy, quiet_plies, threads, monitor)?)
        })?;
        let actions =
            PyArray1::from_iter(py, found.actions.iter().map(|action| action.index() as u8));
        Ok((found.values, actions, PyArray1::from_vec(py, found.state_values)))
    }
}

type Tags = Vec<(String, String)>;

/// The rows as JSON.
#[pyfunction]
pub fn grade(
    lineup: Lineup,
    games: Vec<(PyRef<Game>, Tags)>,
    show: &Bound<PyAny>,
) -> Result<String> {
    let record = |(game, tags): (PyRef<Game>, Tags)| {
        tags.iter()
            .fold(Record::new(game.0.clone()), |record, (name, value)| record.with_tag(name, value))
    };
    let records = Vec::from_iter(games.into_iter().map(record));
    let plies: usize = records.iter().map(|record| record.game.moves().len()).sum();
    shown(show, |monitor| {
        let mut lineup = lineup.load(None)?;
        let mut grader = Grader::new(
            lineup.groups.remove(0).remove(0),
            lineup.terms,
            lineup.seed,
            lineup.threads,
        );
        let mut rows = Vec::new();
        for (number, record) in (1..).zip(&records).take_while(|_| !monitor.should_stop()) {
            let done = rows.len();
            rows.extend(grader.grade(record, number, monitor, |ply| {
                let status = || format!("game {number}, ply {ply}");
                monitor.advance((done + ply) as f64 / plies as f64, &status);
            })?);
        }
        Ok(to_json(&rows))
    })
}
