//! The defaults that suit a time budget. The files in `configs/` show them, and a test compares the two.

use std::time::Duration;

use super::Config;

/// A set of defaults.
#[derive(Clone, Copy)]
pub enum Preset {
    Sprint,
    Quick,
    Long,
}

impl Preset {
    pub fn suiting(time: Option<Duration>) -> Self {
        match time.map(|time| time.as_secs()) {
            Some(..30) => Self::Sprint,
            Some(1200..) => Self::Long,
            _ => Self::Quick,
        }
    }

    pub fn name(self) -> &'static str {
        ["sprint", "quick", "long"][self as usize]
    }

    pub fn defaults(self) -> Config {
        let mut config = Config::default();
        let Config { network, selfplay, replay, learner, evaluation, output, .. } = &mut config;
        match self {
            Self::Quick => {}
            Self::Sprint => {
                network.hidden = vec![256, 32];
                selfplay.games = 12;
                (selfplay.simulations, selfplay.final_simulations) = (10, 40);
                replay.window = 0.06;
                learner.learning_rate = 0.007;
                learner.weight_decay = 0.2;
            }
            Self::Long => {
                network.hidden = vec![1024, 64, 64];
                selfplay.games = 64;
                (selfplay.simulations, selfplay.final_simulations) = (12, 64);
                selfplay.temperature_plies = 20;
                selfplay.policy_temperature = 0.04;
                replay.capacity = 4_000_000;
                learner.batch_size = 1024;
                (learner.learning_rate, learner.final_learning_rate) = (0.003, 0.00002);
                learner.weight_decay = 0.03;
                learner.value_weight = 3.0;
                learner.sparsity = 0.05;
                evaluation.opponent = "minimax:depth=12,eval=positional".into();
                output.keep_checkpoints = 20;
            }
        }
        config
    }
}
