//! One thread's way through the graph.
//!
//! A move is given a batch of simulations at a time, which is a small share of those that it has had.
//! So a simulation costs a few steps however deep it ends, and threads seldom meet at the most visited nodes.

use fearless_simd::Simd;
use oware_core::{ActionSet, Board, Evaluation, ForMover, Position, SHORTEST_CYCLE, Turn};

use super::{
    node::{Batch, Node},
    proof::{Estimate, Proof},
    shared::Shared,
    store::key_of,
    style::flattened,
};
use crate::Leaf;

/// What a step has led to.
#[derive(Clone, Copy)]
pub enum Advance {
    /// There is more to do.
    Going,
    /// [`Walk::expand`] must be given this leaf's evaluation next.
    Needs(Leaf),
    /// The search is over.
    Done,
}

/// A position on the line in hand.
#[derive(Clone, Copy)]
pub struct Frame {
    position: Position,
    legal: ActionSet,
    pub key: u64,
    /// The plies since the last capture.
    quiet: u32,
    /// The move that led here, and whether it passed the turn.
    pub batch: Batch,
    turn: Turn,
    /// What the table proves here. It may not hold on another line, so only that move is told.
    from_table: Proof,
    /// The simulations that it has run.
    done: u32,
}

impl Frame {
    #[inline(always)]
    fn left(&self, is_ending: bool) -> u32 {
        if is_ending { 0 } else { self.batch.size - self.done }
    }

    /// Makes its node.
    #[inline(always)]
    fn attach<S: Simd>(
        &mut self,
        simd: S,
        shared: &Shared,
        prior: [f32; 6],
        own: Estimate,
    ) -> Next {
        let own = own.within(shared.rules, Proof::unsearched(shared.rules, self.position.board()));
        let (mut node, left) = (Node::new(self.legal, prior, own, shared.plies), self.left(false));
        let next = decide(simd, shared, &mut node, left);
        self.batch.place = shared.store.add(self.key, node);
        next
    }
}

/// What a node decides.
enum Next {
    Explore(Batch),
    /// To tell the position before it what it is worth.
    Report(Estimate),
}

#[derive(Clone, Default)]
pub struct Walk {
    /// The line below the root. The last frame's node is the next to be looked up.
    pub frames: Vec<Frame>,
    is_ending: bool,
}

impl Walk {
    pub fn begin(&mut self) {
        self.frames.clear();
        self.is_ending = false;
    }

    /// Goes on to the next position.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, shared: &Shared) -> Advance {
        let (depth, is_ending) = (self.frames.len(), self.is_ending);
        let Some(frame) = self.frames.last_mut() else { return self.leave_root(simd, shared) };
        // With no capture since the root, a proof from an earlier move may lead into the game's past.
        let (is_before_capture, left) = (frame.quiet as usize >= depth, frame.left(is_ending));
        let next = match shared.store.find(frame.key, &mut frame.batch.place) {
            Some(mut slot) => {
                if is_before_capture {
                    slot.node.renew(shared.plies);
                }
                decide(simd, shared, &mut slot.node, left)
            }
            None if frame.legal.len() > 1 => {
                return Advance::Needs(Leaf { board: frame.position.board(), legal: frame.legal });
            }
            // A forced move needs no opinion: the position after it is the better one to ask about.
            None => frame.attach(simd, shared, frame.legal.mask().map(f32::from), Estimate::NONE),
        };
        self.follow(simd, shared, next);
        Advance::Going
    }

    /// Takes the evaluation that [`step`](Self::step) asked for.
    #[inline(always)]
    pub fn expand<S: Simd>(&mut self, simd: S, shared: &Shared, evaluation: &Evaluation) {
        let evaluation = &evaluation.clamped();
        let Some(frame) = self.frames.last_mut() else { return shared.expand_root(evaluation) };
        frame.done = 1;
        let next = frame.attach(
            simd,
            shared,
            flattened(evaluation.policy),
            Estimate::evaluated(evaluation),
        );
        self.follow(simd, shared, next);
    }

    /// Ends early, and tells the root what has been found.
    pub fn end<S: Simd>(&mut self, simd: S, shared: &Shared) {
        self.is_ending = true;
        if !self.frames.is_empty() {
            self.follow(simd, shared, Next::Report(Estimate::NONE));
        }
    }

    #[inline(always)]
    fn leave_root<S: Simd>(&mut self, simd: S, shared: &Shared) -> Advance {
        if let Some(leaf) = shared.unexpanded_root() {
            return Advance::Needs(leaf);
        }
        if shared.depth.is_some_and(|depth| shared.is_as_deep_as(depth)) {
            return Advance::Done;
        }
        let Some(batch) = shared.claim_batch(simd) else { return Advance::Done };
        self.follow(simd, shared, Next::Explore(batch));
        Advance::Going
    }

    /// Goes down or up the line, until a node must be looked up or the root is reached.
    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, shared: &Shared, mut next: Next) {
        loop {
            let found = match next {
                Next::Report(found) => found,
                Next::Explore(batch) => match self.descend(shared, batch) {
                    Some(ending) => ending,
                    None => return,
                },
            };
            match self.ascend(simd, shared, found) {
                Some(decided) => next = decided,
                None => return,
            }
        }
    }

    /// Plays a move. Returns what the new position is worth, if that takes no search.
    #[inline(always)]
    fn descend(&mut self, shared: &Shared, batch: Batch) -> Option<Estimate> {
        let (rules, top) = (shared.rules, self.frames.last());
        let (from, quiet) =
            top.map_or((shared.position, shared.quiet), |top| (top.position, top.quiet));
        let next = from.board().play_unchecked(rules, batch.action);
        let (board, position) =
            (next.board, Position::new(next.board, next.turn.next(from.to_move())));
        let mut frame = Frame {
            position,
            legal: board.legal_actions(rules),
            key: key_of(position),
            quiet: if next.captured == 0 && rules.has_cycles() { quiet + 1 } else { 0 },
            batch,
            turn: next.turn,
            from_table: Proof::NONE,
            done: 0,
        };
        shared.store.prefetch(frame.key, batch.place);
        let ending = self.ending(shared, board, &mut frame);
        self.frames.push(frame);
        ending
    }

    #[inline(always)]
    fn ending(&self, shared: &Shared, board: Board, frame: &mut Frame) -> Option<Estimate> {
        let (rules, quiet) = (shared.rules, frame.quiet as usize);
        if quiet >= SHORTEST_CYCLE {
            let repetition = || Estimate::ending(rules, board.repetition_margin(rules));
            let depth = self.frames.len() + 1;
            if quiet >= depth && shared.history.repeats_the_game(board, depth) {
                return Some(repetition());
            }
            let mut earlier =
                self.frames.iter().rev().take(quiet).skip(SHORTEST_CYCLE - 1).step_by(2);
            if earlier.any(|earlier| earlier.key == frame.key) {
                // Another line may make this move and go on, so it is one more sample and no proof.
                frame.done = frame.batch.size;
                return Some(Estimate { proof: Proof::NONE, visits: frame.done, ..repetition() });
            }
        }
        if frame.legal.is_empty() {
            return Some(Estimate::ending(rules, board.swept_margin()));
        }
        let bounds =
            shared.table.as_ref().filter(|_| quiet == 0 && shared.probes_table)?.bounds(board)?;
        frame.from_table = Proof::of(rules, bounds);
        let nearest_draw = ForMover(bounds.lower.max(0).min(bounds.upper));
        frame.from_table.is_settled().then(|| Estimate::ending(rules, nearest_draw))
    }

    /// Gives what was `found` at the last frame to the one before, and returns what that decides.
    #[inline(always)]
    fn ascend<S: Simd>(&mut self, simd: S, shared: &Shared, found: Estimate) -> Option<Next> {
        let (frame, rules) = (self.frames.pop()?, shared.rules);
        let found = Estimate { proof: found.proof.and(frame.from_table), ..found };
        let found = ForMover(found).before(frame.turn).0;
        // A visit to a settled position needs no work, and has the same answer every time.
        let done =
            if frame.done == 0 && found.proof.is_settled() { frame.batch.size } else { frame.done };
        let Some(top) = self.frames.last_mut() else {
            shared.report_batch(simd, frame.batch, done, found);
            return None;
        };
        top.done += done;
        let left = top.left(self.is_ending);
        let Some(mut slot) = shared.store.find(top.key, &mut top.batch.place) else {
            return Some(Next::Report(Estimate::NONE));
        };
        slot.node.leave(simd, rules, frame.batch, done, found);
        Some(decide(simd, shared, &mut slot.node, left))
    }
}

/// What a node does with `left` more simulations.
#[inline(always)]
fn decide<S: Simd>(simd: S, shared: &Shared, node: &mut Node, left: u32) -> Next {
    let action = match node.planned {
        Some(action) => action,
        None => node.select(simd, &shared.style, node.contenders, [0.0; 6]),
    };
    if left == 0 || node.proof.is_settled() {
        // The processor chooses while it waits for the estimate, which saves the wait on the next way down.
        node.planned = Some(action);
        return Next::Report(node.estimate(simd, &shared.style));
    }
    Next::Explore(node.enter(action, left))
}
