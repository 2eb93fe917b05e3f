//! One spec is one player: in a match, as a model, and as an environment's opponent.

use oware_arena::{Arena, Openings, report::MatchReport};
use oware_core::{Evaluator, Game, Rules, Side, Unwatched, random};
use oware_engine::{Contender, Crew, Model, analysis::Analysis};
use oware_env::{
    Config, OneSeat,
    one_seat::{League, Seating},
};
use oware_net::Network;
use oware_search::{Budget, Leaf};

use crate::named;

const RULES: Rules = Rules::Abapa;

#[test]
fn our_network_as_a_model_plays_the_games_of_net() {
    let network = Network::shipped(RULES);
    let model = Model::new("mine", move |leaves: &[Leaf]| {
        let mut evaluator = network.evaluator();
        Ok(leaves.iter().map(|leaf| evaluator.evaluate(leaf.board, leaf.legal)).collect())
    });
    let arena = Arena::new(Openings::random(RULES, 10, 4, 0).unwrap(), 0);
    let opponent = named("minimax:depth=3", RULES);
    for reuse in [true, false] {
        let mine = Contender::from_model(model.clone(), RULES, 20);
        let [mine, net] = [mine, named("net:sims=20", RULES)].map(|player| {
            let played =
                arena.play_match(&player.with_reuse(reuse), &opponent, &Unwatched).unwrap();
            (*played.tally(), MatchReport::new(&opponent, &played).mean_plies)
        });
        assert_eq!(mine, net);
    }
}

#[test]
fn a_crew_makes_the_moves_that_the_same_spec_makes_in_a_match() {
    for spec in
        ["net:sims=50", "net:sims=50,reuse=true", "ladder:sims=50", "minimax:eval=positional"]
    {
        let contender = named(spec, RULES);
        for opening in 0..4 {
            let (mut player, crew) =
                (contender.spawn_seeded(0).unwrap(), Crew::new(contender.clone(), 1));
            let (mut game, mut stream) = (Game::new(RULES), random::stream(opening, &[]));
            while let Some(any) = game.legal_actions().choose(&mut stream) {
                if game.to_move() == Side::South {
                    game.play(any);
                    continue;
                }
                let action = player.act(&game, &Unwatched).unwrap();
                assert_eq!(
                    crew.follow(&[(&game, 0)], &[(0, 0)], &Unwatched).unwrap(),
                    [action],
                    "{spec}"
                );
                game.play(action);
            }
        }
    }
}

#[test]
fn an_instant_reply_is_the_move_that_the_player_would_make() {
    for spec in ["random", "greedy"] {
        let config = Config { variant: RULES.into(), opening_plies: 21, ..Config::default() };
        let seating = Seating { seat: Some(Side::South), ..Seating::default() };
        let crew = || Crew::new(named(spec, RULES), 1);
        let mut env = OneSeat::new(200, config, seating, League::of(crew())).unwrap();
        (0..200).for_each(|board| env.seed(board, board as u64));
        env.reset(&Unwatched).unwrap();
        for board in 0..200 {
            let game = env.game(board);
            let Some(reply) = game.moves().first() else { continue };
            let seed = random::derive_seed(board as u64, &[1, 0]);
            let start = Game::from_position(RULES, game.start());
            assert_eq!(crew().act(&[(&start, seed)], &Unwatched).unwrap(), [reply.action]);
        }
    }
}

#[test]
fn a_depth_makes_a_network_search_that_deep() {
    let mut player =
        Contender::from_network(Network::shipped(RULES), Budget::depth(8)).spawn().unwrap();
    let line = player.think(&Game::new(RULES), player.budget(), &Unwatched).unwrap();
    assert!(line.actions.len() >= 8 && line.nodes > 8, "{line:?}");
}

#[test]
fn perfect_counts_the_history_of_the_game() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), Rules::AwariOracle);
    let path = folder.path().join("4.table");
    oware_endgame::Build::plan(&path, rules, 4).unwrap().run(1, &Unwatched, &mut |_| {}).unwrap();
    let mut game = Game::from_position(rules, "0-1-0-0-0-1-0-1-0-0-1-0-24-20-S".parse().unwrap());
    game.play_moves("FbBeCcD").unwrap();
    for kind in ["perfect", "net", "minimax", "random"] {
        let mut player = named(&format!("{kind}:table={}", path.display()), rules).spawn().unwrap();
        let analysis = Analysis::new(&mut player, &game, None, &Unwatched).unwrap();
        assert_eq!((analysis.best, analysis.assessment.proven), ('a', Some("draw")), "{kind}");
        assert_eq!(player.act(&game, &Unwatched).unwrap().index(), analysis.action);
    }
}
