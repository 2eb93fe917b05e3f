//! How much of a job could have run at once.

use std::{
    iter::Sum,
    time::{Duration, Instant},
};

/// What a job costs. The ratio of the two is the most that any number of cores could speed it up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// The time of all its tasks.
    pub work: Duration,
    /// The time of the longest chain of tasks that each wait for the one before.
    pub critical_path: Duration,
}

impl Effort {
    /// A task that took `time` on one thread.
    pub fn serial(time: Duration) -> Self {
        Self { work: time, critical_path: time }
    }

    /// Runs `task`, and times it.
    pub fn of<T>(task: impl FnOnce() -> T) -> (T, Self) {
        let began = Instant::now();
        (task(), Self::serial(began.elapsed()))
    }

    /// This job, followed by `next`.
    pub fn then(self, next: Self) -> Self {
        Self { work: self.work + next.work, critical_path: self.critical_path + next.critical_path }
    }

    /// This job and `other`, of which neither waits for the other.
    pub fn beside(self, other: Self) -> Self {
        let critical_path = self.critical_path.max(other.critical_path);
        Self { work: self.work + other.work, critical_path }
    }
}

/// Jobs that run [beside](Effort::beside) each other.
impl Sum for Effort {
    fn sum<I: Iterator<Item = Self>>(jobs: I) -> Self {
        jobs.fold(Self::default(), Self::beside)
    }
}

/// Adds up a job's effort. All its time is serial, but for the parts that report their own.
pub struct Ledger {
    settled: Effort,
    since: Instant,
}

impl Ledger {
    /// Starts the clock.
    pub fn open() -> Self {
        Self { settled: Effort::default(), since: Instant::now() }
    }

    /// Runs `part`, and counts the effort that it returns in place of its time.
    pub fn enter<T>(&mut self, part: impl FnOnce() -> (T, Effort)) -> T {
        let before = self.total();
        let (result, effort) = part();
        *self = Self { settled: before.then(effort), since: Instant::now() };
        result
    }

    /// The effort so far.
    pub fn total(&self) -> Effort {
        self.settled.then(Effort::serial(self.since.elapsed()))
    }
}
