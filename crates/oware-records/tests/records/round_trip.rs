//! Seeded random records. Whatever is read can be written, and then reads back the same.

use oware_core::Rules;
use oware_host::text_file;
use oware_records::Record;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::try_parse;

/// Text made of `pieces`, which are separated by `|`, and some stray characters.
fn soup(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    let known = prop::sample::select(pieces.split('|').collect::<Vec<_>>()).prop_map(str::to_owned);
    let piece = prop_oneof![30 => known, 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}

fn check(text: &str) -> Result<(), TestCaseError> {
    for record in try_parse(text, Rules::Oware).unwrap_or_default() {
        let written = record.to_string();
        let again = try_parse(&written, Rules::Bantumi).unwrap();
        prop_assert_eq!(again.len(), 1);
        prop_assert_eq!((&again[0].game, again[0].to_string()), (&record.game, written));
        let on_moves = |one: &Record| one.remarks.clone().split_off(&1);
        prop_assert_eq!(on_moves(&again[0]), on_moves(&record));
        let mut kept = values(&again[0]);
        for value in values(&record) {
            let place = kept.iter().position(|known| *known == value);
            prop_assert!(place.map(|place| kept.remove(place)).is_some(), "{:?} is lost", value);
        }
    }
    Ok(())
}

/// The values of the tags that the game itself doesn't decide.
fn values(record: &Record) -> Vec<String> {
    let is_own = |name: &str| !["", "fen", "result"].contains(&name.to_lowercase().as_str());
    let own = record.tags.iter().filter(|(name, _)| is_own(name));
    own.map(|(_, value)| value.replace(char::is_control, " ")).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 30_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_text(
        text in soup("F|f|Aa|f1c2|1.|2...|+2|\n|\n\n| |{|}|(|)|;|?|!|$1|*|25-23|1-0|-|.|[|]|\"|\\|[FEN \"|[South \"|[Result \"|\"]|moves\t|moves |startpos |4-4-4-4-4-4-4-4-4-4-4-4-0-0-N|6/6 24 24 S|\u{e9}", 14),
    ) {
        check(&text)?;
    }

    #[test]
    fn any_table(
        headings in prop::collection::vec(soup("a|A|b| |-|_|2|Event|result|\u{e9}", 4), 4),
        cells in prop::collection::vec(soup("x|[|]| |\"\"|“|”|\\|{|\n|1-0|½-½|.|*", 7), 4),
    ) {
        check(&format!("{},moves\n\"{}\",FfBe", headings.join(","), cells.join("\",\"")))?;
    }

    #[test]
    fn any_bytes_decode(bytes in prop::collection::vec(prop_oneof![Just(0u8), Just(13), any::<u8>()], 0..12)) {
        let leftovers = ['\r', '\u{feff}'];
        prop_assert!(!text_file::decode(&bytes).contains(leftovers));
    }
}
