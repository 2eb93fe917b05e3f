//! Tree search with an evaluator that has no opinion.

use oware_core::{ActionSet, Board, ForMover, Game, Rules, random};
use oware_search::{
    Budget, Evaluation, Evaluator, Exploration, Minimax, Tree, Uniform, Unwatched, Verdict,
};

fn searched(game: &Game, simulations: u64) -> Tree {
    let mut tree = Tree::new(Exploration::NETWORK);
    tree.set_root(game);
    tree.search(&mut Uniform, Budget::nodes(simulations), &Unwatched);
    tree
}

fn visits(tree: &Tree) -> u64 {
    tree.candidates().iter().map(|candidate| candidate.line.nodes).sum()
}

#[test]
fn it_sees_south_win_the_cycle_from_any_point_of_it() {
    let mut game =
        Game::from_position(Rules::Abapa, "0-0-0-0-0-1-0-0-0-0-0-1-24-22-S".parse().unwrap());
    for expected in [Verdict::Win, Verdict::Loss].repeat(6) {
        let line = searched(&game, 10_000).best_line(0).unwrap();
        assert_eq!(
            (line.score.verdict, line.actions.len()),
            (Some(expected), 12 - game.moves().len())
        );
        game.play(line.best());
    }
    assert_eq!(searched(&game, 10).best_action(), None);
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
            let line = searched(&game, 2000).best_line(0).unwrap();
            if line.score.verdict.is_some() {
                let only_best = [line.best()].into_iter().collect();
                for actions in [game.legal_actions(), only_best] {
                    let exact = Minimax::new(0).search_among(
                        &game,
                        actions,
                        Budget::nodes(300_000),
                        &Unwatched,
                    );
                    let verdict = exact.unwrap().score.verdict;
                    assert!(verdict.is_none() || verdict == line.score.verdict, "{game:?}");
                    proofs += usize::from(verdict.is_some());
                }
            }
        }
        assert!(proofs > 40, "{rules}: {proofs}");
    }
}

#[test]
fn a_subtree_is_kept_only_while_the_game_moves_on() {
    let mut game = Game::new(Rules::Oware);
    let mut tree = searched(&game, 600);
    assert_eq!(visits(&tree), 600);
    let best = tree.best_line(0).unwrap();
    let best_visits = tree.candidates()[best.best().index()].line.nodes;
    game.play(best.best());
    tree.set_root(&game);
    assert_eq!(visits(&tree), best_visits - 1);
    assert_eq!(tree.best_line(0).unwrap().actions, best.actions[1..]);
    game.undo();
    tree.set_root(&game);
    assert!(!tree.has_root());
}

#[test]
fn noise_moves_only_legal_priors_and_temperature_spreads_the_choice() {
    let mut game = Game::new(Rules::Oware);
    game.play_moves("Aa").unwrap();
    let (mut tree, mut stream) = (searched(&game, 0), random::stream(0, &[]));
    tree.add_root_noise(1.0, 0.5, &mut stream);
    let priors: Vec<f32> =
        tree.candidates().iter().map(|candidate| candidate.prior.unwrap()).collect();
    assert!((priors.iter().sum::<f32>() - 1.0).abs() < 1e-5 && priors[0] != priors[1]);

    tree.search(&mut Uniform, Budget::nodes(200), &Unwatched);
    let mut counts = [0.0; 6];
    (0..10_000).for_each(|_| counts[tree.sample_action(1.0, &mut stream).unwrap().index()] += 1e-4);
    assert!(counts.iter().zip(tree.policy()).all(|(seen, share)| (seen - share).abs() < 0.02));
    assert_eq!((counts[0], tree.sample_action(0.0, &mut stream)), (0.0, tree.best_action()));
}

/// Sure that the first legal move is best, and right that seeds in the store are good.
struct Stubborn;

impl Evaluator for Stubborn {
    fn evaluate(&mut self, board: Board, legal: ActionSet) -> Evaluation {
        let mut policy = [0.0; 6];
        policy[legal.into_iter().next().unwrap().index()] = 1.0;
        let margin = ForMover(f32::from(board.store_margin().0));
        Evaluation { policy, margin, ..Default::default() }
    }
}

#[test]
fn trying_every_move_finds_a_capture_that_the_prior_rules_out() {
    let game = Game::from_position(Rules::Oware, "4-4-4-4-4-2-1-2-5-6-6-6-0-0-S".parse().unwrap());
    let mut tree =
        Tree::new(Exploration::Puct { c: 1.0, first_play_reduction: 0.2, margin_utility: 0.04 });
    tree.think(&game, &mut Stubborn, Budget::nodes(1), &Unwatched);
    assert_eq!(tree.try_every_move(), 5);
    tree.search(&mut Stubborn, Budget::nodes(5), &Unwatched);
    assert!(tree.candidates().iter().all(|candidate| candidate.line.nodes == 1));

    // A captures nothing, C two seeds and F five.
    let policy = tree.improved_policy(0.04);
    assert!((policy.iter().sum::<f32>() - 1.0).abs() < 1e-5);
    assert!(((policy[2] / policy[0]).ln() - 2.0).abs() < 1e-3);
    assert!(((policy[5] / policy[0]).ln() - 5.0).abs() < 1e-3);
}

/// Favours the first legal move, and values a board by its stores.
struct Counting {
    favour: f32,
}

impl Evaluator for Counting {
    fn evaluate(&mut self, board: Board, legal: ActionSet) -> Evaluation {
        let even = Uniform.evaluate(board, legal).policy;
        let mut policy = even.map(|share| share * (1.0 - self.favour));
        policy[legal.into_iter().next().unwrap().index()] += self.favour;
        let value = ForMover((f32::from(board.store_margin().0) / 5.0).tanh());
        Evaluation { policy, value, ..Default::default() }
    }
}

const PLAIN_PUCT: Exploration =
    Exploration::Puct { c: 0.8, first_play_reduction: 0.25, margin_utility: 0.0 };

/// The move chosen and the visits, where F captures five seeds and A nothing.
fn capture_search(exploration: Exploration, favour: f32, simulations: u64) -> (usize, Vec<u64>) {
    let game = Game::from_position(Rules::Oware, "4-4-4-4-4-2-1-2-5-6-6-6-0-0-S".parse().unwrap());
    let mut tree = Tree::new(exploration);
    let line = tree.think(&game, &mut Counting { favour }, Budget::nodes(simulations), &Unwatched);
    let visits = tree.candidates().iter().map(|candidate| candidate.line.nodes).collect();
    (line.unwrap().best().index(), visits)
}

#[test]
fn a_player_tries_moves_that_the_prior_rules_out() {
    let tried = |exploration| {
        capture_search(exploration, 1.0, 800).1.iter().filter(|&&visits| visits > 0).count()
    };
    assert_eq!(tried(PLAIN_PUCT), 1);
    assert!(tried(Exploration::NETWORK) > 1);
}

#[test]
fn a_player_takes_a_better_move_before_its_visits_catch_up() {
    let overrules_the_visits = |exploration| {
        (0..200).any(|simulations| {
            let (chosen, visits) = capture_search(exploration, 0.9, simulations);
            assert!(visits[chosen] > 0 || (simulations, chosen) == (0, 0));
            visits[chosen] < visits[0]
        })
    };
    assert!(overrules_the_visits(Exploration::NETWORK));
    assert!(!overrules_the_visits(PLAIN_PUCT));
}
