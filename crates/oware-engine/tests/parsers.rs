//! Seeded random input for specs and UCI lines. Whatever is accepted must also be usable.

use oware_core::{Game, Line, Rules};
use oware_engine::PlayerSpec;
use oware_search::Budget;
use oware_uci as uci;
use proptest::{prelude::*, test_runner::RngSeed};

/// Text made of `pieces`, which are separated by `|`, and some stray characters.
fn soup(pieces: &'static str) -> impl Strategy<Value = String> {
    let known = prop::sample::select(pieces.split('|').collect::<Vec<_>>()).prop_map(str::to_owned);
    let piece = prop_oneof![30 => known, 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..14).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 30_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_spec_that_is_read_displays_as_itself(
        kind in "(net|uci|minimax|mcts):",
        options in soup("path=|cmd=|sims=|depth=|time=|eval=|threads=|hash=|variety=|true|0.5|MB|option.|=|,|,|\"|\"\"|'| |3|1e3|5ms|positional|x"),
    ) {
        if let Ok(spec) = (kind + &options).parse::<PlayerSpec>() {
            prop_assert_eq!(spec.to_string().parse::<PlayerSpec>().unwrap(), spec);
        }
    }

    #[test]
    fn a_uci_line_gives_a_sane_budget_or_line(
        text in soup("go |position |startpos |fen |moves |depth |movetime |wtime |winc |movestogo |searchmoves |setoption |name |value |pv |cp |mate |-1 |0 |1e99 |nan |F|f |7 "),
    ) {
        let game = Game::new(Rules::Abapa);
        if let uci::Command::Go(go) = uci::Command::parse(&text, Rules::Abapa) {
            prop_assert_ne!(go.budget(game.to_move(), Budget::depth(1)), Budget::default());
        }
        let mut line = Line::unsearched(oware_core::Action::ALL[0]);
        uci::parse_info(&text, &game, &mut line);
        prop_assert_eq!(game.spell(&line.actions).len(), line.actions.len());
        prop_assert_eq!(line.score.margin, None, "an outside engine's `cp` is not in seeds");
    }
}
