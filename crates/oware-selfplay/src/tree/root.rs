//! The root of a tree: adding noise to it, and reading off what the search found.

use oware_core::{Action, ActionSet, ForMover, random::Stream};
use rand::RngExt;
use rand_distr::Gamma;

use super::{Node, Tree};

impl Tree {
    /// Mixes Dirichlet noise of concentration `alpha` into the root's priors, as this `share` of them.
    pub fn add_root_noise(&mut self, alpha: f32, share: f32, stream: &mut Stream) {
        let (Some(root), Ok(gamma)) = (self.nodes.first_mut(), Gamma::new(alpha, 1.0)) else {
            return;
        };
        let noise = root.legal.mask().map(|legal| if legal { stream.sample(gamma) } else { 0.0 });
        let total = noise.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        for action in root.legal {
            let mixed =
                (1.0 - share) * root.prior[action.index()] + share * noise[action.index()] / total;
            root.set_prior(action, mixed);
        }
        root.select(self.puct);
    }

    /// Makes the next simulations visit the root's unvisited moves, and returns how many there are.
    pub fn try_every_move(&mut self) -> u64 {
        let Some(root) = self.nodes.first_mut() else { return 0 };
        let untried: ActionSet =
            root.legal.into_iter().filter(|action| root.visits[action.index()] == 0).collect();
        untried.into_iter().for_each(|action| root.insist_on(action));
        root.select(self.puct);
        untried.len() as u64
    }

    /// The simulations that have passed through the root, in this search or an earlier one.
    pub fn root_visits(&self) -> u64 {
        self.nodes.first().map_or(0, |root| root.total_visits.into())
    }

    /// The visits of each move, with none for a move that is proven worse than another.
    pub fn contenders_visits(&self) -> [u32; 6] {
        let Some(root) = self.nodes.first() else { return [0; 6] };
        let contends = root.contenders().mask();
        std::array::from_fn(|index| root.visits[index] * u32::from(contends[index]))
    }

    /// Their shares of those visits. If every move that was tried is lost, the others' priors.
    pub fn visit_shares(&self) -> [f32; 6] {
        let visits = self.contenders_visits();
        match visits.iter().sum::<u32>() {
            0 => self.policy(),
            total => visits.map(|count| count as f32 / total as f32),
        }
    }

    /// The softmax of the moves' utilities, leaving out moves that are proven worse.
    ///
    /// Unlike the visits, it says how much each mistake costs, and needs few simulations to say so.
    pub fn improved_policy(&self, temperature: f32) -> [f32; 6] {
        let Some(root) = self.nodes.first() else { return [0.0; 6] };
        let mut utilities = [f32::NEG_INFINITY; 6];
        for action in root.contenders() {
            utilities[action.index()] =
                self.puct.utility(self.move_value(root, action), root.margin[action.index()]);
        }
        let best = utilities.into_iter().fold(f32::MIN, f32::max);
        let odds = utilities.map(|utility| ((utility - best) / temperature).exp());
        let total: f32 = odds.iter().sum();
        odds.map(|odds| odds / total)
    }

    /// The move to play. With no simulations it is the one with the highest prior.
    pub fn best_action(&self) -> Option<Action> {
        self.nodes.first()?.best()
    }

    /// The share of the visits that each move got, leaving out moves that are proven worse.
    pub fn policy(&self) -> [f32; 6] {
        let mut policy = [0.0; 6];
        let Some(root) = self.nodes.first() else { return policy };
        for action in root.contenders() {
            // The prior breaks ties, and is all there is before any visit.
            policy[action.index()] =
                root.visits[action.index()] as f32 + 1e-3 * root.prior[action.index()] + 1e-9;
        }
        let total: f32 = policy.iter().sum();
        policy.map(|weight| weight / total)
    }

    /// A move drawn from the [`policy`](Self::policy) raised to `1 / temperature`. At 0 it is the best.
    pub fn sample_action(&self, temperature: f32, stream: &mut Stream) -> Option<Action> {
        let best = self.best_action()?;
        if temperature <= 0.0 {
            return Some(best);
        }
        let policy = self.policy();
        let largest = policy.into_iter().fold(0.0, f32::max);
        let weights = policy.map(|share| (share / largest).powf(1.0 / temperature));
        let mut left = stream.random::<f32>() * weights.iter().sum::<f32>();
        let drawn = Action::ALL.into_iter().find(|action| {
            left -= weights[action.index()];
            left < 0.0
        });
        Some(drawn.unwrap_or(best))
    }

    /// The value and margin of the best move.
    pub fn estimate(&self) -> Option<(ForMover<f32>, ForMover<f32>)> {
        let (root, best) = (self.nodes.first()?, self.best_action()?);
        Some((ForMover(self.move_value(root, best)), ForMover(root.margin[best.index()])))
    }

    fn move_value(&self, node: &Node, action: Action) -> f32 {
        match node.visits[action.index()] {
            // Undo the pessimism about unvisited moves, which leaves the evaluator's own value.
            0 => node.value[action.index()] + self.puct.first_play_reduction,
            _ => node.value[action.index()].max(-1.0),
        }
    }
}
