//! Saving games as OGN. No existing file is ever overwritten.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use oware_arena::{Contender, PlayedPair, records::Record};
use oware_core::{Game, Side};

use crate::console::today;

/// Creates `path`, and any folders that lead to it.
pub fn create_new(path: &Path) -> anyhow::Result<File> {
    let created =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create_new(path));
    match created {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{} already exists: choose another name", path.display())
        }
        created => created.with_context(|| format!("can't write {}", path.display())),
    }
}

/// A record of `game` between two named players, South first.
pub fn record(game: &Game, event: &str, [south, north]: [String; 2]) -> Record {
    Record::new(game.clone())
        .with_tag("Event", event)
        .with_tag("Date", today())
        .with_tag("South", south)
        .with_tag("North", north)
}

enum Place {
    /// All games in one file.
    File(File),
    /// A file for each game, which is how Aualé wants them.
    Folder,
}

/// Where a match's games go as they finish.
pub struct Archive {
    path: PathBuf,
    /// None if no games are wanted, or once writing has failed.
    place: Option<Place>,
    event: &'static str,
    games: u64,
    failure: Option<anyhow::Error>,
}

impl Archive {
    /// A path with an extension is one file, and any other a folder.
    pub fn open(path: Option<&Path>, event: &'static str) -> anyhow::Result<Self> {
        let open = |path: &Path| {
            if path.extension().is_some() && !path.is_dir() {
                return create_new(path).map(Place::File);
            }
            fs::create_dir_all(path).with_context(|| format!("can't create {}", path.display()))?;
            if game_path(path, 1).exists() {
                bail!("{} already holds games: choose another folder", path.display());
            }
            Ok(Place::Folder)
        };
        Ok(Self {
            place: path.map(open).transpose()?,
            path: path.unwrap_or(Path::new("")).to_owned(),
            event,
            games: 0,
            failure: None,
        })
    }

    /// Saves two games. A failure waits for [`close`](Self::close), so that it can't cost the match.
    pub fn add(&mut self, pair: &PlayedPair, [player, opponent]: [&Contender; 2]) {
        for played in pair {
            let Some(place) = &mut self.place else { return };
            self.games += 1;
            let seated =
                if played.seat == Side::South { [player, opponent] } else { [opponent, player] };
            let opening = played.game.moves().len() as u64 - played.moves.iter().sum::<u64>();
            let mut record = record(
                &played.game,
                self.event,
                seated.map(|contender| contender.spec().to_string()),
            )
            .with_tag("Round", self.games)
            .with_tag("OpeningPlies", opening);
            if !played.game.is_over() {
                record = record.with_tag("Termination", "ply limit");
            }
            let file = match place {
                Place::File(file) => file.try_clone().map_err(Into::into),
                Place::Folder => create_new(&game_path(&self.path, self.games)),
            };
            if let Err(error) =
                file.and_then(|mut file| Ok(file.write_all(format!("{record}\n").as_bytes())?))
            {
                (self.place, self.failure) = (None, Some(error));
            }
        }
    }

    pub fn close(self) -> anyhow::Result<()> {
        self.failure
            .map_or(Ok(()), Err)
            .with_context(|| format!("not every game was saved in {}", self.path.display()))
    }
}

fn game_path(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("game-{number:06}.ogn"))
}
