//! Whatever Python passes as a player, readied for matches.

use oware_core::{Game, Rules};
use oware_engine::{Contender, PlayerSpec};
use oware_run::folder;
use pyo3::prelude::*;

use crate::{
    callbacks::Function,
    errors::{Result, SettingError},
    player::Player,
    values::parse_rules,
};

#[derive(FromPyObject)]
pub enum Entrant {
    Spec(String),
    Player(Py<Player>),
    Policy(Function),
}

/// An entrant with its spec read.
pub enum Entry {
    Spec(PlayerSpec),
    Ready(Contender),
}

impl Entrant {
    /// Itself, with a run folder as up to `checkpoints` of its checkpoints if that is given.
    pub fn entries(
        self,
        checkpoints: Option<usize>,
        read: impl Fn(&str) -> std::result::Result<PlayerSpec, oware_engine::Error>,
    ) -> Result<Vec<Entry>> {
        Ok(match (self, checkpoints) {
            (Self::Spec(typed), None) => vec![Entry::Spec(read(&typed)?)],
            (Self::Spec(typed), Some(count)) => {
                folder::spread(&read(&typed)?, count).into_iter().map(Entry::Spec).collect()
            }
            (Self::Player(player), _) => vec![Entry::Ready(player.get().crew.contender().clone())],
            (Self::Policy(policy), _) => {
                vec![Entry::Ready(Contender::from_policy(
                    &policy.name.clone(),
                    Rules::default(),
                    move |games| {
                        let board =
                            |game: &&Game| (game.board().observation(), game.legal_actions());
                        Ok(policy.choose(games.iter().map(board))?)
                    },
                ))]
            }
        })
    }

    /// Itself alone, under `rules` or else those of the files that it names.
    pub fn ready(self, rules: Option<&str>) -> Result<Contender> {
        Ok(gather(self.entries(None, str::parse)?, rules)?.remove(0))
    }
}

/// A contender for each entry, all under `rules`, or else under those of the files that they name.
pub fn gather(entries: Vec<Entry>, rules: Option<&str>) -> Result<Vec<Contender>> {
    let spec =
        |entry: &Entry| if let Entry::Spec(spec) = entry { Some(spec.clone()) } else { None };
    let (specs, rules) =
        (Vec::from_iter(entries.iter().filter_map(spec)), rules.map(parse_rules).transpose()?);
    let named = Contender::gather(&specs, rules, Rules::default())?;
    let rules = named.first().map(Contender::rules).or(rules).unwrap_or_default();
    let mut named = named.into_iter();
    let ready = |entry| match entry {
        Entry::Spec(_) => Ok(named.next().expect("each spec gave a contender")),
        Entry::Ready(contender) => Ok(contender.under(rules)?),
    };
    entries.into_iter().map(ready).collect()
}

/// A number of checkpoints, or `all`.
pub fn parse_checkpoints(typed: &str) -> PyResult<usize> {
    folder::parse_checkpoints(typed)
        .map_err(|problem| SettingError::new_err(format!("checkpoints: {problem}")))
}
