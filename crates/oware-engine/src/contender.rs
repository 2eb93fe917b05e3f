//! A spec with its files loaded and its rule set settled.

use std::{panic::AssertUnwindSafe, path::Path, sync::Arc};

use oware_core::{Action, Game, Rules, SeedsPerPit};
use oware_endgame::Table;
use oware_net::Network;
use oware_search::Budget;
use serde::Serialize;

use crate::{
    Engine, Error, Model, Player, PlayerSpec,
    kinds::{
        Cost,
        custom::{Custom, Policy},
        net::Net,
    },
};

/// A player, exactly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Identity {
    /// The spec, with its defaults spelled out.
    pub spec: String,
    /// The hash of its network, if it has one.
    pub weights_sha256: Option<String>,
}

impl Identity {
    /// A player that no spec describes.
    pub fn named(name: &str) -> Self {
        Self { spec: name.to_owned(), weights_sha256: None }
    }
}

/// A player that is ready to enter matches. Each thread [spawns](Self::spawn) its own copy.
#[derive(Clone)]
pub struct Contender {
    pub(crate) spec: PlayerSpec,
    rules: Rules,
    network: Option<Network>,
    table: Option<Table>,
}

impl Contender {
    /// Readies `spec` to play under `rules`, whichever rules its checkpoint learned.
    pub fn new(spec: PlayerSpec, rules: Rules) -> Result<Self, Error> {
        Self::load(spec)?.under(rules)
    }

    /// Readies several players for one rule set: `rules` if given, else that of their files, else
    /// `fallback`. Files that disagree are refused unless `rules` settles it.
    pub fn gather(
        specs: &[PlayerSpec],
        rules: Option<Rules>,
        fallback: Rules,
    ) -> Result<Vec<Self>, Error> {
        let loaded: Vec<Self> = specs.iter().cloned().map(Self::load).collect::<Result<_, _>>()?;
        let mut claims = loaded.iter().flat_map(Self::file_rules).collect::<Vec<_>>().into_iter();
        let rules = match (rules, claims.next()) {
            (Some(rules), _) => rules,
            (None, None) => fallback,
            (None, Some((first, first_rules))) => match claims.find(|claim| claim.1 != first_rules)
            {
                Some((second, second_rules)) => {
                    return Err(Error::MixedRules { first, first_rules, second, second_rules });
                }
                None => first_rules,
            },
        };
        loaded.into_iter().map(|contender| contender.under(rules)).collect()
    }

    /// A network that is already in memory, playing under its own rules. Results name it by its hash.
    pub fn from_network(network: Network, budget: Budget) -> Self {
        Self::from_named_network(&format!("network-{}", &network.sha256()[..8]), network, budget)
    }

    /// The same, which results call `name`.
    pub fn from_named_network(name: &str, network: Network, budget: Budget) -> Self {
        let spec = PlayerSpec::new(Net::Memory(network.clone(), name.into()), budget);
        Self { spec, rules: network.checkpoint().rules, network: Some(network), table: None }
    }

    /// The search of `net`, with your own model. Its games advance together, so the model gets large
    /// batches.
    pub fn from_model(model: Model, rules: Rules, simulations: u64) -> Self {
        let spec = PlayerSpec::new(model, Budget::nodes(simulations));
        Self { spec, rules, network: None, table: None }
    }

    /// Readies `spec` with `network` for the checkpoint that it names, which is not read.
    pub fn holding(spec: PlayerSpec, network: Network, rules: Rules) -> Result<Self, Error> {
        let table = spec.table.as_deref().map(Table::open).transpose()?;
        Self { spec, rules, network: Some(network), table }.under(rules)
    }

    /// Your own player, which results call `name`. `make` is called for each thread, or against
    /// a player that [wants batches](Self::wants_batches), for each game.
    ///
    /// The budget that the engine is handed has no limits, unless [`with_budget`](Self::with_budget) sets some.
    pub fn custom<E: Engine + 'static>(
        name: &str,
        rules: Rules,
        make: impl Fn() -> E + Send + Sync + 'static,
    ) -> Self {
        let kind = Custom { name: name.into(), make: AssertUnwindSafe(make) };
        Self { spec: PlayerSpec::new(kind, Budget::default()), rules, network: None, table: None }
    }

    /// Your own policy, which results call `name`. It gives a move for each game of a batch, on the
    /// calling thread. A match has up to 512 games at once, or fewer if its players need much [memory](Self::memory).
    pub fn from_policy(
        name: &str,
        rules: Rules,
        policy: impl Fn(&[&Game]) -> Result<Vec<Action>, Error> + Send + Sync + 'static,
    ) -> Self {
        let kind =
            Policy { name: name.into(), choose: Arc::new(AssertUnwindSafe(Box::new(policy))) };
        Self { spec: PlayerSpec::new(kind, Budget::default()), rules, network: None, table: None }
    }

    /// The same player with another budget for each move.
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.spec.budget = budget;
        self
    }

    /// The same player with `reuse=` set, if it has a tree to keep.
    pub fn with_reuse(mut self, reuse: bool) -> Self {
        self.spec.reuse = self.spec.takes("reuse").then_some(reuse);
        self
    }

    /// The same player with `seed=` set, if it has any use for one.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.spec.seed = if self.spec.takes("seed") { seed } else { 0 };
        self
    }

    fn load(spec: PlayerSpec) -> Result<Self, Error> {
        let network = spec.path().map(Network::load).transpose()?;
        let table = spec.table.as_deref().map(Table::open).transpose()?;
        Ok(Self { spec, rules: Rules::default(), network, table })
    }

    /// The files that it was loaded from, each with its rule set.
    pub fn file_rules(&self) -> impl Iterator<Item = (String, Rules)> {
        let checkpoint =
            self.spec.path().zip(self.network.as_ref().map(|network| network.checkpoint().rules));
        let table = self.spec.table.as_deref().zip(self.table.as_ref().map(Table::rules));
        checkpoint.into_iter().chain(table).map(|(path, rules)| (path.display().to_string(), rules))
    }

    /// Refuses a player from a file for other rules than `rules`, which are those of `source`.
    pub fn check_rules(&self, source: &str, rules: Rules) -> Result<(), Error> {
        match self.file_rules().find(|claim| claim.1 != rules) {
            Some((second, second_rules)) => Err(Error::MixedRules {
                first: source.to_owned(),
                first_rules: rules,
                second,
                second_rules,
            }),
            _ => Ok(()),
        }
    }

    /// The same player under `rules`. Plain `net` changes to the network shipped for them.
    pub fn under(mut self, rules: Rules) -> Result<Self, Error> {
        if let (Some(path), Some(table)) = (&self.spec.table, &self.table) {
            check_table(table, path, rules)?;
        }
        self.network = self.spec.kind.network(rules).or(self.network);
        Ok(Self { rules, ..self })
    }

    /// The size of game for `players`: `asked` if given, else that which their checkpoints learned,
    /// else the usual. Checkpoints that disagree are refused unless `asked` settles it.
    pub fn game_size(players: &[Self], asked: Option<SeedsPerPit>) -> Result<SeedsPerPit, Error> {
        let claim = |player: &Self| {
            let size = player.network.as_ref()?.checkpoint().seeds_per_pit;
            (player.spec.path().is_some() || !size.is_full())
                .then(|| (player.spec.to_string(), size))
        };
        let mut claims = players.iter().filter_map(claim);
        let (None, Some((first, first_size))) = (asked, claims.next()) else {
            return Ok(asked.unwrap_or_default());
        };
        match claims.find(|claim| claim.1 != first_size) {
            Some((second, second_size)) => {
                Err(Error::MixedSizes { first, first_size, second, second_size })
            }
            None => Ok(first_size),
        }
    }

    /// The same, for this player alone.
    pub fn own_game_size(&self, asked: Option<SeedsPerPit>) -> SeedsPerPit {
        let learned = || Some(self.network.as_ref()?.checkpoint().seeds_per_pit);
        asked.or_else(learned).unwrap_or_default()
    }

    /// Whether it is `perfect`, which takes as long as it needs, and refuses what it can't solve.
    pub fn is_perfect(&self) -> bool {
        self.spec.kind.is_perfect()
    }

    /// The spec.
    pub fn spec(&self) -> &PlayerSpec {
        &self.spec
    }

    /// The rule set that it plays.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Its network, if it has one.
    pub fn network(&self) -> Option<&Network> {
        self.network.as_ref()
    }

    /// Its endgame table, if it has one.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// Whether its moves take a search.
    pub fn searches(&self) -> bool {
        self.spec.kind.cost() != Cost::Instant
    }

    /// Whether a copy of it is worth keeping from one game to the next, as an outside engine is.
    pub fn is_slow_to_start(&self) -> bool {
        self.spec.kind.cost() == Cost::Process
    }

    /// Whether it is faster in many games at once than in one at a time.
    pub fn wants_batches(&self) -> bool {
        self.spec.kind.batch().is_some()
    }

    /// About the most bytes that one copy of it holds. An outside engine's are not known.
    pub fn memory(&self) -> usize {
        self.spec.kind.memory(&self.spec)
    }

    /// What a result must say for this player to be run again.
    pub fn identity(&self) -> Identity {
        let weights_sha256 = self.network.as_ref().map(|network| network.sha256().to_owned());
        Identity { spec: self.spec.in_matches().to_string(), weights_sha256 }
    }

    /// A player with its own search state.
    pub fn spawn(&self) -> Result<Player, Error> {
        let engine = self.spec.kind.spawn(self)?;
        Ok(Player {
            engine,
            budget: self.spec.budget,
            table: self.table.clone().filter(|_| !self.is_perfect()),
            reuse: self.spec.reuse != Some(false),
            seed: self.spec.seed,
            is_prepared: false,
        })
    }
}

/// Opens the table that is to judge a player, and has `ready` ready the player under its rules.
/// A checkpoint for other rules is refused, unless `rules` names those of the table.
pub fn player_and_table<E: From<Error>>(
    path: &Path,
    rules: Option<Rules>,
    ready: impl FnOnce(Rules) -> Result<Contender, E>,
) -> Result<(Contender, Table), E> {
    let table = rules.map_or_else(|| Ok(Table::open(path)?), |rules| open_table(path, rules))?;
    let player = ready(table.rules())?;
    if rules.is_none() {
        player.check_rules(&path.display().to_string(), table.rules())?;
    }
    Ok((player, table))
}

/// Opens the endgame table at `path`, which must be for `rules`.
pub fn open_table(path: &Path, rules: Rules) -> Result<Table, Error> {
    let table = Table::open(path)?;
    check_table(&table, path, rules).map(|()| table)
}

fn check_table(table: &Table, path: &Path, wanted: Rules) -> Result<(), Error> {
    match table.rules() {
        found if found == wanted => Ok(()),
        found => Err(Error::TableRules { path: path.to_owned(), found, wanted }),
    }
}
