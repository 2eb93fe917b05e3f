//! Large input, encodings, and saving.

use std::io::{self, Read};

use oware_core::{Game, Rules};
use oware_records::{Archive, Reader, Record};

use crate::try_parse;

#[test]
fn a_game_reads_the_same_in_any_encoding_wherever_a_block_ends() {
    const BLOCK: usize = 1 << 20;
    let ogn = "[South \"\u{e9}\"]\n1. F {a\nb} f (1... a\n)\n*\nAa\n \n# c\nBb\n\n1. x";
    for (header, games) in [("", ogn), ("a,moves\n", "\u{e9},F\n\"a\nb\",Aa\nTotal,\n\nc,B\nd,x")] {
        let read = |bytes: &[u8]| Vec::from_iter(Reader::new(bytes, None, Rules::Oware));
        let padded = |spaces| format!("{header}{}\n{games}", " ".repeat(spaces));
        let expected = read(padded(1).as_bytes());
        assert_eq!(Vec::from_iter(expected.iter().map(Result::is_ok)), [true, true, true, false]);
        for shift in 0..games.len() + 25 {
            let utf16 = padded(BLOCK / 2 - shift).replace('\n', "\r\n");
            for bytes in [
                format!("\u{feff}{}", padded(BLOCK - shift).replace('\n', "\r\n")).into_bytes(),
                padded(BLOCK - shift).replace('\n', "\r").chars().map(|c| c as u8).collect(),
                format!("\u{feff}{utf16}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
                utf16.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            ] {
                assert_eq!(read(&bytes), expected, "{shift}");
            }
        }
    }
}

#[test]
fn any_number_of_games_is_read_as_it_comes() {
    let remarked = format!("1. F {{{}}} *\n", "x".repeat(60));
    for (header, game) in [("", remarked.as_str()), ("", "Ff\n"), ("moves\n", "F\n")] {
        let text = header.to_owned() + &game.repeat(1_100_000);
        let mut input = text.as_bytes();
        assert!(Reader::new(&mut input, None, Rules::Oware).next().unwrap().is_ok());
        assert!(text.len() - input.len() <= 1 << 20);
        assert_eq!(Reader::new(text.as_bytes(), None, Rules::Oware).flatten().count(), 1_100_000);
    }
}

#[test]
fn endless_input_that_is_no_record_is_refused() {
    for (start, filler, cause) in [("", 0, "64 MB"), ("{", b'\n', "64 MB"), ("x", b'\n', "a move")]
    {
        let mut reader =
            Reader::new(start.as_bytes().chain(io::repeat(filler)), None, Rules::Oware);
        assert!(reader.next().unwrap().unwrap_err().problem.contains(cause));
    }
}

#[test]
fn an_archive_holds_the_games_so_far_or_is_not_there() {
    let folder = tempfile::tempdir().unwrap();
    let games = try_parse("Ff *\n1-0-0-0-0-1-1-0-0-0-0-4-23-18-S F", Rules::Abapa).unwrap();
    let games = [games, vec![Record::new(Game::new(Rules::Bantumi))]].concat();
    for name in ["all.ogn", "each"] {
        std::env::set_current_dir(&folder).unwrap();
        // As when the process is killed.
        std::mem::forget(Archive::create(name.as_ref()).unwrap());
        let (mut archive, path) =
            (Archive::create(name.as_ref()).unwrap(), folder.path().join(name));
        std::env::set_current_dir(std::env::temp_dir()).unwrap();
        games.iter().for_each(|record| archive.add(record.clone()));
        let saved = oware_records::read(&path, None, Rules::Oware).unwrap();
        assert!(saved.iter().map(|one| &one.game).eq(games.iter().map(|one| &one.game)));
        archive.close().unwrap();
        assert!(Archive::create(&path).err().unwrap().to_string().contains("already"));
    }
}
