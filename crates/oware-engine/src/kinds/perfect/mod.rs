//! `perfect`: the solver under `bantumi`, and an endgame table under the other rule sets.

mod lookup;
mod solving;

use std::{
    io::{self, Write},
    path::Path,
    time::Instant,
};

pub use lookup::Lookup;
use oware_core::{ForMover, Monitor, Rules, Score, Verdict, text};
use oware_endgame::{Bounds, Build, Table, cache};
use oware_search::Budget;
pub use solving::{SharedSolver, Solving};

use crate::Error;

/// The table in the user's cache, or `None` if `monitor` stops its building.
fn cached_table(rules: Rules, seeds: u8, monitor: &dyn Monitor) -> Result<Option<Table>, Error> {
    let announce = |path: Option<&Path>| {
        let size = text::compact(Build::file_size(rules, seeds) as f64);
        let place = match path {
            Some(path) => format!("once, in {}", text::printable(&path.to_string_lossy())),
            None => "in memory, since the cache can't be written".into(),
        };
        writeln!(io::stderr(), "`perfect` is building its {seeds}-seed table of {size}B, {place}")
            .ok();
    };
    Ok(cache::table(rules, seeds, monitor, &announce)?)
}

/// As much as `bounds` make certain.
fn score(bounds: Bounds) -> Score {
    let verdict = bounds.result().map(|result| Verdict::of(ForMover(result)).0);
    Score { value: verdict.map(Verdict::value), margin: bounds.exact().map(f32::from), verdict }
}

/// `monitor`, which also objects once the time is up. Only a GUI gives `perfect` a time.
fn within(budget: Budget, monitor: &dyn Monitor) -> impl Monitor {
    let started = Instant::now();
    move || monitor.should_stop() || budget.time.is_some_and(|time| started.elapsed() >= time)
}
