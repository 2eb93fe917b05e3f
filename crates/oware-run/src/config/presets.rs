//! The defaults that suit a budget. The files in `configs/` show them, and a test compares the two.

use super::{Config, Length};

/// A set of defaults.
#[derive(Clone, Copy)]
pub enum Preset {
    Blink,
    Sprint,
    Quick,
    Long,
}

impl Preset {
    pub fn suiting(length: Option<Length>) -> Self {
        const SAMPLES_IN_A_SECOND: u64 = 200_000;
        let seconds = match length {
            None | Some(Length::Iterations(_)) => return Self::Quick,
            Some(Length::Time(time)) => time.as_secs(),
            Some(Length::Samples(count)) => count / SAMPLES_IN_A_SECOND,
        };
        match seconds {
            ..5 => Self::Blink,
            5..30 => Self::Sprint,
            30..1200 => Self::Quick,
            1200.. => Self::Long,
        }
    }

    /// The section of `earlier.toml` for the same budget.
    pub fn earlier_name(self) -> &'static str {
        match self {
            Self::Blink | Self::Sprint => "sprint",
            Self::Quick => "quick",
            Self::Long => "long",
        }
    }

    pub fn defaults(self) -> Config {
        let mut config = Config::default();
        let Config { network, selfplay, replay, learner, evaluation, output, .. } = &mut config;
        match self {
            Self::Quick => {}
            Self::Blink => {
                network.hidden = vec![128, 32];
                (selfplay.games, selfplay.final_simulations) = (16, 24);
                (learner.batch_size, learner.learning_rate) = (256, 0.006);
                learner.weight_decay = 0.1;
                output.keep_checkpoints = 3;
            }
            Self::Sprint => {
                network.hidden = vec![256, 32];
                (selfplay.games, selfplay.final_simulations) = (64, 32);
                learner.batch_size = 512;
                learner.weight_decay = 0.1;
            }
            Self::Long => {
                network.hidden = vec![1024, 64];
                selfplay.games = 512;
                (selfplay.simulations, selfplay.final_simulations) = (12, 56);
                selfplay.temperature_plies = 20;
                selfplay.policy_temperature = 0.04;
                (replay.capacity, replay.reuse) = (8_000_000, 2.0);
                learner.batch_size = 2048;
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
