//! Turning a game's searches into what the network should learn.

use oware_core::{ActionSet, ForMover, ForSouth, Game, Outcome, Position};

use crate::{PolicyTarget, Sample, Settings, tree::Tree};

/// What the search made of a position.
pub struct SearchedPosition {
    position: Position,
    legal: ActionSet,
    policy: [f32; 6],
    value: ForMover<f32>,
    margin: ForMover<f32>,
    proven: bool,
    pub visits: [u32; 6],
}

impl SearchedPosition {
    /// The findings of `tree`, which has searched the current position of `game`.
    pub fn read(tree: &Tree, game: &Game, settings: &Settings) -> Option<Self> {
        let (value, margin) = tree.estimate()?;
        Some(Self {
            position: game.position(),
            legal: game.legal_actions(),
            policy: match settings.policy_target {
                PolicyTarget::Values => tree.improved_policy(settings.policy_temperature as f32),
                PolicyTarget::Visits => tree.visit_shares(),
            },
            value,
            margin,
            proven: tree.is_solved(),
            visits: tree.contenders_visits(),
        })
    }
}

/// The samples of a game, with λ-returns worked out from its end backwards.
pub fn samples(
    searches: &[SearchedPosition],
    outcome: Option<Outcome>,
    lambda: f32,
) -> Vec<Sample> {
    let mut later = outcome
        .map(|end| (ForSouth(f32::from(end.margin.0.signum())), ForSouth(f32::from(end.margin.0))));
    let sample = |searched: &SearchedPosition| {
        let mover = searched.position.to_move();
        let blend = |own: ForMover<f32>, later: ForSouth<f32>| {
            ForMover(own.0 + lambda * (later.for_mover(mover).0 - own.0))
        };
        let (value, margin) = match later {
            Some((_, margin)) if searched.proven => {
                (searched.value, blend(searched.margin, margin))
            }
            Some((value, margin)) => (blend(searched.value, value), blend(searched.margin, margin)),
            None => (searched.value, searched.margin),
        };
        later = Some((value.for_south(mover), margin.for_south(mover)));
        Sample::new(searched.position.board(), searched.legal, searched.policy, value, margin)
    };
    let mut samples: Vec<Sample> = searches.iter().rev().map(sample).collect();
    samples.reverse();
    samples
}
