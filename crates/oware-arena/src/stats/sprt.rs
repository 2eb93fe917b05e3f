//! The sequential probability ratio test, which stops a match as soon as it has an answer.

use std::{fmt, str::FromStr};

use oware_core::text;
use serde::Serialize;

use super::{Tally, score_from_elo};

/// The chance of each kind of wrong answer.
const ERROR_RATE: f64 = 0.05;

/// A test between "the player is `elo0` stronger" and "it is `elo1` stronger", written `0,10`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

/// What a test has concluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decision {
    /// `elo1` is accepted.
    Better,
    /// `elo0` is accepted.
    NotBetter,
    /// It needs more games.
    Undecided,
}

/// The state of a test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct SprtReport {
    pub elo0: f64,
    pub elo1: f64,
    pub llr: f64,
    pub bounds: [f64; 2],
    pub decision: Decision,
}

impl Sprt {
    /// Weighs the pairs played so far.
    pub fn assess(self, tally: &Tally) -> SprtReport {
        let Self { elo0, elo1 } = self;
        let llr = tally.evidence_against(score_from_elo(elo0))
            - tally.evidence_against(score_from_elo(elo1));
        let bound = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        let decision = if llr >= bound {
            Decision::Better
        } else if llr <= -bound {
            Decision::NotBetter
        } else {
            Decision::Undecided
        };
        SprtReport { elo0, elo1, llr, bounds: [-bound, bound], decision }
    }
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(bounds: &str) -> Result<Self, String> {
        let elo = |part: &str| part.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
        match bounds.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high))) {
            Some((elo0, elo1)) if elo0 < elo1 => Ok(Self { elo0, elo1 }),
            _ => Err(format!(
                "`{}` is not two rising Elo differences within ±1000, such as 0,10",
                text::excerpt(bounds)
            )),
        }
    }
}

impl fmt::Display for SprtReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decision = match self.decision {
            Decision::Better => "better",
            Decision::NotBetter => "not better",
            Decision::Undecided => "undecided",
        };
        write!(
            f,
            "SPRT of {:+} against {:+} Elo: {decision} (LLR {:.2}, bounds ±{:.2})",
            self.elo1, self.elo0, self.llr, self.bounds[1]
        )
    }
}
