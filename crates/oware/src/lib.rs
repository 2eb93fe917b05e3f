//! Oware for reinforcement learning. The usual types are here, and everything is in the modules.
//!
//! ```
//! use oware::{Contender, Game, Rules, Unwatched};
//!
//! let mut game = Game::new(Rules::Abapa);
//! let mut player = Contender::new("net:sims=100".parse()?, game.rules())?.spawn()?;
//! game.play(player.act(&game, &Unwatched)?);
//! # Ok::<(), oware::engine::Error>(())
//! ```
//!
//! The feature `train` adds the trainer, and `wgpu` and `cuda` its GPUs.

#[doc(inline)]
pub use oware_arena as arena;
#[doc(inline)]
pub use oware_core as core;
#[doc(inline)]
pub use oware_endgame as endgame;
#[doc(inline)]
pub use oware_engine as engine;
#[doc(inline)]
pub use oware_env as env;
#[doc(inline)]
pub use oware_host as host;
#[doc(inline)]
pub use oware_ladder as ladder;
#[doc(inline)]
pub use oware_net as net;
#[doc(inline)]
pub use oware_records as records;
#[doc(inline)]
pub use oware_report as report;
#[doc(inline)]
pub use oware_run as run;
#[doc(inline)]
pub use oware_search as search;
#[doc(inline)]
pub use oware_selfplay as selfplay;
#[cfg(feature = "train")]
#[doc(inline)]
pub use oware_train as train;
#[doc(inline)]
pub use oware_uci as uci;

#[cfg(feature = "train")]
pub use self::train::Trainer;
pub use self::{
    arena::{Arena, Openings},
    core::{Action, Board, Game, Position, Rules, SeedsPerPit, Side},
    engine::{Contender, Crew, Engine, Model, Player, PlayerSpec},
    env::{OneSeat, VecEnv},
    net::Network,
    records::Record,
    run::{Layers, Run},
    search::{Budget, Line, Monitor, Unwatched},
};

#[cfg(all(doctest, feature = "train"))]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
