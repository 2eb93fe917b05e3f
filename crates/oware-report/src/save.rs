//! Writing reports. They replace earlier reports, and never any other file.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use oware_host::files::write_atomically;

use crate::{Figure, Report};

const SVG_SIGNATURE: &str = "<!-- oware report -->";

impl Report {
    /// Writes the page to the file `path`.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        write(path, &self.html(), Self::SIGNATURE)
    }
}

impl Figure {
    /// Writes the chart into `folder`, and returns its path.
    pub fn save_in(&self, folder: &Path) -> io::Result<PathBuf> {
        let path = folder.join(&self.name).with_extension("svg");
        write(&path, &format!("{SVG_SIGNATURE}\n{}", self.svg), SVG_SIGNATURE).map(|()| path)
    }
}

/// Writes a file, replacing only one that starts with `signature`.
fn write(path: &Path, contents: &str, signature: &str) -> io::Result<()> {
    let failed = |verb: &str, cause: io::Error| {
        io::Error::new(cause.kind(), format!("can't {verb} {}: {cause}", path.display()))
    };
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)
            .and_then(|file| file.take(signature.len() as u64).read_to_end(&mut start))
            .map_err(|cause| failed("read", cause))?;
    }
    if !signature.as_bytes().starts_with(&start) || (path.exists() && !path.is_file()) {
        let problem = format!(
            "{} exists, and is not from an earlier report: choose another name",
            path.display()
        );
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, problem));
    }
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| write_atomically(path, contents.as_bytes()))
        .map_err(|cause| failed("write", cause))
}
