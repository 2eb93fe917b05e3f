//! The fast forward pass against the exact one.

use std::sync::Arc;

use oware_core::Evaluator;
use oware_core::{Board, Game, Position, Rules, random};
use oware_net::{Architecture, FastEvaluator, FastWeights, Layer, Network, Weights};

fn boards(rules: Rules) -> Vec<Board> {
    let mut boards = Vec::new();
    for seed in 0..40 {
        let (mut game, mut stream) = (Game::new(rules), random::stream(seed, &[]));
        while let Some(action) = game.legal_actions().choose(&mut stream) {
            boards.push(game.board());
            game.play(action);
        }
    }
    boards
}

/// The worst and the 99th-percentile error over policies and values.
fn errors(weights: &Weights, rules: Rules) -> (f32, f32) {
    let mut fast = FastEvaluator::new(Arc::new(FastWeights::new(weights)));
    let mut portable = fast.clone().portable();
    let mut errors = Vec::new();
    for board in boards(rules) {
        let legal = board.legal_actions(rules);
        let (found, exact) =
            (fast.evaluate(board, legal), weights.predict(&board.observation(), legal));
        assert_eq!(found, portable.evaluate(board, legal));
        assert!((found.margin.0 - exact.margin.0).abs() < 0.3);
        let policy =
            found.policy.iter().zip(exact.policy).map(|(found, exact)| (found - exact).abs());
        errors.push(policy.fold((found.value.0 - exact.value.0).abs(), f32::max));
    }
    errors.sort_by(f32::total_cmp);
    (errors[errors.len() - 1], errors[errors.len() * 99 / 100])
}

#[test]
fn it_matches_on_the_shipped_networks() {
    for rules in Rules::ALL {
        let network = Network::shipped(rules);
        assert_eq!(network.checkpoint().rules, rules);
        let (worst, typical) = errors(&network.checkpoint().weights, rules);
        assert!(worst < 0.03 && typical < 0.01, "{rules}: {worst} {typical}");
    }
}

#[test]
fn it_matches_at_any_shape() {
    let plain = [&[1][..], &[70], &[64, 32], &[100, 130], &[33, 17, 200, 9], &[4096, 8]];
    let residual = [(vec![64, 13], 3), (vec![20, 70, 40], 1)];
    let residual = residual.map(|(hidden, blocks)| Architecture::new(hidden).with_blocks(blocks));
    for architecture in plain.map(Architecture::new).into_iter().chain(residual) {
        let weights = Weights::random(&architecture, &mut random::stream(0, &[]));
        let louder = |layer: &Layer| Layer {
            weight: layer.weight.iter().map(|weight| weight * 2.15).collect(),
            bias: layer.weight[..layer.outputs()].to_vec(),
        };
        let weights =
            Weights::new(architecture, weights.layers().iter().map(louder).collect()).unwrap();
        let (worst, _) = errors(&weights, Rules::Bantumi);
        assert!(worst < 0.005, "{:?}: {worst}", weights.architecture());
    }
}

#[test]
fn no_sum_overflows_when_every_unit_peaks_at_once() {
    let layer = |inputs: usize, outputs: usize| Layer {
        weight: vec![0.25 / inputs.min(4096) as f32; inputs * outputs],
        bias: vec![0.5; outputs],
    };
    let layers = vec![layer(364, 4096), layer(4096, 4), layer(4, 8)];
    let weights = Weights::new(Architecture::new([4096, 4]), layers).unwrap();
    assert!(errors(&weights, Rules::Oware).0 < 0.005);
}

#[test]
fn a_position_and_its_mirror_look_the_same() {
    let board = |text: &str| text.parse::<Position>().unwrap().board();
    let (south, north) =
        (board("1-0-0-0-0-1-1-0-0-0-0-4-23-18-S"), board("1-0-0-0-0-4-1-0-0-0-0-1-18-23-N"));
    assert_eq!(south.observation(), north.observation());
    let opinion = Network::shipped(Rules::Abapa).predict(north, north.legal_actions(Rules::Abapa));
    assert!(opinion.value.0 > 0.5);

    let mut extra_move = Game::new(Rules::Bantumi);
    extra_move.play_moves("C").unwrap();
    assert_eq!(extra_move.board(), board("4-4-4-4-4-4-4-4-0-5-5-5-0-1-N"));
}
