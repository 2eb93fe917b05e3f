//! Saving a report's files. They replace those of earlier reports, and never the user's work.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use oware_host::files::{self, write_atomically};

use crate::{
    Figure, Report,
    seal::{self, Origin},
};

const SVG_SIGNATURE: &str = "<!-- oware report -->";
/// More than any report's file. A longer one fails its checksum, and so is kept.
const MAX_FILE_BYTES: u64 = 64 << 20;
/// A page under one of these would fail in whatever opens it.
const OTHER_FORMATS: [&str; 13] =
    ["csv", "docx", "eps", "gif", "jpeg", "jpg", "json", "md", "pdf", "png", "svg", "tex", "webp"];

impl Report {
    /// Writes the page to the file `path`.
    pub(crate) fn save(&self, path: &Path) -> io::Result<()> {
        check_page(path)?;
        write(path, &self.html())
    }

    /// Writes the page to `page` and the charts into `folder`, and returns the charts' paths.
    ///
    /// A refusal or a full disk changes no file. An earlier export's other charts are deleted.
    pub(crate) fn export(&self, page: &Path, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if folder.exists() && !folder.is_dir() || folder.starts_with(page) {
            let problem = "is a file, and the charts need a folder: choose another name";
            return Err(refusal(io::ErrorKind::NotADirectory, folder, problem));
        }
        check_page(page)?;
        let paths = Vec::from_iter(self.figures().iter().map(|figure| figure.path_in(folder)));
        paths.iter().try_for_each(|path| check_chart(path).map(drop))?;

        let stage = fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(".partial-").tempdir_in(folder))
            .map_err(failed("write", folder))?;
        for (figure, path) in self.figures().iter().zip(&paths) {
            fs::write(figure.path_in(stage.path()), figure.file())
                .map_err(failed("write", path))?;
        }
        write(page, &self.html())?;
        for (figure, path) in self.figures().iter().zip(&paths) {
            keep_if_unsealed(path)?;
            files::rename(&figure.path_in(stage.path()), path).map_err(failed("write", path))?;
        }
        for entry in fs::read_dir(folder).map_err(failed("read", folder))?.flatten() {
            let path = entry.path();
            if !paths.contains(&path) && is_untouched_chart(&path) {
                fs::remove_file(&path).map_err(failed("delete", &path))?;
            }
        }
        Ok(paths)
    }
}

impl Figure {
    fn path_in(&self, folder: &Path) -> PathBuf {
        folder.join(&self.name).with_extension("svg")
    }

    fn file(&self) -> String {
        seal::seal(SVG_SIGNATURE, &self.name, &format!("\n{}\n", self.svg))
    }
}

fn check_page(path: &Path) -> io::Result<()> {
    check(path, Report::SIGNATURE, "")?;
    let extension = path.extension().unwrap_or_default();
    if OTHER_FORMATS.iter().any(|other| extension.eq_ignore_ascii_case(other)) {
        let problem = "would hold HTML: end the name in .html";
        return Err(refusal(io::ErrorKind::InvalidInput, path, problem));
    }
    Ok(())
}

fn check_chart(path: &Path) -> io::Result<Origin> {
    check(path, SVG_SIGNATURE, &path.file_stem().unwrap_or_default().to_string_lossy())
}

fn is_untouched_chart(path: &Path) -> bool {
    let is_whole = |file: fs::Metadata| file.is_file() && file.len() > SVG_SIGNATURE.len() as u64;
    path.extension() == Some(OsStr::new("svg"))
        && path.symlink_metadata().is_ok_and(is_whole)
        && matches!(check_chart(path), Ok(Origin::Untouched))
}

/// Moves aside a chart that has no checksum, since it may have been edited.
fn keep_if_unsealed(path: &Path) -> io::Result<()> {
    if check_chart(path)? != Origin::Unsealed {
        return Ok(());
    }
    let mut names = (1..).map(|number| path.with_extension(format!("svg.old-{number}")));
    let free =
        names.find(|name| name.symlink_metadata().is_err()).expect("the names never run out");
    files::rename(path, &free).map_err(failed("write", &free))
}

/// Refuses to replace the user's work.
fn check(path: &Path, signature: &str, name: &str) -> io::Result<Origin> {
    let mut contents = Vec::new();
    if path.is_file() {
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut contents))
            .map_err(failed("read", path))?;
    }
    let origin = if path.exists() && !path.is_file() {
        Origin::Foreign
    } else {
        seal::origin(signature, name, &String::from_utf8_lossy(&contents))
    };
    let problem = match origin {
        Origin::Untouched | Origin::Unsealed => return Ok(origin),
        Origin::Edited => {
            "has been edited since a report wrote it: move it, or choose another name"
        }
        Origin::Foreign => "exists, and is not from an earlier report: choose another name",
    };
    Err(refusal(io::ErrorKind::AlreadyExists, path, problem))
}

fn write(path: &Path, contents: &str) -> io::Result<()> {
    if let Some(file) = path.ancestors().skip(1).find(|folder| folder.is_file()) {
        let problem = "is a file, and not a folder: choose another name";
        return Err(refusal(io::ErrorKind::NotADirectory, file, problem));
    }
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| write_atomically(path, contents.as_bytes()))
        .map_err(failed("write", path))
}

fn refusal(kind: io::ErrorKind, path: &Path, problem: &str) -> io::Error {
    io::Error::new(kind, format!("{} {problem}", path.display()))
}

fn failed(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("can't {verb} {}: {cause}", path.display()))
}
