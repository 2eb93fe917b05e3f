//! Fits the tables of `minimax:eval=positional`, and overwrites those in `oware-search/patterns`.
//!
//! It is a logistic regression on the shipped networks' values. The positions come from their own
//! games and from a few random moves off those, since that is what alpha-beta has to judge.

use std::{fs, io, path::Path};

use oware_core::{Board, Evaluator, Game, Rules, Unwatched, random};
use oware_engine::Contender;
use oware_net::Network;
use oware_search::{Budget, pattern};
use rand::{RngExt, seq::SliceRandom};

const POSITIONS: usize = 6_000_000;
const EPOCHS: usize = 4;

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../oware-search/patterns");
    std::thread::scope(|scope| {
        let jobs = [Rules::Abapa, Rules::Bantumi].map(|rules| {
            let path = folder.join(format!("{rules}.bin"));
            scope.spawn(move || {
                let rounded = fit(rules, collect(rules))
                    .into_iter()
                    .map(|weight| (weight * pattern::SCALE).round() as i16);
                fs::write(path, rounded.flat_map(i16::to_le_bytes).collect::<Vec<_>>())
            })
        });
        jobs.into_iter().try_for_each(|job| job.join().expect("fitting doesn't panic"))
    })
}

/// Boards, each with the mover's chance of winning.
fn collect(rules: Rules) -> Vec<(Board, f32)> {
    let network = Network::shipped(rules);
    let (mut evaluator, net) =
        (network.evaluator(), Contender::from_network(network, Budget::nodes(12)));
    let mut player = net.with_reuse(true).spawn().expect("a network needs no files");
    let (mut examples, mut stream) = (Vec::new(), random::stream(0, &[]));
    while examples.len() < POSITIONS {
        let mut game = Game::new(rules);
        while !game.is_over() && game.moves().len() < 250 {
            let mut board = game.board();
            for _ in 0..4 {
                let legal = board.legal_actions(rules);
                let Some(action) = legal.choose(&mut stream) else { break };
                examples.push((board, (1.0 + evaluator.evaluate(board, legal).value.0) / 2.0));
                board = board.play_unchecked(rules, action).board;
            }
            let action = if game.moves().len() < 6 || stream.random_bool(0.03) {
                game.legal_actions().choose(&mut stream)
            } else {
                player.act(&game, &Unwatched).ok()
            };
            game.play(action.expect("the game is not over"));
        }
    }
    examples.shuffle(&mut stream);
    examples
}

/// AdaGrad, so that rare patterns learn as well as common ones.
fn fit(rules: Rules, examples: Vec<(Board, f32)>) -> Vec<f32> {
    let (mut weights, mut squares) =
        (vec![0.0f32; pattern::WEIGHTS], vec![0.1f32; pattern::WEIGHTS]);
    for epoch in 1..=EPOCHS {
        let mut total_error = 0.0;
        for &(board, target) in &examples {
            let features = pattern::features(board);
            let log_odds: f32 = features.iter().map(|&feature| weights[feature]).sum();
            let error = 1.0 / (1.0 + (-log_odds).exp()) - target;
            total_error += f64::from(error * error);
            for feature in features {
                squares[feature] += error * error;
                weights[feature] -= 0.3 / epoch as f32 * error / squares[feature].sqrt();
            }
        }
        println!(
            "{rules}, epoch {epoch}: RMS error {:.4}",
            (total_error / examples.len() as f64).sqrt()
        );
    }
    weights
}
