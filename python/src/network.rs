//! The native half of `oware.Network`.

use std::path::PathBuf;

use numpy::PyReadonlyArray1;
use oware_core::{PITS, Variant};
use oware_net::{Architecture, Checkpoint, Layer, Weights};
use pyo3::{prelude::*, types::PyBytes};

use crate::{
    errors::{CheckpointError, Result},
    rows::Rows,
    signals::interruptible,
    values::{parse_rules, parse_size},
};

#[pyclass(module = "oware._native", frozen)]
pub struct Network(pub oware_net::Network);

#[pymethods]
impl Network {
    #[new]
    fn from_bytes(bytes: &[u8]) -> PyResult<Self> {
        let checkpoint = Checkpoint::from_bytes(bytes)
            .map_err(|error| CheckpointError::new_err(error.to_string()))?;
        Ok(Self(oware_net::Network::new(checkpoint)))
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> Result<Self> {
        Ok(Self(py.detach(|| oware_net::Network::load(&path))?))
    }

    #[staticmethod]
    fn shipped(rules: &str) -> PyResult<Self> {
        Ok(Self(oware_net::Network::shipped(parse_rules(rules)?)))
    }

    /// Each layer is its weight, flattened from `[inputs, outputs]`, and its bias.
    #[staticmethod]
    fn from_layers(
        rules: &str,
        seeds_per_pit: i128,
        hidden: Vec<usize>,
        blocks: usize,
        version: u32,
        layers: Vec<[PyReadonlyArray1<f32>; 2]>,
    ) -> PyResult<Self> {
        let layer = |parts: &[PyReadonlyArray1<f32>; 2]| {
            let [weight, bias] = parts.each_ref().map(|part| part.as_array().to_vec());
            Layer { weight, bias }
        };
        let (rules, seeds_per_pit) =
            (parse_rules(rules)?, parse_size(Some(seeds_per_pit))?.unwrap_or_default());
        let weights = Weights::new(
            Architecture { hidden, blocks, version },
            rules,
            layers.iter().map(layer).collect(),
        )
        .map_err(|error| CheckpointError::new_err(error.to_string()))?;
        if !weights.is_sound() {
            return Err(CheckpointError::new_err("a weight is not a number, or is absurdly large"));
        }
        let (variant, provenance) = (Variant { rules, seeds_per_pit }, Default::default());
        Ok(Self(oware_net::Network::new(Checkpoint { variant, weights, provenance })))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.checkpoint().to_bytes())
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        Ok(oware_host::files::write_atomically(&path, &self.0.checkpoint().to_bytes())?)
    }

    fn export(&self, py: Python, path: PathBuf) -> PyResult<()> {
        Ok(py.detach(|| oware_onnx::save(&self.0, &path))?)
    }

    /// The rule set, architecture, hash and provenance, as JSON.
    fn describe(&self) -> String {
        let Checkpoint { variant: Variant { rules, seeds_per_pit }, weights, provenance } =
            self.0.checkpoint();
        let shape @ Architecture { hidden, blocks, version } = weights.architecture();
        serde_json::json!({ "rules": rules, "seeds_per_pit": seeds_per_pit, "hidden": hidden, "blocks": blocks, "version": version, "parameters": shape.parameters(), "flops": shape.flops(), "sha256": self.0.sha256(), "training": provenance }).to_string()
    }

    fn encode<'py>(&self, observations: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, rows) = (observations.py(), Rows::read(observations)?);
        let inputs = self.0.checkpoint().weights.inputs();
        let mut flags = vec![0u8; rows.observations.len() * inputs.width()];
        py.detach(|| {
            let rows = flags.chunks_exact_mut(inputs.width()).zip(&rows.observations);
            rows.for_each(|(flags, observation)| inputs.encode(observation, flags));
        });
        rows.shaped(py, flags, &[inputs.width()])
    }

    fn predict<'py>(
        &self,
        observations: &Bound<'py, PyAny>,
        masks: &Bound<PyAny>,
    ) -> Result<[Bound<'py, PyAny>; 3]> {
        let (py, rows) = (observations.py(), Rows::read(observations)?);
        let (masks, weights) = (rows.read_masks(masks)?, &self.0.checkpoint().weights);
        let (policy, value, margin): (Vec<_>, Vec<_>, Vec<_>) = interruptible(py, |monitor| {
            let inputs = rows.observations.iter().zip(masks).take_while(|_| !monitor.should_stop());
            let outputs = inputs.map(|(observation, legal)| weights.predict(observation, legal));
            Ok(outputs.map(|found| (found.policy, found.value.0, found.margin.0)).collect())
        })?;
        let policy = rows.shaped(py, policy.into_flattened(), &[PITS])?;
        Ok([policy, rows.shaped(py, value, &[])?, rows.shaped(py, margin, &[])?])
    }
}
