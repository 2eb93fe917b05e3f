//! The native half of the `oware` Python package. Its types are declared in `oware/_native.pyi`.

mod arrays;
mod callbacks;
mod entrants;
mod errors;
mod evaluate;
mod exclusive;
mod game;
mod inputs;
mod network;
mod player;
mod pure;
mod rows;
mod seats;
mod selfplay;
mod signals;
mod step;
mod svg;
mod table;
mod vec_env;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", oware_core::VERSION)?;
    module.add("CONTRACT_VERSION", oware_env::CONTRACT_VERSION)?;
    module.add(
        "RULES",
        pyo3::types::PyTuple::new(
            module.py(),
            oware_core::Rules::ALL.map(oware_core::Rules::name),
        )?,
    )?;
    module.add_class::<game::Game>()?;
    module.add_class::<vec_env::VecEnv>()?;
    module.add_class::<step::Step>()?;
    module.add_class::<network::Network>()?;
    module.add_class::<player::Player>()?;
    module.add_class::<table::Table>()?;
    module.add_class::<seats::Seats>()?;
    module.add_function(wrap_pyfunction!(pure::action_masks, module)?)?;
    module.add_function(wrap_pyfunction!(pure::step, module)?)?;
    module.add_function(wrap_pyfunction!(pure::successors, module)?)?;
    module.add_function(wrap_pyfunction!(pure::one_hot, module)?)?;
    module.add_function(wrap_pyfunction!(selfplay::selfplay, module)?)?;
    module.add_function(wrap_pyfunction!(selfplay::fill_order, module)?)?;
    module.add_function(wrap_pyfunction!(evaluate::evaluate, module)?)
}
