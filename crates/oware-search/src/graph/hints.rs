//! Asking for a graph's memory ahead of its use. Among thousands, each has left the cache by its turn.

use oware_host::cache::prefetch_all;

use super::Graph;

impl Graph {
    /// The fields that lead to the rest.
    #[inline]
    pub(crate) fn prefetch_fields(&self) {
        prefetch_all(&self.shared.root);
        prefetch_all(&self.shared.store);
        prefetch_all(&self.shared.style);
        prefetch_all(&self.walk.frames);
    }

    /// The line in hand.
    #[inline]
    pub(crate) fn prefetch_line(&self) {
        self.walk.frames.iter().for_each(|frame| prefetch_all(frame));
    }

    /// The nodes at its end, which the next evaluation changes.
    #[inline]
    pub(crate) fn prefetch_line_nodes(&self) {
        self.walk
            .frames
            .iter()
            .rev()
            .take(4)
            .for_each(|frame| self.shared.store.prefetch(frame.key));
    }

    /// The node of the next step.
    #[inline]
    pub(crate) fn prefetch(&self) {
        self.walk.frames.last().inspect(|frame| self.shared.store.prefetch(frame.key));
    }
}
