//! One Elo scale for each rule set, from games against the frozen [ladder](oware_ladder).

use std::{fmt, ops::ControlFlow};

use oware_core::{Monitor, Rules, VERSION, Variant, random, text};
use oware_engine::{Contender, Identity};
use oware_ladder::Rung;
use serde::Serialize;

use crate::{
    Arena, Encounter, Error, MAX_GAMES, Openings,
    report::{FORMAT_VERSION, Stage},
    stats::Placement,
};

/// The ladder's Elo were measured from such openings, so this is frozen with it.
const OPENING_PLIES: u32 = 4;

/// How players are rated. Fill in the rest with `..Rater::default()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rater {
    /// Games go on until the 95% interval is at most twice this wide, in Elo.
    pub precision: f64,
    /// Or until there are this many.
    pub games: usize,
    /// Seeds the openings and the players.
    pub seed: u64,
    /// The games played at once; 0 means one for each core.
    pub threads: usize,
}

impl Default for Rater {
    fn default() -> Self {
        Self { precision: 30.0, games: 2000, seed: 0, threads: 0 }
    }
}

/// A player's place on the ladder.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct Rating {
    #[serde(flatten)]
    pub player: Identity,
    #[serde(flatten)]
    pub stage: Option<Stage>,
    pub elo: f64,
    pub elo_interval: [f64; 2],
    pub games: u64,
    pub illegal_moves: u64,
    pub minimax_depth: f64,
    pub minimax_depth_extrapolated: bool,
    pub rungs: Vec<RungScore>,
    #[serde(skip)]
    rules: Rules,
}

/// The player's games against one rung.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct RungScore {
    pub opponent: &'static str,
    pub opponent_elo: f64,
    pub games: u64,
    pub score: f64,
}

/// Some players' ratings, with all that is needed to cite and rerun them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct RatingReport {
    pub format_version: u32,
    pub version: &'static str,
    pub ladder: u32,
    pub rules: Rules,
    pub seed: u64,
    pub precision: f64,
    pub most_games: usize,
    pub interrupted: bool,
    pub ratings: Vec<Rating>,
}

impl Rater {
    /// Rates each of `players`, who share a rule set. `watch` gets each rating as it firms up, and
    /// how much of all the work is done, from 0 to 1.
    ///
    /// The report holds the ratings so far even if `monitor` stops it, or a player fails.
    pub fn report(
        &self,
        players: &[Contender],
        monitor: &dyn Monitor,
        mut watch: impl FnMut(&Rating, f64),
    ) -> (RatingReport, Result<(), Error>) {
        let mut ratings = Vec::new();
        let outcome =
            players.iter().take_while(|_| !monitor.should_stop()).try_for_each(|player| {
                let (done, mut latest) = (ratings.len() as f64, None);
                let outcome = self.rate(player, monitor, |rating| {
                    watch(rating, (done + self.fraction(rating)) / players.len() as f64);
                    latest = Some(rating.clone());
                });
                ratings.extend(outcome.as_ref().map_or(latest, Clone::clone));
                outcome.map(drop)
            });
        let report = RatingReport {
            format_version: FORMAT_VERSION,
            version: VERSION,
            ladder: oware_ladder::VERSION,
            rules: players.first().map(Contender::rules).unwrap_or_default(),
            seed: self.seed,
            precision: self.precision,
            most_games: self.games,
            interrupted: monitor.should_stop() || outcome.is_err(),
            ratings,
        };
        (report, outcome)
    }

    /// Plays `player` against the rungs that tell most, and gives `watch` its rating after each pair
    /// of games. There is none if `monitor` stops it before the first.
    pub fn rate(
        &self,
        player: &Contender,
        monitor: &dyn Monitor,
        mut watch: impl FnMut(&Rating),
    ) -> Result<Option<Rating>, Error> {
        self.check()?;
        let variant @ Variant { rules, seeds_per_pit } = player.variant();
        if !seeds_per_pit.is_full() {
            return Err(Error::NoLadder { player: player.spec().to_string(), variant });
        }
        let rungs =
            Vec::from_iter(oware_ladder::rungs(rules).into_iter().filter(|rung| rung.is_played));
        let mut placement = Placement::new(rungs.iter().map(|rung| rung.elo));
        let opponents = rungs.iter().map(|rung| Contender::new(rung.player.parse()?, rules));
        let contenders =
            [Ok(player.clone())].into_iter().chain(opponents).collect::<Result<Vec<_>, _>>()?;
        let mut illegal_moves = 0;
        if player.spec().is_plain_random() {
            return Ok(Some(Rating {
                elo: 0.0,
                elo_interval: [0.0; 2],
                minimax_depth: 0.0,
                ..Rating::new(player, &rungs, &placement, 0)
            }));
        }
        while !monitor.should_stop() {
            let (round, first) =
                (placement.next_round(self.precision, self.games as u64), placement.games() / 2);
            if round.is_empty() {
                break;
            }
            let openings = Openings::independent(
                rules,
                first..first + round.len() as u64,
                OPENING_PLIES,
                self.seed,
            );
            let arena = Arena {
                threads: self.threads,
                ..Arena::new(openings, random::derive_seed(self.seed, &[first, 0]))
            };
            let encounter =
                |(opening, rung): (usize, &usize)| Encounter { players: [0, 1 + rung], opening };
            let encounters = Vec::from_iter(round.iter().enumerate().map(encounter));
            arena.play(&contenders, &encounters, monitor, |encounter, pair| {
                illegal_moves += pair.iter().map(|played| played.illegal_moves[0]).sum::<u64>();
                placement.add(round[encounter.opening], pair.map(|played| played.margin()));
                watch(&Rating::new(player, &rungs, &placement, illegal_moves));
                ControlFlow::Continue(())
            })?;
        }
        Ok((placement.games() > 0).then(|| Rating::new(player, &rungs, &placement, illegal_moves)))
    }

    fn check(&self) -> Result<(), Error> {
        let refuse =
            |name: &'static str| move |problem| Error::Setting(format!("{name} {problem}"));
        text::check_range(&self.precision, 0.0..=1000.0).map_err(refuse("precision"))?;
        text::check_range(&self.games, 1..=MAX_GAMES).map_err(refuse("games"))
    }

    /// How far `rating` has come, from 0 to 1. An interval narrows with the root of the games.
    fn fraction(&self, &Rating { elo_interval: [low, high], games, .. }: &Rating) -> f64 {
        (2.0 * self.precision / (high - low)).powi(2).max(games as f64 / self.games as f64).min(1.0)
    }
}

impl Rating {
    /// How it compares with `minimax`, as in `about depth 9` or `beyond depth 14`.
    pub fn depth_in_words(&self) -> String {
        oware_ladder::depth_in_words(self.rules, self.elo)
    }

    fn new(player: &Contender, rungs: &[Rung], placement: &Placement, illegal_moves: u64) -> Self {
        let (found, rules) = (placement.rating(), player.rules());
        let score = |(index, rung): (usize, &Rung)| {
            let tally = Some(placement.tally(index)).filter(|tally| tally.games() > 0)?;
            Some(RungScore {
                opponent: rung.player,
                opponent_elo: rung.elo,
                games: tally.games(),
                score: tally.score(),
            })
        };
        // Systems differ in the last bits of a logarithm, and a rating must not.
        let tenths = |number: f64| (10.0 * number).round() / 10.0 + 0.0;
        let (elo, marks) = (tenths(found.elo), oware_ladder::minimax_marks(rules));
        Self {
            player: player.identity(),
            stage: Stage::of(player),
            elo,
            elo_interval: found.interval.map(tenths),
            games: placement.games(),
            illegal_moves,
            minimax_depth: tenths(oware_ladder::depth_equal_to(rules, elo)),
            minimax_depth_extrapolated: placement.games() > 0
                && marks.iter().all(|mark| mark.1 < elo),
            rungs: rungs.iter().enumerate().filter_map(score).collect(),
            rules,
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self { elo, elo_interval: [low, high], games, .. } = self;
        write!(
            f,
            "{elo:.0} Elo ({low:.0} to {high:.0}, {games} games), {} of minimax",
            self.depth_in_words()
        )
    }
}
