//! `oware.Game`.

use numpy::PyArray1;
use oware_core::{Action, Illegal, Move, MoveError, Side};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBool, PyList, PyString, PyType},
};

use crate::{
    errors::{GameOverError, IllegalMoveError, Result, SettingError},
    inputs,
    values::parse_rules,
};

const NO_MOVE: &str = "no move was given: South plays A to F and North a to f";

/// One game, with the history that decides repetition.
///
/// `position` is written as in "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", and `moves` are played from it.
/// Our "oware" rules are not OpenSpiel's "oware", which is our "abapa".
#[pyclass(module = "oware", eq)]
#[derive(Clone, PartialEq)]
pub struct Game(pub oware_core::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = "oware", position = None, moves = "", *, seeds_per_pit = 4))]
    fn new(
        rules: &str,
        position: Option<&Bound<PyString>>,
        moves: &str,
        seeds_per_pit: i128,
    ) -> Result<Self> {
        let (variant, starts) =
            inputs::starts(Some(rules), seeds_per_pit, position.map(Bound::as_any))?;
        let start = starts.map_or(variant.start(), |starts| starts[0]);
        let mut game = oware_core::Game::from_position(variant.rules, start);
        if !moves.is_empty() {
            game.play_moves(moves)?;
        }
        Ok(Self(game))
    }

    /// The pits of the mover's row, 0 to 5, that can be played. None can once the game is over.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (mut actions, mut count) = ([0; 6], 0);
        for action in self.0.legal_actions() {
            (actions[count], count) = (action.index(), count + 1);
        }
        PyList::new(py, &actions[..count])
    }

    /// The legal actions as a bool array of shape (6,).
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_slice(py, &self.0.legal_actions().mask())
    }

    /// A uint8 array of shape (14,): own pits, other's pits, own store, other's store.
    ///
    /// It is seen by `seat`, or by the player to move.
    #[pyo3(signature = (seat = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<i64>,
    ) -> PyResult<Bound<'py, PyArray1<u8>>> {
        let seat = seat.unwrap_or(self.to_move() as i64);
        let &side = Side::ALL.get(seat as usize).ok_or_else(|| {
            SettingError::new_err(format!("seat must be 0 (South) or 1 (North), not {seat}"))
        })?;
        Ok(PyArray1::from_slice(py, &self.0.position().seen_by(side).observation()))
    }

    /// Plays an action from 0 to 5, or moves written as letters, such as "FfB".
    ///
    /// An illegal one, or text with no move in it, raises `IllegalMoveError` and changes nothing.
    fn play(&mut self, action: &Bound<PyAny>) -> Result<()> {
        if let Ok(letters) = action.cast::<PyString>() {
            let plies = self.plies();
            self.0.play_moves(&letters.to_string_lossy())?;
            return match self.plies() > plies {
                true => Ok(()),
                false => Err(IllegalMoveError::new_err(NO_MOVE).into()),
            };
        }
        let action = read_action(action)?.map_err(IllegalMoveError::new_err)?;
        let Err(reason) = self.0.try_play(action) else { return Ok(()) };
        let (letter, position) = (Move { side: self.0.to_move(), action }, self.0.position());
        let message =
            format!("action {} ({letter}) is illegal in {position}: {reason}", action.index());
        match reason {
            Illegal::GameOver => Err(GameOverError::new_err(message).into()),
            _ => Err(IllegalMoveError::new_err(message).into()),
        }
    }

    /// Why `play` would refuse an action or some letters, or None if it wouldn't.
    fn why_illegal(&self, action: &Bound<PyAny>) -> PyResult<Option<String>> {
        let Ok(letters) = action.cast::<PyString>() else {
            let check = |action| self.0.check(action).map_err(|reason| reason.to_string());
            return Ok(read_action(action)?.and_then(check).err());
        };
        let (mut game, next) = (self.0.clone(), self.plies() + 1);
        Ok(match game.play_moves(&letters.to_string_lossy()) {
            Ok(()) => (game.moves().len() < next).then(|| NO_MOVE.into()),
            Err(MoveError::Illegal { ply, reason, .. }) if ply == next => Some(reason.to_string()),
            Err(error) => Some(error.to_string()),
        })
    }

    /// The pits, the stores, the moves so far and the legal ones, in plain words.
    ///
    /// With `rules_text`, it is all that a person or a language model needs to choose a move.
    fn describe(&self) -> String {
        self.0.describe()
    }

    /// Takes back the last move, and returns its action.
    fn undo(&mut self) -> PyResult<usize> {
        self.0
            .undo()
            .map(|undone| undone.action.index())
            .ok_or_else(|| IllegalMoveError::new_err("there is no move to undo"))
    }

    /// An independent game with the same history.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The name of the rule set.
    #[getter]
    fn rules(&self) -> &'static str {
        self.0.rules().name()
    }

    /// The current position. At the end of a game the rows are still unswept.
    #[getter]
    fn position(&self) -> String {
        self.0.position().to_string()
    }

    /// The position that the game began from.
    #[getter]
    fn start_position(&self) -> String {
        self.0.start().to_string()
    }

    /// The moves so far, run together as in "FfBe".
    #[getter]
    fn moves(&self) -> String {
        self.0.notation()
    }

    /// How many moves have been played.
    #[getter]
    fn plies(&self) -> usize {
        self.0.moves().len()
    }

    /// Who moves next: 0 is South and 1 is North.
    #[getter]
    fn to_move(&self) -> usize {
        self.0.to_move().index()
    }

    /// Whether the rules have ended the game.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// South's seeds minus North's once the game is over, else None.
    #[getter]
    fn margin(&self) -> Option<i8> {
        self.0.outcome().map(|outcome| outcome.margin.0)
    }

    /// "majority", "no move" or "repetition" once the game is over, else None.
    #[getter]
    fn ending(&self) -> Option<String> {
        self.0.outcome().map(|outcome| outcome.ending.to_string())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (&'static str, String, String)) {
        (py.get_type::<Self>(), (self.rules(), self.start_position(), self.moves()))
    }

    fn __repr__(&self) -> String {
        let (rules, start, moves) = (self.rules(), self.start_position(), self.moves());
        format!("Game(rules='{rules}', position='{start}', moves='{moves}')")
    }

    fn __str__(&self) -> String {
        let status = self
            .0
            .outcome()
            .map_or_else(|| format!("{} to move", self.0.to_move()), |outcome| outcome.to_string());
        format!("{}\n{status}", self.0.position().diagram())
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("oware._render")?.call_method1("svg", (this,))
    }
}

/// The whole of a rule set in plain words, for a person or a language model.
#[pyfunction]
#[pyo3(signature = (rules = "oware"))]
pub fn rules_text(rules: &str) -> PyResult<String> {
    Ok(parse_rules(rules)?.text())
}

/// The legal move that an integer or one letter is in `game`, or why `answer` is none.
pub fn read_move(
    game: &oware_core::Game,
    answer: &Bound<PyAny>,
) -> std::result::Result<Action, String> {
    let side = game.to_move();
    let expected = || {
        let [first, .., last] = Action::ALL.map(|action| Move { side, action });
        format!("{side} plays one letter from {first} to {last}, or an integer from 0 to 5")
    };
    let action = match answer.cast::<PyString>() {
        Ok(text) => {
            let played = text.to_string_lossy().trim().parse().ok().and_then(Move::from_letter);
            played.filter(|played| played.side == side).ok_or_else(expected)?.action
        }
        Err(_) => read_action(answer).map_err(|_| expected())??,
    };
    game.check(action).map(|()| action).map_err(|reason| reason.to_string())
}

/// The action that an integer is, or why it is none.
fn read_action(action: &Bound<PyAny>) -> PyResult<std::result::Result<Action, String>> {
    let is_flag = action.is_instance_of::<PyBool>();
    match action.extract::<usize>().ok().and_then(Action::new) {
        Some(action) if !is_flag => Ok(Ok(action)),
        None if action.call_method0("__index__").is_ok() => {
            Ok(Err(format!("{action} is not an action, which is a pit from 0 to 5")))
        }
        _ => Err(PyTypeError::new_err(format!(
            "an action is an integer from 0 to 5, or a letter, not {action:?}"
        ))),
    }
}
