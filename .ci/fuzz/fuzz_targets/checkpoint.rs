#![no_main]

use oware_core::Game;
use oware_net::{Checkpoint, Network};
use oware_search::{Budget, Exploration, Tree, Unwatched};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(checkpoint) = Checkpoint::from_bytes(bytes) {
        let game = Game::new(checkpoint.rules);
        let mut evaluator = Network::new(checkpoint).evaluator();
        let line = Tree::new(Exploration::NETWORK).think(
            &game,
            &mut evaluator,
            Budget::nodes(20),
            &Unwatched,
        );
        assert!(game.legal_actions().contains(line.unwrap().best()));
    }
});
