//! Asking for a tree's memory ahead of its use. Among thousands, each has left the cache by its turn.

use oware_host::cache::{prefetch, prefetch_all};

use super::{MAX_TREE_NODES, Tree};

impl Tree {
    /// Makes room for `simulations` at once, where growing would copy the nodes again and again.
    pub(crate) fn reserve(&mut self, simulations: u64) {
        let nodes = simulations.min(MAX_TREE_NODES as u64) as usize;
        self.nodes.reserve(nodes + nodes / 8);
    }

    /// The fields that lead to the rest.
    #[inline]
    pub(crate) fn prefetch_fields(&self) {
        prefetch_all(&self.nodes);
        prefetch_all(&self.path);
        prefetch_all(&self.root);
        prefetch_all(&self.exploration);
    }

    /// The list of the simulation in hand, and the place of its new node.
    #[inline]
    pub(crate) fn prefetch_path(&self) {
        prefetch(self.path.as_ptr());
        prefetch_all(self.nodes.as_ptr_range().end);
    }

    /// The nodes on that list.
    #[inline]
    pub(crate) fn prefetch_path_nodes(&self) {
        self.path.iter().for_each(|&(index, _)| self.prefetch_node(index));
    }

    #[inline]
    pub(crate) fn prefetch_node(&self, index: u32) {
        prefetch_all(self.nodes.as_ptr().wrapping_add(index as usize));
    }
}
