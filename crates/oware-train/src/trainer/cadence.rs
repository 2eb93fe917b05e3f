//! When a run's strength is measured.

use oware_run::{config::EvaluationSettings, store::Counters};

/// How a measurement that is due may use time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Due {
    /// It takes as long as it takes, and the run's clock waits.
    OffTheClock,
    /// It is part of the run's time, and is dropped after this many seconds.
    Within(f64),
}

pub struct Cadence {
    /// What the next measurement is likely to take.
    expected_seconds: f64,
    /// The quarters of the run that were over when the last measured iteration began.
    quarters: Option<u32>,
    /// The seconds of measuring that were off the clock.
    free_seconds: f64,
}

impl Default for Cadence {
    fn default() -> Self {
        Self { expected_seconds: 0.1, quarters: None, free_seconds: 0.0 }
    }
}

impl Cadence {
    /// Whether a run measures at all.
    pub fn is_on(settings: &EvaluationSettings) -> bool {
        settings.every_samples > 0 || settings.share > 0.0
    }

    /// Whether one follows the iteration that began with `samples_before`, and took the run's `progress`
    /// from its first value to its second.
    pub fn due(
        &self,
        settings: &EvaluationSettings,
        now: &Counters,
        samples_before: u64,
        progress: [f64; 2],
    ) -> Option<Due> {
        let passes = |mark: &dyn Fn(u64) -> u64| mark(now.samples) > mark(samples_before);
        let saved_up = settings.share * now.seconds - now.evaluation_seconds + self.free_seconds;
        let [before, after] = progress.map(quarters);
        let has_gap = after > before && self.quarters.is_none_or(|measured| measured < before);
        match settings.every_samples {
            _ if !Self::is_on(settings) => None,
            _ if progress[1] >= 1.0 => Some(Due::OffTheClock),
            0 if has_gap => Some(Due::OffTheClock),
            0 => (passes(&round_count) && saved_up >= self.expected_seconds)
                .then_some(Due::Within(2.0 * saved_up)),
            every => passes(&|samples| samples / every).then_some(Due::OffTheClock),
        }
    }

    /// Keeps `seconds` of measuring from counting against the run's share.
    pub fn leave_out(&mut self, seconds: f64) {
        self.free_seconds += seconds;
    }

    /// Learns from a measurement that `took` so many seconds, in an iteration that began at `progress`.
    pub fn note(&mut self, took: f64, was_finished: bool, progress: f64) {
        self.expected_seconds = if was_finished { took } else { 2.0 * took };
        if was_finished {
            self.quarters = Some(quarters(progress));
        }
    }
}

fn quarters(progress: f64) -> u32 {
    (4.0 * progress) as u32
}

/// `samples` rounded down to two figures, the second of them 0 or 5, so that the points of
/// different runs tend to fall on the same counts.
fn round_count(samples: u64) -> u64 {
    let step = (10u64.pow(samples.max(1).ilog10()) / 2).max(1);
    samples / step * step
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The samples at which a run of 100 s measures, and the seconds that this takes from it.
    fn points(
        settings: &EvaluationSettings,
        samples_per_second: u64,
        cost: f64,
    ) -> (Vec<u64>, f64) {
        let (mut cadence, mut now, mut points) =
            (Cadence::default(), Counters::default(), Vec::new());
        while now.seconds < 100.0 {
            let (before, progress) = (now.samples, now.seconds / 101.0);
            (now.samples, now.seconds) =
                (before + 1000, now.seconds + 1e3 / samples_per_second as f64);
            let Some(due) = cadence.due(settings, &now, before, [progress, now.seconds / 101.0])
            else {
                continue;
            };
            let took = if let Due::Within(seconds) = due { cost.min(seconds) } else { 0.0 };
            points.extend((due == Due::OffTheClock || took == cost).then_some(now.samples));
            cadence.note(took, took == cost, progress);
            (now.seconds, now.evaluation_seconds) =
                (now.seconds + took, now.evaluation_seconds + took);
        }
        (points, now.evaluation_seconds)
    }

    #[test]
    fn measuring_keeps_to_its_share_however_slow_it_is() {
        let settings = EvaluationSettings::default();
        for cost in [0.1, 1.0, 3.0, 60.0] {
            let (points, seconds) = points(&settings, 50_000, cost);
            assert!(seconds <= 1.2 * settings.share * 100.0, "{seconds} s at {cost}");
            assert!(cost > 0.1 || points.iter().all(|&samples| samples == round_count(samples)));
            assert!(points.len() >= 3);
        }
    }

    #[test]
    fn fixed_counts_are_the_same_on_any_machine() {
        let settings = EvaluationSettings { every_samples: 400_500, ..Default::default() };
        for (speed, cost) in [(13_000, 9.0), (15_000, 0.1)] {
            assert_eq!(points(&settings, speed, cost), (vec![401_000, 801_000, 1_202_000], 0.0));
        }
    }
}
