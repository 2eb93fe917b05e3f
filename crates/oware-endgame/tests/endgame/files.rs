//! Table files: read, resumed, damaged and refused.

use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

use oware_core::{Rules, Unwatched};
use oware_endgame::{Bounds, Build, Error, Size, Table, cache, index};

const VERSION_1: &[u8] = include_bytes!("../data/v1.table");
const VERSION_2: &[u8] = include_bytes!("../data/v2.table");

fn build(path: &Path, seeds: u8, threads: usize) -> Vec<u8> {
    let mut solved = Vec::new();
    Build::plan(path, Rules::Abapa, seeds)
        .unwrap()
        .run(threads, &|| false, &mut |now| solved.extend(now.is_stored.then_some(now.seeds)))
        .unwrap();
    solved
}

fn margins(table: &Table) -> Vec<Bounds> {
    let board = |number| index::board(&index::unrank(number), 20).unwrap();
    (0..index::first(table.seeds() + 1))
        .map(|number| table.probe(board(number)).unwrap().margin)
        .collect()
}

#[test]
fn an_interrupted_or_damaged_build_keeps_its_good_layers() {
    let folder = tempfile::tempdir().unwrap();
    let (broken, last) = (folder.path().join("new/broken"), AtomicU8::new(0));
    let expected = margins(&Table::build(Rules::Abapa, 10, 1, &Unwatched).unwrap().unwrap());

    let mut first = Build::plan(&broken, Rules::Abapa, 10).unwrap();
    assert!(matches!(Build::plan(&broken, Rules::Abapa, 10), Err(Error::Locked(_))));
    first
        .run(2, &|| last.load(Relaxed) == 6, &mut |now| {
            _ = last.fetch_max(now.seeds * u8::from(now.is_stored), Relaxed)
        })
        .unwrap();
    drop(first);
    assert_eq!(Table::open(&broken).unwrap().seeds(), 6);
    assert_eq!((build(&broken, 10, 4), build(&broken, 5, 1)), (vec![7, 8, 9, 10], vec![]));

    let mut bytes = fs::read(&broken).unwrap();
    bytes[Size::of(Rules::Abapa, 8).unwrap().file as usize] ^= 1;
    fs::write(&broken, &bytes).unwrap();
    let reader = Table::open(&broken).unwrap();
    assert_eq!(build(&broken, 10, 3), [9, 10]);
    assert_eq!(margins(&Table::open(&broken).unwrap()), expected);
    assert!(
        matches!(reader.check_all(), Err(Error::Damaged { seeds: 9, .. })),
        "it keeps its file"
    );

    fs::write(&broken, &bytes[..bytes.len() - 1]).unwrap();
    assert!(matches!(Table::open(&broken), Err(Error::Damaged { seeds: 10, .. })));
}

#[test]
fn a_damaged_block_is_an_error_when_it_is_read_and_never_a_wrong_value() {
    let folder = tempfile::tempdir().unwrap();
    for rules in [Rules::Abapa, Rules::AwariOracle, Rules::Bantumi] {
        let path = folder.path().join(rules.name());
        Build::plan(&path, rules, 8).unwrap().run(0, &|| false, &mut |_| {}).unwrap();
        let mut bytes = fs::read(&path).unwrap();
        let whole = Table::from_bytes(bytes.clone()).unwrap();
        bytes[Size::of(rules, 7).unwrap().file as usize + 20_000] ^= 4;
        fs::write(&path, bytes).unwrap();

        let (table, twin) = (Table::open(&path).unwrap(), Table::open(&path).unwrap());
        let boards =
            (0..index::first(9)).map(|number| index::board(&index::unrank(number), 20).unwrap());
        assert!(table.try_probe(boards.clone().nth(100).unwrap()).unwrap().is_some());
        let mut unknown = 0;
        for board in boards {
            match table.probe(board) {
                Some(found) => assert_eq!(found.margin, whole.probe(board).unwrap().margin),
                None => unknown += 1,
            }
        }
        assert!((8192..60_000).contains(&unknown), "{unknown}");
        assert!(matches!(twin.check(), Err(Error::Damaged { seeds: 8, .. })), "they are one table");
        assert!(table.census(8, 1, &|| false).is_err());
    }
}

#[test]
fn the_file_is_the_same_on_any_threads_and_after_a_kill_in_mid_write() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, path] = ["whole", "table"].map(|name| folder.path().join(name));
    build(&whole, 11, 1);
    build(&path, 10, 3);
    fs::write(&path, [fs::read(&path).unwrap(), vec![0xa5; 5000]].concat()).unwrap();
    assert_eq!(build(&path, 11, 4), [11]);
    assert!(fs::read(&path).unwrap() == fs::read(&whole).unwrap());
}

#[test]
fn a_version_1_table_is_rewritten_only_to_be_extended() {
    let folder = tempfile::tempdir().unwrap();
    let [old, fresh] = ["old", "fresh"].map(|name| folder.path().join(name));
    fs::write(&old, VERSION_1).unwrap();
    assert_eq!((build(&old, 3, 1), fs::read(&old).unwrap()), (vec![], VERSION_1.to_vec()));
    assert_eq!((build(&old, 6, 1), build(&fresh, 6, 1).len()), (vec![4, 5, 6], 7));
    assert_eq!(margins(&Table::open(&old).unwrap()), margins(&Table::open(&fresh).unwrap()));
    assert_eq!(fs::read(&old).unwrap().len() as u64, Size::of(Rules::Abapa, 6).unwrap().file);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn other_files_and_impossible_sizes_are_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    assert!(matches!(Build::plan(&path, Rules::Oware, 32), Err(Error::TooManySeeds(32))));
    assert!(!path.exists());
    for contents in [b"a thesis", VERSION_1] {
        fs::write(&path, contents).unwrap();
        assert!(Build::plan(&path, Rules::Bantumi, 3).is_err());
        assert_eq!(fs::read(&path).unwrap(), contents);
    }
}

#[test]
fn stored_tables_keep_their_values_and_no_damage_goes_unseen() {
    let folder = tempfile::tempdir().unwrap();
    build(&folder.path().join("fresh"), 3, 1);
    let fresh = margins(&Table::open(&folder.path().join("fresh")).unwrap());
    for stored in [VERSION_1, VERSION_2] {
        assert_eq!(margins(&Table::from_bytes(stored.to_vec()).unwrap()), fresh);
        for at in 0..stored.len() {
            let mut damaged = stored.to_vec();
            damaged[at] ^= 1 << (at % 8);
            assert!(
                Table::from_bytes(damaged).is_err()
                    && Table::from_bytes(stored[..at].to_vec()).is_err()
            );
        }
    }
    let mut newer = VERSION_2.to_vec();
    newer[8] = 4;
    let checksum = crc32fast::hash(&newer[..252]);
    newer[252..256].copy_from_slice(&checksum.to_le_bytes());
    assert!(matches!(Table::from_bytes(newer), Err(Error::Newer { version: 4, .. })));
}

#[test]
fn a_table_outlives_the_overwriting_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    build(&path, 8, 1);
    let table = Table::open(&path).unwrap();
    fs::write(&path, VERSION_2).unwrap();
    assert_eq!(
        margins(&table),
        margins(&Table::build(Rules::Abapa, 8, 1, &Unwatched).unwrap().unwrap())
    );
}

/// A variable is the whole process's, so this runs itself again with each cache folder.
#[test]
fn a_cached_table_is_there_whatever_its_folder_holds() {
    if let Ok(expected) = std::env::var("EXPECTED_BUILDS") {
        let builds = std::cell::RefCell::new(String::new());
        let note = |path: Option<&Path>| *builds.borrow_mut() += path.map_or("memory", |_| "disk");
        for _ in 0..2 {
            let table = cache::table(Rules::Abapa, 3, &Unwatched, &note).unwrap().unwrap();
            assert_eq!(margins(&table), margins(&Table::from_bytes(VERSION_2.to_vec()).unwrap()));
        }
        return assert_eq!(builds.take(), expected);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("abapa-3.v2.table");
    let flipped = |at: usize| [&VERSION_2[..at], &[!VERSION_2[at]], &VERSION_2[at + 1..]].concat();
    for (contents, cache, expected) in [
        (VERSION_2.to_vec(), folder.path(), ""),
        (flipped(0), folder.path(), "disk"),
        (flipped(20), folder.path(), "disk"),
        (flipped(400), folder.path(), "disk"),
        // Not even an administrator can write into a file.
        (Vec::new(), &path, "memory"),
    ] {
        fs::write(&path, contents).unwrap();
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        again.arg("a_cached_table").env("OWARE_CACHE", cache).env("EXPECTED_BUILDS", expected);
        let printed = String::from_utf8(again.output().unwrap().stdout).unwrap();
        assert!(printed.contains("ok. 1 passed"), "{printed}");
    }
}
