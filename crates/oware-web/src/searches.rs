//! Running searches off the server's thread, a few at a time.

use std::{
    num::NonZero,
    sync::Arc,
    time::{Duration, Instant},
};

use oware_core::Monitor;
use tokio::sync::{Semaphore, oneshot};

use crate::failure::Failure;

const MOST_AT_ONCE: usize = 4;

pub struct Searches {
    places: Arc<Semaphore>,
    /// After this a search is told to stop.
    time: Duration,
}

impl Searches {
    pub fn new(time: Duration) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { places: Arc::new(Semaphore::new(cores.clamp(2, MOST_AT_ONCE))), time }
    }

    /// Runs `search` once there is room. Its monitor also stops it if the request is abandoned.
    pub async fn run<T: Send + 'static>(
        &self,
        search: impl FnOnce(&dyn Monitor) -> Result<T, oware_engine::Error> + Send + 'static,
    ) -> Result<T, Failure> {
        let room = self.places.clone().acquire_owned().await.map_err(Failure::internal)?;
        let time = self.time;
        let (sender, answer) = oneshot::channel();
        tokio::task::spawn_blocking(move || {
            let started = Instant::now();
            let found = search(&|| sender.is_closed() || started.elapsed() > time);
            drop(room);
            sender.send(found).ok();
        });
        answer.await.map_err(Failure::internal)?.map_err(|error| match error {
            oware_engine::Error::BeyondTable { .. } | oware_engine::Error::Undecided { .. } => {
                Failure::bad(error)
            }
            _ => Failure::internal(error),
        })
    }
}
