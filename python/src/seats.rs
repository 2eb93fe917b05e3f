//! `OneSeat`, which the Gymnasium and Stable-Baselines3 environments are made of.

use numpy::PyArray1;
use oware_core::{Action, Monitor, Side};
use oware_engine::Crew;
use oware_env::{
    Config, OneSeat,
    one_seat::{self, Ended, Failure, League, SavedGames, SeatError, SeatView, Seating, Turns},
};
use pyo3::{prelude::*, types::PyTuple};

use crate::{
    arrays,
    callbacks::Function,
    errors::{Result, SettingError},
    exclusive::Exclusive,
    game::Game,
    inputs::{self, ActionBatch},
    player::Player,
    signals::interruptible,
    values::{parse_positions, parse_threads, to_json, unsigned},
};

enum Mover {
    Player(Box<Crew>),
    Policy(Function),
}

struct Member {
    mover: Mover,
    /// What Python knows it as.
    source: Py<PyAny>,
}

impl one_seat::Opponent for Member {
    fn reply(
        &self,
        turns: &mut Turns,
        monitor: &dyn Monitor,
    ) -> std::result::Result<Vec<Action>, Failure> {
        match &self.mover {
            Mover::Player(crew) => crew.reply(turns, monitor),
            Mover::Policy(policy) => {
                let boards = turns.iter().map(|turn| (turn.observation(), turn.legal()));
                Ok(policy.choose(boards).map_err(oware_engine::Error::from)?)
            }
        }
    }
}

/// For each opponent: what Python knows it as, a native `Player` or a function, and its weight.
type Members<'py> = Vec<(Py<PyAny>, Bound<'py, PyAny>, f64)>;

fn league(members: Members) -> Result<League<Member>> {
    let member = |(source, mover, weight): (_, Bound<PyAny>, _)| {
        let mover = match mover.cast::<Player>().map(|player| &player.get().crew) {
            Ok(crew) => {
                Mover::Player(Box::new(Crew::new(crew.contender().clone(), crew.threads())))
            }
            Err(_) => Mover::Policy(mover.extract()?),
        };
        Ok((Member { mover, source }, weight))
    };
    Ok(League::weighted(members.into_iter().map(member).collect::<PyResult<_>>()?)?)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Options<'py> {
    rules: Option<String>,
    /// 0 or 1, or none to alternate.
    seat: Option<usize>,
    position: Option<Bound<'py, PyAny>>,
    seeds_per_pit: i128,
    opening_plies: i128,
    ply_limit: i128,
    max_episode_steps: Option<i128>,
    threads: i128,
    one_hot: bool,
    strict: bool,
    reward: String,
}

/// The numbers of boards have been checked by `_seats.Seats`.
#[pyclass(module = "oware._native", frozen)]
pub struct Seats {
    env: Exclusive<Box<OneSeat<Member>>>,
    one_hot: bool,
    pays_margin: bool,
}

#[pymethods]
impl Seats {
    #[new]
    fn new(boards: i128, members: Members, options: Options) -> Result<Self> {
        let (rules, position) = (options.rules.as_deref(), options.position.as_ref());
        let (variant, positions) = inputs::starts(rules, options.seeds_per_pit, position)?;
        let config = Config {
            variant,
            ply_limit: unsigned("ply_limit", options.ply_limit)?,
            positions,
            opening_plies: unsigned("opening_plies", options.opening_plies)?,
            threads: parse_threads(options.threads)?,
            ..Config::default()
        };
        let step_limit =
            options.max_episode_steps.map(|steps| unsigned("max_episode_steps", steps));
        let seat = options.seat.and_then(|seat| Side::ALL.get(seat).copied());
        let seating = Seating { seat, strict: options.strict, step_limit: step_limit.transpose()? };
        let env = OneSeat::new(unsigned("num_envs", boards)?, config, seating, league(members)?)?;
        let (one_hot, pays_margin) = (options.one_hot, options.reward == "margin");
        Ok(Self { env: Exclusive::new(Box::new(env)), one_hot, pays_margin })
    }

    /// Restarts the random streams of each board that is given a seed.
    fn seed(&self, seeds: Vec<Option<u64>>) -> Result<()> {
        let mut env = self.env.enter()?;
        oware_env::Error::check_length("seeds", seeds.len(), env.len())?;
        for (board, seed) in seeds.into_iter().enumerate() {
            seed.into_iter().for_each(|seed| env.seed(board, seed));
        }
        Ok(())
    }

    /// Starts games where `mask` is true, from `positions` for this once if they are given.
    fn reset<'py>(
        &self,
        mask: &Bound<'py, PyAny>,
        positions: Option<&Bound<PyAny>>,
    ) -> Result<Bound<'py, PyTuple>> {
        let (py, env) = (mask.py(), &mut **self.env.enter()?);
        let (mask, positions) =
            (inputs::flags(mask, env.len())?, positions.map(parse_positions).transpose()?);
        let view = interruptible(py, |monitor| Ok(env.reset_where(&mask, positions, monitor)?))?;
        Ok(self.fields(py, view, true)?)
    }

    fn step<'py>(
        &self,
        actions: &Bound<'py, PyAny>,
        autoreset: &str,
    ) -> Result<Bound<'py, PyTuple>> {
        let (py, env) = (actions.py(), &mut **self.env.enter()?);
        let (actions, reset) = (
            ActionBatch::read(actions, env.len())?,
            autoreset.parse().map_err(SettingError::new_err)?,
        );
        let bytes = &actions.bytes;
        env.set_reset(reset);
        match interruptible(py, |monitor| Ok(env.step(bytes, monitor)))? {
            Ok(view) => Ok(self.fields(py, view, reset == oware_env::Reset::SameStep)?),
            Err(SeatError::Refused(oware_env::Error::NoSuchAction { board, .. })) => {
                Err(actions.no_such_action(board))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// The fields of `_seats.Finals`.
    fn finals<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let env = self.env.enter()?;
        let ended = env.current().ended();
        let numbers = |field: fn(&Ended) -> i64| PyArray1::from_iter(py, ended.iter().map(field));
        let observations = Vec::from_iter(ended.iter().map(|one| one.observation));
        let masks = Vec::from_iter(ended.iter().map(|one| one.action_mask.map(i8::from)));
        let fields = (
            numbers(|one| one.board as i64),
            arrays::observations(py, &observations, self.one_hot)?,
            arrays::matrix(py, &masks)?,
            numbers(|one| one.seat as i64),
            numbers(|one| one.margin.into()),
            numbers(|one| one.opponent as i64),
            PyArray1::from_iter(py, ended.iter().map(|one| one.forfeited)),
        );
        fields.into_pyobject(py)
    }

    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, numpy::PyArray2<bool>>> {
        arrays::matrix(py, self.env.enter()?.current().action_masks())
    }

    /// A copy of the game on `board`.
    fn game(&self, board: usize) -> PyResult<Game> {
        Ok(Game(self.env.enter()?.game(board).clone()))
    }

    fn set_league(&self, boards: Vec<usize>, members: Members) -> Result<()> {
        self.env.enter()?.set_league(boards, league(members)?);
        Ok(())
    }

    /// The opponents and weights that the next game on `board` draws from.
    fn league(&self, py: Python, board: usize) -> PyResult<Vec<(Py<PyAny>, f64)>> {
        Ok(sources(py, self.env.enter()?.league(board)))
    }

    /// The games and random streams as JSON, and the leagues that those refer to.
    #[allow(clippy::type_complexity, reason = "it is a Python tuple")]
    fn save(&self, py: Python) -> PyResult<(String, Vec<Vec<(Py<PyAny>, f64)>>)> {
        let mut env = self.env.enter()?;
        let games = to_json(&env.save());
        Ok((games, env.leagues().iter().map(|league| sources(py, league)).collect()))
    }

    fn restore(&self, games: &str, leagues: Vec<Members>) -> Result<()> {
        let games: SavedGames = serde_json::from_str(games)
            .map_err(|error| oware_env::Error::Snapshot(error.to_string()))?;
        let leagues = leagues.into_iter().map(league).collect::<Result<_>>()?;
        Ok(self.env.enter()?.restore(&games, leagues)?)
    }
}

impl Seats {
    /// The fields of `_seats.View`. A forfeit shows only until its board `has_restarted`.
    fn fields<'py>(
        &self,
        py: Python<'py>,
        view: SeatView,
        has_restarted: bool,
    ) -> PyResult<Bound<'py, PyTuple>> {
        fn scatter<'py, T: numpy::Element + Default + Clone>(
            py: Python<'py>,
            view: SeatView,
            field: impl Fn(&Ended) -> T,
        ) -> Bound<'py, PyArray1<T>> {
            let mut values = vec![T::default(); view.observations().len()];
            view.ended().iter().for_each(|one| values[one.board] = field(one));
            PyArray1::from_vec(py, values)
        }
        let reward = |one: &Ended| match one.terminated {
            true if self.pays_margin => f64::from(one.margin),
            true => f64::from(one.margin.signum()),
            false => 0.0,
        };
        let masks =
            Vec::from_iter(view.action_masks().as_flattened().iter().map(|&legal| i8::from(legal)));
        (
            arrays::observations(py, view.observations(), self.one_hot)?,
            arrays::shaped(py, masks, &[view.observations().len(), 6])?,
            PyArray1::from_iter(py, view.seats().iter().map(|&seat| seat as i64)),
            PyArray1::from_iter(py, view.margins().into_iter().map(i64::from)),
            PyArray1::from_iter(py, view.opponents().map(|index| index as i64)),
            scatter(py, view, |one| one.forfeited && !has_restarted),
            scatter(py, view, reward),
            scatter(py, view, |one| one.terminated),
            scatter(py, view, |one| one.truncated),
        )
            .into_pyobject(py)
    }
}

fn sources(py: Python, league: &League<Member>) -> Vec<(Py<PyAny>, f64)> {
    let source = |(member, weight): &(Member, f64)| (member.source.clone_ref(py), *weight);
    league.members().iter().map(source).collect()
}
