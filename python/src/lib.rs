//! The native half of the `oware` Python package. Its types are declared in `oware/_native.pyi`.

mod arrays;
mod callbacks;
mod entrants;
mod errors;
mod exact;
mod exclusive;
mod game;
mod inputs;
mod lab;
mod logger;
mod matches;
mod network;
mod player;
mod pure;
mod records;
mod rows;
mod runs;
mod seats;
mod selfplay;
mod signals;
mod step;
mod table;
#[cfg(feature = "train")]
mod train;
mod values;
mod vec_env;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    oware_engine::set_importer(entrants::import);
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
    module.add_class::<logger::Logger>()?;
    module.add_class::<table::Table>()?;
    module.add_class::<seats::Seats>()?;
    module.add_class::<exact::States>()?;
    module.add_function(wrap_pyfunction!(exact::label, module)?)?;
    module.add_function(wrap_pyfunction!(exact::solved_positions, module)?)?;
    module.add_function(wrap_pyfunction!(exact::grade, module)?)?;
    module.add_function(wrap_pyfunction!(game::rules_text, module)?)?;
    module.add_function(wrap_pyfunction!(pure::action_masks, module)?)?;
    module.add_function(wrap_pyfunction!(pure::step, module)?)?;
    module.add_function(wrap_pyfunction!(pure::successors, module)?)?;
    module.add_function(wrap_pyfunction!(pure::one_hot, module)?)?;
    module.add_function(wrap_pyfunction!(selfplay::selfplay, module)?)?;
    module.add_function(wrap_pyfunction!(selfplay::fill_order, module)?)?;
    module.add_function(wrap_pyfunction!(matches::evaluate, module)?)?;
    module.add_function(wrap_pyfunction!(matches::tournament, module)?)?;
    module.add_function(wrap_pyfunction!(lab::rate, module)?)?;
    module.add_function(wrap_pyfunction!(lab::exploit, module)?)?;
    module.add_function(wrap_pyfunction!(lab::accuracy, module)?)?;
    module.add_function(wrap_pyfunction!(lab::accuracy_on, module)?)?;
    module.add_function(wrap_pyfunction!(lab::solve, module)?)?;
    module.add_function(wrap_pyfunction!(records::read_games, module)?)?;
    module.add_function(wrap_pyfunction!(runs::read_run, module)?)?;
    module.add_function(wrap_pyfunction!(runs::read_replay, module)?)?;
    module.add_function(wrap_pyfunction!(runs::report, module)?)?;
    #[cfg(feature = "train")]
    {
        module.add_function(wrap_pyfunction!(train::train, module)?)?;
        module.add_function(wrap_pyfunction!(train::settle, module)?)?;
        module.add_function(wrap_pyfunction!(train::main, module)?)?;
    }
    module.add("CORES", oware_host::workers::thread_count(0))?;
    module.add("HAS_TRAINER", cfg!(feature = "train"))
}
