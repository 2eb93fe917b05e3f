//! Seeded random input for every text parser. Whatever is accepted must also be usable.

use oware_arena::{PlayerSpec, records, text_file, uci};
use oware_core::{Game, Rules};
use oware_search::{Budget, Line};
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
        options in soup("path=|cmd=|sims=|depth=|time=|eval=|option.|=|,|,|\"|\"\"|'| |3|1e3|5ms|positional|x"),
    ) {
        if let Ok(spec) = (kind + &options).parse::<PlayerSpec>() {
            prop_assert_eq!(spec.to_string().parse::<PlayerSpec>().unwrap(), spec);
        }
    }

    #[test]
    fn a_record_that_is_read_can_be_written_and_read_again(
        text in soup("F|f|Aa|f1c2|1.|2...|+2|\n|\n\n| |{|}|(|)|;|*|25-23|[|]|\"|\\|[FEN \"|[South \"|\"]|moves\t|4-4-4-4-4-4-4-4-4-4-4-4-0-0-N|6/6 24 24 S|\u{e9}"),
    ) {
        for record in records::parse(&text, None, Rules::Oware).unwrap_or_default() {
            prop_assert_eq!(&records::parse(&record.to_string(), None, Rules::Bantumi).unwrap()[0].game, &record.game);
        }
    }

    #[test]
    fn a_uci_line_gives_a_sane_budget_or_line(
        text in soup("go |position |startpos |fen |moves |depth |movetime |wtime |winc |movestogo |pv |cp |mate |-1 |0 |1e99 |nan |F|f |7 "),
    ) {
        let game = Game::new(Rules::Abapa);
        if let uci::Command::Go(go) = uci::Command::parse(&text, Rules::Abapa) {
            prop_assert_ne!(go.budget(game.to_move(), Budget::depth(1)), Budget::default());
        }
        let mut line = Line::unsearched(oware_core::Action::ALL[0]);
        uci::parse_info(&text, &game, &mut line);
        prop_assert_eq!(game.spell(&line.actions).len(), line.actions.len());
    }

    #[test]
    fn any_bytes_decode(bytes in prop::collection::vec(prop_oneof![Just(0u8), Just(13), any::<u8>()], 0..12)) {
        let leftovers = ['\r', '\u{feff}'];
        prop_assert!(!text_file::decode(&bytes).contains(leftovers));
    }
}
