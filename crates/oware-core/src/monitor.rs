//! Watching and stopping long work.

use crate::Line;

/// What every long call takes, to be watched and stopped. Any `Fn() -> bool` is one that only says
/// when to stop.
pub trait Monitor {
    /// Asked many times a second. On `true` a search returns the best that it has.
    fn should_stop(&self) -> bool;

    /// Told now and then that a search has news. Calling `line` works it out.
    fn progress(&self, _line: &dyn Fn() -> Line) {}

    /// Told now and then what share of the work is done. Calling `status` puts it in words.
    fn advance(&self, _fraction: f64, _status: &dyn Fn() -> String) {}
}

/// A [`Monitor`] that any thread may ask.
pub type SyncMonitor<'a> = dyn Monitor + Sync + 'a;

impl<F: Fn() -> bool> Monitor for F {
    fn should_stop(&self) -> bool {
        self()
    }
}

/// The monitor that lets work finish.
#[derive(Clone, Copy, Debug)]
pub struct Unwatched;

impl Monitor for Unwatched {
    fn should_stop(&self) -> bool {
        false
    }
}
