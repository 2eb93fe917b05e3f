//! A user's model in our search, and players as an environment's opponent.

use oware_arena::{
    Arena, Openings,
    report::{Identity, MatchReport},
};
use oware_core::{Evaluator, Game, Rules};
use oware_engine::{Contender, Crew, Model};
use oware_env::{
    Config, OneSeat,
    one_seat::{League, Seating},
};
use oware_net::Network;
use oware_search::{Leaf, Unwatched};

fn named(spec: &str) -> Contender {
    Contender::new(spec.parse().unwrap(), Rules::Abapa).unwrap()
}

#[test]
fn our_network_as_a_model_plays_the_games_of_net() {
    let network = Network::shipped(Rules::Abapa);
    let model = Model::new("mine", move |leaves: &[Leaf]| {
        let mut evaluator = network.evaluator();
        Ok(leaves.iter().map(|leaf| evaluator.evaluate(leaf.board, leaf.legal)).collect())
    });
    let arena = Arena::new(Openings::random(Rules::Abapa, 10, 4, 0).unwrap(), 0);
    for reuse in [true, false] {
        let mine = Contender::from_model(model.clone(), Rules::Abapa, 20);
        let [mine, net] = [mine, named("net:sims=20")].map(|player| {
            let played =
                arena.play_match(&player.with_reuse(reuse), &named("minimax:depth=3"), &Unwatched);
            played
                .map(|result| {
                    (*result.tally(), MatchReport::new(Identity::named(""), &result).mean_plies)
                })
                .unwrap()
        });
        assert_eq!(mine, net);
    }
}

#[test]
fn an_instant_reply_is_the_move_that_the_player_would_make() {
    for spec in ["random", "greedy"] {
        let config = Config { rules: Rules::Abapa, opening_plies: 21, ..Config::default() };
        let seating = Seating { seat: Some(oware_core::Side::South), ..Seating::default() };
        let crew = || Crew::new(named(spec), 1);
        let mut env = OneSeat::new(200, config, seating, League::of(crew())).unwrap();
        env.reset(&|| false).unwrap();
        for board in 0..200 {
            let game = env.game(board);
            let Some(reply) = game.moves().first() else { continue };
            let seed = oware_core::random::derive_seed(board as u64, &[1, 0]);
            let start = Game::from_position(Rules::Abapa, game.start());
            assert_eq!(crew().act(&[(&start, seed)], &Unwatched).unwrap(), [reply.action]);
        }
    }
}
