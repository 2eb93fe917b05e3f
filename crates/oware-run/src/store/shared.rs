//! The files of a run that its user may write too: `config.toml` and `rating.json`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::Serialize;
use serde_json::Value;

use super::{Store, write};
use crate::{
    Config, Error, Layers,
    folder::{CONFIG, RATING, is_absence},
};

impl Store {
    /// What the folder's config file says, if it has one.
    pub fn settings(&self) -> Layers {
        let (path, mut layers) = (self.folder.join(CONFIG), Layers::default());
        if !path.metadata().is_err_and(|error| is_absence(&error)) {
            layers.file(&path);
        }
        layers
    }

    /// Makes the config file say `config`. `saved` is the config of the last save, if there is one.
    ///
    /// A file that may be the user's work is copied before it is replaced.
    pub fn write_config(&mut self, config: &Config, saved: Option<&str>) -> Result<(), Error> {
        let (path, text, on_disk) = (self.folder.join(CONFIG), config.to_toml(), self.settings());
        let said = on_disk.resolve().ok();
        if saved.is_some() && on_disk.mentions("rules") && said.as_ref() == Some(config) {
            return Ok(());
        }
        let Some(found) = read(&path)? else { return write(&path, text.as_bytes()) };
        // A kill can leave a file of ours that no save has caught up with.
        let looks_ours = said.is_some_and(|said| said.to_toml().as_bytes() == found);
        let is_ours =
            saved.map_or(text.as_bytes() == found, |saved| looks_ours || saved.as_bytes() == found);
        if !is_ours {
            let remark = keep(&path, &found, "every setting")?;
            self.warnings.extend((!looks_ours).then_some(remark));
        }
        write(&path, text.as_bytes())
    }

    /// Stores the `report` of the run's closing rating. Any other file of that name is copied first.
    pub fn write_rating(&mut self, report: &impl Serialize) -> Result<(), Error> {
        const MARK: &str = "closing";
        let path = self.folder.join(RATING);
        let is_ours = |found: &[u8]| {
            serde_json::from_slice(found).is_ok_and(|json: Value| json[MARK] == true)
        };
        if let Some(found) = read(&path)?.filter(|found| !is_ours(found)) {
            self.warnings.push(keep(&path, &found, "the closing rating")?);
        }
        let mut json = serde_json::to_value(report).expect("plain data always serialises");
        json[MARK] = true.into();
        write(&path, format!("{json:#}").as_bytes())
    }
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match fs::read(path) {
        Err(error) if is_absence(&error) => Ok(None),
        found => found.map(Some).map_err(Error::read(path)),
    }
}

/// Copies what was `found` at `path`, which is about to hold something `new`, and returns a remark.
fn keep(path: &Path, found: &[u8], new: &str) -> Result<String, Error> {
    let extension = path.extension().unwrap_or_default().display();
    let copy: PathBuf = (1..)
        .map(|number| path.with_extension(format!("yours-{number}.{extension}")))
        .find(|copy| copy.symlink_metadata().is_err())
        .expect("the names never run out");
    write(&copy, found)?;
    let name = path.file_name().unwrap_or_default().display();
    Ok(format!("{name} now holds {new}, and yours is kept as {}", copy.display()))
}
