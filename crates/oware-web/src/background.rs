//! Work that is done once for all requests, and goes on whether or not any is waiting.

use std::{thread, time::Duration};

use oware_core::Monitor;
use parking_lot::Mutex;
use tokio::sync::watch;

use crate::failure::{Failure, Progress};

/// How long a request waits before it is told how far the work is.
const PATIENCE: Duration = Duration::from_millis(250);

#[derive(Clone)]
enum Stage<T> {
    Building { fraction: f64 },
    Done(Result<T, String>),
}

/// A value that is built on first use. Dropping it stops the build.
pub struct Background<T>(Mutex<Option<watch::Receiver<Stage<T>>>>);

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone + Send + Sync + 'static> Background<T> {
    /// The value, or else how far `task` has come. After a failure the next request starts again.
    pub async fn get(
        &self,
        task: &'static str,
        build: impl FnOnce(&dyn Monitor) -> Result<T, oware_engine::Error> + Send + 'static,
    ) -> Result<T, Failure> {
        let mut stage = self.0.lock().get_or_insert_with(|| start(build)).clone();
        let done = stage.wait_for(|stage| matches!(stage, Stage::Done(_)));
        let has_died = matches!(tokio::time::timeout(PATIENCE, done).await, Ok(Err(_)));
        let problem = match stage.borrow().clone() {
            Stage::Done(Ok(value)) => return Ok(value),
            Stage::Done(Err(problem)) => problem,
            Stage::Building { .. } if has_died => "it stopped unexpectedly".into(),
            Stage::Building { fraction } => {
                return Err(Failure::NotYet(Progress { task, fraction }));
            }
        };
        self.0.lock().take();
        Err(Failure::internal(format!("{task} failed: {problem}")))
    }
}

fn start<T: Send + Sync + 'static>(
    build: impl FnOnce(&dyn Monitor) -> Result<T, oware_engine::Error> + Send + 'static,
) -> watch::Receiver<Stage<T>> {
    let (sender, stage) = watch::channel(Stage::Building { fraction: 0.0 });
    thread::spawn(move || {
        let reporter = Reporter(sender);
        let built = build(&reporter).map_err(|error| error.to_string());
        reporter.0.send_replace(Stage::Done(built));
    });
    stage
}

struct Reporter<T>(watch::Sender<Stage<T>>);

impl<T> Monitor for Reporter<T> {
    fn should_stop(&self) -> bool {
        self.0.is_closed()
    }

    fn advance(&self, fraction: f64, _status: &dyn Fn() -> String) {
        self.0.send_replace(Stage::Building { fraction });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn wait<T>(future: impl Future<Output = T>) -> T {
        tokio::runtime::Builder::new_current_thread()
            .enable_time()
            .build()
            .unwrap()
            .block_on(future)
    }

    #[test]
    fn it_is_built_once_and_says_how_far_it_is_meanwhile() {
        let (value, (finish, finished)) = (Background::default(), mpsc::channel());
        let first = wait(value.get("counting", move |monitor| {
            monitor.advance(0.5, &String::new);
            Ok(finished.recv().unwrap())
        }));
        assert!(matches!(first, Err(Failure::NotYet(_))));
        let later = || (0..100).map(|_| wait(value.get("counting", |_| panic!("built twice"))));
        let is_half =
            |answer| matches!(answer, Err(Failure::NotYet(Progress { fraction: 0.5, .. })));
        assert!(later().any(is_half));
        finish.send(7).unwrap();
        assert_eq!(later().flatten().take(2).collect::<Vec<_>>(), [7, 7]);
    }

    #[test]
    fn a_build_that_failed_is_tried_again() {
        let value = Background::default();
        let outcome = |build: fn(&dyn Monitor) -> Result<u8, oware_engine::Error>| loop {
            match wait(value.get("counting", build)) {
                Err(Failure::NotYet(_)) => {}
                outcome => break outcome.ok(),
            }
        };
        assert_eq!(outcome(|_| Err(oware_engine::Error::GameOver)), None);
        assert_eq!(outcome(|_| panic!("on purpose")), None);
        assert_eq!(outcome(|_| Ok(7)), Some(7));
    }
}
