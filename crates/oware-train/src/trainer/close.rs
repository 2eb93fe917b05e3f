//! What follows a run's last iteration: its rating, and its report.

use std::path::PathBuf;

use oware_arena::rating::{Rater, RatingReport};
use oware_core::Monitor;
use oware_engine::{Contender, PlayerSpec};
use oware_net::LATEST;
use oware_run::{Run, folder::REPORT};
use oware_search::Budget;

use super::{Trainer, measure::REUSE};
use crate::{Error, Event};

/// What [`Trainer::close`] left in the run's folder.
pub struct Closing {
    /// There is none if the budget is not spent, `evaluation.final_games` is 0, the game is a small
    /// one, or it was stopped.
    pub rating: Option<RatingReport>,
    /// A remark, if it is finished and not rated clearly above its first weights.
    pub lack_of_gain: Option<String>,
    /// The page of charts. If there is none, a warning has said why.
    pub report: Option<PathBuf>,
}

impl Trainer {
    /// Rates a finished run as `oware rate` does, and writes the report of any.
    pub fn close(
        &mut self,
        monitor: &dyn Monitor,
        listener: &mut dyn FnMut(Event),
    ) -> Result<Closing, Error> {
        let rating = self.rate(monitor, listener);
        let report = oware_report::write_after_training(self.folder());
        let warn = |error| self.warnings.push(format!("no report was written: {error}"));
        let report = report.map_err(warn).ok();
        let run = Run::read(self.folder()).ok().filter(|_| self.progress() >= 1.0);
        let lack_of_gain = run.and_then(|run| oware_report::lack_of_gain(&run));
        self.warn(listener);
        Ok(Closing { rating: rating?, report, lack_of_gain })
    }

    /// Makes the report of a run that goes on say so, since a kill would leave it as it is.
    pub(super) fn reopen_report(&self) {
        if self.progress() < 1.0 && self.folder().join(REPORT).exists() {
            // Any reason that it can't be written is given when the run closes.
            oware_report::write(&[self.folder()], &Default::default()).ok();
        }
    }

    fn rate(
        &self,
        monitor: &dyn Monitor,
        listener: &mut dyn FnMut(Event),
    ) -> Result<Option<RatingReport>, Error> {
        let (config, games) = (&self.config, self.config.evaluation.final_games);
        if self.progress() < 1.0 || games == 0 || !config.seeds_per_pit.is_full() {
            return Ok(None);
        }
        let spec = PlayerSpec::checkpoint(self.folder().join(LATEST))
            .with_budget(Budget::nodes(config.evaluation.simulations));
        let player = Contender::new(spec, config.rules)?.with_reuse(REUSE);
        let rater = Rater { games, threads: config.threads, ..Rater::default() };
        let (report, outcome) = rater.report(&[player], monitor, |rating, fraction| {
            listener(Event::Rating(fraction, rating.to_string()))
        });
        outcome?;
        if report.interrupted {
            return Ok(None);
        }
        self.saver.store.lock().write_rating(&report)?;
        Ok(Some(report))
    }
}
