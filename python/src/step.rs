//! `oware.Step`: a step's results, kept compact and turned into arrays when they are asked for.

use std::ops::Range;

use numpy::{
    Element, PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods, dtype,
    ndarray::ArrayView2,
};
use oware_core::{OBSERVATION_LEN, Observation, text};
use oware_net::features::INPUTS;
use pyo3::{prelude::*, sync::PyOnceLock, types::PyDict};

use crate::{arrays, errors::SettingError};

/// A board whose game has just ended.
struct Ended {
    board: usize,
    reward: f32,
    rewards: [f32; 2],
    terminated: bool,
    observation: Observation,
    action_mask: [bool; 6],
    player: u8,
    margin: i8,
}

/// All of a step but its observations and masks. About one game in a hundred ends in a step, so
/// this is far smaller than the arrays that it stands for.
struct Compact {
    player: Vec<u8>,
    mover: Vec<u8>,
    ended: Vec<Ended>,
    one_hot: bool,
}

fn rows<'a, T, const WIDTH: usize>(view: ArrayView2<'a, T>) -> &'a [[T; WIDTH]] {
    view.to_slice().expect("views are contiguous").as_chunks().0
}

impl Compact {
    fn new(step: oware_env::Step, one_hot: bool) -> Self {
        // With nothing else in the loop, the cache misses of several boards overlap.
        let (reward, terminated, player, margin) =
            (step.reward(), step.terminated(), step.final_player(), step.final_margin());
        let (rewards, observations, masks) =
            (rows(step.rewards()), rows(step.final_observation()), rows(step.final_action_mask()));
        let ended = |board| Ended {
            board,
            reward: reward[board],
            rewards: rewards[board],
            terminated: terminated[board],
            observation: observations[board],
            action_mask: masks[board],
            player: player[board],
            margin: margin[board],
        };
        Self {
            player: step.player().to_vec(),
            mover: step.mover().to_vec(),
            ended: Vec::from_iter(step.ended()).into_iter().map(ended).collect(),
            one_hot,
        }
    }

    fn observation_width(&self) -> usize {
        if self.one_hot { INPUTS } else { OBSERVATION_LEN }
    }

    fn write_observations(&self, observations: &[Observation], array: &mut [u8]) {
        if self.one_hot {
            arrays::write_one_hot(observations, array)
        } else {
            array.copy_from_slice(observations.as_flattened())
        }
    }

    /// Zeroes `array`, and lets `write` fill the row of each ended board.
    fn scatter<T: Copy + Default>(&self, array: &mut [T], write: impl Fn(&Ended, &mut [T])) {
        array.fill(T::default());
        let width = array.len() / self.player.len();
        self.ended
            .iter()
            .for_each(|ended| write(ended, &mut array[ended.board * width..][..width]));
    }
}

fn shape(boards: usize, width: usize) -> Vec<usize> {
    if width == 1 { vec![boards] } else { vec![boards, width] }
}

/// Checks that `array` can take the field `name`, and then lets `write` at it. Returns its addresses.
fn write_into<T: Element>(
    name: &str,
    array: &Bound<PyAny>,
    shape: &[usize],
    write: impl FnOnce(&mut [T]),
) -> PyResult<Range<usize>> {
    let write = |values: &mut [T]| {
        write(values);
        values.as_ptr_range().start.addr()..values.as_ptr_range().end.addr()
    };
    let typed = array
        .cast::<PyArrayDyn<T>>()
        .ok()
        .filter(|typed| typed.shape() == shape && typed.is_c_contiguous());
    let mut access = typed.and_then(|typed| typed.try_readwrite().ok());
    access.as_mut().and_then(|access| access.as_slice_mut().ok()).map(write).ok_or_else(|| {
        let dtype = dtype::<T>(array.py());
        SettingError::new_err(format!(
            "out: {name} must be a writable, C-contiguous {dtype} array of shape {shape:?}"
        ))
    })
}

/// Declares the fields that are made on demand: their types, widths and contents.
macro_rules! fields {
    ($($(#[$doc:meta])* $name:ident: $item:ty, |$data:ident| $width:expr, |$array:ident| $fill:expr;)*) => {
        const NAMES: &[&str] = &["observation", "action_mask", $(stringify!($name)),*];

        struct Arrays {
            $($name: PyOnceLock<Py<PyAny>>,)*
        }

        impl Compact {
            /// Fills `array` with the field `name`, or with `dry_run` only checks that it could.
            #[allow(unused_variables, reason = "not every width depends on the data")]
            fn write(&self, name: &str, array: &Bound<PyAny>, dry_run: bool) -> PyResult<Range<usize>> {
                match name {
                    $(stringify!($name) => {
                        let $data = self;
                        write_into::<$item>(name, array, &shape(self.player.len(), $width), |$array| if !dry_run { $fill })
                    })*
                    _ => Err(SettingError::new_err(format!("out: {}", text::unknown("field", name, NAMES)))),
                }
            }
        }

        impl Arrays {
            fn new() -> Self {
                Self { $($name: PyOnceLock::new(),)* }
            }

            fn slot(&self, name: &str) -> Option<&PyOnceLock<Py<PyAny>>> {
                match name {
                    $(stringify!($name) => Some(&self.$name),)*
                    _ => None,
                }
            }
        }

        #[pymethods]
        impl Step {
            $(
                $(#[$doc])*
                #[getter]
                #[allow(unused_variables, reason = "not every width depends on the data")]
                fn $name(&self, py: Python) -> PyResult<Py<PyAny>> {
                    let $data = &self.data;
                    let make = || {
                        let array = PyArrayDyn::<$item>::zeros(py, shape($data.player.len(), $width), false).into_any();
                        $data.write(stringify!($name), &array, false).map(|_| array.unbind())
                    };
                    Ok(self.arrays.$name.get_or_try_init(py, make)?.clone_ref(py))
                }
            )*

            fn __repr__(&self, py: Python) -> PyResult<String> {
                let ended = self.terminated(py)?.bind(py).bitor(self.truncated(py)?)?.call_method0("sum")?;
                Ok(format!("<Step of {} boards, {ended} ended>", self.data.player.len()))
            }

            fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyDict>,))> {
                let fields = PyDict::new(this.py());
                for &name in NAMES {
                    fields.set_item(name, this.getattr(name)?.call_method0("copy")?)?;
                }
                Ok((this.get_type().getattr("_from_version_1")?, (fields,)))
            }

            #[staticmethod]
            fn _from_version_1(fields: &Bound<PyDict>) -> PyResult<Self> {
                let (py, arrays) = (fields.py(), Arrays::new());
                let field = |name: &str| fields.as_any().get_item(name).map(Bound::unbind);
                $(arrays.$name.get_or_try_init(py, || field(stringify!($name)))?;)*
                // Every array exists, so nothing is left to make from the compact form.
                let player = field("player")?.extract(py)?;
                let data = Compact { player, mover: Vec::new(), ended: Vec::new(), one_hot: false };
                Ok(Self { observation: field("observation")?, action_mask: field("action_mask")?, data, arrays })
            }
        }
    };
}

fields! {
    /// (N,) uint8: who moves next; 0 is South.
    player: u8, |data| 1, |array| array.copy_from_slice(&data.player);
    /// (N,) uint8: who just moved.
    mover: u8, |data| 1, |array| array.copy_from_slice(&data.mover);
    /// (N,) float32: +1, 0 or -1 for the mover when the rules end a game, else 0.
    reward: f32, |data| 1, |array| data.scatter(array, |ended, row| row[0] = ended.reward);
    /// (N, 2) float32: the reward of each seat.
    rewards: f32, |data| 2, |array| data.scatter(array, |ended, row| row.copy_from_slice(&ended.rewards));
    /// (N,) bool: where the rules ended the game.
    terminated: bool, |data| 1, |array| data.scatter(array, |ended, row| row[0] = ended.terminated);
    /// (N,) bool: where the ply limit cut the game off.
    truncated: bool, |data| 1, |array| data.scatter(array, |ended, row| row[0] = !ended.terminated);
    /// The ended game's last board, unswept and seen by `final_player`; zero elsewhere.
    final_observation: u8, |data| data.observation_width(), |array| data.scatter(array, |ended, row| data.write_observations(&[ended.observation], row));
    /// (N, 6) bool: the legal actions on that board, of which a terminated game has none.
    final_action_mask: bool, |data| 6, |array| data.scatter(array, |ended, row| row.copy_from_slice(&ended.action_mask));
    /// (N,) uint8: who would have moved next in the ended game.
    final_player: u8, |data| 1, |array| data.scatter(array, |ended, row| row[0] = ended.player);
    /// (N,) int8: South's margin in the ended game. A truncated one is scored by own rows.
    final_margin: i8, |data| 1, |array| data.scatter(array, |ended, row| row[0] = ended.margin);
}

/// The state of all N boards after a step or a reset. Later steps never change its arrays,
/// unless it is passed to them as `out`.
#[pyclass(module = "oware")]
pub struct Step {
    /// (N, 14) uint8, seen by `player`: own pits, other's pits, own store, other's store.
    /// With `one_hot` it is (N, 364).
    #[pyo3(get)]
    observation: Py<PyAny>,
    /// (N, 6) bool: the legal actions.
    #[pyo3(get)]
    action_mask: Py<PyAny>,
    data: Compact,
    arrays: Arrays,
}

/// Where the caller wants a step written: arrays by field name, and the `Step` that owns them, if any.
#[derive(Default)]
pub struct Out<'py> {
    arrays: Vec<(String, Bound<'py, PyAny>)>,
    step: Option<Bound<'py, Step>>,
}

impl<'py> Out<'py> {
    /// Checks `out` against the environment's `current` step, so that nothing fails after a move.
    pub fn read(
        out: Option<&Bound<'py, PyAny>>,
        current: oware_env::Step,
        one_hot: bool,
    ) -> PyResult<Self> {
        let Some(out) = out else { return Ok(Self::default()) };
        let step = out.cast::<Step>().ok().cloned();
        let arrays = match &step {
            Some(step) => NAMES
                .iter()
                .map(|&name| Ok((name.to_owned(), step.getattr(name)?)))
                .collect::<PyResult<_>>()?,
            None => out.cast::<PyDict>()?.items().extract()?,
        };
        let checked = Self { arrays, step };
        let shapes_only = Compact {
            player: current.player().to_vec(),
            mover: Vec::new(),
            ended: Vec::new(),
            one_hot,
        };
        let spans = checked.write(current, &shapes_only, true)?;
        for (index, span) in spans.iter().enumerate() {
            let overlaps = |other: &Range<usize>| other.start < span.end && span.start < other.end;
            if let Some(other) = spans[..index].iter().position(overlaps) {
                let [first, second] = [other, index].map(|index| &checked.arrays[index].0);
                return Err(SettingError::new_err(format!(
                    "out: {first} and {second} share memory: give each field an array of its own"
                )));
            }
        }
        Ok(checked)
    }

    /// Returns the addresses of each array.
    fn write(
        &self,
        step: oware_env::Step,
        data: &Compact,
        dry_run: bool,
    ) -> PyResult<Vec<Range<usize>>> {
        let boards = data.player.len();
        let write = |(name, array): &(String, Bound<PyAny>)| match name.as_str() {
            "observation" => {
                write_into(name, array, &[boards, data.observation_width()], |array| {
                    if !dry_run {
                        data.write_observations(observations(step), array);
                    }
                })
            }
            "action_mask" => write_into(name, array, &[boards, 6], |array| {
                if !dry_run {
                    array.copy_from_slice(masks(step));
                }
            }),
            _ => data.write(name, array, dry_run),
        };
        self.arrays.iter().map(write).collect()
    }

    /// The Python view of `step`: the arrays that the caller gave, and fresh ones for the rest.
    pub fn fill(
        self,
        py: Python<'py>,
        step: oware_env::Step,
        one_hot: bool,
    ) -> PyResult<Bound<'py, Step>> {
        let data = Compact::new(step, one_hot);
        self.write(step, &data, false)?;
        if let Some(reused) = self.step {
            reused.try_borrow_mut()?.data = data;
            return Ok(reused);
        }
        let given = |wanted: &str| {
            self.arrays.iter().find(|(name, _)| name == wanted).map(|(_, array)| array.clone())
        };
        let observation = match given("observation") {
            Some(array) => array,
            None => arrays::observations(py, observations(step), one_hot)?.into_any(),
        };
        let action_mask = match given("action_mask") {
            Some(array) => array,
            None => {
                PyArray1::from_slice(py, masks(step)).reshape([data.player.len(), 6])?.into_any()
            }
        };
        let arrays = Arrays::new();
        for (name, array) in self.arrays {
            if let Some(slot) = arrays.slot(&name) {
                slot.get_or_init(py, || array.unbind());
            }
        }
        Bound::new(
            py,
            Step {
                observation: observation.unbind(),
                action_mask: action_mask.unbind(),
                data,
                arrays,
            },
        )
    }
}

fn observations<'a>(step: oware_env::Step<'a>) -> &'a [Observation] {
    rows(step.observation())
}

fn masks<'a>(step: oware_env::Step<'a>) -> &'a [bool] {
    step.action_mask().to_slice().expect("views are contiguous")
}
