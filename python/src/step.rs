//! `oware.Step`: a step's results, kept compact and turned into arrays when they are asked for.

use std::{ops::Range, sync::OnceLock};

use numpy::{
    Element, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods, dtype, ndarray::ArrayView2,
};
use oware_core::{OBSERVATION_LEN, Observation, text};
use oware_net::features::INPUTS;
use pyo3::{prelude::*, types::PyDict};

use crate::{arrays, errors::SettingError};

/// A board whose game has just ended.
struct FinalBoard {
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
#[derive(Default)]
struct Compact {
    player: Vec<u8>,
    mover: Vec<u8>,
    ended: Vec<FinalBoard>,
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
        let ended = |board| FinalBoard {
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
    fn scatter<T: Copy + Default>(&self, array: &mut [T], write: impl Fn(&FinalBoard, &mut [T])) {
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

/// Checks that `array` can take the field `name`, and lets `write` at it. Returns its addresses.
fn write_into<T: Element>(
    name: &str,
    array: &Bound<PyAny>,
    shape: &[usize],
    write: impl FnOnce(&mut [T]),
) -> PyResult<Range<usize>> {
    let typed = array.cast::<PyArrayDyn<T>>().ok();
    let typed = typed.filter(|typed| typed.shape() == shape && typed.is_c_contiguous());
    let mut access = typed.and_then(|typed| typed.try_readwrite().ok());
    let Some(values) = access.as_mut().and_then(|access| access.as_slice_mut().ok()) else {
        let dtype = dtype::<T>(array.py());
        return Err(SettingError::new_err(format!(
            "out: {name} must be a writable, C-contiguous {dtype} array of shape {shape:?}"
        )));
    };
    write(values);
    Ok(values.as_ptr_range().start.addr()..values.as_ptr_range().end.addr())
}

/// The observations and the masks of a step, which the compact form lacks.
type Dense<'a> = (&'a [Observation], &'a [[bool; 6]]);

/// Declares each field once: its type, its width, and how to fill an `array` with it.
macro_rules! fields {
    (|$data:ident, $dense:ident, $array:ident| $($(#[$doc:meta])* $name:ident: $item:ty, $width:expr, $fill:expr;)*) => {
        #[derive(Clone, Copy)]
        #[allow(non_camel_case_types, reason = "they are Python's names")]
        enum Field { $($name),* }

        const NAMES: &[&str] = &[$(stringify!($name)),*];
        const FIELDS: &[Field] = &[$(Field::$name),*];

        impl Compact {
            /// Fills `array` with `field`, or without `dense` only checks that it could.
            #[allow(unused_variables, reason = "only two fields are dense")]
            fn write(&self, field: Field, array: &Bound<PyAny>, dense: Option<Dense>) -> PyResult<Range<usize>> {
                let $data = self;
                match field {
                    $(Field::$name => write_into::<$item>(stringify!($name), array, &shape(self.player.len(), $width), |$array| {
                        if let Some($dense) = dense { $fill }
                    }),)*
                }
            }
        }

        #[pymethods]
        impl Step {
            $(
                $(#[$doc])*
                #[getter]
                fn $name(&self, py: Python) -> PyResult<Py<PyAny>> {
                    let ($data, slot) = (&self.data, &self.arrays[Field::$name as usize]);
                    if let Some(made) = slot.get() { return Ok(made.clone_ref(py)) }
                    let array = PyArrayDyn::<$item>::zeros(py, shape($data.player.len(), $width), false).into_any();
                    $data.write(Field::$name, &array, Some((&[], &[])))?;
                    Ok(slot.get_or_init(|| array.unbind()).clone_ref(py))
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
            fn _from_version_1(fields: &Bound<PyAny>) -> PyResult<Self> {
                // Every array exists, so nothing is left to make from the compact form.
                let data = Compact { player: fields.get_item("player")?.extract()?, ..Compact::default() };
                Ok(Self::new(data, [$((Field::$name, fields.get_item(stringify!($name))?)),*]))
            }
        }
    };
}

fields! { |data, dense, array|
    /// (N, 14) uint8, seen by `player`: own pits, other's pits, own store, other's store.
    /// With `one_hot` it is (N, 364).
    observation: u8, data.observation_width(), data.write_observations(dense.0, array);
    /// (N, 6) bool: the legal actions.
    action_mask: bool, 6, array.copy_from_slice(dense.1.as_flattened());
    /// (N,) uint8: who moves next; 0 is South.
    player: u8, 1, array.copy_from_slice(&data.player);
    /// (N,) uint8: who just moved.
    mover: u8, 1, array.copy_from_slice(&data.mover);
    /// (N,) float32: +1, 0 or -1 for the mover when the rules end a game, else 0.
    reward: f32, 1, data.scatter(array, |ended, row| row[0] = ended.reward);
    /// (N, 2) float32: the reward of each seat.
    rewards: f32, 2, data.scatter(array, |ended, row| row.copy_from_slice(&ended.rewards));
    /// (N,) bool: where the rules ended the game.
    terminated: bool, 1, data.scatter(array, |ended, row| row[0] = ended.terminated);
    /// (N,) bool: where the ply limit cut the game off.
    truncated: bool, 1, data.scatter(array, |ended, row| row[0] = !ended.terminated);
    /// The ended game's last board, unswept and seen by `final_player`; zero elsewhere.
    final_observation: u8, data.observation_width(), data.scatter(array, |ended, row| data.write_observations(&[ended.observation], row));
    /// (N, 6) bool: the legal actions on that board, of which a terminated game has none.
    final_action_mask: bool, 6, data.scatter(array, |ended, row| row.copy_from_slice(&ended.action_mask));
    /// (N,) uint8: who would have moved next in the ended game.
    final_player: u8, 1, data.scatter(array, |ended, row| row[0] = ended.player);
    /// (N,) int8: South's margin in the ended game. A truncated one is scored by own rows.
    final_margin: i8, 1, data.scatter(array, |ended, row| row[0] = ended.margin);
}

/// The state of all N boards after a step or a reset. Later steps never change its arrays,
/// unless it is passed to them as `out`.
#[pyclass(module = "oware")]
pub struct Step {
    data: Compact,
    /// By field. The dense ones are there from the start, and the rest are made on demand.
    arrays: [OnceLock<Py<PyAny>>; FIELDS.len()],
}

impl Step {
    fn new<'py>(data: Compact, made: impl IntoIterator<Item = (Field, Bound<'py, PyAny>)>) -> Self {
        let step = Self { data, arrays: [const { OnceLock::new() }; FIELDS.len()] };
        for (field, array) in made {
            step.arrays[field as usize].get_or_init(|| array.unbind());
        }
        step
    }
}

/// Where the caller wants a step written: some arrays, and the `Step` that owns them, if any.
#[derive(Default)]
pub struct Out<'py> {
    arrays: Vec<(Field, Bound<'py, PyAny>)>,
    step: Option<Bound<'py, Step>>,
}

impl<'py> Out<'py> {
    /// Checks that `out` suits so many `boards`, so that nothing fails after a move.
    pub fn read(out: Option<&Bound<'py, PyAny>>, boards: usize, one_hot: bool) -> PyResult<Self> {
        let Some(out) = out else { return Ok(Self::default()) };
        let step = out.cast::<Step>().ok().cloned();
        let named = |(name, array): (Bound<PyAny>, _)| {
            let name: &str = name.extract()?;
            let unknown = || format!("out: {}", text::unknown("field", name, NAMES));
            let index = NAMES.iter().position(|&known| known == name);
            Ok((FIELDS[index.ok_or_else(|| SettingError::new_err(unknown()))?], array))
        };
        let own = |&field: &Field| Ok((field, out.getattr(NAMES[field as usize])?));
        let arrays: Vec<_> = match step {
            Some(_) => FIELDS.iter().map(own).collect::<PyResult<_>>()?,
            None => out.cast::<PyDict>()?.iter().map(named).collect::<PyResult<_>>()?,
        };
        let shapes = Compact { player: vec![0; boards], one_hot, ..Compact::default() };
        let mut spans = Vec::<Range<usize>>::with_capacity(arrays.len());
        for (field, array) in &arrays {
            let span = shapes.write(*field, array, None)?;
            if let Some(other) = spans.iter().position(|s| s.start < span.end && span.start < s.end)
            {
                let [first, second] = [arrays[other].0, *field].map(|field| NAMES[field as usize]);
                return Err(SettingError::new_err(format!(
                    "out: {first} and {second} share memory: give each field an array of its own"
                )));
            }
            spans.push(span);
        }
        Ok(Self { arrays, step })
    }

    /// The Python view of `step`: the arrays that the caller gave, and fresh ones for the rest.
    pub fn fill(
        self,
        py: Python<'py>,
        step: oware_env::Step,
        one_hot: bool,
    ) -> PyResult<Bound<'py, Step>> {
        let data = Compact::new(step, one_hot);
        let (observations, masks) = (rows(step.observation()), rows(step.action_mask()));
        for (field, array) in &self.arrays {
            data.write(*field, array, Some((observations, masks)))?;
        }
        if let Some(reused) = self.step {
            reused.try_borrow_mut()?.data = data;
            return Ok(reused);
        }
        let mut made = Step::new(data, self.arrays);
        let [observation, action_mask, ..] = &mut made.arrays;
        if observation.get().is_none() {
            *observation =
                arrays::observations(py, observations, one_hot)?.into_any().unbind().into();
        }
        if action_mask.get().is_none() {
            *action_mask = arrays::matrix(py, masks)?.into_any().unbind().into();
        }
        Bound::new(py, made)
    }
}
