//! The best that anyone can score against a stochastic policy, by backward induction.
//!
//! The rules end a game when a position comes back, which would make every history a state of its own.
//! So in the game solved here nothing ends by repetition. Instead a game that goes on for a number of
//! plies without a capture ends there, and is scored as a repetition is. `bantumi` has no cycles, and
//! is solved as it stands.

use oware_core::{Action, Board, Monitor, SyncMonitor, Turn};
use oware_host::parallel;
use rayon::prelude::*;

use crate::{Error, States};

/// The plies without a capture that end the game, unless another number is asked for. Perfect play
/// never needs as many.
pub const USUAL_QUIET_PLIES: u32 = 200;
/// The most that may be asked for.
pub const MAX_QUIET_PLIES: u32 = 10_000;
/// A move must gain this much to replace one that was best with fewer plies left. So of moves that are
/// as good, the quickest is kept, and the response doesn't go round in circles.
const TIE: f64 = 1e-9;
/// Once no value moves by more than this, more plies change nothing that could be seen.
const SETTLED: f64 = 1e-13;
const CHUNK: usize = 1 << 12;

/// The responder's expected result on a board: as its mover, and when the policy is to move.
type Values = [f64; 2];

/// How to get the most from a policy.
pub struct BestResponse {
    /// Its expected result, from -1 to 1, as South and as North.
    pub values: [f64; 2],
    /// Its move in each of the states, just after a capture.
    pub actions: Vec<Action>,
    /// Its expected result there.
    pub state_values: Vec<f64>,
}

/// A quiet move, within the boards that have as many seeds.
#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    action: Action,
    probability: f64,
}

/// What a board's other moves come to: those that capture, or end the game.
#[derive(Clone, Copy)]
struct Node {
    /// The value of the best for the responder.
    best: (f64, Action),
    /// Their share of the policy's expected value.
    expected: f64,
    quiet_moves: u8,
}

impl BestResponse {
    /// `policy` has the probabilities of the six actions in each of the `states`. They must be zero
    /// for illegal moves, and add up to 1.
    pub fn new(
        states: &States,
        policy: &[[f64; 6]],
        quiet_plies: u32,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let (variant, boards) = (states.variant(), states.boards());
        assert_eq!(policy.len(), boards.len(), "the policy has a row for each state");
        let plies = if variant.rules.has_cycles() { quiet_plies } else { u32::MAX };
        let (mut values, mut actions) =
            (Vec::with_capacity(boards.len()), Vec::with_capacity(boards.len()));
        let solve = |monitor: &SyncMonitor| {
            boards.chunk_by(|a, b| a.seeds_in_play() == b.seeds_in_play()).try_for_each(|layer| {
                let found =
                    solve_layer(states, layer, &policy[values.len()..], &values, plies, monitor)?;
                values.extend(found.0);
                actions.extend(found.1);
                Some(())
            })
        };
        parallel::run(threads, monitor, solve)?.ok_or(Error::Stopped)?;
        // Probabilities add up to 1 only to within rounding.
        values.as_flattened_mut().iter_mut().for_each(|value| *value = value.clamp(-1.0, 1.0));
        let start = states.row(variant.start().board()).expect("play reaches the start");
        Ok(Self {
            values: values[start],
            actions,
            state_values: values.iter().map(|both| both[0]).collect(),
        })
    }
}

/// Solves the boards that follow those `below`, for each number of plies left up to `plies`.
fn solve_layer(
    states: &States,
    boards: &[Board],
    policy: &[[f64; 6]],
    below: &[Values],
    plies: u32,
    monitor: &SyncMonitor,
) -> Option<(Vec<Values>, Vec<Action>)> {
    let parts = boards.par_chunks(CHUNK).zip(policy.par_chunks(CHUNK));
    let graph: Vec<_> =
        parts.map(|(boards, policy)| connect(states, boards, policy, below)).collect();
    let stopped = |board: &Board| ended(board.repetition_margin(states.variant().rules).0);
    let mut values = Vec::from_iter(boards.iter().map(stopped));
    let (mut next, mut actions) = (values.clone(), vec![Action::ALL[0]; boards.len()]);
    for _ in 0..plies {
        let parts =
            graph.par_iter().zip(next.par_chunks_mut(CHUNK)).zip(actions.par_chunks_mut(CHUNK));
        parts.for_each(|(((nodes, edges), next), actions)| {
            back_up(nodes, edges, &values, next, actions)
        });
        std::mem::swap(&mut values, &mut next);
        let mut pairs = values.as_flattened().iter().zip(next.as_flattened());
        if monitor.should_stop() {
            return None;
        } else if pairs.all(|(new, old)| (new - old).abs() <= SETTLED) {
            break;
        }
    }
    Some((values, actions))
}

fn connect(
    states: &States,
    boards: &[Board],
    policy: &[[f64; 6]],
    below: &[Values],
) -> (Vec<Node>, Vec<Edge>) {
    let (rules, mut edges) = (states.variant().rules, Vec::new());
    let node = |(board, policy): (&Board, &[f64; 6])| {
        let mut node =
            Node { best: (f64::NEG_INFINITY, Action::ALL[0]), expected: 0.0, quiet_moves: 0 };
        for action in board.legal_actions(rules) {
            let (next, probability) = (board.play_unchecked(rules, action), policy[action.index()]);
            let [own, other] = match states.row(next.board) {
                None => ended(next.board.swept_margin().0),
                Some(row) if row < below.len() => below[row],
                Some(row) => {
                    edges.push(Edge { to: (row - below.len()) as u32, action, probability });
                    node.quiet_moves += 1;
                    continue;
                }
            };
            let [chosen, met] = if next.turn == Turn::Stays { [own, other] } else { [other, own] };
            node.expected += probability * met;
            node.best = if chosen > node.best.0 { (chosen, action) } else { node.best };
        }
        node
    };
    (boards.iter().zip(policy).map(node).collect(), edges)
}

/// Works out the values with one more ply left. A quiet move always passes the turn.
fn back_up(
    nodes: &[Node],
    mut edges: &[Edge],
    values: &[Values],
    next: &mut [Values],
    actions: &mut [Action],
) {
    for ((node, next), kept) in nodes.iter().zip(next).zip(actions) {
        let (mut best, mut expected) = (node.best, node.expected);
        let mut of_kept = if node.best.1 == *kept { node.best.0 } else { f64::NEG_INFINITY };
        for edge in edges.split_off(..usize::from(node.quiet_moves)).unwrap_or_default() {
            let [met, chosen] = values[edge.to as usize];
            expected += edge.probability * met;
            best = if chosen > best.0 { (chosen, edge.action) } else { best };
            of_kept = if edge.action == *kept { chosen } else { of_kept };
        }
        *kept = if best.0 > of_kept + TIE { best.1 } else { *kept };
        *next = [best.0, expected];
    }
}

/// The values of a board that ends the game with this margin for its mover.
fn ended(margin: i8) -> Values {
    [margin.signum().into(), (-margin.signum()).into()]
}
