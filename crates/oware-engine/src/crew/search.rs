//! Tree search on a batch of positions, with what it found at each root.

use oware_core::{Action, ForMover, Game, Line, Monitor};

use super::{Crew, share_out};
use crate::{Error, Player, spec::Kind};

/// What a tree search made of one position, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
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
        let contender = &self.contender;
        match &contender.spec.kind {
            Kind::Model(model) => {
                let mut found = Vec::with_capacity(games.len());
                for batch in games.chunks(self.batch_size()).take_while(|_| !monitor.should_stop())
                {
                    let mut players = self.spawn_for(batch.iter().map(|turn| turn.1))?;
                    let mut seats =
                        Vec::from_iter(players.iter_mut().zip(batch.iter().map(|turn| turn.0)));
                    seats.iter().try_for_each(|(player, game)| player.check(game))?;
                    contender.search_together(model, seats.iter_mut(), self.threads, monitor)?;
                    found.extend(players.iter_mut().map(|player| read_root(player, None)));
                }
                found.into_iter().collect()
            }
            Kind::Mcts | Kind::Net(_) => share_out(
                contender,
                &mut games.to_vec(),
                self.threads,
                monitor,
                |games, monitor| {
                    self.with_player(|player| {
                        let search = |&(game, seed): &(&Game, u64)| {
                            player.new_game(seed)?;
                            let line = player.think(game, player.budget(), monitor)?;
                            read_root(player, Some(line))
                        };
                        games.iter().take_while(|_| !monitor.should_stop()).map(search).collect()
                    })
                },
            ),
            _ => {
                let problem = "it searches no tree, as `net`, `mcts` and a model do".into();
                Err(Error::Spec { spec: contender.spec.to_string(), problem })
            }
        }
    }
}

/// What `player` has just searched. The `line` that it gave may know more, from a table.
fn read_root(player: &mut Player, line: Option<Line>) -> Result<Searched, Error> {
    let graph = &player.graph().ok_or(Error::GameOver)?.graph;
    let chosen = line.map(|line| (line.best(), line.score));
    let (action, score) =
        chosen.or_else(|| graph.best_action().zip(graph.score())).ok_or(Error::GameOver)?;
    let [value, margin] = [score.value, score.margin].map(|one| ForMover(one.unwrap_or(0.0)));
    Ok(Searched { action, value, margin, visits: graph.visits(), values: graph.values() })
}
