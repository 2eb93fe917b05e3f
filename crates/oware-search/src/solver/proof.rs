//! Proving or refuting that the mover can take a given number of the seeds in play.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use oware_endgame::Table;

use super::{
    Book, RULES, Share,
    child::{Child, Node, order},
    memory::Memory,
};
use crate::budget::Clock;

/// Boards closer than this to the table are solved too soon to be worth sharing out.
const LOWEST_CLAIM: u8 = 8;

/// What the threads of a search share.
#[derive(Clone, Copy)]
pub struct Knowledge<'a> {
    pub table: &'a Table,
    pub book: &'a Book,
    pub memory: Memory<'a>,
    /// The boards that some thread is working on. Empty if there is only one thread.
    pub claims: &'a [AtomicU64],
}

/// One thread of a search. Its methods return `None` if the clock stops it or the table is damaged.
pub struct Worker<'a> {
    pub known: Knowledge<'a>,
    pub clock: Clock<'a>,
}

impl<'a> Worker<'a> {
    /// Bounds on the mover's share after `child` that lie on one side of `goal`: at least it, or below.
    #[inline(always)]
    pub fn decide_step(&mut self, child: &Child, goal: u8) -> Option<Share> {
        let known = child.share(self.look_up(child.to)?);
        if known.decides(goal) {
            return Some(known);
        }
        Some(child.share(self.decide(&child.to, child.next_goal(goal))?))
    }

    #[inline(always)]
    fn look_up(&self, Node { board, number, seeds }: Node) -> Option<Share> {
        let Knowledge { table, book, memory, .. } = self.known;
        Some(if seeds <= table.seeds() {
            Share::exactly((seeds as i8 + table.forced(seeds, number)?) as u8 / 2)
        } else if board.row_bytes() == 0 || board.flipped().row_bytes() == 0 {
            Share::exactly(board.row_seeds())
        } else if let Some((share, _)) = book.get(seeds, number) {
            Share::exactly(share)
        } else {
            memory.get(number, seeds)
        })
    }

    fn decide(&mut self, node: &Node, goal: u8) -> Option<Share> {
        let nodes_before = self.clock.nodes();
        self.clock.tick().then_some(())?;
        let share = self.look_ahead(node, goal)?.and(Share::at_most(node.seeds));
        self.known.memory.add(node.number, share, self.clock.nodes() - nodes_before);
        Some(share)
    }

    /// Looks every move up before it searches any, since one may be known to reach the goal.
    #[inline(always)]
    fn look_ahead(&mut self, node: &Node, goal: u8) -> Option<Share> {
        let (mut children, mut count) = ([Child::NONE; 6], 0);
        for action in node.board.playable_actions(RULES) {
            let child = Child::new(node.board, action);
            if child.captured >= goal {
                return Some(Share::at_least(child.captured));
            } else if child.to.seeds <= self.known.table.seeds() {
                self.known.table.prefetch(child.to.seeds, child.to.number);
            } else {
                self.known.memory.prefetch(child.to.number);
            }
            (children[count], count) = (child, count + 1);
        }
        let (mut open, mut most) = (0, 0);
        for index in 0..count {
            let known = children[index].share(self.look_up(children[index].to)?);
            if known.fewest >= goal {
                return Some(Share::at_least(known.fewest));
            }
            let is_open = known.most >= goal;
            most = most.max(if is_open { 0 } else { known.most });
            children[open] = children[index];
            open += usize::from(is_open);
        }
        if open == 0 {
            return Some(Share::at_most(most));
        }
        self.search(order(node.board, &children[..open]), goal, most)
    }

    /// The first move is expected to do, so all threads go down it. Any later one that another thread
    /// is working on is put off to the end.
    #[inline(always)]
    fn search<'s>(
        &mut self,
        children: impl Iterator<Item = &'s Child> + Clone,
        goal: u8,
        mut most: u8,
    ) -> Option<Share> {
        let mut left = u8::MAX;
        for is_last_round in [false, true] {
            let due = std::mem::take(&mut left);
            for (index, child) in
                children.clone().enumerate().filter(|(index, _)| due >> index & 1 != 0)
            {
                let claim = self.claim_on(child.to);
                let is_taken = || claim.is_some_and(|slot| slot.load(Relaxed) == child.to.number);
                if index > 0 && !is_last_round && is_taken() {
                    left |= 1 << index;
                    continue;
                }
                claim.inspect(|slot| slot.store(child.to.number, Relaxed));
                let share = self.decide_step(child, goal)?;
                claim.inspect(|slot| slot.store(0, Relaxed));
                if share.fewest >= goal {
                    return Some(Share::at_least(share.fewest));
                }
                most = most.max(share.most);
            }
            if left == 0 {
                break;
            }
        }
        Some(Share::at_most(most))
    }

    /// Where a thread says that it is working on `node`, if that is worth saying.
    #[inline(always)]
    fn claim_on(&self, node: Node) -> Option<&'a AtomicU64> {
        let Knowledge { claims, table, .. } = self.known;
        (!claims.is_empty() && node.seeds >= table.seeds() + LOWEST_CLAIM)
            .then(|| &claims[node.number as usize % claims.len()])
    }
}
