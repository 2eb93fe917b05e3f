//! Proving that one side can reach a goal from a game's position, whatever the other plays.
//!
//! It is an AND/OR search in which a position counts as failed until it is proven, and a proven one
//! tells those that wait for it. So each is visited once, cycles need no care, and every move of a
//! proof leads to a position that was proven before: following them never repeats one.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap, HashSet},
};

use oware_core::{Action, ActionSet, ForMover, Game, Position, Rules, Side};

use crate::budget::Clock;

/// A final margin of at least `margin` for `side`.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub side: Side,
    pub margin: i8,
}

impl Goal {
    /// What it comes to if the game ends in `position` with this margin.
    pub fn ending(self, position: Position, margin: ForMover<i8>) -> Hint {
        let own = margin.for_south(position.to_move()).for_mover(self.side).0;
        if own >= self.margin { Hint::Proven } else { Hint::Failed }
    }
}

/// What the caller knows of a position that doesn't repeat one of the game.
#[derive(PartialEq)]
pub enum Hint {
    Proven,
    Failed,
    /// The game goes on. If the goal's side is to move, it tries these moves before any other.
    Open(ActionSet),
}

/// The clock ran out.
pub struct Undecided;

/// A move for every position of a proof in which the goal's side is to move.
pub type Moves = HashMap<Position, Action>;

/// A move to look at. Those behind the fewest detours come first, and then the newest.
type Edge = (Reverse<u32>, u32, Action);

struct Node {
    position: Position,
    /// The moves on the way here that no hint named.
    detours: u32,
    /// The opponent's moves that are still to be answered, after the one in hand.
    unanswered: ActionSet,
    /// The move that completed its proof.
    proven_by: Option<Action>,
    waiting: Vec<(u32, Action)>,
}

/// The current position of a game, and those that would end it by coming back.
pub struct Prover {
    rules: Rules,
    root: Position,
    past: HashSet<Position>,
}

impl Prover {
    pub fn new(game: &Game) -> Self {
        Self { rules: game.rules(), root: game.position(), past: past(game).collect() }
    }

    /// A proof that `action` reaches `goal`, or `None` if the hints allow none. `hint` is also told
    /// whether a capture led to its position.
    pub fn prove(
        &self,
        action: Action,
        goal: Goal,
        clock: &mut Clock,
        hint: impl Fn(Position, bool) -> Hint,
    ) -> Result<Option<Moves>, Undecided> {
        let (mut nodes, mut numbers) = (vec![Node::new(self.root, 0)], HashMap::new());
        let mut edges = BinaryHeap::<Edge>::from([(Reverse(0), 0, action)]);
        while let Some((Reverse(detours), from, action)) = edges.pop() {
            let parent = &nodes[from as usize];
            if parent.proven_by.is_some() {
                continue;
            }
            let next = parent.position.board().play_unchecked(self.rules, action);
            let position = parent.position.after(next);
            let known = match self.past.contains(&position) {
                true => goal.ending(position, position.board().repetition_margin(self.rules)),
                false => hint(position, next.captured > 0),
            };
            match known {
                Hint::Failed => continue,
                Hint::Proven => {}
                Hint::Open(likely) => {
                    let unused = nodes.len() as u32;
                    let number = *numbers.entry(position).or_insert(unused);
                    if number == unused {
                        clock.tick().then_some(()).ok_or(Undecided)?;
                        let mut new = Node::new(position, detours);
                        let legal = position.board().legal_actions(self.rules);
                        if position.to_move() == goal.side {
                            let cost = |to| Reverse(detours + u32::from(!likely.contains(to)));
                            edges.extend(legal.into_iter().map(|to| (cost(to), number, to)));
                        } else {
                            new.unanswered = legal;
                            edges.extend(new.next_reply(number));
                        }
                        nodes.push(new);
                    }
                    let child = &mut nodes[number as usize];
                    if child.proven_by.is_none() {
                        child.waiting.push((from, action));
                        continue;
                    }
                }
            }
            let parent = &mut nodes[from as usize];
            if let Some(reply) = parent.next_reply(from) {
                edges.push(reply);
                continue;
            }
            parent.proven_by = Some(action);
            if from == 0 {
                let own = nodes.iter().filter(|node| node.position.to_move() == goal.side);
                return Ok(Some(
                    own.filter_map(|one| Some((one.position, one.proven_by?))).collect(),
                ));
            }
            let waiting = std::mem::take(&mut parent.waiting).into_iter();
            edges.extend(waiting.map(|(from, action)| (Reverse(0), from, action)));
        }
        Ok(None)
    }
}

impl Node {
    fn new(position: Position, detours: u32) -> Self {
        let (unanswered, waiting) = (ActionSet::EMPTY, Vec::new());
        Self { position, detours, unanswered, proven_by: None, waiting }
    }

    fn next_reply(&mut self, number: u32) -> Option<Edge> {
        let mut replies = self.unanswered.into_iter();
        let reply = replies.next()?;
        self.unanswered = replies.collect();
        Some((Reverse(self.detours), number, reply))
    }
}

/// The positions of `game` that could still come back, from the current one backwards.
pub fn past(game: &Game) -> impl Iterator<Item = Position> {
    let movers = [game.to_move(), !game.to_move()].into_iter().cycle();
    game.boards_since_capture()
        .iter()
        .rev()
        .zip(movers)
        .map(|(&board, to)| Position::new(board, to))
}
