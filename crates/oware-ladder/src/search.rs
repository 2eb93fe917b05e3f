//! The ladder's search: PUCT, keeping its tree from move to move.

use fearless_simd::Level;
use oware_core::{
    Action, ActionSet, Board, ForMover, Game, History, Monitor, Move, Position, Rules, Turn,
    random::{self, Stream},
};

use crate::network::{MARGIN_UTILITY, Network};

const EXPLORATION: f32 = 0.8;
const FIRST_PLAY_REDUCTION: f32 = 0.25;
const PRIOR_FLOOR: f32 = 0.03;
/// The move played has the best `utility - CAUTION / sqrt(visits)`.
const CAUTION: f32 = 0.5;

/// A frozen player, for one game at a time.
#[derive(Clone)]
pub struct Search {
    stream: Stream,
    /// The tree, and the game that led to it.
    kept: Option<(Box<Node>, Position, Vec<Move>)>,
}

#[derive(Clone)]
struct Node {
    board: Board,
    /// The plies since the last capture.
    quiet: usize,
    /// None if the game is over.
    legal: ActionSet,
    /// Who moves here, after the move that led here.
    turn: Turn,
    utility: ForMover<f32>,
    prior: [f32; 6],
    visits: [u32; 6],
    /// The mean utility of each move, for the mover here.
    means: [f32; 6],
    children: [Option<Box<Node>>; 6],
}

/// What one move's simulations share.
struct Walk {
    rules: Rules,
    level: Level,
    history: History,
}

impl Search {
    /// A player at the start of a game.
    pub fn new(seed: u64) -> Self {
        Self { stream: random::stream(seed, &[]), kept: None }
    }

    /// About the most bytes that it holds, with `simulations` for each move.
    pub fn memory(simulations: u64) -> usize {
        (simulations as usize).saturating_mul(6 * size_of::<Node>())
    }

    /// The move that `simulations` find, or with none the policy's favourite, unless the game is over.
    /// Once `monitor` says so, it plays what it has.
    pub fn best(&mut self, game: &Game, simulations: u64, monitor: &dyn Monitor) -> Option<Action> {
        let mut walk =
            Walk { rules: game.rules(), level: Level::new(), history: History::default() };
        walk.history.set_root(game);
        let mut root = self.take_subtree(game).unwrap_or_else(|| {
            walk.node(
                game.board(),
                game.legal_actions(),
                walk.history.quiet_at_root(),
                Turn::Passes,
            )
        });
        for _ in (0..simulations).take_while(|done| done % 1024 != 1023 || !monitor.should_stop()) {
            walk.simulate(&mut root);
        }
        let best = root.greatest(|index| match root.visits[index] {
            0 => root.prior[index] - 10.0,
            visits => root.means[index] - CAUTION / (visits as f32).sqrt(),
        });
        self.kept = Some((root, game.start(), game.moves().to_vec()));
        best
    }

    /// A move drawn from the policy at `temperature`, unless the game is over.
    pub fn sample(&mut self, game: &Game, temperature: f32) -> Option<Action> {
        let (network, legal) = (Network::of(game.rules()), game.legal_actions());
        let policy = network.opinion(Level::new(), game.board(), legal, temperature).policy;
        let mut left = random::unit(&mut self.stream);
        let drawn = legal.into_iter().find(|action| {
            left -= policy[action.index()];
            left < 0.0
        });
        drawn.or(legal.into_iter().last())
    }

    fn take_subtree(&mut self, game: &Game) -> Option<Box<Node>> {
        let (root, _, moves) = self.kept.take().filter(|kept| kept.1 == game.start())?;
        let since = game.moves().strip_prefix(moves.as_slice())?;
        since.iter().try_fold(root, |mut node, made| node.children[made.action.index()].take())
    }
}

impl Node {
    /// The first legal action with the highest `score`.
    fn greatest(&self, score: impl Fn(usize) -> f32) -> Option<Action> {
        let scored = self.legal.into_iter().map(|action| (action, score(action.index())));
        scored.reduce(|best, other| if other.1 > best.1 { other } else { best }).map(|best| best.0)
    }
}

impl Walk {
    /// Extends the tree under `node` by a leaf, and returns what that is worth.
    fn simulate(&mut self, node: &mut Node) -> ForMover<f32> {
        let scale = EXPLORATION * ((node.visits.iter().sum::<u32>() + 1) as f32).sqrt();
        let urge =
            |index: usize| (node.prior[index] + PRIOR_FLOOR) / (node.visits[index] + 1) as f32;
        let Some(action) = node.greatest(|index| node.means[index] + scale * urge(index)) else {
            return node.utility;
        };
        let index = action.index();
        let is_new = node.children[index].is_none();
        let child =
            node.children[index].get_or_insert_with(|| self.after(node.board, node.quiet, action));
        // A forced move needs no opinion: the position after it is the better one to ask about.
        let found = if is_new && child.legal.len() > 1 {
            child.utility
        } else {
            self.history.push(child.board);
            let found = self.simulate(child);
            self.history.pop();
            found
        };
        let found = found.before(child.turn);
        node.visits[index] += 1;
        node.means[index] += (found.0 - node.means[index]) / node.visits[index] as f32;
        found
    }

    fn after(&self, board: Board, quiet: usize, action: Action) -> Box<Node> {
        let next = board.play_unchecked(self.rules, action);
        let quiet = if next.captured == 0 && self.rules.has_cycles() { quiet + 1 } else { 0 };
        let repeats = self.history.repeats(next.board, quiet);
        let legal = if repeats { ActionSet::EMPTY } else { next.board.legal_actions(self.rules) };
        let mut node = self.node(next.board, legal, quiet, next.turn);
        if legal.is_empty() {
            let margin = if repeats {
                next.board.repetition_margin(self.rules)
            } else {
                next.board.swept_margin()
            };
            node.utility =
                ForMover(f32::from(margin.0.signum()) + MARGIN_UTILITY * f32::from(margin.0));
        }
        node
    }

    fn node(&self, board: Board, legal: ActionSet, quiet: usize, turn: Turn) -> Box<Node> {
        let opinion = (legal.len() > 1)
            .then(|| Network::of(self.rules).opinion(self.level, board, legal, 1.0));
        let (prior, utility) =
            opinion.map(|found| (found.policy, found.utility)).unwrap_or_default();
        let (visits, means) = ([0; 6], [utility.0 - FIRST_PLAY_REDUCTION; 6]);
        Box::new(Node {
            board,
            quiet,
            legal,
            turn,
            utility,
            prior,
            visits,
            means,
            children: Default::default(),
        })
    }
}
