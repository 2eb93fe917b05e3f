//! Measuring one player against a list of opponents, as `oware eval` does.

use std::{fmt, ops::ControlFlow};

use oware_core::Monitor;
use oware_engine::{Contender, PlayerSpec};

use crate::{
    Arena, Error, MatchResult,
    report::{EvalReport, MatchReport, Stage},
    stats::{Decision, Sprt, SprtReport, Tally},
};

/// The opponents that a player meets unless told otherwise.
pub fn minimax_ladder() -> Vec<PlayerSpec> {
    let rung = |depth| format!("minimax:depth={depth}").parse().expect("it is a valid spec");
    [2, 4, 6, 8, 10].map(rung).into()
}

/// Where things stand after a pair of games.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    /// The player and the opponent.
    pub players: [&'a Contender; 2],
    /// Their match so far.
    pub tally: &'a Tally,
    /// Its sequential test, if it has one.
    pub sprt: Option<SprtReport>,
    /// How much of all the work is done, from 0 to 1.
    pub fraction: f64,
}

impl fmt::Display for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([player, opponent], Tally { wins, draws, losses, .. }) = (self.players, self.tally);
        write!(f, "{} vs {}: +{wins} ={draws} -{losses}", player.spec().name(), opponent.spec())?;
        self.sprt.iter().try_for_each(|test| write!(f, ", LLR {:.2}", test.llr))
    }
}

impl Arena {
    /// [Evaluates](Self::evaluate) each of `players` in turn, up to the first that is cut short.
    pub fn evaluate_each(
        &self,
        players: &[Contender],
        opponents: &[Contender],
        sprt: Option<Sprt>,
        monitor: &dyn Monitor,
        mut watch: impl FnMut(Progress),
    ) -> (Vec<EvalReport>, Result<(), Error>) {
        let mut reports = Vec::new();
        for (done, player) in players.iter().enumerate() {
            let (report, outcome) = self.evaluate(player, opponents, sprt, monitor, |played| {
                watch(Progress {
                    fraction: (done as f64 + played.fraction) / players.len() as f64,
                    ..played
                });
            });
            let was_cut_short = report.interrupted;
            reports.push(report);
            if was_cut_short {
                return (reports, outcome);
            }
        }
        (reports, Ok(()))
    }

    /// Plays `player` against each opponent in turn. With `sprt`, a match ends once the test decides.
    ///
    /// The report holds the games played so far even if `monitor` stops it, or a player fails.
    pub fn evaluate(
        &self,
        player: &Contender,
        opponents: &[Contender],
        sprt: Option<Sprt>,
        monitor: &dyn Monitor,
        mut watch: impl FnMut(Progress),
    ) -> (EvalReport, Result<(), Error>) {
        let (mut matches, encounters) = (Vec::new(), self.match_encounters());
        let mut play = |(index, opponent): (usize, &Contender)| {
            let (mut result, mut test) = (MatchResult::default(), None);
            let contenders = [player.clone(), opponent.clone()];
            let outcome = self.play(&contenders, &encounters, monitor, |encounter, pair| {
                result.add(&pair);
                test = sprt.map(|sprt| sprt.assess(result.tally()));
                let done = encounters.len() * index + encounter.opening + 1;
                watch(Progress {
                    players: [player, opponent],
                    tally: result.tally(),
                    sprt: test,
                    fraction: done as f64 / (encounters.len() * opponents.len()) as f64,
                });
                match test.map(|test| test.decision) {
                    None | Some(Decision::Undecided) => ControlFlow::Continue(()),
                    Some(_) => ControlFlow::Break(()),
                }
            });
            if result.tally().games() > 0 {
                matches.push(MatchReport { sprt: test, ..MatchReport::new(opponent, &result) });
            }
            outcome
        };
        let mut remaining = opponents.iter().enumerate().take_while(|_| !monitor.should_stop());
        let outcome = self.check(opponents).and_then(|()| remaining.try_for_each(&mut play));
        let report = EvalReport {
            conditions: self.into(),
            player: player.identity(),
            stage: Stage::of(player),
            interrupted: monitor.should_stop() || outcome.is_err(),
            matches,
        };
        (report, outcome)
    }
}
