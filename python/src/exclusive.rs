//! An environment that one call at a time may use.

use parking_lot::{Mutex, MutexGuard};
use pyo3::prelude::*;

use crate::errors::BusyError;

/// A step releases the GIL and may call an opponent, so another call can arrive in the middle of it.
pub struct Exclusive<T>(Mutex<T>);

impl<T> Exclusive<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub fn enter(&self) -> PyResult<MutexGuard<'_, T>> {
        self.0.try_lock().ok_or_else(|| {
            BusyError::new_err(
                "the environment is in the middle of a step or a reset, so its opponent and other \
                 threads can't use it: wait until that call has returned",
            )
        })
    }
}
