//! Who can be played. A request picks from this list, and never names a file or a command.

use oware_core::{Monitor, Rules, text};
use oware_endgame::Table;
use oware_engine::{Contender, Identity, LEVELS};
use oware_net::Network;
use oware_search::Budget;
use serde::Serialize;

use crate::{background::Background, failure::Failure};

/// A player that the page offers.
#[derive(Clone)]
pub struct Offer {
    /// What links call it.
    pub id: String,
    /// What the menu and records call it.
    pub name: String,
    /// The player. One with a checkpoint or a table, and `perfect`, is offered only under its own rule set.
    pub contender: Contender,
}

impl Offer {
    fn has_own_network(&self) -> bool {
        let is_own =
            |own: &Network| own.sha256() != Network::shipped(self.contender.rules()).sha256();
        self.contender.network().is_some_and(is_own)
    }

    fn only_rules(&self) -> Option<Rules> {
        let is_tied =
            self.contender.spec().is_perfect() || self.contender.own_rules().next().is_some();
        is_tied.then(|| self.contender.rules())
    }
}

#[derive(Serialize)]
pub struct MenuEntry {
    id: String,
    name: String,
    only_rules: Option<Rules>,
    /// Whether its network, which then also advises, is not a shipped one.
    has_own_network: bool,
    is_perfect: bool,
}

pub struct Opponents {
    all: Vec<Offer>,
    /// Of the table that `perfect` builds if it is given none.
    preparation: Background<()>,
    /// The one that the page opens with.
    pub first: String,
}

impl Opponents {
    pub fn new(mut all: Vec<Offer>) -> Self {
        let first = all.first().map_or(LEVELS[2].0.into(), |opponent| opponent.id.clone());
        all.extend((1..).zip(LEVELS).map(|(number, (name, spec))| {
            let contender = spec.parse().and_then(|spec| Contender::new(spec, Rules::default()));
            Offer {
                id: name.into(),
                name: format!("Level {number}: {name}"),
                contender: contender.expect("a test plays every level"),
            }
        }));
        if !all.iter().any(|given| {
            given.contender.spec().is_perfect() && given.only_rules() == Some(Rules::Bantumi)
        }) {
            let perfect =
                "perfect:threads=0".parse().and_then(|spec| Contender::new(spec, Rules::Bantumi));
            let contender = perfect.expect("it is a valid spec");
            all.push(Offer { id: "perfect".into(), name: "Perfect".into(), contender });
        }
        Self { all, preparation: Background::default(), first }
    }

    pub fn menu(&self) -> Vec<MenuEntry> {
        let entry = |opponent: &Offer| MenuEntry {
            id: opponent.id.clone(),
            name: opponent.name.clone(),
            only_rules: opponent.only_rules(),
            has_own_network: opponent.has_own_network(),
            is_perfect: opponent.contender.spec().is_perfect(),
        };
        self.all.iter().map(entry).collect()
    }

    /// The id of the opponent that a record of `rules` calls `name`, and may give the `weights` of.
    pub fn recognise(&self, rules: Rules, name: &str, weights: Option<&str>) -> Option<&str> {
        let plays = |offer: &&Offer| offer.only_rules().is_none_or(|own| own == rules);
        let is_meant = |offer: &&Offer| {
            let Identity { spec, weights_sha256, .. } = offer.contender.identity();
            // A path may hold other weights by now.
            let is_own = offer.contender.spec().path().is_some();
            offer.name == name
                || if is_own { weights_sha256.as_deref() == weights } else { spec == name }
        };
        self.all.iter().filter(plays).find(is_meant).map(|offer| offer.id.as_str())
    }

    /// The largest table for `rules` that any opponent was given.
    pub fn largest_table(&self, rules: Rules) -> Option<Table> {
        let tables = self.all.iter().filter_map(|offer| offer.contender.table());
        tables.filter(|table| table.rules() == rules).max_by_key(|table| table.seeds()).cloned()
    }

    /// The opponent, once it has nothing left to build.
    pub async fn ready(&self, id: &str, rules: Rules) -> Result<Contender, Failure> {
        let opponent = self.find(id, rules)?;
        // Under the other rule sets its table is built in a moment.
        if opponent.spec().is_perfect() && opponent.table().is_none() && !rules.has_cycles() {
            let builder = opponent.clone();
            let prepare = move |monitor: &dyn Monitor| builder.spawn()?.prepare(monitor);
            self.preparation.get("building Perfect's endgame table", prepare).await?;
        }
        Ok(opponent)
    }

    fn find(&self, id: &str, rules: Rules) -> Result<Contender, Failure> {
        let Some(opponent) = self.all.iter().find(|opponent| opponent.id == id) else {
            let ids: Vec<&str> = self.all.iter().map(|opponent| opponent.id.as_str()).collect();
            return Err(Failure::outdated(text::unknown("opponent", id, &ids)));
        };
        match opponent.only_rules() {
            Some(own) if own != rules => {
                Err(Failure::outdated(format!("that opponent plays {own}, not {rules}")))
            }
            _ => opponent.contender.clone().under(rules).map_err(Failure::bad),
        }
    }

    /// The opponent's network if it has one, and otherwise the shipped one.
    pub fn adviser(&self, id: &str, rules: Rules, simulations: u64) -> Result<Contender, Failure> {
        let network = self.find(id, rules)?.network().cloned();
        let network = network.unwrap_or_else(|| Network::shipped(rules));
        let adviser = Contender::from_network(network, Budget::nodes(simulations));
        adviser.under(rules).map_err(Failure::bad)
    }
}
