//! What every kind of player does alike: forced moves, endgame tables, and staying legal.

use oware_core::{Action, ActionSet, Game, Line, Monitor, Rules, random};
use oware_endgame::Table;
use oware_search::{Budget, Candidate, Certainty};

use crate::{
    Contender, Error, OnIllegal,
    engine::first_move,
    kinds::{GraphSearch, Searcher},
};

/// A player's answer, as it counts in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply {
    /// The move to play, or none if it forfeits.
    pub action: Option<Action>,
    /// Whether its own answer was not a legal move.
    pub was_illegal: bool,
}

impl Reply {
    /// Its move in `game`, where nothing can be forfeited.
    pub(crate) fn or_error(self, game: &Game) -> Result<Action, Error> {
        self.action.ok_or_else(|| Error::Forfeit(game.position()))
    }
}

impl From<Action> for Reply {
    fn from(action: Action) -> Self {
        Self { action: Some(action), was_illegal: false }
    }
}

/// A player with its search state, for one game at a time.
pub struct Player {
    searcher: Searcher,
    rules: Rules,
    budget: Budget,
    /// It limits the moves, and the searcher chooses among them.
    table: Option<Table>,
    /// The seed in its spec.
    seed: u64,
    /// The one that this game's chance derives from.
    game_seed: u64,
    on_illegal: OnIllegal,
    is_perfect: bool,
    /// Whether the engine has been prepared for this game.
    is_prepared: bool,
}

impl Contender {
    /// A player with its own search state.
    pub fn spawn(&self) -> Result<Player, Error> {
        Ok(Player {
            searcher: Searcher::new(self)?,
            rules: self.rules(),
            budget: self.spec.budget(),
            table: self.table().filter(|_| !self.spec.is_perfect()).cloned(),
            seed: self.spec.seed,
            game_seed: 0,
            on_illegal: self.on_illegal().unwrap_or_default(),
            is_perfect: self.spec.is_perfect(),
            is_prepared: false,
        })
    }

    /// The same, at the [start of a game](Player::new_game).
    pub fn spawn_seeded(&self, seed: u64) -> Result<Player, Error> {
        let mut player = self.spawn()?;
        player.new_game(seed).map(|()| player)
    }
}

impl Player {
    /// Forgets earlier games. At a fixed budget, `seed` and the game then decide every move.
    pub fn new_game(&mut self, seed: u64) -> Result<(), Error> {
        self.is_prepared = false;
        self.game_seed =
            if self.seed == 0 { seed } else { random::derive_seed(seed, &[self.seed]) };
        self.searcher.engine().new_game(self.game_seed)
    }

    /// Waits until it is ready, which its first search would otherwise do on the clock.
    pub fn prepare(&mut self, monitor: &dyn Monitor) -> Result<(), Error> {
        if !self.is_prepared {
            self.searcher.engine().prepare(monitor)?;
            self.is_prepared = !monitor.should_stop();
        }
        Ok(())
    }

    /// The budget that [`act`](Self::act) uses.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// The move to play. A forced move takes no search.
    pub fn act(&mut self, game: &Game, monitor: &dyn Monitor) -> Result<Action, Error> {
        self.reply(game, monitor)?.or_error(game)
    }

    /// The same where an illegal answer is counted, and may forfeit.
    pub fn reply(&mut self, game: &Game, monitor: &dyn Monitor) -> Result<Reply, Error> {
        let action = match (self.choose(game, monitor), self.on_illegal) {
            (Err(error), OnIllegal::Forfeit) if error.is_illegal() => None,
            (Err(error), OnIllegal::Random) if error.is_illegal() => {
                let mut stream = random::stream(self.game_seed, &[game.moves().len() as u64]);
                game.legal_actions().choose(&mut stream)
            }
            (chosen, _) => return chosen.map(Reply::from),
        };
        Ok(Reply { action, was_illegal: true })
    }

    fn choose(&mut self, game: &Game, monitor: &dyn Monitor) -> Result<Action, Error> {
        let line = self.within_table(game, monitor, |player, choices| {
            if let Some(only) = choices.single() {
                return Ok(Line::unsearched(only));
            }
            let line = player.search(game, choices, player.budget, monitor)?;
            let is_guess = line.score.verdict.is_none() && !monitor.should_stop();
            if matches!(player.searcher, Searcher::Lookup(_)) && is_guess {
                return Err(Error::Undecided { rules: player.rules, position: game.position() });
            }
            Ok(line)
        })?;
        Ok(line.best())
    }

    /// The best line that `budget` finds.
    pub fn think(
        &mut self,
        game: &Game,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        self.think_among(game, game.legal_actions(), budget, monitor)
    }

    /// The same among some legal `actions`.
    pub(crate) fn think_among(
        &mut self,
        game: &Game,
        actions: ActionSet,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        // The table's verdict is on its own choices, and says nothing of other moves.
        let mut outside = None;
        let line = self.within_table(game, monitor, |player, choices| {
            match choices.intersection(actions) {
                none if none.is_empty() => {
                    Ok(outside.insert(player.search(game, actions, budget, monitor)?).clone())
                }
                some => player.search(game, some, budget, monitor),
            }
        })?;
        Ok(outside.unwrap_or(line))
    }

    /// The best line at the player's own budget, and what it can say about each move.
    pub(crate) fn compare_moves(
        &mut self,
        game: &Game,
        monitor: &dyn Monitor,
    ) -> Result<(Line, Vec<Candidate>), Error> {
        self.check(game)?;
        self.prepare(monitor)?;
        let (best, candidates) =
            self.searcher.engine().compare_moves(game, self.budget, monitor)?;
        let favourite = legal(game, first_move(&best)?)?;
        let best = self.within_table(game, monitor, |player, choices| {
            if choices.contains(favourite) {
                return Ok(best.clone());
            }
            player.search(game, choices, player.budget, monitor)
        })?;
        Ok((best, candidates))
    }

    /// Refuses a game that it can't move in.
    pub(crate) fn check(&self, game: &Game) -> Result<(), Error> {
        match game.rules() {
            asked if asked != self.rules => Err(Error::WrongRules { own: self.rules, asked }),
            _ if game.is_over() => Err(Error::GameOver),
            _ => Ok(()),
        }
    }

    /// What `search` makes of the moves that its table leaves it.
    fn within_table(
        &mut self,
        game: &Game,
        monitor: &dyn Monitor,
        mut search: impl FnMut(&mut Self, ActionSet) -> Result<Line, Error>,
    ) -> Result<Line, Error> {
        self.check(game)?;
        let Some(table) = self.table.clone() else { return search(self, game.legal_actions()) };
        let line = Certainty::new(&table, game, monitor).choose(|choices| search(self, choices))?;
        Ok(table.check().map(|()| line)?)
    }

    fn search(
        &mut self,
        game: &Game,
        actions: ActionSet,
        budget: Budget,
        monitor: &dyn Monitor,
    ) -> Result<Line, Error> {
        self.prepare(monitor)?;
        let line = match self.searcher.engine() {
            engine if actions == game.legal_actions() => engine.think(game, budget, monitor)?,
            engine => engine.think_among(game, actions, budget, monitor)?,
        };
        legal(game, first_move(&line)?).map(|_| line)
    }

    /// A copy that goes on just as it would, if its engine can [fork](crate::Engine::fork).
    pub(crate) fn fork(&self) -> Option<Self> {
        Some(Self { searcher: self.searcher.fork()?, table: self.table.clone(), ..*self })
    }

    pub(crate) fn graph(&mut self) -> Option<&mut GraphSearch> {
        if let Searcher::Graph(search) = &mut self.searcher { Some(search) } else { None }
    }

    /// Whether it is `perfect`, whose every margin and result is exact.
    pub(crate) fn is_perfect(&self) -> bool {
        self.is_perfect
    }

    /// The endgame table that it plays from.
    pub(crate) fn table(&self) -> Option<&Table> {
        if let Searcher::Lookup(lookup) = &self.searcher {
            lookup.table()
        } else {
            self.table.as_ref()
        }
    }
}

pub fn legal(game: &Game, action: Action) -> Result<Action, Error> {
    let position = game.position();
    let refuse = |reason| Error::IllegalMove { action: action.index(), position, reason };
    game.check(action).map(|()| action).map_err(refuse)
}
