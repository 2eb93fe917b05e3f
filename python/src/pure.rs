//! The rules as functions of arrays.

use oware_core::{OBSERVATION_LEN, PITS};
use oware_env::pure::{self, Problem, Transitions};
use oware_net::features::INPUTS;
use pyo3::prelude::*;

use crate::{
    arrays,
    errors::SettingError,
    inputs::{byte, elements, integer_array, spell},
    rows::Rows,
    values::parse_rules,
};

/// The fields of `oware.Transition`.
type Fields<'py> = [Bound<'py, PyAny>; 7];

/// The legal actions of (..., 14) observations, as (..., 6) bool. A finished board has none.
#[pyfunction]
pub fn action_masks<'py>(
    observations: &Bound<'py, PyAny>,
    rules: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, rules, rows) = (observations.py(), parse_rules(rules)?, Rows::read(observations)?);
    let masks = py.detach(|| pure::action_masks(rules, &rows.observations));
    rows.shaped(py, masks.map_err(|error| rows.refuse(error))?.into_flattened(), &[PITS])
}

#[pyfunction]
pub fn step<'py>(
    observations: &Bound<'py, PyAny>,
    actions: &Bound<PyAny>,
    rules: &str,
) -> PyResult<Fields<'py>> {
    let (py, rules, rows) = (observations.py(), parse_rules(rules)?, Rows::read(observations)?);
    let given = integer_array(actions, "actions", b"iu")?;
    let mut actions = elements(&given, byte)?;
    match numpy::PyUntypedArrayMethods::shape(&given) {
        [] => actions.resize(rows.observations.len(), actions[0]),
        shape if shape == rows.shape => {}
        shape => {
            let [wanted, shape] = [&rows.shape, shape].map(spell);
            return Err(SettingError::new_err(format!(
                "actions must have shape {wanted}, not {shape}"
            )));
        }
    }
    match py.detach(|| pure::step(rules, &rows.observations, &actions)) {
        Ok(after) => fields(py, after, &rows.shape),
        Err(mut error) => {
            if let Problem::NoSuchAction(action) = &mut error.problem {
                *action = given.call_method1("item", (error.row,))?.extract()?;
            }
            Err(rows.refuse(error))
        }
    }
}

#[pyfunction]
pub fn successors<'py>(observations: &Bound<'py, PyAny>, rules: &str) -> PyResult<Fields<'py>> {
    let (py, rules, rows) = (observations.py(), parse_rules(rules)?, Rows::read(observations)?);
    let after = py.detach(|| pure::successors(rules, &rows.observations));
    fields(py, after.map_err(|error| rows.refuse(error))?, &[&rows.shape[..], &[PITS]].concat())
}

fn fields<'py>(py: Python<'py>, after: Transitions, shape: &[usize]) -> PyResult<Fields<'py>> {
    let rows_of = |width| [shape, &[width]].concat();
    Ok([
        arrays::shaped(py, after.observation.into_flattened(), &rows_of(OBSERVATION_LEN))?,
        arrays::shaped(py, after.action_mask.into_flattened(), &rows_of(PITS))?,
        arrays::shaped(py, after.same_player, shape)?,
        arrays::shaped(py, after.terminated, shape)?,
        arrays::shaped(py, after.reward, shape)?,
        arrays::shaped(py, after.margin, shape)?,
        arrays::shaped(py, after.legal, shape)?,
    ])
}

/// Encodes (..., 14) counts as the (..., 364) uint8 flags that version 1 networks take: 26 for each
/// count, the last of which stands for 25 seeds or more.
#[pyfunction]
pub fn one_hot<'py>(counts: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, rows) = (counts.py(), Rows::read(counts)?);
    let mut flags = vec![0; rows.observations.len() * INPUTS];
    py.detach(|| arrays::write_one_hot(&rows.observations, &mut flags));
    rows.shaped(py, flags, &[INPUTS])
}
