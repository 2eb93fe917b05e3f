//! A checksum in each file of a report, which tells an untouched one from the user's work.

const OPENING: &str = "<!-- checksum ";

/// What a file is, going by its contents.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// As a report wrote it.
    Untouched,
    /// From the first release, which wrote no checksum.
    Unsealed,
    Edited,
    Foreign,
}

/// `body` under `signature`. The checksum covers `name`, so that a renamed copy is the user's.
pub fn seal(signature: &str, name: &str, body: &str) -> String {
    // Git may change the line endings, which is no edit.
    let checksum = crc32fast::hash(format!("{name}{body}").replace('\r', "").as_bytes());
    format!("{signature}{OPENING}{checksum:08x} -->{body}")
}

pub fn origin(signature: &str, name: &str, contents: &str) -> Origin {
    let Some(rest) = contents.strip_prefix(signature) else {
        // A full disk can leave an empty file, or a stump.
        return if signature.starts_with(contents) { Origin::Untouched } else { Origin::Foreign };
    };
    match rest.strip_prefix(OPENING).and_then(|rest| rest.split_once("-->")) {
        None => Origin::Unsealed,
        Some((_, body)) if seal(signature, name, body) == contents => Origin::Untouched,
        Some(_) => Origin::Edited,
    }
}
