//! The five rule sets.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::text;

/// A rule set. `docs/start/rules.md` states each in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&'static str")]
pub enum Rules {
    /// The traditional game: a move must leave the opponent a seed.
    #[default]
    Oware,
    /// Tournament rules: a grand slam is legal but captures nothing.
    Abapa,
    /// Like `Oware`, but a capture runs both ways from the last pit.
    AwariAntilles,
    /// The game that Romein and Bal solved: starving is allowed when it can't be avoided.
    AwariOracle,
    /// The Kalah of Nokia phones, with sowing through the store and extra moves.
    Bantumi,
}

impl Rules {
    /// Every rule set, in the order of their discriminants.
    pub const ALL: [Self; 5] =
        [Self::Oware, Self::Abapa, Self::AwariAntilles, Self::AwariOracle, Self::Bantumi];

    /// The name used on the command line and in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Oware => "oware",
            Self::Abapa => "abapa",
            Self::AwariAntilles => "awari-antilles",
            Self::AwariOracle => "awari-oracle",
            Self::Bantumi => "bantumi",
        }
    }

    /// Whether a position can come back. Where it can, the players strictly alternate.
    #[inline]
    pub const fn has_cycles(self) -> bool {
        !matches!(self, Self::Bantumi)
    }
}

/// Evaluates `$body` with `$index` bound to a constant such that `Rules::ALL[$index]` is `$rules`.
///
/// A hot loop that is generic over that constant is compiled once for each rule set.
#[macro_export]
macro_rules! specialise {
    ($rules:expr, $index:ident => $body:expr) => {
        $crate::specialise!(@arms $rules, $index, $body, Oware Abapa AwariAntilles AwariOracle Bantumi)
    };
    (@arms $rules:expr, $index:ident, $body:expr, $($variant:ident)*) => {
        match $rules {
            $($crate::Rules::$variant => {
                const $index: usize = $crate::Rules::$variant as usize;
                $body
            })*
        }
    };
}

/// A name that is not a rule set's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownRules {
    /// Two games go by the name `awari`.
    #[error("`awari` is ambiguous: choose `awari-antilles` or `awari-oracle`")]
    Ambiguous,
    /// Any other name.
    #[error("{}", text::unknown("rule set", .0, &Rules::ALL.map(Rules::name)))]
    Name(String),
}

impl FromStr for Rules {
    type Err = UnknownRules;

    fn from_str(name: &str) -> Result<Self, UnknownRules> {
        let plain = text::keyword(name);
        match Self::ALL.into_iter().find(|rules| rules.name() == plain) {
            Some(rules) => Ok(rules),
            None if plain == "awari" => Err(UnknownRules::Ambiguous),
            None => Err(UnknownRules::Name(name.to_owned())),
        }
    }
}

impl TryFrom<String> for Rules {
    type Error = UnknownRules;

    fn try_from(name: String) -> Result<Self, UnknownRules> {
        name.parse()
    }
}

impl From<Rules> for &'static str {
    fn from(rules: Rules) -> Self {
        rules.name()
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
