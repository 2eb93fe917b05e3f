//! A spec with its files loaded and its rule set settled.

use oware_core::Rules;
use oware_net::Network;
use oware_search::Budget;

use crate::{Error, Player, PlayerSpec, report::Identity, spec::Kind};

/// A player that is ready to enter matches. Each thread [spawns](Self::spawn) its own copy.
#[derive(Clone)]
pub struct Contender {
    pub(crate) spec: PlayerSpec,
    pub(crate) rules: Rules,
    pub(crate) network: Option<Network>,
}

impl Contender {
    /// Readies `spec` to play under `rules`, whichever rules its checkpoint learned.
    pub fn new(spec: PlayerSpec, rules: Rules) -> Result<Self, Error> {
        Ok(Self::load(spec)?.under(rules))
    }

    /// Readies several players for one rule set: `rules` if given, else that of their files, else
    /// `fallback`. Files that disagree are refused unless `rules` settles it.
    pub fn gather(
        specs: &[PlayerSpec],
        rules: Option<Rules>,
        fallback: Rules,
    ) -> Result<Vec<Self>, Error> {
        let loaded: Vec<Self> = specs.iter().cloned().map(Self::load).collect::<Result<_, _>>()?;
        let mut claims = loaded.iter().filter_map(Self::file_rules);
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
        Ok(loaded.into_iter().map(|contender| contender.under(rules)).collect())
    }

    /// A network that is already in memory, playing under its own rules.
    pub fn from_network(network: Network, budget: Budget) -> Self {
        let spec = PlayerSpec { kind: Kind::Net { path: None }, budget };
        Self { spec, rules: network.checkpoint().rules, network: Some(network) }
    }

    fn load(spec: PlayerSpec) -> Result<Self, Error> {
        let network = spec.path().map(Network::load).transpose()?;
        Ok(Self { spec, rules: Rules::default(), network })
    }

    /// The file that it was loaded from, if any, and that file's rule set.
    pub fn file_rules(&self) -> Option<(String, Rules)> {
        Some((self.spec.path()?.display().to_string(), self.network.as_ref()?.checkpoint().rules))
    }

    /// Refuses a player from a file for other rules than `rules`, which are those of `source`.
    pub fn check_rules(&self, source: &str, rules: Rules) -> Result<(), Error> {
        match self.file_rules() {
            Some((second, second_rules)) if second_rules != rules => Err(Error::MixedRules {
                first: source.to_owned(),
                first_rules: rules,
                second,
                second_rules,
            }),
            _ => Ok(()),
        }
    }

    /// The same player under `rules`. Plain `net` changes to the network shipped for them.
    pub fn under(mut self, rules: Rules) -> Self {
        if self.spec.kind == (Kind::Net { path: None }) {
            self.network = Some(Network::shipped(rules));
        }
        Self { rules, ..self }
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

    /// Whether its moves take a search.
    pub fn searches(&self) -> bool {
        !matches!(self.spec.kind, Kind::Random | Kind::Greedy)
    }

    /// Whether hundreds of copies of it would take too much memory.
    pub(crate) fn is_heavy(&self) -> bool {
        let Budget { depth, nodes, .. } = self.spec.budget;
        let is_small =
            depth.is_some_and(|depth| depth <= 10) || nodes.is_some_and(|nodes| nodes <= 1000);
        matches!(self.spec.kind, Kind::Uci(_)) || (self.searches() && !is_small)
    }

    /// What a result must say for this player to be run again.
    pub fn identity(&self) -> Identity {
        let weights_sha256 = self.network.as_ref().map(|network| network.sha256().to_owned());
        Identity { spec: self.spec.to_string(), weights_sha256 }
    }

    /// A player with its own search state.
    pub fn spawn(&self) -> Result<Player, Error> {
        Player::new(self)
    }
}
