#![no_main]

use oware_core::{Action, Game, Line, Rules};
use oware_search::Budget;
use oware_uci::{Command, format_info, parse_info};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let game = Game::new(Rules::Abapa);
    if let Command::Go(go) = Command::parse(text, Rules::Abapa) {
        assert_ne!(go.budget(game.to_move(), Budget::depth(1)), Budget::default());
    }
    let mut line = Line::unsearched(Action::ALL[0]);
    parse_info(text, &game, &mut line);
    assert!(format_info(&game, &line, Default::default()).starts_with("info"));
});
