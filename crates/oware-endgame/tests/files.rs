//! Table files: mapped, resumed, damaged and refused.

use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

use oware_core::Rules;
use oware_endgame::{Bounds, Build, Error, Table, index};

const VERSION_1: &[u8] = include_bytes!("data/v1.table");

fn build(path: &Path, seeds: u8, threads: usize) -> Vec<u8> {
    let mut solved = Vec::new();
    Build::plan(path, Rules::Abapa, seeds)
        .unwrap()
        .run(threads, &|| false, &mut |layer| solved.push(layer.seeds))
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
    let (whole, broken, last) =
        (folder.path().join("whole"), folder.path().join("new/broken"), AtomicU8::new(0));
    build(&whole, 10, 1);
    let expected = margins(&Table::from_bytes(fs::read(whole).unwrap()).unwrap());

    let mut first = Build::plan(&broken, Rules::Abapa, 10).unwrap();
    assert!(matches!(Build::plan(&broken, Rules::Abapa, 10), Err(Error::Locked(_))));
    first
        .run(2, &|| last.load(Relaxed) == 6, &mut |layer| last.store(layer.seeds, Relaxed))
        .unwrap();
    drop(first);
    assert_eq!(Table::open(&broken).unwrap().seeds(), 6);
    assert_eq!((build(&broken, 10, 4), build(&broken, 5, 1)), (vec![7, 8, 9, 10], vec![]));

    let mut bytes = fs::read(&broken).unwrap();
    bytes[256 + 2 * index::first(9) as usize] ^= 1;
    fs::write(&broken, bytes).unwrap();
    assert!(matches!(Table::open(&broken), Err(Error::Damaged { seeds: 9, .. })));
    assert_eq!(build(&broken, 10, 3), [9, 10]);
    assert_eq!(margins(&Table::open(&broken).unwrap()), expected);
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
fn a_version_1_table_keeps_its_values_and_no_damage_goes_unseen() {
    let folder = tempfile::tempdir().unwrap();
    build(&folder.path().join("fresh"), 3, 1);
    assert_eq!(
        margins(&Table::from_bytes(VERSION_1.to_vec()).unwrap()),
        margins(&Table::open(&folder.path().join("fresh")).unwrap())
    );
    for at in 0..VERSION_1.len() {
        let mut damaged = VERSION_1.to_vec();
        damaged[at] ^= 1 << (at % 8);
        assert!(
            Table::from_bytes(damaged).is_err()
                && Table::from_bytes(VERSION_1[..at].to_vec()).is_err()
        );
    }
    let mut newer = VERSION_1.to_vec();
    newer[8] = 2;
    let checksum = crc32fast::hash(&newer[..252]);
    newer[252..256].copy_from_slice(&checksum.to_le_bytes());
    assert!(matches!(Table::from_bytes(newer), Err(Error::Newer { version: 2, .. })));
}
