//! A run's `config.toml`, which its user may have written or edited.

use std::{fs, path::PathBuf};

use super::{Store, write};
use crate::{
    Config, Error, Layers,
    folder::{CONFIG, is_absence},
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
        let found = match fs::read(&path) {
            Err(error) if is_absence(&error) => return write(&path, text.as_bytes()),
            found => found.map_err(Error::read(&path))?,
        };
        // A kill can leave a file of ours that no save has caught up with.
        let looks_ours = said.is_some_and(|said| said.to_toml().as_bytes() == found);
        let is_ours =
            saved.map_or(text.as_bytes() == found, |saved| looks_ours || saved.as_bytes() == found);
        if !is_ours {
            let copy = self.free_name();
            write(&copy, &found)?;
            let remark = format!(
                "{CONFIG} now holds every setting, and yours is kept as {}",
                copy.display()
            );
            self.warnings.extend((!looks_ours).then_some(remark));
        }
        write(&path, text.as_bytes())
    }

    fn free_name(&self) -> PathBuf {
        (1..)
            .map(|number| self.folder.join(format!("config.yours-{number}.toml")))
            .find(|path| path.symlink_metadata().is_err())
            .expect("the names never run out")
    }
}
