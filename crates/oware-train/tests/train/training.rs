//! Learning, repeating and resuming.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use oware_core::Unwatched;
use oware_run::{Layers, Run};
use oware_train::{Event, Finish, Trainer};

use crate::{layers, score_against_minimax, train, train_afresh};

#[test]
fn a_short_run_learns_with_and_without_extra_moves() {
    for rules in ["oware", "bantumi"] {
        let settings =
            format!("rules={rules} selfplay.simulations=16 selfplay.final_simulations=32");
        let [before, after] = [1, 200].map(|count| {
            score_against_minimax(train_afresh(&format!("{settings} iterations={count}")))
        });
        assert!(before < 0.35 && after > 0.65, "{rules}: from {before} to {after}");
    }
}

#[test]
fn a_seed_gives_the_same_weights_at_any_thread_count() {
    let hash = |settings| train_afresh(&format!("iterations=8 {settings}")).sha256().to_owned();
    assert_eq!(hash("threads=1"), hash("threads=5 evaluation.share=0.5 evaluation.games=2"));
    assert_ne!(hash("threads=1"), hash("seed=1"));
}

#[test]
fn every_shipped_config_trains_when_shrunk() {
    for config in ["alphazero", "blink", "long", "quick", "residual", "sprint"] {
        let (mut file, folder) = (Layers::default(), tempfile::tempdir().unwrap());
        file.config(config.as_ref());
        let shrunk = "iterations=2 selfplay.games=2 selfplay.ply_limit=20 selfplay.final_simulations=12 \
            learner.batch_size=64 evaluation.games=2 evaluation.simulations=2 replay.capacity=1e4";
        let mut trainer = Trainer::start(folder.path(), &file.under(&layers(shrunk))).unwrap();
        trainer.run(&Unwatched, &mut |_| {}).unwrap();
        assert_eq!(trainer.checkpoint().provenance.games, 6);
    }
}

#[test]
fn a_point_of_strength_that_was_cut_off_is_made_after_a_resume() {
    let settings = "network.hidden=16 selfplay.games=1 iterations=1 evaluation.games=2 \
        evaluation.rating_games=0 evaluation.opponent=minimax:depth=60";
    let (folder, is_measuring) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let mut trainer = Trainer::start(folder.path(), &layers(settings)).unwrap();
    let finish = trainer.run(&|| is_measuring.load(Relaxed), &mut |event| {
        is_measuring.fetch_or(event == Event::Measuring, Relaxed);
    });
    assert_eq!(finish.unwrap(), Finish::Interrupted);
    drop(trainer);

    train(folder.path(), "evaluation.opponent=greedy");
    let run = Run::read(folder.path()).unwrap();
    assert!(matches!(&run.metrics[..], [only] if only.strength.is_some()));
}
