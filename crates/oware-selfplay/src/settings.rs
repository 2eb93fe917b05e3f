//! How games are played. Each setting is declared once, here, with its doc, default and range.

use std::{fmt::Display, ops::RangeInclusive};

use documented::DocumentedFields;
use garde::Validate;
use oware_core::{Rules, SeedsPerPit, text};
use oware_search::Exploration;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

/// Declares [`Recipe`], which users write, and [`Settings`], which games read. A setting in the list
/// is a field of both: `name: type in a config as type in a game = default, range`.
macro_rules! settings {
    ($($(#[$doc:meta])+ $name:ident: $written:ty as $used:ty = $default:expr, $range:expr;)*) => {
        /// A config's `[selfplay]` section: how the games of a whole run are played.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault, Validate, DocumentedFields)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Recipe {
            /// Games in each iteration. Fewer give fresher weights; more keep many cores busy.
            #[default(256)]
            #[garde(custom(within(1..=1_000_000)))]
            pub games: u64,
            /// What evaluates the search's leaves. `fast` takes them one at a time, in integers, on the CPU.
            /// `batched` gives burn a leaf from each of many games at once, on the run's device.
            #[default("fast")]
            #[garde(custom(check_evaluator))]
            pub evaluator: String,
            /// The most games that the batched evaluator advances together. More keep a GPU busier, and need an
            /// iteration of more games.
            #[default(4096)]
            #[garde(custom(within(1..=1_000_000)))]
            pub concurrent_games: usize,
            /// Simulations behind each move at the start of the run. Those kept from the move before count.
            #[default(8)]
            #[garde(custom(within(1..=1_000_000)))]
            pub simulations: u64,
            /// The same at its end, reached evenly. Many cheap games teach most at first, and careful ones later.
            #[default(40)]
            #[garde(custom(within(1..=1_000_000)))]
            pub final_simulations: u64,
            /// How much the search trusts the policy. Higher searches wider.
            #[default(0.8)]
            #[garde(custom(within(0.01..=100.0)))]
            pub c_puct: f64,
            /// How much worse than its position an unvisited move is taken to be. Higher searches deeper.
            #[default(0.15)]
            #[garde(custom(within(0.0..=2.0)))]
            pub first_play_reduction: f64,
            /// What a seed of the final margin adds to a move's value. More keeps play purposeful once the result
            /// is settled, and takes more risks.
            #[default(0.04)]
            #[garde(custom(within(0.0..=0.25)))]
            pub margin_utility: f64,
            $(
                $(#[$doc])+
                #[default($default)]
                #[garde(custom(within($range)))]
                pub $name: $written,
            )*
        }

        /// How a game is played. The default is the trainer's, half way through a run.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        pub struct Settings {
            /// The rule set.
            pub rules: Rules,
            /// The simulations behind each move, counting those kept from the move before.
            pub simulations: u64,
            /// The tree's selection rule.
            pub exploration: Exploration,
            $($(#[$doc])+ pub $name: $used,)*
        }

        impl Recipe {
            /// How games are played once `progress`, from 0 to 1, of the run is over.
            pub fn at(&self, rules: Rules, progress: f64) -> Settings {
                let [first, last] = [self.simulations, self.final_simulations].map(|count| count as f64);
                Settings {
                    rules,
                    simulations: (first + (last - first) * progress).round() as u64,
                    exploration: Exploration::Puct {
                        c: self.c_puct as f32,
                        first_play_reduction: self.first_play_reduction as f32,
                        margin_utility: self.margin_utility as f32,
                    },
                    $($name: self.$name as $used,)*
                }
            }
        }
    };
}

settings! {
    /// The concentration of the Dirichlet noise at the root. Lower is spikier.
    noise_alpha: f64 as f32 = 1.0, 0.01..=100.0;
    /// The noise's share of the root's priors. More finds overlooked moves, and spends simulations on bad ones.
    noise_share: f64 as f32 = 0.1, 0.0..=1.0;
    /// The temperature at which the first moves are drawn from the visit counts.
    temperature: f64 as f32 = 1.0, 0.0..=100.0;
    /// How many plies after the opening are drawn that way. The rest are the best move. More gives varied
    /// games, and noisier results.
    temperature_plies: u64 as u32 = 10, 0..=1_000_000;
    /// Each game opens with 0 to this many random moves, which give no samples.
    opening_plies: u64 as u32 = 8, 0..=40;
    /// Where a game is cut off. Its targets then rest on the last search.
    ply_limit: u64 as u32 = 400, 1..=1_000_000;
    /// The policy learns the softmax of the moves' values, margins included, at this temperature. Lower
    /// makes it more decided, and its targets noisier.
    policy_temperature: f64 as f32 = 0.05, 0.001..=10.0;
    /// The value target blends a position's own search (0) with what came later (1, the game's result).
    /// Higher is less biased and noisier.
    lambda: f64 as f32 = 0.86, 0.0..=1.0;
}

impl Default for Settings {
    fn default() -> Self {
        Recipe::default().at(Rules::default(), 0.5)
    }
}

/// [`Settings`], and the size of the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// How a game is played.
    pub settings: Settings,
    /// Where it starts.
    pub seeds_per_pit: SeedsPerPit,
}

impl Settings {
    /// These settings, for games that start with `seeds_per_pit`.
    pub fn starting_with(self, seeds_per_pit: SeedsPerPit) -> Setup {
        Setup { settings: self, seeds_per_pit }
    }
}

impl From<Settings> for Setup {
    fn from(settings: Settings) -> Self {
        settings.starting_with(SeedsPerPit::FULL)
    }
}

impl Recipe {
    /// Whether leaves are evaluated in batches.
    pub fn is_batched(&self) -> bool {
        self.evaluator == "batched"
    }
}

fn within<T: PartialOrd + Display>(
    range: RangeInclusive<T>,
) -> impl FnOnce(&T, &()) -> garde::Result {
    |value, ()| text::check_range(value, range).map_err(garde::Error::new)
}

fn check_evaluator(name: &str, (): &()) -> garde::Result {
    const NAMES: [&str; 2] = ["fast", "batched"];
    let unknown =
        || garde::Error::new(format!("has an {}", text::unknown("evaluator", name, &NAMES)));
    NAMES.contains(&name).then_some(()).ok_or_else(unknown)
}
