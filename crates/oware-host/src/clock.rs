//! Time that doesn't pass while the process is suspended.

use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

const HEARTBEAT: Duration = Duration::from_millis(50);
/// No busy machine keeps a waking thread waiting this long.
const SHORTEST_PAUSE: Duration = Duration::from_millis(500);

/// A stopwatch that leaves out pauses, as when a laptop sleeps or a job is stopped.
///
/// No system clock leaves out both. So a thread reads this one often, and a long gap is a pause.
pub struct WorkClock {
    reading: Arc<Mutex<Reading>>,
    sees_pauses: bool,
}

struct Reading {
    at: Instant,
    worked: Duration,
}

impl WorkClock {
    /// A clock at zero. If the system refuses it a thread, it counts all time.
    pub fn start() -> Self {
        let reading = Arc::new(Mutex::new(Reading { at: Instant::now(), worked: Duration::ZERO }));
        let watched = Arc::downgrade(&reading);
        let heartbeat = thread::Builder::new().name("oware-clock".into()).spawn(move || {
            while watched.upgrade().map(|reading| advance(&reading, true)).is_some() {
                thread::sleep(HEARTBEAT);
            }
        });
        Self { reading, sees_pauses: heartbeat.is_ok() }
    }

    /// The time since the start, without the pauses.
    pub fn elapsed(&self) -> Duration {
        advance(&self.reading, self.sees_pauses)
    }
}

fn advance(reading: &Mutex<Reading>, skip_pause: bool) -> Duration {
    let mut reading = reading.lock();
    let now = Instant::now();
    let gap = now - std::mem::replace(&mut reading.at, now);
    reading.worked += if skip_pause && gap >= SHORTEST_PAUSE { HEARTBEAT } else { gap };
    reading.worked
}
