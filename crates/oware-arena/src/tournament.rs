//! Many players, and one rating list.

use std::ops::ControlFlow;

use oware_core::Monitor;
use oware_engine::{Contender, Identity, PlayerSpec};
use serde::Serialize;

use crate::{
    Arena, Encounter, Error, MatchResult, Progress,
    report::{Conditions, MatchReport},
    spread, stats,
};

/// The most players in a tournament.
pub const MAX_PLAYERS: usize = 200;
const MAX_TOTAL_GAMES: usize = 20_000_000;

/// Who plays whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Schedule {
    /// Everyone plays everyone.
    RoundRobin,
    /// The first `challengers` players play each of the rest.
    Gauntlet {
        /// How many they are.
        challengers: usize,
    },
}

impl Schedule {
    /// A gauntlet for the first `challengers` players if one is wanted, and else a round robin.
    pub fn new(gauntlet: bool, challengers: usize) -> Self {
        if gauntlet { Self::Gauntlet { challengers } } else { Self::RoundRobin }
    }
}

/// The results so far of every pairing.
pub struct Tournament {
    schedule: Schedule,
    pairings: Vec<[usize; 2]>,
    results: Vec<MatchResult>,
}

/// A line of the rating list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct Standing {
    /// The player's place in the list as it was given, from 0.
    pub index: usize,
    #[serde(flatten)]
    pub player: Identity,
    pub elo: f64,
    pub elo_interval: [f64; 2],
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub score: f64,
    pub illegal_moves: u64,
}

/// The match of one pairing, for its first player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct PairingReport {
    pub indices: [usize; 2],
    pub player: String,
    #[serde(flatten)]
    pub result: MatchReport,
}

/// A tournament's results, with all that is needed to cite and rerun them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct TournamentReport {
    #[serde(flatten)]
    pub conditions: Conditions,
    pub schedule: Schedule,
    pub anchor: String,
    pub anchor_index: usize,
    pub interrupted: bool,
    /// Those who have played, strongest first.
    pub players: Vec<Standing>,
    pub matches: Vec<PairingReport>,
}

/// Which of `players` is `anchor`. A run folder stands for its latest checkpoint, at any budget.
pub fn find_anchor(anchor: &PlayerSpec, players: &[Contender]) -> Result<usize, Error> {
    let (mut wanted, specs) = (spread(anchor, 1).remove(0), || players.iter().map(Contender::spec));
    if wanted.runs_a_program() {
        // An imported player may go by a name of its own.
        wanted = Contender::load(wanted)?.spec().clone();
    }
    let real_path = |spec: &PlayerSpec| spec.path()?.canonicalize().ok();
    let same_file = || {
        let file = real_path(&wanted)?;
        specs().position(|spec| real_path(spec).as_ref() == Some(&file))
    };
    let found = specs().position(|spec| *spec == wanted).or_else(same_file);
    found.ok_or_else(|| Error::NoAnchor(anchor.to_string()))
}

impl Tournament {
    /// A tournament of `players` players with no games yet.
    pub fn new(players: usize, schedule: Schedule) -> Result<Self, Error> {
        let meets = |&[first, second]: &[usize; 2]| match schedule {
            Schedule::RoundRobin => true,
            Schedule::Gauntlet { challengers } => first < challengers && second >= challengers,
        };
        let all =
            (0..players).flat_map(|first| (first + 1..players).map(move |second| [first, second]));
        let pairings: Vec<_> =
            if players <= MAX_PLAYERS { all.filter(meets).collect() } else { Vec::new() };
        if pairings.is_empty() {
            let problem = format!(
                "a tournament needs 2 to {MAX_PLAYERS} players, with some on each side of a gauntlet, but has {players}"
            );
            return Err(Error::Setting(problem));
        }
        Ok(Self { schedule, results: vec![MatchResult::default(); pairings.len()], pairings })
    }

    /// Every pairing on the first opening, then on the second, so that stopping early is fair to all.
    fn encounters(&self, arena: &Arena) -> Result<Vec<Encounter>, Error> {
        let games = 2 * self.pairings.len() * arena.openings.count();
        if games > MAX_TOTAL_GAMES {
            return Err(Error::Setting(format!(
                "that makes {games} games, and the limit is {MAX_TOTAL_GAMES}"
            )));
        }
        let round =
            |opening| self.pairings.iter().map(move |&players| Encounter { players, opening });
        Ok((0..arena.openings.count()).flat_map(round).collect())
    }

    /// Plays all the encounters, or until `monitor` objects. Games played before an error are counted.
    pub fn play(
        &mut self,
        arena: &Arena,
        contenders: &[Contender],
        monitor: &dyn Monitor,
        mut watch: impl FnMut(Progress),
    ) -> Result<(), Error> {
        let (encounters, mut done) = (self.encounters(arena)?, 0);
        arena.play(contenders, &encounters, monitor, |encounter, pair| {
            let result = &mut self.results[done % self.pairings.len()];
            result.add(&pair);
            watch(Progress {
                players: encounter.players.map(|index| &contenders[index]),
                tally: result.tally(),
                sprt: None,
                fraction: (done + 1) as f64 / encounters.len() as f64,
            });
            done += 1;
            ControlFlow::Continue(())
        })
    }

    /// The ratings so far, with the contender at index `anchor` at 0.
    pub fn report(
        &self,
        arena: &Arena,
        contenders: &[Contender],
        anchor: usize,
    ) -> TournamentReport {
        let played = || {
            self.pairings
                .iter()
                .copied()
                .zip(&self.results)
                .filter(|(_, result)| result.tally().games() > 0)
        };
        let tallies: Vec<_> =
            played().map(|(players, result)| (players, *result.tally())).collect();
        let standing = |(index, rating): (usize, stats::Elo)| {
            let own = tallies.iter().filter(|(players, _)| players.contains(&index));
            let total: stats::Tally = own
                .map(|&([first, _], tally)| if first == index { tally } else { tally.reversed() })
                .sum();
            (total.games() > 0).then(|| Standing {
                index,
                player: contenders[index].identity(),
                elo: rating.elo,
                elo_interval: rating.interval,
                games: total.games(),
                wins: total.wins,
                draws: total.draws,
                losses: total.losses,
                score: total.score(),
                illegal_moves: (played()
                    .flat_map(|(players, result)| players.into_iter().zip(result.illegal_moves)))
                .filter_map(|(player, count)| (player == index).then_some(count))
                .sum(),
            })
        };
        let mut players: Vec<_> = stats::rate(contenders.len(), &tallies, anchor)
            .into_iter()
            .enumerate()
            .filter_map(standing)
            .collect();
        players.sort_by(|a, b| b.elo.total_cmp(&a.elo));
        let pairing = |(indices @ [first, second], result): ([usize; 2], _)| PairingReport {
            indices,
            player: contenders[first].identity().spec,
            result: MatchReport::new(&contenders[second], result),
        };
        TournamentReport {
            conditions: arena.into(),
            schedule: self.schedule,
            anchor: contenders[anchor].identity().spec,
            anchor_index: anchor,
            interrupted: played().map(|(_, result)| result.tally().games()).sum::<u64>()
                < (2 * self.pairings.len() * arena.openings.count()) as u64,
            players,
            matches: played().map(pairing).collect(),
        }
    }
}
