//! Boards on which the caller has one seat and an opponent the other: what the Gymnasium and
//! Stable-Baselines3 environments are made of.

use numpy::{PyArray1, PyArray2};
use oware_core::{Action, Game, Move, Position, SEEDS, Side, random};
use oware_env::Config;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    arrays::{self, Actions},
    errors::{
        GameOverError, IllegalMoveError, PositionError, Result, SettingError, parse_position,
        parse_positions, parse_rules, unsigned,
    },
    game,
    player::Player,
    signals::interruptible,
};

/// How often a start is drawn again if the opponent ends the game before the caller's first move.
const MAX_DRAWS: usize = 100;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Status {
    /// Not yet reset, or left unfinished by an exception.
    #[default]
    Unready,
    Playing,
    Terminated,
    Truncated,
    Forfeited,
}

struct Table {
    game: Game,
    seat: Side,
    seed: u64,
    games_started: u64,
    status: Status,
}

/// A table as the version 1 pickle holds it.
#[derive(Serialize, Deserialize)]
struct SavedTable {
    start: String,
    moves: String,
    is_south: bool,
    seed: u64,
    games_started: u64,
    status: Status,
}

impl Table {
    /// The caller's lead in the stores, and at the end the final margin.
    fn margin(&self) -> i8 {
        match self.status {
            Status::Forfeited => -(SEEDS as i8),
            Status::Terminated | Status::Truncated => {
                self.game.adjudicated_margin().for_mover(self.seat).0
            }
            _ => self.game.position().seen_by(self.seat).store_margin().0,
        }
    }

    fn settle(&mut self, ply_limit: u32) {
        if self.game.is_over() {
            self.status = Status::Terminated;
        } else if self.game.moves().len() >= ply_limit as usize {
            self.status = Status::Truncated;
        }
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Settings {
    rules: String,
    /// 0 or 1, or none to alternate.
    seat: Option<usize>,
    positions: Option<Py<PyAny>>,
    opening_plies: i128,
    ply_limit: i128,
    one_hot: bool,
    strict: bool,
}

type Vector<'py, T> = Bound<'py, PyArray1<T>>;
/// Observations, masks, seats, margins, and the flags terminated, truncated and forfeited.
type View<'py> = (
    Bound<'py, PyArray2<u8>>,
    Bound<'py, PyArray2<i8>>,
    Vector<'py, i64>,
    Vector<'py, i64>,
    Vector<'py, bool>,
    Vector<'py, bool>,
    Vector<'py, bool>,
);

#[pyclass(module = "oware._native")]
pub struct Seats {
    tables: Vec<Table>,
    config: Config,
    seat: Option<Side>,
    /// A native `Player`, or a Python policy.
    opponent: Py<PyAny>,
    one_hot: bool,
    strict: bool,
}

#[pymethods]
impl Seats {
    #[new]
    fn new(py: Python, boards: i128, opponent: Py<PyAny>, settings: Settings) -> Result<Self> {
        let boards = unsigned("num_envs", boards)?;
        let config = Config {
            rules: parse_rules(&settings.rules)?,
            ply_limit: unsigned("ply_limit", settings.ply_limit)?,
            positions: settings
                .positions
                .map_or(Ok(vec![Position::START]), |given| parse_positions(given.bind(py)))?,
            opening_plies: unsigned("opening_plies", settings.opening_plies)?,
            ..Config::default()
        };
        config.validate(boards)?;
        let table = |_| Table {
            game: Game::new(config.rules),
            seat: Side::South,
            seed: 0,
            games_started: 0,
            status: Status::Unready,
        };
        let seat = settings.seat.and_then(|seat| Side::ALL.get(seat).copied());
        Ok(Self {
            tables: (0..boards).map(table).collect(),
            config,
            seat,
            opponent,
            one_hot: settings.one_hot,
            strict: settings.strict,
        })
    }

    /// Restarts the random stream of each board that is given a seed.
    fn seed(&mut self, seeds: Vec<Option<i128>>) -> Result<()> {
        oware_env::Error::check_length("seeds", seeds.len(), self.tables.len())?;
        for (table, seed) in self.tables.iter_mut().zip(seeds) {
            if let Some(seed) = seed {
                (table.seed, table.games_started) = (unsigned("seed", seed)?, 0);
            }
        }
        Ok(())
    }

    /// Starts games where `mask` is true, from `positions` for this once if they are given.
    fn reset(
        &mut self,
        py: Python,
        mask: &Bound<PyAny>,
        positions: Option<&Bound<PyAny>>,
    ) -> Result<()> {
        let mask = arrays::flags(mask, self.tables.len())?;
        let special = positions.map(parse_positions).transpose()?.map(|positions| Config {
            positions,
            opening_plies: 0,
            ..self.config.clone()
        });
        special.iter().try_for_each(|config| config.validate(mask.len()))?;
        let mut boards: Vec<usize> = (0..mask.len()).filter(|&board| mask[board]).collect();
        for _ in 0..MAX_DRAWS {
            for &board in &boards {
                let table = &mut self.tables[board];
                let stream = || random::stream(table.seed, &[table.games_started]);
                table
                    .game
                    .restart(special.as_ref().unwrap_or(&self.config).draw_start(board, stream));
                table.seat = self.seat.unwrap_or(
                    Side::ALL[(table.seed.wrapping_add(table.games_started) % 2) as usize],
                );
                (table.games_started, table.status) = (table.games_started + 1, Status::Playing);
            }
            self.reply(py)?;
            boards.retain(|&board| self.tables[board].status != Status::Playing);
            if boards.is_empty() {
                return Ok(());
            }
        }
        let (board, start) = (boards[0], self.tables[boards[0]].game.start());
        Err(PositionError::new_err(format!(
            "board {board}: from {start} the game ends before your first move; take the other seat"
        ))
        .into())
    }

    /// Plays the caller's moves and the replies. Finished boards are passed over or refused.
    fn step(&mut self, actions: &Bound<PyAny>, skip_finished: bool) -> Result<()> {
        let (py, actions) = (actions.py(), Actions::read(actions, self.tables.len())?);
        let mut moves = Vec::with_capacity(self.tables.len());
        for (board, table) in self.tables.iter().enumerate() {
            match table.status {
                Status::Playing => moves.push((board, self.admit(board, actions.get(board)?)?)),
                Status::Unready => {
                    return Err(GameOverError::new_err(format!(
                        "board {board} has no game: call reset()"
                    ))
                    .into());
                }
                _ if skip_finished => {}
                _ => {
                    return Err(GameOverError::new_err(format!(
                        "the game on board {board} has ended: call reset()"
                    ))
                    .into());
                }
            }
        }
        py.detach(|| {
            for (board, action) in moves {
                let table = &mut self.tables[board];
                match table.game.try_play(action) {
                    Ok(_) => table.settle(self.config.ply_limit),
                    Err(_) => table.status = Status::Forfeited,
                }
            }
        });
        self.reply(py)
    }

    fn view<'py>(&self, py: Python<'py>) -> PyResult<View<'py>> {
        let tables = || self.tables.iter();
        let boards: Vec<_> =
            tables().map(|table| table.game.position().seen_by(table.seat).observation()).collect();
        let can_move =
            |table: &Table| table.game.to_move() == table.seat && table.status != Status::Forfeited;
        let masks: Vec<_> = tables()
            .map(|table| {
                table.game.legal_actions().mask().map(|legal| i8::from(legal & can_move(table)))
            })
            .collect();
        let flags = |statuses: &[Status]| {
            PyArray1::from_iter(py, tables().map(|table| statuses.contains(&table.status)))
        };
        Ok((
            arrays::observations(py, &boards, self.one_hot)?,
            arrays::matrix(py, &masks)?,
            PyArray1::from_iter(py, tables().map(|table| table.seat as i64)),
            PyArray1::from_iter(py, tables().map(|table| table.margin().into())),
            flags(&[Status::Terminated, Status::Forfeited]),
            flags(&[Status::Truncated]),
            flags(&[Status::Forfeited]),
        ))
    }

    /// A copy of the game on `board`.
    fn game(&self, board: usize) -> PyResult<game::Game> {
        let table = self
            .tables
            .get(board)
            .ok_or_else(|| SettingError::new_err(format!("there is no board {board}")))?;
        Ok(game::Game(table.game.clone()))
    }

    /// The games and random streams, as JSON.
    fn save(&self) -> String {
        let save = |&Table { ref game, seat, seed, games_started, status }: &Table| SavedTable {
            start: game.start().to_string(),
            moves: game.notation(),
            is_south: seat == Side::South,
            seed,
            games_started,
            status,
        };
        serde_json::to_string(&self.tables.iter().map(save).collect::<Vec<_>>())
            .expect("plain data always serialises")
    }

    fn restore(&mut self, saved: &str) -> Result<()> {
        let saved: Vec<SavedTable> = serde_json::from_str(saved)
            .map_err(|error| oware_env::Error::Snapshot(error.to_string()))?;
        oware_env::Error::check_length("saved games", saved.len(), self.tables.len())?;
        for (table, SavedTable { start, moves, is_south, seed, games_started, status }) in
            self.tables.iter_mut().zip(saved)
        {
            let mut game = Game::from_position(self.config.rules, parse_position(&start)?);
            game.play_moves(&moves)?;
            *table = Table {
                game,
                seat: if is_south { Side::South } else { Side::North },
                seed,
                games_started,
                status,
            };
        }
        Ok(())
    }
}

impl Seats {
    /// Lets an illegal action through to forfeit, unless the environment is strict.
    fn admit(&self, board: usize, action: Action) -> Result<Action> {
        let game = &self.tables[board].game;
        match game.check(action) {
            Err(reason) if self.strict => Err(oware_env::Error::IllegalAction {
                board,
                action: action.index() as u8,
                position: game.position(),
                reason,
            }
            .into()),
            _ => Ok(action),
        }
    }

    /// Lets the opponent move, as often as it may, until every game waits for the caller or is over.
    fn reply(&mut self, py: Python) -> Result<()> {
        let is_due =
            |table: &Table| table.status == Status::Playing && table.game.to_move() != table.seat;
        let mut result = Ok(());
        while result.is_ok() && self.tables.iter().any(is_due) {
            let mut due: Vec<&mut Table> =
                self.tables.iter_mut().filter(|table| is_due(table)).collect();
            result = choose(self.opponent.bind(py), &due, self.one_hot).and_then(|actions| {
                due.iter_mut().zip(actions).try_for_each(|(table, action)| {
                    let (played, position) =
                        (Move { side: !table.seat, action }, table.game.position());
                    let refuse = |reason| {
                        IllegalMoveError::new_err(format!(
                            "the opponent played {played} in {position}, but {reason}"
                        ))
                    };
                    table.game.try_play(action).map_err(refuse)?;
                    table.settle(self.config.ply_limit);
                    Ok(())
                })
            });
        }
        // After an exception the caller must not find itself moving for the opponent.
        self.tables
            .iter_mut()
            .filter(|table| is_due(table))
            .for_each(|table| table.status = Status::Unready);
        result
    }
}

fn choose(opponent: &Bound<PyAny>, tables: &[&mut Table], one_hot: bool) -> Result<Vec<Action>> {
    let Ok(player) = opponent.cast::<Player>() else {
        return arrays::call_policy(
            opponent,
            &tables.iter().map(|table| &table.game).collect::<Vec<_>>(),
            one_hot,
        );
    };
    let crew = &player.get().crew;
    interruptible(opponent.py(), |monitor| {
        let seed = |table: &Table| {
            random::derive_seed(table.seed, &[table.games_started, table.game.moves().len() as u64])
        };
        Ok(crew.act(
            &tables.iter().map(|table| (&table.game, seed(table))).collect::<Vec<_>>(),
            monitor,
        )?)
    })
}
