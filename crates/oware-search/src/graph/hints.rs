//! Asking for a graph's memory ahead of its use. Among thousands, each has left the cache by its turn.

use oware_host::cache::prefetch_all;

use super::Graph;

impl Graph {
    /// The fields that lead to the rest.
    #[inline]
    pub(crate) fn prefetch_fields(&self) {
        prefetch_all(&self.shared);
        prefetch_all(&self.walk);
    }

    /// The line in hand.
    #[inline]
    pub(crate) fn prefetch_line(&self) {
        self.walk.frames.iter().for_each(|frame| prefetch_all(frame));
    }

    /// The nodes on it, which the next evaluation changes.
    #[inline]
    pub(crate) fn prefetch_line_nodes(&self) {
        let store = &self.shared.store;
        self.walk.frames.iter().for_each(|frame| store.prefetch(frame.key, frame.batch.place));
        store.prefetch_vacancy();
    }
}
