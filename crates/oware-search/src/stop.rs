//! How the thread that leads a search ends those that help it.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

#[derive(Default)]
pub struct StopFlag(AtomicBool);

impl StopFlag {
    #[inline]
    pub fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Runs `lead`, and then ends the search if its result `is_final`. So does a panic, which would
    /// otherwise wait for the helpers for ever.
    pub fn set_after<T>(&self, lead: impl FnOnce() -> T, is_final: impl FnOnce(&T) -> bool) -> T {
        let result = panic::catch_unwind(AssertUnwindSafe(lead));
        self.0.store(result.as_ref().map_or(true, is_final), Relaxed);
        result.unwrap_or_else(|cause| panic::resume_unwind(cause))
    }
}
