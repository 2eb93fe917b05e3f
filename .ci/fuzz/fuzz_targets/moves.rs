#![no_main]

use oware_core::{Game, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for rules in Rules::ALL {
        let mut game = Game::new(rules);
        if game.play_moves(text).is_ok() {
            while game.undo().is_some() {}
        }
        assert_eq!(game, Game::new(rules));
    }
});
