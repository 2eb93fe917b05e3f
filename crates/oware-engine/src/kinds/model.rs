//! A user's model, which evaluates a batch of boards for the search of `net`.

use std::{num::NonZero, sync::Arc};

use oware_core::{Evaluation, Monitor};
use oware_host::workers;
use oware_search::{Budget, Graph, Leaf, batch};

use crate::Error;

type Evaluate = dyn Fn(&[Leaf]) -> Result<Vec<Evaluation>, Error> + Send + Sync;

/// A model of your own, to search with: see [`Contender::from_model`](crate::Contender::from_model).
#[derive(Clone)]
pub struct Model {
    pub(crate) name: Arc<str>,
    evaluate: Arc<Evaluate>,
    batch_size: Option<NonZero<usize>>,
}

impl Model {
    /// The model that results call `name`. `evaluate` is called on the thread that asked for the
    /// moves, with a leaf from each game. Its policies may include illegal moves.
    pub fn new(
        name: &str,
        evaluate: impl Fn(&[Leaf]) -> Result<Vec<Evaluation>, Error> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), evaluate: Arc::new(evaluate), batch_size: None }
    }

    /// Pads or splits every batch to just `batch_size` leaves, if that is given.
    pub fn with_batch_size(self, batch_size: Option<NonZero<usize>>) -> Self {
        Self { batch_size, ..self }
    }

    /// Searches all of `graphs`, which `threads` walk, with a leaf from each in every batch.
    pub(crate) fn search<'a>(
        &self,
        graphs: impl IntoIterator<Item = &'a mut Graph>,
        budget: Budget,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<(), Error> {
        let pool =
            (workers::thread_count(threads) > 1).then(|| workers::pool(threads)).transpose()?;
        batch::search(graphs, budget, pool.as_deref(), monitor, |leaves| self.evaluate(leaves))
    }

    pub(crate) fn evaluate(&self, leaves: &[Leaf]) -> Result<Vec<Evaluation>, Error> {
        batch::evaluate(leaves, self.batch_size, &*self.evaluate)
    }
}
