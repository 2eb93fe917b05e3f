//! Fresh NumPy arrays.

use numpy::{Element, PyArray1, PyArray2, PyArrayMethods};
use oware_core::Observation;
use oware_net::features::{INPUTS, active_inputs};
use pyo3::prelude::*;

/// A fresh `(rows, WIDTH)` array.
pub fn matrix<'py, T: Element, const WIDTH: usize>(
    py: Python<'py>,
    rows: &[[T; WIDTH]],
) -> PyResult<Bound<'py, PyArray2<T>>> {
    PyArray1::from_slice(py, rows.as_flattened()).reshape([rows.len(), WIDTH])
}

/// Writes each observation as a row of zeros and ones.
pub fn write_one_hot(observations: &[Observation], rows: &mut [u8]) {
    for (row, observation) in rows.as_chunks_mut::<INPUTS>().0.iter_mut().zip(observations) {
        row.fill(0);
        active_inputs(observation).into_iter().for_each(|input| row[input] = 1);
    }
}

/// A fresh array of observations, as counts or one-hot.
pub fn observations<'py>(
    py: Python<'py>,
    rows: &[Observation],
    one_hot: bool,
) -> PyResult<Bound<'py, PyArray2<u8>>> {
    if !one_hot {
        return matrix(py, rows);
    }
    let array = PyArray2::zeros(py, [rows.len(), INPUTS], false);
    write_one_hot(rows, array.readwrite().as_slice_mut()?);
    Ok(array)
}

/// `values` as an array of `shape`, or as a scalar if that has no axes.
pub fn shaped<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    shape: &[usize],
) -> PyResult<Bound<'py, PyAny>> {
    let array = PyArray1::from_vec(py, values).into_any();
    match shape {
        [] => array.get_item(0),
        [_] => Ok(array),
        _ => Ok(array.cast::<PyArray1<T>>()?.reshape(shape)?.into_any()),
    }
}
