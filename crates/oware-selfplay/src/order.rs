//! Games to be played in another process, and the batches in which they come back.
//!
//! These bytes are never stored, so both ends must be the same version of oware.

use std::{ops::Range, sync::Arc};

use oware_core::{Action, Game, Monitor, VERSION, Variant, random::Stream, text};
use oware_host::parallel;
use oware_net::{Architecture, FastEvaluator, FastWeights, Layer, Weights};
use rand::SeedableRng;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Episode, Sample, Settings, Trajectory};

/// Why an order or a batch can't be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TransitError {
    /// Its bytes were changed or cut, or it answers something else.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    /// It comes from another version.
    #[error("it is from oware {0}, and this is {VERSION}: install one version everywhere")]
    Version(String),
    /// The worker can't start a thread.
    #[error("a thread can't be started ({0})")]
    Thread(String),
}

/// Some games to play, numbered as in their run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// Which game they are of.
    pub variant: Variant,
    /// How to play them.
    pub settings: Settings,
    /// The number of the first.
    pub first: u64,
    /// The seed of each.
    pub seeds: Vec<u64>,
}

/// A game in a batch. The moves let the receiver check that the samples are from it.
#[derive(Serialize, Deserialize)]
struct SentGame {
    seed: u64,
    actions: Vec<u8>,
    samples: Vec<Sample>,
    simulations: u64,
    evaluations: u64,
    visits: Vec<[u32; 6]>,
}

impl Order {
    /// The numbers of the games.
    pub fn games(&self) -> Range<u64> {
        self.first..self.first + self.seeds.len() as u64
    }

    /// The order and the weights to play it with, for [`fill`](Self::fill).
    pub fn to_bytes(&self, weights: &Weights) -> Vec<u8> {
        seal(&(self, weights.architecture(), weights.layers()))
    }

    /// Plays `games` of the order in `bytes` on one thread. Returns their batch, unless stopped.
    pub fn fill(
        bytes: &[u8],
        games: Range<u64>,
        monitor: &dyn Monitor,
    ) -> Result<Option<Vec<u8>>, TransitError> {
        let (order, architecture, layers): (Self, Architecture, Vec<Layer>) = unseal(bytes)?;
        let weights = Weights::new(architecture, order.variant.rules, layers)
            .map_err(|_| TransitError::Damaged("its weights are no network"))?;
        let (fast, seeds) = (Arc::new(FastWeights::new(&weights)), order.seeds_of(games)?);
        let played = parallel::run(1, monitor, |stop| {
            let mut evaluator = FastEvaluator::new(fast).cached();
            let play = |&seed| {
                Episode::new(order.variant, order.settings, Stream::seed_from_u64(seed))
                    .play_out(&mut evaluator, stop)
            };
            seeds.iter().map(play).collect::<Option<Vec<_>>>()
        });
        let send = |(Trajectory { game, samples, simulations, evaluations, visits }, &seed): (
            Trajectory,
            &u64,
        )| {
            let actions = game.moves().iter().map(|played| played.action.index() as u8).collect();
            SentGame { seed, actions, samples, simulations, evaluations, visits }
        };
        let played = played.map_err(|error| TransitError::Thread(error.to_string()))?;
        Ok(played.map(|games| seal(&Vec::from_iter(games.into_iter().zip(seeds).map(send)))))
    }

    /// The games in `batch`, if it is whole and holds just `games` of this order.
    pub fn receive(
        &self,
        games: Range<u64>,
        batch: &[u8],
    ) -> Result<Vec<Trajectory>, TransitError> {
        let sent: Vec<SentGame> = unseal(batch)?;
        if !sent.iter().map(|game| &game.seed).eq(self.seeds_of(games)?) {
            return Err(TransitError::Damaged("it holds other games"));
        }
        let replayed: Option<_> = sent.into_iter().map(|game| self.replay(game)).collect();
        replayed.ok_or(TransitError::Damaged("its samples don't follow from its moves"))
    }

    fn seeds_of(&self, games: Range<u64>) -> Result<&[u64], TransitError> {
        let place = |game: u64| usize::try_from(game.checked_sub(self.first)?).ok();
        (place(games.start).zip(place(games.end)))
            .and_then(|(start, end)| self.seeds.get(start..end))
            .ok_or(TransitError::Damaged("its games are not in the order"))
    }

    /// The samples must be those of the game's last choices: only its opening gives none.
    fn replay(&self, sent: SentGame) -> Option<Trajectory> {
        let (mut game, mut choices) =
            (Game::from_position(self.variant.rules, self.variant.start()), Vec::new());
        for action in sent.actions {
            if self.settings.searches(game.legal_actions()) {
                choices.push((game.board().observation(), game.legal_actions()));
            }
            game.try_play(Action::new(action.into())?).ok()?;
        }
        let searched = &choices[choices.len().checked_sub(sent.samples.len())?..];
        let sampled = sent.samples.iter().map(|sample| (*sample.observation(), sample.legal()));
        sampled.eq(searched.iter().copied()).then_some(Trajectory {
            game,
            samples: sent.samples,
            simulations: sent.simulations,
            evaluations: sent.evaluations,
            visits: sent.visits,
        })
    }
}

/// The version, `message`, and a checksum of both.
fn seal(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_stdvec(&(VERSION, message)).expect("plain data always serialises");
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn unseal<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, TransitError> {
    let unreadable = |_| TransitError::Damaged("it is unreadable");
    let (sealed, _) = (bytes.split_last_chunk())
        .filter(|(sealed, checksum)| crc32fast::hash(sealed) == u32::from_le_bytes(**checksum))
        .ok_or(TransitError::Damaged("its checksum doesn't match"))?;
    match postcard::take_from_bytes::<&str>(sealed).map_err(unreadable)? {
        (VERSION, message) => postcard::from_bytes(message).map_err(unreadable),
        (other, _) => Err(TransitError::Version(text::excerpt(other))),
    }
}
