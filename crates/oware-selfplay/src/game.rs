//! Playing one game against oneself, and working out its targets.

use oware_core::{ActionSet, ForMover, ForSouth, Game, Position, Rules, random::Stream};
use oware_search::{Budget, Evaluator, Exploration, Monitor, Tree};
use rand::RngExt;

use crate::Sample;

/// How self-play games are played. `configs/quick.toml` explains what each setting trades.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The rule set.
    pub rules: Rules,
    /// New simulations for each move.
    pub simulations: u64,
    /// The tree's selection rule.
    pub exploration: Exploration,
    /// The concentration of the Dirichlet noise at the root.
    pub noise_alpha: f32,
    /// The noise's share of the root's priors.
    pub noise_share: f32,
    /// The temperature of the first `temperature_plies` moves. Later ones are the search's best.
    pub temperature: f32,
    /// See `temperature`.
    pub temperature_plies: u32,
    /// A game opens with up to this many random moves, which give no samples.
    pub opening_plies: u32,
    /// Where a game is cut off. Its targets then rest on the last search.
    pub ply_limit: u32,
    /// The weight of what came later against a position's own search, in its value target.
    pub lambda: f32,
}

/// A self-play game and what can be learned from it.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedGame {
    /// The whole game, its opening included.
    pub game: Game,
    /// One for each position that offered a choice, in order.
    pub samples: Vec<Sample>,
    /// The simulations run.
    pub simulations: u64,
}

/// What the search made of a position.
struct Searched {
    position: Position,
    legal: ActionSet,
    policy: [f32; 6],
    value: ForMover<f32>,
    margin: ForMover<f32>,
    proven: bool,
}

/// Plays games one after another, reusing its memory.
pub struct SelfPlay<E> {
    settings: Settings,
    evaluator: E,
    tree: Tree,
    searched: Vec<Searched>,
}

impl<E: Evaluator> SelfPlay<E> {
    /// A player for both sides.
    pub fn new(settings: Settings, evaluator: E) -> Self {
        Self { settings, evaluator, tree: Tree::new(settings.exploration), searched: Vec::new() }
    }

    /// Plays the game that `stream` determines, or returns `None` if `monitor` stops it.
    pub fn play(&mut self, stream: &mut Stream, monitor: &dyn Monitor) -> Option<PlayedGame> {
        let settings = self.settings;
        let opening = stream.random_range(0..=settings.opening_plies) as usize;
        let (mut game, mut simulations) = (Game::new(settings.rules), 0);
        self.tree.clear();
        self.searched.clear();
        while !game.is_over() && game.moves().len() < settings.ply_limit as usize {
            let (ply, legal) = (game.moves().len(), game.legal_actions());
            if ply < opening || legal.len() == 1 {
                game.play(legal.choose(stream)?);
                continue;
            }
            self.tree.set_root(&game);
            if !self.tree.has_root() {
                self.tree.simulate(&mut self.evaluator);
            }
            self.tree.add_root_noise(settings.noise_alpha, settings.noise_share, stream);
            simulations +=
                self.tree.search(&mut self.evaluator, Budget::nodes(settings.simulations), monitor);
            if monitor.should_stop() {
                return None;
            }
            let (value, margin) = self.tree.estimate()?;
            let (position, policy, proven) =
                (game.position(), self.tree.policy(), self.tree.is_solved());
            self.searched.push(Searched { position, legal, policy, value, margin, proven });
            let explores = ply < opening + settings.temperature_plies as usize;
            game.play(
                self.tree
                    .sample_action(if explores { settings.temperature } else { 0.0 }, stream)?,
            );
        }
        Some(PlayedGame { samples: self.samples(&game), game, simulations })
    }

    /// The samples, with λ-returns worked out from the end of the game backwards.
    fn samples(&self, game: &Game) -> Vec<Sample> {
        let lambda = self.settings.lambda;
        let mut later = game.outcome().map(|end| {
            (ForSouth(f32::from(end.margin.0.signum())), ForSouth(f32::from(end.margin.0)))
        });
        let sample = |searched: &Searched| {
            let mover = searched.position.to_move();
            let blend = |own: ForMover<f32>, later: ForSouth<f32>| {
                ForMover(own.0 + lambda * (later.for_mover(mover).0 - own.0))
            };
            let (value, margin) = match later {
                Some((_, margin)) if searched.proven => {
                    (searched.value, blend(searched.margin, margin))
                }
                Some((value, margin)) => {
                    (blend(searched.value, value), blend(searched.margin, margin))
                }
                None => (searched.value, searched.margin),
            };
            later = Some((value.for_south(mover), margin.for_south(mover)));
            Sample::new(searched.position.board(), searched.legal, searched.policy, value, margin)
        };
        let mut samples: Vec<Sample> = self.searched.iter().rev().map(sample).collect();
        samples.reverse();
        samples
    }
}
