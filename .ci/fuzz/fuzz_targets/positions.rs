#![no_main]

use oware_core::{Game, Position, Rules, perft};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = text.parse::<Position>() {
        assert_eq!(position.to_string().parse(), Ok(position));
        for rules in Rules::ALL {
            assert!(perft(&Game::from_position(rules, position), 2) <= 36);
        }
    }
});
