//! Players, and the measuring of them.

mod accuracy;
mod custom;
mod exact;
mod ladder;
mod matches;
mod players;
mod statistics;

use oware_core::Variant;
use oware_engine::Contender;

fn named(spec: &str, variant: impl Into<Variant>) -> Contender {
    Contender::new(spec.parse().unwrap(), variant).unwrap()
}
