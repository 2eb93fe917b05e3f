//! Settling which game some players are to play, from what a user said and what their files say.

use std::path::Path;

use oware_core::{Rules, SeedsPerPit, Variant};
use oware_endgame::Table;
use oware_search::Budget;

use crate::{Contender, Error, PlayerSpec, contender::check_table, spec::Kind};

/// What a command was told about its players. Their files decide what it leaves open, and files
/// that disagree are refused.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// The rule set.
    pub rules: Option<Rules>,
    /// The size of the game.
    pub seeds_per_pit: Option<SeedsPerPit>,
    /// The budget of each network that has none of its own. There must be one.
    pub simulations: Option<u64>,
    /// Whatever else is for one rule set, by name, such as a record to be analysed.
    pub other_rules: Vec<(String, Rules)>,
}

impl From<Rules> for Terms {
    fn from(rules: Rules) -> Self {
        Self { rules: Some(rules), ..Self::default() }
    }
}

impl Terms {
    /// Opens the table that is to judge the players, whose rule set then counts as theirs does.
    pub fn open_table(&mut self, path: &Path) -> Result<Table, Error> {
        let table = Table::open(path)?;
        check_table(&table, path, self.rules.unwrap_or(table.rules()))?;
        self.other_rules.push((path.display().to_string(), table.rules()));
        Ok(table)
    }

    /// The game that `players` are to play.
    pub fn variant(&self, players: &[Contender]) -> Result<Variant, Error> {
        let claims = players.iter().flat_map(Contender::own_rules);
        let rules = agree(self.rules, claims.chain(self.other_rules.iter().cloned()));
        let own_size = |player: &Contender| {
            let size = player.variant().seeds_per_pit;
            (player.spec.path().is_some() || !size.is_full()).then(|| (player.label(), size))
        };
        let size = agree(self.seeds_per_pit, players.iter().filter_map(own_size));
        let fallback = (!players.iter().any(|player| player.needs_rules)).then(Rules::default);
        Ok(Variant {
            rules: rules.map_err(Error::MixedRules)?.or(fallback).ok_or(Error::NoRules)?,
            seeds_per_pit: size.map_err(Error::MixedSizes)?.unwrap_or_default(),
        })
    }

    /// Readies `players` for that game.
    pub fn settle(&self, mut players: Vec<Contender>) -> Result<Vec<Contender>, Error> {
        if let Some(simulations) = self.simulations {
            let is_open =
                |spec: &&mut PlayerSpec| matches!(spec.kind, Kind::Net(_)) && spec.budget.is_none();
            let open = Vec::from_iter(players.iter_mut().map(|one| &mut one.spec).filter(is_open));
            if open.is_empty() {
                return Err(Error::UnusedSimulations);
            }
            open.into_iter().for_each(|spec| spec.budget = Some(Budget::nodes(simulations)));
        }
        let variant = self.variant(&players)?;
        players.into_iter().map(|player| player.under(variant)).collect()
    }

    /// Loads `specs`, and [settles](Self::settle) them.
    pub fn load(
        &self,
        specs: impl IntoIterator<Item = PlayerSpec>,
    ) -> Result<Vec<Contender>, Error> {
        self.settle(Contender::load_all(specs)?)
    }

    /// The same for one player.
    pub fn load_one(&self, spec: PlayerSpec) -> Result<Contender, Error> {
        Ok(self.load([spec])?.remove(0))
    }
}

/// What was `asked` for, or else what all the named `claims` say; or two of them that differ.
fn agree<T: Copy + PartialEq>(
    asked: Option<T>,
    mut claims: impl Iterator<Item = (String, T)>,
) -> Result<Option<T>, [(String, T); 2]> {
    let (None, Some(first)) = (asked, claims.next()) else { return Ok(asked) };
    match claims.find(|claim| claim.1 != first.1) {
        Some(second) => Err([first, second]),
        None => Ok(Some(first.1)),
    }
}
