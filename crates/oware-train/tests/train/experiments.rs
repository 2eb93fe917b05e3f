//! What a run keeps and counts for a study.

use std::{
    fs,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use oware_core::Unwatched;
use oware_net::Network;
use oware_run::{Metrics, Run, folder, store};
use oware_train::{Event, Finish, Trainer};

use crate::{SMALL, layers, score_against_minimax, train};

const QUICK_POINTS: &str =
    "evaluation.share=0.001 evaluation.games=0 evaluation.rating_games=2 evaluation.simulations=2";

#[test]
fn the_textbook_baseline_learns() {
    let [before, after] = [1, 400].map(|count| {
        let (folder, mut layers) = (
            tempfile::tempdir().unwrap(),
            layers(&format!("{SMALL} iterations={count} selfplay.simulations=16")),
        );
        layers = oware_run::Layers::default().config("alphazero".as_ref()).clone().under(&layers);
        Trainer::start(folder.path(), &layers).unwrap().run(&Unwatched, &mut |_| {}).unwrap();
        score_against_minimax(Network::load(folder.path()).unwrap())
    });
    assert!(after > before + 0.1, "from {before} to {after}");
}

#[test]
fn keeping_games_changes_no_weight_and_a_lost_save_doubles_none() {
    let [plain, whole, broken] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let settings = format!("{SMALL} iterations=6 output.games=0.25");
    let weights = train(whole.path(), &settings).sha256().to_owned();
    assert_eq!(weights, train(plain.path(), &format!("{SMALL} iterations=6")).sha256());
    assert!(!plain.path().join(folder::GAMES).exists());
    let games = fs::read_to_string(whole.path().join(folder::GAMES)).unwrap();
    assert_eq!(games.lines().count(), 1 + 7 * 16 / 4);

    // As if it were killed after writing its logs, and before its state.
    train(broken.path(), &settings);
    fs::remove_file(broken.path().join("state/state-000006.bin")).unwrap();
    assert_eq!(weights, train(broken.path(), "").sha256());
    assert_eq!(fs::read_to_string(broken.path().join(folder::GAMES)).unwrap(), games);
    let last = Run::read(whole.path()).unwrap().metrics.pop().unwrap();
    assert_eq!(store::read_replay(whole.path()).unwrap().len(), last.replay_samples);
}

#[test]
fn the_held_out_loss_parts_from_the_training_loss_when_it_overfits() {
    let gap = |reuse: u32| {
        let folder = tempfile::tempdir().unwrap();
        train(folder.path(), &format!("{SMALL} iterations=12 replay.reuse={reuse}"));
        let gap = |line: &Metrics| {
            let learned = line.losses.unwrap();
            line.held_out_loss.unwrap() - learned.policy_loss - learned.value_loss
        };
        Run::read(folder.path()).unwrap().metrics[4..].iter().map(gap).sum::<f32>() / 8.0
    };
    let [usual, overfitted] = [1, 60].map(gap);
    assert!(usual.abs() < 0.1 && overfitted > 0.3, "{usual} and {overfitted}");
}

#[test]
fn a_short_run_has_several_points_from_its_start_and_each_has_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    train(
        folder.path(),
        &format!("{SMALL} {QUICK_POINTS} iterations=20 output.keep_checkpoints=1"),
    );
    let run = Run::read(folder.path()).unwrap();
    assert!(run.start_rating().is_some() && run.metrics.iter().all(|line| line.strength.is_none()));
    let rated = run.metrics.iter().filter(|line| line.rating.is_some());
    assert_eq!(Vec::from_iter(rated.map(|line| line.iteration)), [5, 10, 15, 20]);
    let kept = folder::numbered_checkpoints(folder.path()).into_iter().map(|found| found.0);
    assert_eq!(Vec::from_iter(kept), [0, 5, 10, 15, 20]);
}

#[test]
fn a_timed_run_that_is_stopped_in_its_last_point_finishes_on_resuming() {
    let (folder, is_last) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let settings =
        layers(&format!("{SMALL} {QUICK_POINTS} time=100ms evaluation.every_samples=1e12"));
    let (mut trainer, mut points) = (Trainer::start(folder.path(), &settings).unwrap(), 0);
    let finish = trainer.run(&|| is_last.load(Relaxed), &mut |event| {
        points += u32::from(event == Event::Measuring);
        is_last.store(points == 2, Relaxed);
    });
    assert_eq!(finish.unwrap(), Finish::Interrupted);
    drop(trainer);

    train(folder.path(), "");
    let run = Run::read(folder.path()).unwrap();
    assert!(run.progress() == 1.0 && run.metrics.last().unwrap().rating.is_some());
}

#[test]
fn the_report_of_a_run_that_is_extended_stops_saying_that_it_is_finished() {
    let folder = tempfile::tempdir().unwrap();
    let page = || fs::read_to_string(folder.path().join(folder::REPORT)).unwrap();
    train(folder.path(), &format!("{SMALL} iterations=1"));
    oware_report::write_after_training(folder.path()).unwrap();
    assert!(page().contains("Finished"));
    train(folder.path(), "iterations=2");
    assert!(!page().contains("Finished") && page().contains("the page may be behind"));
}
