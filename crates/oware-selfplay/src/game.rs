//! Playing one game against oneself.

use oware_core::{
    Evaluation, Evaluator, Game, Monitor, Move, SyncMonitor, Variant, random::Stream,
};
use oware_search::Leaf;
use rand::RngExt;
use rayon::prelude::*;

use crate::{
    Sample, Settings,
    targets::{self, SearchedPosition},
    tree::Tree,
};

/// A self-play game and what can be learned from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Trajectory {
    /// The whole game, its opening included.
    pub game: Game,
    /// One for each position that was searched, in order.
    pub samples: Vec<Sample>,
    /// The simulations run.
    pub simulations: u64,
    /// The boards that the evaluator was asked about. A simulation that ends the game needs none.
    pub evaluations: u64,
    /// For each sample, the visits of each move. One that is proven worse than another has none.
    pub visits: Vec<[u32; 6]>,
}

impl Trajectory {
    /// For each sample, the plies before it and the move that was then played. `settings` are the game's.
    pub fn choices(&self, settings: &Settings) -> Vec<(usize, Move)> {
        let mut replayed = Game::from_position(self.game.rules(), self.game.start());
        let mut choices = Vec::from_iter(self.game.moves().iter().copied().enumerate());
        choices.retain(|(_, made)| {
            let had_choice = settings.searches(replayed.legal_actions());
            replayed.play(made.action);
            had_choice
        });
        // Only the opening's choices give no samples.
        choices.split_off(choices.len().saturating_sub(self.samples.len()))
    }
}

/// What to do once the simulations in hand are spent.
#[derive(Clone, Copy)]
enum Next {
    FindChoice,
    Search,
    Move,
}

/// A game that pauses whenever it needs an evaluation, so that many can share a forward pass.
pub struct Episode {
    settings: Settings,
    stream: Stream,
    game: Game,
    opening: usize,
    tree: Tree,
    next: Next,
    simulations_left: u64,
    simulations: u64,
    evaluations: u64,
    searched: Vec<SearchedPosition>,
}

impl Episode {
    /// The start of the game that `stream` determines.
    pub fn new(variant: Variant, settings: Settings, mut stream: Stream) -> Self {
        Self {
            settings,
            opening: stream.random_range(0..=settings.opening_plies) as usize,
            stream,
            game: Game::from_position(variant.rules, variant.start()),
            tree: Tree::new(variant.rules, settings.puct()),
            next: Next::FindChoice,
            simulations_left: 0,
            simulations: 0,
            evaluations: 0,
            searched: Vec::new(),
        }
    }

    /// Plays on until a board must be evaluated for [`expand`](Self::expand), or the game is over.
    #[inline]
    pub fn next_leaf(&mut self) -> Option<Leaf> {
        loop {
            while self.simulations_left > 0 && !self.tree.is_solved() {
                self.simulations_left -= 1;
                self.simulations += 1;
                if let Some(leaf) = self.tree.next_leaf() {
                    return Some(leaf);
                }
            }
            (self.simulations_left, self.next) = match self.next {
                Next::FindChoice => (self.find_choice()?, Next::Search),
                Next::Search => (self.prepare_search(), Next::Move),
                Next::Move => (self.make_move().map(|()| 0)?, Next::FindChoice),
            };
        }
    }

    /// Takes the evaluation that [`next_leaf`](Self::next_leaf) asked for.
    #[inline]
    pub fn expand(&mut self, leaf: Leaf, evaluation: &Evaluation) {
        self.evaluations += 1;
        self.tree.expand(leaf, evaluation);
    }

    /// Plays it to its end, or returns `None` if `monitor` stops it.
    pub fn play_out(
        mut self,
        evaluator: &mut impl Evaluator,
        monitor: &dyn Monitor,
    ) -> Option<Trajectory> {
        const POLL_INTERVAL: u64 = 64;
        while let Some(leaf) = self.next_leaf() {
            if self.evaluations.is_multiple_of(POLL_INTERVAL) && monitor.should_stop() {
                return None;
            }
            self.expand(leaf, &evaluator.evaluate(leaf.board, leaf.legal));
        }
        Some(self.finish())
    }

    /// The game so far, with its samples.
    pub fn finish(self) -> Trajectory {
        let samples =
            targets::samples(&self.searched, self.game.outcome(), self.settings.lambda as f32);
        let visits = self.searched.iter().map(|searched| searched.visits).collect();
        let Self { game, simulations, evaluations, .. } = self;
        Trajectory { game, samples, simulations, evaluations, visits }
    }

    /// Plays the moves that need no search, and returns the simulations that the new root needs.
    fn find_choice(&mut self) -> Option<u64> {
        while self.game.moves().len() < self.settings.ply_limit as usize {
            let legal = self.game.legal_actions();
            if self.game.moves().len() >= self.opening && self.settings.searches(legal) {
                if !self.settings.tree_reuse {
                    self.tree.forget();
                }
                self.tree.set_root(&self.game);
                return Some((!self.tree.has_root()).into());
            }
            self.game.play(legal.choose(&mut self.stream)?);
        }
        None
    }

    /// Returns the simulations to run.
    fn prepare_search(&mut self) -> u64 {
        let Settings { noise_alpha, noise_share, simulations, .. } = self.settings;
        self.tree.add_root_noise(noise_alpha as f32, noise_share as f32, &mut self.stream);
        let untried = if self.settings.try_every_move { self.tree.try_every_move() } else { 0 };
        // Kept simulations didn't see the noise, so some must be new.
        simulations.saturating_sub(self.tree.root_visits()).max(simulations / 3).max(untried)
    }

    fn make_move(&mut self) -> Option<()> {
        let settings = &self.settings;
        self.searched.push(SearchedPosition::read(&self.tree, &self.game, settings)?);
        let explores = self.game.moves().len() < self.opening + settings.temperature_plies as usize;
        let temperature = if explores { settings.temperature as f32 } else { 0.0 };
        self.game.play(self.tree.sample_action(temperature, &mut self.stream)?);
        Some(())
    }
}

/// Plays the game of each stream on the current rayon pool, with a new `evaluator` for each.
/// Returns them in that order, or `None` if stopped.
pub fn play_many<E: Evaluator>(
    variant: impl Into<Variant>,
    settings: Settings,
    evaluator: impl Fn() -> E + Sync,
    streams: impl Iterator<Item = Stream>,
    monitor: &SyncMonitor,
) -> Option<Vec<Trajectory>> {
    let (variant, streams) =
        (variant.into(), Vec::from_iter(streams).into_par_iter().with_max_len(1));
    let play = |stream| Episode::new(variant, settings, stream).play_out(&mut evaluator(), monitor);
    streams.map(play).collect()
}
