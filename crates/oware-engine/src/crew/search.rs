//! Tree search on a batch of positions, with what it found at each root.

use oware_core::{Action, ForMover, Game};
use oware_search::{Line, Monitor};

use super::{Crew, share_out};
use crate::{Error, Player, player::unfinished};

/// What a tree search made of one position, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Searched {
    /// The move that the player makes.
    pub action: Action,
    /// What that is worth, from -1 to 1.
    pub value: ForMover<f32>,
    /// The final margin that it expects, in seeds.
    pub margin: ForMover<f32>,
    /// The simulations through each move. A proven result ends the search early.
    pub visits: [u32; 6],
    /// The mean value of each move that was visited.
    pub values: [Option<f32>; 6],
}

impl Crew {
    /// Searches each game afresh, with its seed. If `monitor` stops it, some results are missing.
    pub fn search(
        &self,
        games: &[(&Game, u64)],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Searched>, Error> {
        if self.with_player(|player| Ok(player.engine.graph().is_none()))? {
            let spec = self.contender.spec().to_string();
            let problem = "it searches no tree, as `net`, `mcts` and a model do".into();
            return Err(Error::Spec { spec, problem });
        }
        games.iter().try_for_each(|(game, _)| unfinished(game).map(drop))?;
        if let Some(batch) = self.contender.spec.kind.batch() {
            return self.in_batches(games, |players, games| {
                let games =
                    games.iter().map(|&(game, _)| game).take_while(|_| !monitor.should_stop());
                let mut seats = Vec::from_iter(players.iter_mut().zip(games));
                batch.grow_graphs(&mut seats, self.threads, monitor)?;
                seats.iter_mut().map(|(player, game)| read_root(player, game)).collect()
            });
        }
        share_out(&self.contender, &mut games.to_vec(), self.threads, monitor, |games, monitor| {
            self.with_player(|player| {
                let search = |&(game, seed): &(&Game, u64)| {
                    let budget = player.budget();
                    player.new_game(seed)?;
                    player.ready(monitor)?.think(game, budget, monitor)?;
                    read_root(player, game)
                };
                games.iter().take_while(|_| !monitor.should_stop()).map(search).collect()
            })
        })
    }
}

fn read_root(player: &mut Player, game: &Game) -> Result<Searched, Error> {
    let graph = player.engine.graph().ok_or(Error::GameOver)?;
    let (visits, values) = (graph.visits(), graph.values());
    let (action, searched) = graph.best_action().zip(graph.score()).ok_or(Error::GameOver)?;
    let line = player.overrule(game, Line { score: searched, ..Line::unsearched(action) })?;
    let value = line.score.value.or(values[line.best().index()]).or(searched.value);
    let [value, margin] =
        [value, line.score.margin.or(searched.margin)].map(|one| ForMover(one.unwrap_or(0.0)));
    Ok(Searched { action: line.best(), value, margin, visits, values })
}
