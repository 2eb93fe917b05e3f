//! The fast forward pass against the exact one.

use std::sync::Arc;

use oware_core::{Board, Evaluator, Game, Position, Rules, random};
use oware_net::{FastEvaluator, FastWeights, Layer, Network, Weights};

use crate::shape;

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
        assert_eq!(network.checkpoint().variant.rules, rules);
        let (worst, typical) = errors(&network.checkpoint().weights, rules);
        // A sharp spread turns a twentieth of a seed into a tenth of value.
        let most =
            if network.checkpoint().weights.architecture().has_spread() { 0.1 } else { 0.03 };
        assert!(worst < most && typical < 0.01, "{rules}: {worst} {typical}");
    }
}

#[test]
fn it_matches_at_any_shape() {
    let plain = [&[1][..], &[70], &[64, 32], &[100, 130], &[33, 17, 200, 9], &[4096, 8]];
    let others = [
        shape(&[64, 13], 3, 1),
        shape(&[20, 70, 40], 1, 1),
        shape(&[150, 32], 0, 2),
        shape(&[40, 32], 0, 0),
        shape(&[150, 70], 2, 3),
    ];
    let shapes = plain.map(|hidden| shape(hidden, 0, 1)).into_iter().chain(others);
    for (architecture, rules) in
        shapes.map(|one| (one, Rules::Bantumi)).chain([(shape(&[150, 32], 0, 3), Rules::Oware)])
    {
        let weights = Weights::random(&architecture, rules, &mut random::stream(0, &[]));
        let louder = |layer: &Layer| Layer {
            weight: layer.weight.iter().map(|weight| weight * 2.15).collect(),
            bias: layer.weight[..layer.outputs()].to_vec(),
        };
        let weights =
            Weights::new(architecture, rules, weights.layers().iter().map(louder).collect())
                .unwrap();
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
    let weights = Weights::new(shape(&[4096, 4], 0, 1), Rules::Oware, layers).unwrap();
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

#[test]
fn version_2_sees_the_pits_and_the_captures_of_its_rules() {
    // F takes 2 and 3 in Oware, and e can then take 2 on B. In Bantumi, B takes the 9 that face C.
    let observation = [0, 1, 0, 1, 0, 2, 1, 2, 0, 9, 3, 0, 14, 15];
    let flags = |rules| {
        let inputs = shape(&[1], 0, 2).inputs(rules);
        assert_eq!(inputs.width(), 384);
        let starts = (0..12).map(|pit| 26 * pit).chain((0..8).map(|group| 312 + 9 * group));
        Vec::from_iter(inputs.active(&observation).iter().zip(starts).map(|(at, start)| at - start))
    };
    assert_eq!(flags(Rules::Abapa)[..12], observation.map(u16::from)[..12]);
    assert_eq!(flags(Rules::Abapa)[12..], [0, 0, 0, 1, 0, 7, 5, 2]);
    assert_eq!(flags(Rules::Bantumi)[12..], [0, 6, 0, 3, 0, 1, 8, 0]);
}

#[test]
fn version_3_sees_the_same_and_then_the_rows() {
    let observation = [0, 1, 0, 1, 0, 2, 1, 2, 0, 9, 3, 0, 14, 15];
    let [older, inputs] = [2, 3].map(|version| shape(&[1], 0, version).inputs(Rules::Abapa));
    let active = inputs.active(&observation);
    assert_eq!((inputs.width(), &active[..20]), (674, &older.active(&observation)[..]));
    let starts = (0..12).map(|pit| 384 + 10 * pit).chain([504, 530, 556, 581, 597, 613, 634, 654]);
    let flags = Vec::from_iter(active[20..].iter().zip(starts).map(|(at, start)| at - start));
    // e lands on B, which has 1, and F on b, which has 2.
    assert_eq!(flags[..12], [0, 2, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0]);
    assert_eq!(flags[12..], [4, 15, 9, 6, 5, 11, 0, 4]);
}

#[test]
fn version_2_moves_its_margin_seed_for_seed_with_the_stores() {
    let weights = Weights::random(&shape(&[16], 0, 2), Rules::Oware, &mut random::stream(0, &[]));
    let [level, ahead] = [[12, 12], [15, 9]].map(|[own, other]| {
        let observation = [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, own, other];
        weights.predict(&observation, Board::START.legal_actions(Rules::Oware))
    });
    assert!((ahead.margin.0 - level.margin.0 - 6.0).abs() < 1e-4);
    assert!(ahead.policy == level.policy && ahead.value.0 > level.value.0);
}
