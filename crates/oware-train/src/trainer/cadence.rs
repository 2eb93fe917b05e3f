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
}

impl Default for Cadence {
    fn default() -> Self {
        Self { expected_seconds: 0.1 }
    }
}

impl Cadence {
    /// Whether one follows the iteration that began with `samples_before`.
    pub fn due(
        &self,
        settings: &EvaluationSettings,
        now: &Counters,
        samples_before: u64,
        is_last: bool,
    ) -> Option<Due> {
        let passes = |mark: &dyn Fn(u64) -> u64| mark(now.samples) > mark(samples_before);
        let saved_up = settings.share * now.seconds - now.evaluation_seconds;
        match settings.every_samples {
            0 if settings.share == 0.0 => None,
            _ if is_last => Some(Due::OffTheClock),
            0 => (passes(&round_count) && saved_up >= self.expected_seconds)
                .then_some(Due::Within(2.0 * saved_up)),
            every => passes(&|samples| samples / every).then_some(Due::OffTheClock),
        }
    }

    /// Learns from a measurement that `took` so many seconds.
    pub fn note(&mut self, took: f64, was_finished: bool) {
        self.expected_seconds = if was_finished { took } else { 2.0 * took };
    }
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
            let before = now.samples;
            (now.samples, now.seconds) =
                (before + 1000, now.seconds + 1e3 / samples_per_second as f64);
            let Some(due) = cadence.due(settings, &now, before, false) else { continue };
            let took = if let Due::Within(seconds) = due { cost.min(seconds) } else { 0.0 };
            points.extend((due == Due::OffTheClock || took == cost).then_some(now.samples));
            cadence.note(took, took == cost);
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
            assert!(points.iter().all(|&samples| samples == round_count(samples)));
            assert!(cost > 1.0 || points.len() >= 3);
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
