//! `perfect`: the solver under `bantumi`, and an endgame table under the other rule sets.

mod lookup;
mod solving;

use std::{
    io::{self, Write},
    path::Path,
    time::Instant,
};

pub use lookup::Lookup;
use oware_core::{ForMover, Monitor, Rules, Score, SeedsPerPit, Verdict, text};
use oware_endgame::{Bounds, Size, Table, cache};
use oware_search::Budget;
pub use solving::{SharedSolver, Solving};

use crate::Error;

/// The seeds of the table that it builds if it is given none.
const fn own_seeds(rules: Rules) -> u8 {
    // Two more would halve the time of the solver, and more than double the table's time and size.
    if rules.has_cycles() { SeedsPerPit::ALL[0].seeds_in_play() } else { 22 }
}

/// That table, from the user's cache, or `None` if `monitor` stops its building.
pub fn own_table(rules: Rules, monitor: &dyn Monitor) -> Result<Option<Table>, Error> {
    let (seeds, size) = (own_seeds(rules), Size::of(rules, own_seeds(rules))?);
    let announce = |path: Option<&Path>| {
        let size = text::compact(size.file as f64);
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
pub fn certain_score(bounds: Bounds) -> Score {
    let verdict = bounds.result().map(|result| Verdict::of(ForMover(result)).0);
    Score { value: verdict.map(Verdict::value), margin: bounds.exact().map(f32::from), verdict }
}

/// `monitor`, which also objects once the time is up. Only a GUI gives `perfect` a time.
fn within(budget: Budget, monitor: &dyn Monitor) -> impl Monitor {
    let started = Instant::now();
    move || monitor.should_stop() || budget.time.is_some_and(|time| started.elapsed() >= time)
}
