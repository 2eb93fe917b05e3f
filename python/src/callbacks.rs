//! Calling a user's function from a job that has released the GIL.

use std::num::NonZero;

use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use oware_core::{Action, ActionSet, Evaluation, ForMover, Observation, text};
use oware_engine::Error;
use oware_search::Leaf;
use pyo3::prelude::*;

use crate::{
    arrays,
    errors::Result,
    game::{self, Game},
    inputs::ActionBatch,
    values::within,
};

/// The most rows that a batch can be padded to.
const MAX_BATCH_SIZE: usize = oware_env::MAX_BOARDS;

/// A function of observations and masks, as `oware._functions` wraps it.
#[derive(FromPyObject)]
pub struct Function {
    pub name: String,
    call: Py<PyAny>,
    one_hot: bool,
}

impl Function {
    /// Its move on each board, if it is a policy.
    pub fn choose(
        &self,
        boards: impl Iterator<Item = (Observation, ActionSet)>,
    ) -> Result<Vec<Action>> {
        self.ask(boards, |answer, count| {
            let actions = ActionBatch::read(&answer, count)?;
            (0..count).map(|board| actions.get(board)).collect()
        })
    }

    /// Its opinion of each leaf, if it is an evaluator.
    pub fn evaluate(&self, leaves: &[Leaf]) -> Result<Vec<Evaluation>> {
        self.ask(leaves.iter().map(|leaf| (leaf.board.observation(), leaf.legal)), |answer, _| {
            let (policy, value, margin): (
                PyReadonlyArray2<f32>,
                PyReadonlyArray1<f32>,
                PyReadonlyArray1<f32>,
            ) = answer.extract()?;
            let parts =
                || PyResult::Ok((policy.as_slice()?, value.as_slice()?, margin.as_slice()?));
            let (policy, value, margin) = parts()?;
            let join = |((&policy, &value), &margin)| Evaluation {
                policy,
                value: ForMover(value),
                margin: ForMover(margin),
            };
            Ok(policy.as_chunks().0.iter().zip(value).zip(margin).map(join).collect())
        })
    }

    fn ask<T>(
        &self,
        boards: impl Iterator<Item = (Observation, ActionSet)>,
        read: impl FnOnce(Bound<PyAny>, usize) -> Result<T>,
    ) -> Result<T> {
        let (observations, masks): (Vec<_>, Vec<_>) =
            boards.map(|(counts, legal)| (counts, legal.mask())).unzip();
        Python::attach(|py| {
            let arguments = (
                arrays::observations(py, &observations, self.one_hot)?,
                arrays::matrix(py, &masks)?,
            );
            read(self.call.bind(py).call1(arguments)?, masks.len())
        })
    }
}

/// The move of a `function` of the whole game, which gets a copy to do as it likes with.
pub fn answer(
    function: &Py<PyAny>,
    name: &str,
    game: &oware_core::Game,
) -> std::result::Result<Action, Error> {
    Python::attach(|py| {
        let answer =
            function.bind(py).call1((Game(game.clone()),)).map_err(crate::errors::Error::from)?;
        game::read_move(game, &answer).map_err(|reason| Error::IllegalAnswer {
            player: name.into(),
            answer: text::excerpt(&format!("{answer:?}")),
            position: game.position(),
            reason,
        })
    })
}

pub fn batch_size(given: Option<i128>) -> PyResult<Option<NonZero<usize>>> {
    Ok(given
        .map(|size| within("batch_size", size, 1..=MAX_BATCH_SIZE))
        .transpose()?
        .and_then(NonZero::new))
}
