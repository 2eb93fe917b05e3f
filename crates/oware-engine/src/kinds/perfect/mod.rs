//! `perfect`: the solver under `bantumi`, and an endgame table under the other rule sets.

mod reading;
mod solving;

use std::{
    io::{self, Write},
    panic::AssertUnwindSafe,
    path::Path,
    sync::{Arc, OnceLock},
};

use oware_core::{ForMover, Rules, text};
use oware_endgame::{Build, Table, cache};
use oware_host::{resources, workers::MAX_THREADS};
use oware_search::{Budget, Monitor, Score, Verdict, solver::Solver};
use reading::Reading;
use solving::Solving;

use super::{Grammar, Kind};
use crate::{Contender, Engine, Error};

const DEFAULT_HASH: u64 = 64;
const MAX_HASH: u64 = 1 << 20;

pub const GRAMMAR: Grammar = Grammar {
    name: "perfect",
    keys: &["threads", "hash", "book", "table"],
    read: |options| {
        Ok(Arc::new(Perfect(Arc::new(Shared {
            threads: options.count("threads", 0, MAX_THREADS as u64)?.unwrap_or(1) as usize,
            hash: options.count("hash", 1, MAX_HASH)?.unwrap_or(DEFAULT_HASH),
            book: options.flag("book")?.unwrap_or(true),
            solver: AssertUnwindSafe::default(),
        }))))
    },
    ..Grammar::PLAIN
};

struct Perfect(Arc<Shared>);

/// What all copies of one player have in common.
struct Shared {
    threads: usize,
    /// In megabytes.
    hash: u64,
    book: bool,
    /// Made on first use.
    solver: AssertUnwindSafe<OnceLock<Solver>>,
}

impl Kind for Perfect {
    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn options(&self) -> Vec<(String, String)> {
        let Shared { threads, hash, book, .. } = &*self.0;
        let all = [
            ("threads", threads.to_string()),
            ("hash", hash.to_string()),
            ("book", book.to_string()),
        ];
        all.map(|(key, value)| (key.to_owned(), value)).into()
    }

    fn check(&self, _budget: Budget) -> Result<(), String> {
        match resources::memory().map(|bytes| bytes >> 20).filter(|&memory| self.0.hash > memory) {
            Some(memory) => {
                Err(format!("hash is {} MB, and this machine has {memory} MB", self.0.hash))
            }
            None => Ok(()),
        }
    }

    fn is_perfect(&self) -> bool {
        true
    }

    fn spawn(&self, contender: &Contender) -> Result<Box<dyn Engine>, Error> {
        let table = contender.table().cloned();
        Ok(match contender.rules() {
            Rules::Bantumi => Box::new(Solving { shared: self.0.clone(), table }),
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
    Ok(cache::table(rules, seeds, &|| monitor.should_stop(), announce)?)
}

fn score(margin: Option<i8>, result: Option<i8>) -> Score {
    let verdict = result.map(|result| Verdict::of(ForMover(result)).0);
    Score { value: verdict.map(Verdict::value), margin: margin.map(f32::from), verdict }
}
