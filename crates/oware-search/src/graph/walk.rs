//! One thread's way through the graph.
//!
//! A move is given a batch of simulations at a time, which is a small share of those that it has had.
//! So a simulation costs a few steps however deep it ends, and threads seldom meet at the busy nodes.

use oware_core::{Action, ActionSet, Board, Evaluation, ForMover, History, Position, Turn};

use super::{
    Leaf, Shared, key_of,
    node::Node,
    proof::{Estimate, Proof},
    style::urges,
};

/// What a step has led to.
#[derive(Clone, Copy)]
pub enum Step {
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
    reached_by: (Action, Turn),
    /// What the table proves here. It may not hold on another line, so only that move is told.
    from_table: Proof,
    /// The simulations that it was given, and those that it has run.
    batch: u32,
    done: u32,
}

/// What a node decides.
enum Next {
    /// To give a move this many simulations.
    Explore(Action, u32),
    /// To tell the position before it what it is worth.
    Report(Estimate),
}

#[derive(Clone, Default)]
pub struct Walk {
    /// The line below the root. The last frame's node is the next to be looked up.
    pub frames: Vec<Frame>,
    /// The game, and all of that line but its last frame.
    history: History,
    is_ending: bool,
}

impl Walk {
    pub fn begin(&mut self, shared: &Shared) {
        self.frames.clear();
        self.history.clone_from(&shared.history);
        self.is_ending = false;
    }

    /// Goes on to the next position.
    #[inline]
    pub fn step(&mut self, shared: &Shared) -> Step {
        let Some(&frame) = self.frames.last() else { return self.leave_root(shared) };
        let visit = |node: &mut Node| {
            // With no capture since the root, a proof from an earlier move may lead into the game's past.
            if frame.quiet as usize >= self.frames.len() {
                node.renew(shared.plies);
            }
            self.decide(shared, node)
        };
        let next = match shared.store.with(frame.key, visit) {
            Some(next) => next,
            None if frame.legal.len() > 1 => {
                return Step::Needs(Leaf::new(frame.position.board(), frame.legal));
            }
            // A forced move needs no opinion: the position after it is the better one to ask about.
            None => self.attach(shared, frame.legal.mask().map(f32::from), Estimate::NONE),
        };
        self.follow(shared, next);
        Step::Going
    }

    /// Takes the evaluation that [`step`](Self::step) asked for.
    #[inline]
    pub fn expand(&mut self, shared: &Shared, evaluation: &Evaluation) {
        let evaluation = &evaluation.clamped();
        let Some(frame) = self.frames.last_mut() else { return shared.plant_root(evaluation) };
        frame.done = 1;
        let next = self.attach(shared, urges(evaluation.policy), Estimate::evaluated(evaluation));
        self.follow(shared, next);
    }

    /// Ends early, and tells the root what has been found.
    pub fn end(&mut self, shared: &Shared) {
        self.is_ending = true;
        if !self.frames.is_empty() {
            self.follow(shared, Next::Report(Estimate::NONE));
        }
    }

    fn leave_root(&mut self, shared: &Shared) -> Step {
        if let Some(leaf) = shared.unplanted_root() {
            return Step::Needs(leaf);
        }
        let Some((action, batch)) = shared.claim_batch() else { return Step::Done };
        self.follow(shared, Next::Explore(action, batch));
        Step::Going
    }

    #[inline]
    fn attach(&self, shared: &Shared, urge: [f32; 6], own: Estimate) -> Next {
        let (frame, rules) = (self.top(), shared.rules);
        let own = own.within(rules, Proof::unsearched(rules, frame.position.board()));
        let node = Node::new(frame.legal, urge, own, shared.plies);
        shared.store.with_new(frame.key, node, |node| self.decide(shared, node))
    }

    #[inline]
    fn top(&self) -> &Frame {
        self.frames.last().expect("the root has no frame, and is asked apart")
    }

    #[inline(always)]
    fn decide(&self, shared: &Shared, node: &mut Node) -> Next {
        let left = self.top().batch - self.top().done;
        if left == 0 || self.is_ending || node.proof.is_settled() {
            return Next::Report(node.estimate(&shared.style));
        }
        let action = node.select(&shared.style, node.contenders, [0.0; 6]);
        node.enter(action);
        Next::Explore(action, node.batch_for(action).min(left))
    }

    /// Goes down or up the line, until a node must be looked up or the root is reached.
    #[inline]
    fn follow(&mut self, shared: &Shared, mut next: Next) {
        loop {
            let found = match next {
                Next::Report(found) => found,
                Next::Explore(action, batch) => match self.descend(shared, action, batch) {
                    Some(ending) => ending,
                    None => return,
                },
            };
            match self.ascend(shared, found) {
                Some(decided) => next = decided,
                None => return,
            }
        }
    }

    /// Plays `action`. Returns what the new position is worth, if that takes no search.
    #[inline]
    fn descend(&mut self, shared: &Shared, action: Action, batch: u32) -> Option<Estimate> {
        let (rules, top) = (shared.rules, self.frames.last());
        let (from, quiet) = top
            .map_or((shared.position, self.history.quiet_at_root() as u32), |top| {
                (top.position, top.quiet)
            });
        top.inspect(|top| self.history.push(top.position.board()));
        let next = from.board().play_unchecked(rules, action);
        let (board, position) =
            (next.board, Position::new(next.board, next.turn.next(from.to_move())));
        let mut frame = Frame {
            position,
            legal: board.legal_actions(rules),
            key: key_of(position),
            quiet: if next.captured == 0 && rules.has_cycles() { quiet + 1 } else { 0 },
            reached_by: (action, next.turn),
            from_table: Proof::NONE,
            batch,
            done: 0,
        };
        let ending = self.ending(shared, board, &mut frame);
        self.frames.push(frame);
        ending
    }

    #[inline]
    fn ending(&self, shared: &Shared, board: Board, frame: &mut Frame) -> Option<Estimate> {
        let (rules, quiet) = (shared.rules, frame.quiet as usize);
        if self.history.repeats(board, quiet) {
            let ending = Estimate::ending(rules, board.repetition_margin(rules));
            if self.history.repeats_the_game(board, quiet) {
                return Some(ending);
            }
            // Another line may make this move and go on, so it is one more sample and no proof.
            frame.done = frame.batch;
            return Some(Estimate { proof: Proof::NONE, visits: frame.batch, ..ending });
        }
        if frame.legal.is_empty() {
            return Some(Estimate::ending(rules, board.swept_margin()));
        }
        let bounds = shared
            .table
            .as_ref()
            .filter(|table| quiet == 0 && table.rules() == rules)?
            .bounds(board)?;
        frame.from_table = Proof::of(rules, bounds);
        let nearest_draw = ForMover(bounds.lower.max(0).min(bounds.upper));
        frame.from_table.is_settled().then(|| Estimate::ending(rules, nearest_draw))
    }

    /// Gives what was `found` at the last frame to the one before, and returns what that decides.
    #[inline]
    fn ascend(&mut self, shared: &Shared, found: Estimate) -> Option<Next> {
        let (frame, rules) = (self.frames.pop()?, shared.rules);
        let (action, turn) = frame.reached_by;
        let found = Estimate { proof: found.proof.and(frame.from_table), ..found };
        let found = ForMover(found).before(turn).0;
        // A visit to a settled position needs no work, and has the same answer every time.
        let done =
            if frame.done == 0 && found.proof.is_settled() { frame.batch } else { frame.done };
        let Some(top) = self.frames.last_mut() else {
            shared.report_batch(action, frame.batch, done, found);
            return None;
        };
        top.done += done;
        let key = top.key;
        self.history.pop();
        let decided = shared.store.with(key, |node| {
            node.leave(rules, action, done, found);
            self.decide(shared, node)
        });
        Some(decided.unwrap_or(Next::Report(Estimate::NONE)))
    }
}
