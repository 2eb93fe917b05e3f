//! The players' search, with evaluators that have no opinion or a bad one.

use oware_core::{
    Action, ActionSet, Board, Evaluation, Evaluator, ForMover, Game, Line, Rules, Side, Unwatched,
    Verdict, random,
};
use oware_search::{
    Budget, Graph, GraphStyle, Heuristic, Leaf, Minimax, RandomPlayout, SearchError, Uniform,
    Variety, batch,
};
use rand::RngExt;

use crate::{certainty::choices, endgames, exact_verdict, game, table};

fn think(graph: &mut Graph, game: &Game, simulations: u64, threads: usize) -> Line {
    graph.set_root(game);
    graph.search(&mut vec![Uniform; threads], Budget::nodes(simulations), &Unwatched).unwrap();
    graph.best_line().unwrap()
}

/// Plays long games among repetitions, half at random, and checks each claim of `search` on the way.
fn assert_true_proofs(mut search: impl FnMut(&Game) -> Line) {
    let mut checked = 0;
    for rules in [Rules::Abapa, Rules::AwariOracle] {
        let mut stream = random::stream(0, &[]);
        for mut game in endgames(rules, 4).take(60) {
            while let Some(any) = game.legal_actions().choose(&mut stream) {
                let line = search(&game);
                let claims = [game.legal_actions(), ActionSet::from_iter([line.best()])];
                for actions in claims.into_iter().filter(|_| line.score.verdict.is_some()) {
                    let exact = exact_verdict(&game, actions);
                    assert!(exact.is_none() || exact == line.score.verdict, "{game:?}");
                    checked += usize::from(exact.is_some());
                }
                game.play(if stream.random_bool(0.2) { any } else { line.best() });
            }
        }
    }
    assert!(checked > 1000, "only {checked} claims were checked");
}

#[test]
fn its_proofs_stay_true_as_the_history_grows() {
    for (threads, hash_bytes) in [(1, 1 << 24), (3, 1 << 15)] {
        let mut graph = Graph::new(GraphStyle::network(Rules::Abapa)).with_hash_bytes(hash_bytes);
        assert_true_proofs(|game| think(&mut graph, game, 2000, threads));
    }
}

#[test]
fn so_do_those_of_the_positional_minimax() {
    let mut minimax = Minimax::new(0).with_heuristic(Heuristic::Positional);
    assert_true_proofs(|game| minimax.search(game, Budget::depth(30), &Unwatched).unwrap());
}

#[test]
fn a_proven_result_is_never_given_up() {
    for rules in [Rules::Abapa, Rules::AwariOracle, Rules::Bantumi] {
        let (table, mut stream, mut proofs) = (table(rules, 6), random::stream(0, &[]), [0; 2]);
        let starts = [4, 6].into_iter().flat_map(|seeds| endgames(rules, seeds).take(100));
        let starts = starts.chain(vec![game(rules, "0-0-1-0-1-0-0-0-0-1-0-1-23-21-S"); 30]);
        for (number, mut game) in starts.enumerate() {
            let mut playout = [RandomPlayout { rules, stream: random::stream(number as u64, &[]) }];
            // With its nodes kept, cleared at each move, and too many for its memory.
            let (reuse, hash_bytes) =
                [(true, 1 << 20), (false, 1 << 20), (true, 1 << 13)][number % 3];
            let mut graph = Graph::new(GraphStyle::PLAYOUT).with_hash_bytes(hash_bytes);
            let mut proven = Verdict::Loss;
            while !game.is_over() {
                if game.to_move() == Side::North {
                    let choices = choices(&table, &game).0;
                    game.play(choices.choose(&mut stream).unwrap());
                    continue;
                } else if !reuse {
                    graph.clear();
                }
                graph.set_root(&game);
                // Once it has a proof, it is given no time to find that again.
                let simulations = if proven == Verdict::Loss { 300 } else { 2 };
                graph.search(&mut playout, Budget::nodes(simulations), &Unwatched).unwrap();
                let line = graph.best_line().unwrap();
                assert!(proven < Verdict::Win || line.score.verdict == Some(proven), "{game:?}");
                proven = proven.max(line.score.verdict.unwrap_or(proven));
                game.play(line.best());
            }
            assert!(game.adjudicated_margin().0.signum() >= proven as i8, "{game:?}");
            proofs.get_mut(proven as usize).into_iter().for_each(|count| *count += 1);
        }
        assert!(proofs.iter().all(|&count| count > 5), "{rules} {proofs:?}");
    }
}

#[test]
fn a_table_that_shows_no_win_changes_nothing_in_a_search() {
    let (table, mut compared) = (table(Rules::AwariOracle, 8), 0);
    let has_no_win = |game: &Game| table.bounds(game.board()).unwrap().upper <= 0;
    for game in endgames(Rules::AwariOracle, 8).filter(has_no_win).take(50) {
        let [with, without] = [Some(table.clone()), None].map(|table| {
            let mut graph = Graph::new(GraphStyle::network(game.rules())).with_table(table.clone());
            let by_minimax =
                Minimax::new(0).with_table(table).search(&game, Budget::depth(6), &Unwatched);
            [think(&mut graph, &game, 200, 1), by_minimax.unwrap()]
        });
        assert_eq!(with, without);
        compared += usize::from(with[0].nodes == 200);
    }
    assert!(compared > 10, "{compared}");
}

#[test]
fn a_depth_is_the_length_of_the_best_line_alone_and_in_a_batch() {
    let [mut alone, mut batched] = [(); 2].map(|()| Graph::new(GraphStyle::network(Rules::Oware)));
    let mut fewer = 0;
    for depth in [1, 4, 8] {
        for graph in [&mut alone, &mut batched] {
            graph.clear();
            graph.set_root(&Game::new(Rules::Oware));
        }
        alone.search(&mut [Counting], Budget::depth(depth), &Unwatched).unwrap();
        let evaluate = |leaves: &[Leaf]| {
            Ok::<_, SearchError>(
                leaves.iter().map(|one| Counting.evaluate(one.board, one.legal)).collect(),
            )
        };
        batch::search([&mut batched], Budget::depth(depth), None, &Unwatched, evaluate).unwrap();
        let line = alone.best_line().unwrap();
        assert!(
            line.depth >= depth && (fewer + 1..10_000 * u64::from(depth)).contains(&line.nodes)
        );
        fewer = line.nodes;
        assert_eq!(batched.best_line(), Some(line));
    }
}

#[test]
fn a_move_that_is_proven_lost_is_the_last_resort() {
    let mut avoided = 0;
    for (game, style) in endgames(Rules::Abapa, 6)
        .zip([GraphStyle::PLAYOUT, GraphStyle::network(Rules::Abapa)].repeat(300))
    {
        let mut graph = Graph::new(style);
        let best = think(&mut graph, &game, 40, 1);
        let lost = graph
            .candidates()
            .into_iter()
            .filter(|one| one.line.score.verdict == Some(Verdict::Loss));
        for one in lost.filter(|_| best.score.verdict != Some(Verdict::Loss)) {
            assert_ne!(one.line.best(), best.best(), "{game:?}");
            avoided += 1;
        }
    }
    assert!(avoided > 20, "{avoided}");
}

#[test]
fn a_small_table_proves_what_a_larger_one_holds() {
    for rules in [Rules::AwariOracle, Rules::Abapa, Rules::Bantumi] {
        let (small, large) = (table(rules, 8), table(rules, 10));
        let mut proofs = [[0; 2]; 2];
        for game in endgames(rules, 10).take(200) {
            for (has_table, table) in [None, Some(small.clone())].into_iter().enumerate() {
                let mut graph = Graph::new(GraphStyle::network(rules)).with_table(table.clone());
                let mut minimax = Minimax::new(0).with_table(table);
                let lines = [
                    think(&mut graph, &game, 300, 1),
                    minimax.search(&game, Budget::depth(7), &Unwatched).unwrap(),
                ];
                for (count, line) in proofs.iter_mut().zip(lines) {
                    let Some(verdict) = line.score.verdict else { continue };
                    let bounds = large.bounds(game.board()).unwrap();
                    let possible = bounds.lower.signum()..=bounds.upper.signum();
                    assert!(possible.contains(&(verdict as i8)), "{game:?}");
                    count[has_table] += 1;
                }
            }
        }
        assert!(proofs.iter().all(|[without, with]| with > without), "{rules}: {proofs:?}");
    }
}

#[test]
fn under_bantumi_it_goes_on_to_the_best_margin() {
    let exact = table(Rules::Bantumi, 7);
    let mut graph = Graph::new(GraphStyle::network(Rules::Bantumi)).with_hash_bytes(1 << 24);
    for game in endgames(Rules::Bantumi, 7).take(100) {
        let line = think(&mut graph, &game, 1_000_000, 1);
        let margin = exact.bounds(game.board()).unwrap().lower;
        assert_eq!(exact.probe_move(game.board(), line.best()).unwrap().lower, margin);
        assert_eq!(line.score.margin, Some(margin.into()));
    }
}

#[test]
fn one_thread_repeats_whatever_came_before_and_any_number_keep_to_the_budget() {
    let game = Game::new(Rules::Oware);
    let search = |graph: &mut Graph, simulations, threads| {
        let playout = RandomPlayout { rules: Rules::Oware, stream: random::stream(0, &[]) };
        graph.clear();
        graph.set_root(&game);
        graph.search(&mut vec![playout; threads], Budget::nodes(simulations), &Unwatched).unwrap();
        assert_eq!(u64::from(graph.visits().iter().sum::<u32>()), simulations);
        (graph.best_line().unwrap(), graph.candidates())
    };
    for hash_bytes in [0, 1 << 14, 1 << 24] {
        let mut graph = Graph::new(GraphStyle::PLAYOUT).with_hash_bytes(hash_bytes);
        let first = search(&mut graph, 3000, 1);
        assert_eq!(search(&mut graph, 20_000, 4).0.nodes, 20_000);
        assert_eq!(search(&mut graph, 3000, 1), first);
    }
}

#[test]
fn what_is_known_is_kept_only_while_the_game_moves_on() {
    let (mut game, mut graph) =
        (Game::new(Rules::Oware), Graph::new(GraphStyle::network(Rules::Oware)));
    let best = think(&mut graph, &game, 600, 1).best();
    let visits = graph.visits()[best.index()];
    game.play(best);
    think(&mut graph, &game, 100, 1);
    assert_eq!(graph.visits().iter().sum::<u32>(), visits - 1 + 100);
    game.undo();
    graph.set_root(&game);
    assert_eq!(graph.visits(), [0; 6]);
}

/// Says the same of every board, and is sure of its first legal move.
#[derive(Clone)]
struct Fixed(f32);

impl Evaluator for Fixed {
    fn evaluate(&mut self, _board: Board, legal: ActionSet) -> Evaluation {
        let mut policy = [0.0; 6];
        policy[legal.into_iter().next().unwrap().index()] = self.0.abs();
        Evaluation { policy, value: ForMover(self.0), margin: ForMover(self.0) }
    }
}

#[test]
fn no_evaluation_makes_a_move_illegal() {
    let mut game = Game::new(Rules::Oware);
    game.play_moves("Aa").unwrap();
    for number in [-1e9, 1e9, f32::NAN, f32::NEG_INFINITY] {
        let mut graph = Graph::new(GraphStyle::network(Rules::Oware));
        graph.set_root(&game);
        graph.search(&mut [Fixed(number)], Budget::nodes(200), &Unwatched).unwrap();
        assert_eq!((graph.visits()[0], graph.visits().iter().sum()), (0, 200));
    }
}

#[test]
fn a_survey_looks_at_every_move_and_a_restriction_at_no_other() {
    // D and F capture five seeds.
    let game = game(Rules::Oware, "4-4-4-4-4-2-1-2-5-6-6-6-0-0-S");
    let visits = |steer: &dyn Fn(&mut Graph)| {
        let mut graph = Graph::new(GraphStyle::network(Rules::Oware));
        graph.set_root(&game);
        steer(&mut graph);
        graph.search(&mut [Counting], Budget::nodes(20_000), &Unwatched).unwrap();
        (graph.visits(), graph.best_action().unwrap().index())
    };
    let (plain, surveyed) = (visits(&|_| {}), visits(&|graph| graph.set_survey(true)));
    assert!(plain.0.iter().any(|&visits| visits < 200), "{plain:?}");
    assert!(surveyed.0.iter().all(|&visits| visits > 900), "{surveyed:?}");
    assert!([3, 5].contains(&plain.1) && [3, 5].contains(&surveyed.1));
    let (restricted, best) = visits(&|graph| graph.restrict_to(ActionSet::from_bits(0b11)));
    assert!(best < 2 && restricted[2..] == [0; 4]);
}

/// Values a board by its stores.
struct Counting;

impl Evaluator for Counting {
    fn evaluate(&mut self, board: Board, legal: ActionSet) -> Evaluation {
        let value = ForMover((f32::from(board.store_margin().0) / 5.0).tanh());
        Evaluation { value, ..Uniform.evaluate(board, legal) }
    }
}

#[test]
fn variety_spreads_the_choice_over_good_moves_alone() {
    let choices = |position: &str, amount: f32| {
        let game = game(Rules::Oware, position);
        let by_graph = |seed| {
            let mut graph = Graph::new(GraphStyle::network(Rules::Oware));
            graph.set_variety(Variety { amount, seed });
            graph.set_root(&game);
            graph.search(&mut [Counting], Budget::nodes(100), &Unwatched).unwrap();
            graph.best_action().unwrap()
        };
        let by_minimax = |seed| {
            let mut minimax =
                Minimax::new(seed).with_heuristic(Heuristic::Positional).with_variety(amount);
            minimax.search(&game, Budget::depth(4), &Unwatched).unwrap().best()
        };
        [&by_graph as &dyn Fn(u64) -> Action, &by_minimax]
            .map(|choose| ActionSet::from_iter((0..40).map(choose)).len())
    };
    let (start, capture) = ("4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "4-4-4-4-4-2-1-2-5-6-6-6-0-0-S");
    assert_eq!(choices(start, 0.0), [1, 1]);
    assert!(choices(start, 0.3).iter().all(|&moves| moves > 2));
    assert_eq!(choices(capture, 0.1), [2, 2]);
    assert_eq!(choices("1-0-0-0-0-1-1-0-0-0-0-4-23-18-S", 0.5), [1, 1]);
}
