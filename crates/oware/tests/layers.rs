//! The crates depend on each other as `ARCHITECTURE.md` says, and each stands alone.

use std::{fs, path::Path};

#[test]
fn each_crate_depends_only_on_rows_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let page = fs::read_to_string(root.join("ARCHITECTURE.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| `oware"));
    let names: Vec<_> = rows.map(|row| row.split('`').nth(1).unwrap()).collect();
    for folder in root.join("crates").read_dir().unwrap().map(Result::unwrap) {
        let name = folder.file_name().into_string().unwrap();
        let row = names.iter().position(|known| *known == name).expect("every crate has a row");
        let manifest = fs::read_to_string(folder.path().join("Cargo.toml")).unwrap();
        for line in manifest.lines().filter(|line| line.starts_with("oware")) {
            let needed = line.split(['.', ' ']).next().unwrap();
            assert!(names[..row].contains(&needed), "{name} depends on {needed}");
        }
    }
}

/// A package holds only its own folder, so anything else would be missing from it.
#[test]
fn each_crate_holds_the_files_that_it_includes() {
    let mut included = 0;
    for folder in Path::new(env!("CARGO_MANIFEST_DIR")).join("..").read_dir().unwrap() {
        let folder = folder.unwrap().path().canonicalize().unwrap();
        let mut unread = vec![folder.join("src")];
        while let Some(path) = unread.pop() {
            let Ok(source) = fs::read_to_string(&path) else {
                unread.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
                continue;
            };
            let calls =
                ["include_str!(\"", "include_bytes!(\""].map(|call| source.split(call).skip(1));
            for name in calls.into_iter().flatten().map(|rest| rest.split('"').next().unwrap()) {
                let file = path.with_file_name(name).canonicalize().unwrap();
                assert!(file.starts_with(&folder), "{} includes {name}", path.display());
                included += 1;
            }
        }
    }
    assert!(included > 0);
}

/// What the crate `oware` offers is promised, and its examples are what holds us to that.
#[test]
fn every_name_that_is_offered_is_in_an_example() {
    let source = include_str!("../src/lib.rs");
    let words = |text: &'static str| text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let comments = source.lines().filter(|line| line.starts_with("///") || line.starts_with("//!"));
    let shown = Vec::from_iter(
        comments.chain([include_str!("../../../docs/guides/rust.md")]).flat_map(words),
    );
    for list in source.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        for name in list.split(',').filter_map(|path| words(path).rfind(|word| !word.is_empty())) {
            assert!(shown.contains(&name), "no example uses {name}");
        }
    }
}
