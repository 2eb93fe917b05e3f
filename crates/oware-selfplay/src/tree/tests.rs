use oware_core::{Evaluator, Unwatched, random};
use oware_search::{Budget, Minimax, Uniform};

use super::*;

const PUCT: Puct = Puct {
    c: 1.0,
    first_play_reduction: 0.2,
    margin_utility: 0.04,
    proofs: true,
    skip_forced: true,
};

fn simulate(tree: &mut Tree, evaluator: &mut impl Evaluator, simulations: u64) {
    for _ in 0..simulations {
        if let Some(leaf) = tree.next_leaf() {
            tree.expand(leaf, &evaluator.evaluate(leaf.board, leaf.legal));
        }
    }
}

/// The root's evaluation comes on top of `simulations`.
fn searched(game: &Game, evaluator: &mut impl Evaluator, simulations: u64) -> Tree {
    let mut tree = Tree::new(game.rules(), PUCT);
    tree.set_root(game);
    simulate(&mut tree, evaluator, 1 + simulations);
    tree
}

fn verdict(tree: &Tree) -> Option<Verdict> {
    tree.nodes[0].proven().map(|verdict| verdict.0)
}

#[test]
fn it_sees_south_win_the_cycle_from_any_point_of_it() {
    let mut game =
        Game::from_position(Rules::Abapa, "0-0-0-0-0-1-0-0-0-0-0-1-24-22-S".parse().unwrap());
    for expected in [Verdict::Win, Verdict::Loss].repeat(6) {
        let tree = searched(&game, &mut Uniform, 10_000);
        assert_eq!(verdict(&tree), Some(expected));
        game.play(tree.best_action().unwrap());
    }
    assert_eq!(searched(&game, &mut Uniform, 10).best_action(), None);
}

#[test]
fn its_proofs_agree_with_minimax_under_every_rule_set() {
    for rules in Rules::ALL {
        let mut proofs = 0;
        for seed in 0..60 {
            let (mut game, mut stream) = (Game::new(rules), random::stream(seed, &[]));
            while let Some(action) = game.legal_actions().choose(&mut stream) {
                game.play(action);
            }
            (0..5).for_each(|_| assert!(game.undo().is_some()));
            let tree = searched(&game, &mut Uniform, 2000);
            let Some(proven) = verdict(&tree) else { continue };
            let (mover, mut after) = (game.position().to_move(), game.clone());
            after.play(tree.best_action().unwrap());
            for game in [game, after] {
                let line = Minimax::new(0).search(&game, Budget::nodes(300_000), &Unwatched);
                let Some(exact) = line.and_then(|line| line.score.verdict) else { continue };
                let sign = if game.position().to_move() == mover { 1.0 } else { -1.0 };
                assert_eq!(sign * exact.value(), proven.value(), "{game:?}");
                proofs += 1;
            }
        }
        assert!(proofs > 40, "{rules}: {proofs}");
    }
}

#[test]
fn the_subtree_of_the_move_played_is_kept() {
    for simulations in [100, 600] {
        let mut game = Game::new(Rules::Oware);
        let mut tree = searched(&game, &mut Uniform, simulations);
        let (best, visits) = (tree.best_action().unwrap(), tree.contenders_visits());
        assert_eq!(tree.root_visits(), simulations);
        game.play(best);
        tree.set_root(&game);
        assert_eq!(tree.root_visits(), u64::from(visits[best.index()]) - 1);
    }
}

#[test]
fn noise_moves_only_legal_priors_and_temperature_spreads_the_choice() {
    let mut game = Game::new(Rules::Oware);
    game.play_moves("Aa").unwrap();
    let (mut tree, mut stream) = (searched(&game, &mut Uniform, 0), random::stream(0, &[]));
    tree.add_root_noise(1.0, 0.5, &mut stream);
    let priors = tree.nodes[0].prior;
    assert!((priors.iter().sum::<f32>() - 1.0).abs() < 1e-5);
    assert!(priors[0] == 0.0 && priors[1] != priors[2]);

    simulate(&mut tree, &mut Uniform, 200);
    let mut counts = [0.0; 6];
    (0..10_000).for_each(|_| counts[tree.sample_action(1.0, &mut stream).unwrap().index()] += 1e-4);
    assert!(counts.iter().zip(tree.policy()).all(|(seen, share)| (seen - share).abs() < 0.02));
    assert_eq!((counts[0], tree.sample_action(0.0, &mut stream)), (0.0, tree.best_action()));
}

/// Sure that the first legal move is best, right that seeds in the store are good, and of this value.
struct Stubborn(f32);

impl Evaluator for Stubborn {
    fn evaluate(&mut self, board: Board, legal: ActionSet) -> Evaluation {
        let mut policy = [0.0; 6];
        policy[legal.into_iter().next().unwrap().index()] = 1.0 + self.0;
        let margin = ForMover(f32::from(board.store_margin().0) + self.0);
        Evaluation { policy, value: ForMover(self.0), margin }
    }
}

#[test]
fn trying_every_move_finds_a_capture_that_the_prior_rules_out() {
    let game = Game::from_position(Rules::Oware, "4-4-4-4-4-2-1-2-5-6-6-6-0-0-S".parse().unwrap());
    let mut tree = searched(&game, &mut Stubborn(0.0), 1);
    assert_eq!(tree.try_every_move(), 5);
    simulate(&mut tree, &mut Stubborn(0.0), 5);
    assert_eq!(tree.contenders_visits(), [1; 6]);

    // A captures nothing, C two seeds and F five.
    let policy = tree.improved_policy(0.04);
    assert!((policy.iter().sum::<f32>() - 1.0).abs() < 1e-5);
    assert!(((policy[2] / policy[0]).ln() - 2.0).abs() < 1e-3);
    assert!(((policy[5] / policy[0]).ln() - 5.0).abs() < 1e-3);
}

#[test]
fn no_evaluation_makes_a_move_illegal() {
    let mut game = Game::new(Rules::Oware);
    game.play_moves("Aa").unwrap();
    for number in [-1e9, 1e9, f32::NAN, f32::NEG_INFINITY] {
        let visits = searched(&game, &mut Stubborn(number), 200).nodes[0].visits;
        assert_eq!((visits[0], visits.iter().sum()), (0, 200));
    }
}
