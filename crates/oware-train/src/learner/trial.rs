//! Trying a device before a run trusts it. Fused and tuned kernels are made on the user's machine, and
//! some have given wrong products, or gradients that are not numbers.

use oware_core::{Unwatched, random};
use oware_host::workers;
use oware_net::{Architecture, Layer, Weights};
use oware_run::Config;
use oware_search::Uniform;
use oware_selfplay::{Episode, Sample, Settings};

use super::Learner;
use crate::{Device, Error};

/// `count` samples from a few quick games.
pub fn trial_samples(config: &Config, count: usize) -> Vec<Sample> {
    let settings = Settings { opening_plies: 0, ..Settings::default() };
    let play = |seed| {
        Episode::new(config.variant(), settings, random::stream(seed, &[]))
            .play_out(&mut Uniform, &Unwatched)
    };
    let samples = Vec::from_iter((0..4).filter_map(play).flat_map(|game| game.samples));
    samples.into_iter().cycle().take(count).collect()
}

impl Device {
    /// Takes one learner step here and one on the CPU's own path. Returns how far apart their gradients
    /// are, as a share of their size, in the layer where that is most.
    pub fn gradient_error(&self) -> Result<f32, Error> {
        let network = Architecture { hidden: vec![64, 32], blocks: 1, ..Config::default().network };
        let config = Config { network, ..Config::default() };
        let weights = Weights::random(&config.network, config.rules, &mut random::stream(0, &[]));
        let (cpu, batch) =
            (Learner::new(&weights, &config, &Self::cpu()), trial_samples(&config, 256));
        // As in a run, one thread makes the step and another reads it.
        let pool = workers::pool(1)?;
        let [found, expected] = [cpu.dense(self), cpu].map(|mut learner| {
            pool.install(|| learner.step(&batch, 1e-3));
            // After one step, Adam's first moments are in proportion to the gradients.
            learner.export(1)
        });
        let error = |(found, expected): (&Layer, &Layer)| {
            let pairs = found.weight.iter().zip(&expected.weight);
            let apart: f32 = pairs.map(|(found, expected)| (found - expected).abs()).sum();
            apart / expected.weight.iter().map(|slope| slope.abs()).sum::<f32>()
        };
        // Unlike `f32::max`, this keeps a NaN.
        Ok(found
            .iter()
            .zip(&expected)
            .map(error)
            .map(f32::abs)
            .max_by(f32::total_cmp)
            .unwrap_or(0.0))
    }
}
