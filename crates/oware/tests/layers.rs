//! The crates depend on each other as `docs/architecture.md` says.

use std::{fs, path::Path};

#[test]
fn each_crate_depends_only_on_rows_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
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
