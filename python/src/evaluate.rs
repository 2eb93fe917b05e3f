//! The native half of `oware.evaluate`.

use oware_arena::{Arena, Openings};
use oware_core::Rules;
use oware_engine::{Contender, PlayerSpec};
use pyo3::prelude::*;

use crate::{
    arrays,
    errors::{Result, parse_rules, unsigned},
    signals::interruptible,
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    games: i128,
    rules: Option<String>,
    seed: i128,
    opening_plies: i128,
    ply_limit: i128,
    threads: i128,
    one_hot: bool,
}

/// Plays a match and returns the JSON of `oware eval`. Each side is a spec and no policy, or a
/// policy and its name.
#[pyfunction]
pub fn evaluate(
    py: Python,
    sides: [(String, Option<Py<PyAny>>); 2],
    settings: Settings,
) -> Result<String> {
    let specs = sides.iter().filter(|(_, policy)| policy.is_none()).map(|(spec, _)| spec.parse());
    let specs = specs.collect::<std::result::Result<Vec<PlayerSpec>, _>>()?;
    let rules = settings.rules.as_deref().map(parse_rules).transpose()?;
    let contenders = Contender::gather(&specs, rules, Rules::default())?;
    let rules = contenders.first().map(Contender::rules).or(rules).unwrap_or_default();

    let (seed, pairs) = (
        unsigned("seed", settings.seed)?,
        Openings::pairs_for(unsigned("games", settings.games)?)?,
    );
    let arena = Arena {
        openings: Openings::random(
            rules,
            pairs,
            unsigned("opening_plies", settings.opening_plies)?,
            seed,
        )?,
        seed,
        ply_limit: unsigned("ply_limit", settings.ply_limit)?,
        threads: unsigned("threads", settings.threads)?,
    };
    let mut named = contenders.into_iter();
    let [player, opponent] = sides.map(|(name, policy)| match policy {
        Some(policy) => Contender::from_policy(&name, rules, move |games| {
            Ok(Python::attach(|py| arrays::call_policy(policy.bind(py), games, settings.one_hot))?)
        }),
        None => named.next().expect("each spec gave a contender"),
    });
    let report = interruptible(py, |monitor| {
        let (report, outcome) = arena.evaluate(&player, &[opponent], None, monitor, |_| {});
        Ok(outcome.map(|()| report)?)
    })?;
    Ok(serde_json::to_string(&report).expect("plain data always serialises"))
}
