//! Whole runs, through the library.

#[cfg(unix)]
mod cluster;
mod devices;
mod experiments;
mod table;
mod training;

use std::path::Path;

use oware_arena::{Arena, Openings};
use oware_core::Unwatched;
use oware_engine::Contender;
use oware_net::Network;
use oware_run::Layers;
use oware_search::Budget;
use oware_train::Trainer;

/// Small and unmeasured, on one thread since tests run side by side.
const SMALL: &str =
    "network.hidden=64,32 selfplay.games=16 learner.batch_size=512 evaluation.share=0 threads=1";

fn layers(settings: &str) -> Layers {
    let mut layers = Layers::default();
    settings.split_whitespace().for_each(|setting| _ = layers.set(setting));
    layers
}

/// Starts or resumes the run in `folder`, and finishes it.
fn train(folder: &Path, settings: &str) -> Network {
    Trainer::resume(folder, &layers(settings)).unwrap().run(&Unwatched, &mut |_| {}).unwrap();
    Network::load(folder).unwrap()
}

fn train_afresh(settings: &str) -> Network {
    train(tempfile::tempdir().unwrap().path(), &format!("{SMALL} {settings}"))
}

fn score_against_minimax(network: Network) -> f64 {
    let rules = network.checkpoint().variant.rules;
    let player = Contender::from_network(network, Budget::nodes(32));
    let minimax = Contender::new("minimax:depth=6".parse().unwrap(), rules).unwrap();
    let arena = Arena::new(Openings::random(rules, 100, 4, 0).unwrap(), 0);
    arena.play_match(&player, &minimax, &Unwatched).unwrap().tally().score()
}
