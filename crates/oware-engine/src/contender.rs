//! A spec with its files loaded and its game settled.

use std::{path::Path, sync::Arc};

use oware_core::{Action, Board, Evaluation, Game, Rules, Variant};
use oware_endgame::Table;
use oware_host::resources;
use oware_net::Network;
use oware_search::{Budget, Graph, Leaf, Minimax};
use serde::Serialize;

use crate::{
    Engine, Error, Model, OnIllegal, PlayerSpec,
    kinds::{Function, SharedSolver},
    spec::{Kind, Source},
};

/// What a result must say for a player to be run again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Identity {
    /// The full spec.
    #[serde(rename = "player")]
    pub spec: String,
    /// The hash of its network, if it has one.
    pub weights_sha256: Option<String>,
    /// What became of its illegal answers, if it is a function of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_illegal: Option<OnIllegal>,
}

/// A player that is ready to enter matches. Each thread [spawns](Self::spawn) its own copy.
#[derive(Clone)]
pub struct Contender {
    pub(crate) spec: PlayerSpec,
    variant: Variant,
    network: Option<Network>,
    table: Option<Table>,
    pub(crate) solver: SharedSolver,
    /// Whether it was made for the rule set that it has.
    is_bound: bool,
    pub(crate) needs_rules: bool,
}

impl Contender {
    /// Readies `spec` to play a game, whichever its checkpoint learned. [`Rules`] stand for a game.
    pub fn new(spec: PlayerSpec, variant: impl Into<Variant>) -> Result<Self, Error> {
        Self::load(spec)?.under(variant)
    }

    /// Readies `spec` for the game of its files, or else the default one.
    pub fn load(spec: PlayerSpec) -> Result<Self, Error> {
        let network = spec.path().map(Network::load).transpose()?;
        Self::holding(spec, network)
    }

    /// [Loads](Self::load) each of `specs`.
    pub fn load_all(specs: impl IntoIterator<Item = PlayerSpec>) -> Result<Vec<Self>, Error> {
        specs.into_iter().map(Self::load).collect()
    }

    /// Like [`load`](Self::load), with `network` for any checkpoint that it names, which is not read.
    pub fn holding(spec: PlayerSpec, network: Option<Network>) -> Result<Self, Error> {
        if let Kind::Python(import) = &spec.kind {
            return import.load();
        }
        let table = spec.table.as_deref().map(Table::open).transpose()?;
        let mut variant = network.as_ref().map(|own| own.checkpoint().variant).unwrap_or_default();
        variant.rules = table.as_ref().map_or(variant.rules, Table::rules);
        Self { network, table, ..Self::of(spec, variant) }.under(variant)
    }

    /// A network that is already in memory, playing the game that it learned. Results name it by its
    /// hash. A [`Budget`] is that of each move; with `None` it is a checkpoint's usual one.
    pub fn from_network(network: Network, budget: impl Into<Option<Budget>>) -> Self {
        let name = format!("network-{}", &network.sha256()[..8]);
        let mut contender = Self::of(
            PlayerSpec::new(&name, Kind::Net(Source::Memory)),
            network.checkpoint().variant,
        );
        (contender.spec.budget, contender.network) = (budget.into(), Some(network));
        contender
    }

    /// The search of `net`, with your own model. Its games advance together, so the model gets large
    /// batches.
    pub fn from_model(model: Model, variant: impl Into<Variant>, simulations: u64) -> Self {
        Self::of(PlayerSpec::new(&model.name.clone(), Kind::Model(model)), variant.into())
            .with_budget(Budget::nodes(simulations))
    }

    /// Your own player, which results call `name`. `make` is called for each thread, or against
    /// a player that takes batches, for each game.
    ///
    /// The budget that the engine is handed has no limits, unless [`with_budget`](Self::with_budget) sets some.
    pub fn custom<E: Engine + 'static>(
        name: &str,
        variant: impl Into<Variant>,
        make: impl Fn() -> E + Send + Sync + 'static,
    ) -> Self {
        let kind = Kind::Custom(Arc::new(move || Box::new(make())));
        Self::of(PlayerSpec::new(name, kind), variant.into())
    }

    /// Your own function of a game, which results call `name`. It is called on the calling thread,
    /// and a match plays one pair of games at a time. For nonsense it returns [`Error::IllegalAnswer`].
    pub fn from_function(
        name: &str,
        variant: impl Into<Variant>,
        on_illegal: OnIllegal,
        answer: impl Fn(&Game) -> Result<Action, Error> + Send + Sync + 'static,
    ) -> Self {
        let kind = Kind::Function(Function { answer: Arc::new(answer), on_illegal });
        Self::of(PlayerSpec::new(name, kind), variant.into())
    }

    /// Your own policy, which results call `name`. It gives a move for each game of a batch, on the
    /// calling thread. A match has up to 512 games at once, or fewer if its players need much memory.
    pub fn from_policy(
        name: &str,
        variant: impl Into<Variant>,
        policy: impl Fn(&[&Game]) -> Result<Vec<Action>, Error> + Send + Sync + 'static,
    ) -> Self {
        let counted = move |games: &[&Game]| match policy(games)? {
            actions if actions.len() == games.len() => Ok(actions),
            actions => Err(Error::PolicyCount { given: actions.len(), asked: games.len() }),
        };
        Self::of(PlayerSpec::new(name, Kind::Policy(Arc::new(counted))), variant.into())
    }

    fn of(spec: PlayerSpec, variant: Variant) -> Self {
        let solver = SharedSolver::default();
        Self {
            spec,
            variant,
            network: None,
            table: None,
            solver,
            is_bound: false,
            needs_rules: false,
        }
    }

    /// The same player, which plays no other rule set than it has, and tells [`Terms`](crate::Terms) so.
    pub fn bound(self) -> Self {
        Self { is_bound: true, ..self }
    }

    /// The same player, for which [`Terms`](crate::Terms) never falls back on the default rule set.
    pub fn needing_rules(self) -> Self {
        Self { needs_rules: true, ..self }
    }

    /// The same player, which results call `name`.
    pub fn with_name(mut self, name: &str) -> Self {
        self.spec.name = name.into();
        self
    }

    /// The same player with another budget for each move.
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.spec.budget = Some(budget);
        self
    }

    /// The same player with an endgame table that has no file. Its spec then doesn't say all of it.
    pub fn with_table(mut self, table: Table) -> Result<Self, Error> {
        check_table(&table, Path::new("the table"), self.rules())?;
        (self.table, self.solver) = (Some(table), SharedSolver::default());
        Ok(self.bound())
    }

    /// The same player with `reuse=` set, if it has a tree to keep.
    pub fn with_reuse(mut self, reuse: bool) -> Self {
        self.spec.reuse = Some(reuse);
        self
    }

    /// The same player with `seed=` set, if it has any use for one.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.spec.seed = if self.spec.takes("seed") { seed } else { 0 };
        self
    }

    /// The same player in another game. Plain `net` changes to the network shipped for its rules.
    pub fn under(mut self, variant: impl Into<Variant>) -> Result<Self, Error> {
        let (own, variant) = (self.rules(), variant.into());
        if self.is_bound && variant.rules != own {
            return Err(Error::WrongRules { own, asked: variant.rules });
        }
        self.variant = variant;
        if let (Some(path), Some(table)) = (&self.spec.table, &self.table) {
            check_table(table, path, self.rules())?;
        }
        if let Kind::Net(Source::Shipped) = self.spec.kind {
            self.network = Some(Network::shipped(self.rules()));
        }
        Ok(self)
    }

    /// The spec.
    pub fn spec(&self) -> &PlayerSpec {
        &self.spec
    }

    /// The game that it plays.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// That game's rule set.
    pub fn rules(&self) -> Rules {
        self.variant.rules
    }

    /// Its network, if it has one.
    pub fn network(&self) -> Option<&Network> {
        self.network.as_ref()
    }

    /// What its network or its model makes of unfinished `boards` with no search, if it has either.
    pub fn predict(&self, boards: &[Board]) -> Result<Option<Vec<Evaluation>>, Error> {
        const BATCH: usize = 4096;
        let leaves = Vec::from_iter(
            boards.iter().map(|&board| Leaf { board, legal: board.legal_actions(self.rules()) }),
        );
        if let Kind::Model(model) = &self.spec.kind {
            let batches = leaves.chunks(BATCH).map(|batch| model.evaluate(batch));
            return Ok(Some(batches.collect::<Result<Vec<_>, _>>()?.concat()));
        }
        let predict = |network: &Network| {
            leaves.iter().map(|leaf| network.predict(leaf.board, leaf.legal)).collect()
        };
        Ok(self.network().map(predict))
    }

    /// Its endgame table, if its spec names one.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// What a result must say of it.
    pub fn identity(&self) -> Identity {
        let weights_sha256 = self.network.as_ref().map(|network| network.sha256().to_owned());
        Identity { spec: self.spec.to_string(), weights_sha256, on_illegal: self.on_illegal() }
    }

    pub(crate) fn on_illegal(&self) -> Option<OnIllegal> {
        if let Kind::Function(function) = &self.spec.kind {
            Some(function.on_illegal)
        } else {
            None
        }
    }

    /// Itself if it is bound, its own network and its table, by name, each with the rule set that it is for.
    pub fn own_rules(&self) -> impl Iterator<Item = (String, Rules)> {
        let is_own = |_: &&Network| !matches!(self.spec.kind, Kind::Net(Source::Shipped));
        let network =
            self.network().filter(is_own).map(|own| (self.label(), own.checkpoint().variant.rules));
        let table = self.spec.table.as_deref().zip(self.table.as_ref());
        (self.is_bound.then(|| (self.spec.to_string(), self.rules())).into_iter())
            .chain(network)
            .chain(table.map(|(path, own)| (path.display().to_string(), own.rules())))
    }

    /// Its checkpoint's path, or else its name.
    pub(crate) fn label(&self) -> String {
        self.spec.path().map_or_else(|| self.spec.name.clone(), |path| path.display().to_string())
    }

    /// Whether a move takes it nanoseconds, so that only thousands are worth a thread.
    pub(crate) fn is_instant(&self) -> bool {
        matches!(self.spec.kind, Kind::Random | Kind::Greedy | Kind::Policy(_))
    }

    /// Whether each copy of it is a process, which is worth keeping from one game to the next.
    pub fn is_slow_to_start(&self) -> bool {
        matches!(self.spec.kind, Kind::Uci(_))
    }

    /// Whether it is faster in many games at once than in one at a time.
    pub fn wants_batches(&self) -> bool {
        matches!(self.spec.kind, Kind::Policy(_) | Kind::Model(_))
    }

    /// Whether it must be asked for its moves on the thread that wants them.
    pub fn needs_calling_thread(&self) -> bool {
        matches!(self.spec.kind, Kind::Function(_) | Kind::Policy(_) | Kind::Model(_))
    }

    /// Whether it is asked about one game at a time, however many there are.
    pub fn is_serial(&self) -> bool {
        self.needs_calling_thread() && !self.wants_batches()
    }

    /// About the most bytes that one copy of it holds. An outside engine's are not known.
    pub fn memory(&self) -> usize {
        let (spec, budget) = (&self.spec, self.spec.budget());
        match spec.kind {
            Kind::Minimax(_) => Minimax::new(0).with_hash_bytes(spec.hash_bytes()).memory(budget),
            Kind::Mcts | Kind::Net(_) | Kind::Model(_) => {
                Graph::wanted_bytes(budget, spec.threads()).min(spec.hash_bytes())
            }
            Kind::Ladder { .. } => oware_ladder::Search::memory(budget.nodes.unwrap_or(0)),
            _ => 0,
        }
    }
}

/// Refuses to play `games` at once, if players that hold `bytes` for each would not fit in memory.
pub fn check_memory(games: usize, bytes: usize) -> Result<(), Error> {
    let needed = (games as u64).saturating_mul(bytes as u64);
    match resources::memory() {
        Some(available) if needed > available => Err(Error::Memory { games, needed, available }),
        _ => Ok(()),
    }
}

pub fn check_table(table: &Table, path: &Path, wanted: Rules) -> Result<(), Error> {
    match table.rules() {
        found if found == wanted => Ok(()),
        found => Err(Error::TableRules { path: path.to_owned(), found, wanted }),
    }
}
