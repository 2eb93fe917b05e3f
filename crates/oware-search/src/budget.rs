//! How long a search may run.

use std::time::{Duration, Instant};

use oware_core::Monitor;

/// The deepest that minimax searches.
pub const MAX_DEPTH: u32 = 100;
/// The most simulations that a player can be asked for.
pub const MAX_NODES: u64 = 1_000_000_000;

/// Limits on a search, which ends at the first that it meets. The default is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    /// Plies for minimax. A [`Graph`](crate::Graph) searches until its best line has this many, but
    /// without `nodes`, for at most 10,000 simulations a ply.
    pub depth: Option<u32>,
    /// Nodes for minimax, and simulations for a graph.
    pub nodes: Option<u64>,
    /// Wall time.
    pub time: Option<Duration>,
}

impl Budget {
    /// A fixed depth.
    pub const fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), nodes: None, time: None }
    }

    /// A fixed number of nodes or simulations.
    pub const fn nodes(nodes: u64) -> Self {
        Self { depth: None, nodes: Some(nodes), time: None }
    }

    /// A fixed time.
    pub const fn time(time: Duration) -> Self {
        Self { depth: None, nodes: None, time: Some(time) }
    }

    /// The most simulations. A best line can stop growing, so a depth must not mean an endless search.
    pub(crate) fn simulations(self) -> Option<u64> {
        const SIMULATIONS_PER_PLY: u64 = 10_000;
        self.nodes.or(self.depth.map(|depth| u64::from(depth) * SIMULATIONS_PER_PLY))
    }
}

/// Counts a search's nodes, and says when its budget is spent or its monitor objects.
pub struct Clock<'a> {
    monitor: &'a dyn Monitor,
    deadline: Option<Instant>,
    node_limit: u64,
    nodes: u64,
    poll_interval: u64,
    next_poll: u64,
    expired: bool,
}

impl<'a> Clock<'a> {
    /// Starts a clock that looks at the time and the monitor once in `poll_interval` nodes.
    pub fn start(budget: Budget, monitor: &'a dyn Monitor, poll_interval: u64) -> Self {
        let node_limit = budget.nodes.unwrap_or(u64::MAX);
        Self {
            monitor,
            deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
            node_limit,
            nodes: 0,
            poll_interval,
            next_poll: poll_interval.min(node_limit),
            expired: false,
        }
    }

    /// Counts a node. Returns `false`, from then on, once there is no room for it.
    #[inline]
    pub fn tick(&mut self) -> bool {
        if self.nodes >= self.next_poll && !self.poll() {
            return false;
        }
        self.nodes += 1;
        true
    }

    #[cold]
    fn poll(&mut self) -> bool {
        self.expired = self.expired
            || self.nodes >= self.node_limit
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.monitor.should_stop();
        if !self.expired {
            self.next_poll = (self.nodes + self.poll_interval).min(self.node_limit);
        }
        !self.expired
    }

    /// Whether a [`tick`](Self::tick) has been refused.
    #[inline]
    pub fn expired(&self) -> bool {
        self.expired
    }

    /// The nodes counted.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
