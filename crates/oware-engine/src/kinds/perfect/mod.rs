//! `perfect`: the solver under `bantumi`, and an endgame table under the other rule sets.

mod reading;
mod solving;

use std::{
    io::{self, Write},
    panic::AssertUnwindSafe,
    path::Path,
    sync::{Arc, Mutex},
};

use oware_core::{ForMover, Rules, text};
use oware_endgame::{Build, Table, cache};
use oware_search::{Monitor, Score, Verdict, solver::Solver};
use reading::Reading;
use solving::Solving;

use super::{Grammar, Kind};
use crate::{Contender, Engine, Error};

pub const GRAMMAR: Grammar = Grammar {
    name: "perfect",
    keys: &["threads", "hash", "book", "table"],
    hash: 64,
    read: |options| {
        let book = options.flag("book")?.unwrap_or(true);
        Ok(Arc::new(Perfect(Arc::new(Shared { book, solver: AssertUnwindSafe::default() }))))
    },
    ..Grammar::PLAIN
};

struct Perfect(Arc<Shared>);

/// What all copies of one player have in common.
struct Shared {
    book: bool,
    /// Made on first use, with the bytes of its memory.
    solver: AssertUnwindSafe<Mutex<Option<(Solver, usize)>>>,
}

impl Kind for Perfect {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn options(&self) -> Vec<(String, String)> {
        vec![("book".into(), self.0.book.to_string())]
    }

    fn is_perfect(&self) -> bool {
        true
    }

    fn spawn(&self, contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        let (table, spec) = (contender.table().cloned(), contender.spec());
        let (threads, hash_bytes) = (spec.threads(), spec.hash_bytes());
        Ok(match contender.rules() {
            Rules::Bantumi => {
                Box::new(Solving { shared: self.0.clone(), table, threads, hash_bytes })
            }
            _ => Box::new(Reading(table)),
        })
    }
}

/// The table in the user's cache, or `None` if `monitor` stops its building.
fn cached_table(rules: Rules, seeds: u8, monitor: &dyn Monitor) -> Result<Option<Table>, Error> {
    let announce = |path: &Path| {
        let size = text::compact(Build::file_size(rules, seeds) as f64);
        let path = text::printable(&path.to_string_lossy());
        let notice =
            format!("`perfect` is building its {seeds}-seed table of {size}B, once, in {path}");
        writeln!(io::stderr(), "{notice}").ok();
    };
    Ok(cache::table(rules, seeds, monitor, announce)?)
}

fn score(margin: Option<i8>, result: Option<i8>) -> Score {
    let verdict = result.map(|result| Verdict::of(ForMover(result)).0);
    Score { value: verdict.map(Verdict::value), margin: margin.map(f32::from), verdict }
}
