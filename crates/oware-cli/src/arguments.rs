//! Arguments that several commands share.

use std::path::PathBuf;

use oware_arena::{Arena, DEFAULT_OPENING_PLIES, Protocol, Recorder};
use oware_core::{DEFAULT_PLY_LIMIT, Rules, SeedsPerPit, Unwatched, Variant, text};
use oware_engine::Terms;
use oware_host::workers::MAX_THREADS;
use oware_search::MAX_NODES;

use crate::console::event_tags;

pub const PLAYERS_HELP: &str = "\
Players:
  random, greedy                       A uniform legal move; the largest capture
  minimax:depth=8, minimax:time=50ms   Alpha-beta on the store difference
  minimax:time=50ms,eval=positional    Alpha-beta with a fitted evaluation; much stronger
  mcts:sims=1000                       UCT with random playouts
  net, net:sims=0, net:time=50ms       The shipped network; sims=0 is its bare policy
  FILE, RUN, net:path=FILE,sims=800    A checkpoint, or the latest of a run folder; sims=100 by default
  uci:cmd=COMMAND,time=50ms            An outside engine; option.NAME=VALUE sets its options
  python:MODULE:ATTRIBUTE              A Player or a function of yours; only in the Python package's command
  ladder:sims=100                      A frozen rung of the rating ladder
  perfect, perfect:table=FILE          Exact play: all of bantumi, or awari-oracle as far as a table reaches
All but python take table=FILE, to play endgames from a table of `oware solve`.
minimax, mcts and net take threads=N, hash=MEGABYTES, and variety=true for a new game each time.
mcts and net keep their tree between moves with reuse=true, which is the default only with no sims.

Rule sets: oware (the default), abapa, awari-antilles, awari-oracle, bantumi";

/// A parser for counts from `min` to `max`, which also reads `1e6` and `10_000`.
pub fn count<T: TryFrom<u64>>(min: u64, max: u64) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |input| {
        let count = Some(text::parse_count(input)?).filter(|count| (min..=max).contains(count));
        count
            .and_then(|count| T::try_from(count).ok())
            .ok_or_else(|| format!("it must be from {min} to {max}"))
    }
}

/// Which game is played.
#[derive(Clone, Copy, clap::Args)]
pub struct GameArguments {
    /// The rule set [default: that of the files given, else oware]
    #[arg(long)]
    pub rules: Option<Rules>,
    /// 1 to 4; fewer make a smaller game [default: that of the checkpoints given, else 4]
    #[arg(long, value_name = "N")]
    pub seeds_per_pit: Option<SeedsPerPit>,
}

impl GameArguments {
    pub fn terms(self) -> Terms {
        Terms { rules: self.rules, seeds_per_pit: self.seeds_per_pit, ..Terms::default() }
    }
}

/// What every command that measures a player takes.
#[derive(Clone, Copy, clap::Args)]
pub struct MeasureArguments {
    #[command(flatten)]
    game: GameArguments,
    /// The search of each network that has no budget of its own [default: 100, or 800 for `net`]
    #[arg(long, value_name = "N", value_parser = count::<u64>(0, MAX_NODES))]
    simulations: Option<u64>,
    /// Seeds the players, and the openings or positions
    #[arg(long, default_value_t = 0, value_parser = count::<u64>(0, u64::MAX))]
    pub seed: u64,
    /// The games or searches at once; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = count::<usize>(0, MAX_THREADS as u64))]
    pub threads: usize,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl MeasureArguments {
    pub fn terms(self) -> Terms {
        Terms { simulations: self.simulations, ..self.game.terms() }
    }
}

/// How the games of a match are played and reported.
#[derive(clap::Args)]
pub struct MatchArguments {
    #[command(flatten)]
    pub measure: MeasureArguments,
    /// Random moves before each pair of games; more if the games need more openings
    #[arg(long, value_name = "N", default_value_t = DEFAULT_OPENING_PLIES, value_parser = count::<u32>(0, 40))]
    opening_plies: u32,
    /// Take the openings from this file of move strings, positions or OGN
    #[arg(long, value_name = "FILE", conflicts_with = "opening_plies")]
    openings: Option<PathBuf>,
    /// Leave out openings that favour one side
    #[arg(long)]
    balanced: bool,
    /// Where a game is cut off and scored by own rows
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PLY_LIMIT, value_parser = count::<u32>(1, 1_000_000))]
    ply_limit: u32,
    /// Save the games as OGN: all in FILE.ogn, or a file each in a folder
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

impl MatchArguments {
    /// An arena with openings for `games` games, for this `command`.
    pub fn arena(&self, variant: Variant, games: usize, command: &str) -> anyhow::Result<Arena> {
        let &Self { opening_plies, balanced, ply_limit, .. } = self;
        let (MeasureArguments { seed, threads, .. }, openings) =
            (self.measure, self.openings.clone());
        let protocol = Protocol { seed, opening_plies, openings, balanced, ply_limit, threads };
        let (arena, notes) = protocol.arena(variant, games, &Unwatched)?;
        notes.iter().for_each(|remark| note!("{remark}"));
        let recorder = self.save.as_deref().map(|path| Recorder::create(path, event_tags(command)));
        Ok(Arena { recorder: recorder.transpose()?, ..arena })
    }
}
