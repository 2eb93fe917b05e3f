//! The devices that a config may name.

use oware_core::text;

const NAMES: [&str; 3] = ["cpu", "wgpu", "cuda"];

/// The names of the devices in this build.
pub fn built() -> impl Iterator<Item = &'static str> {
    let features = [true, cfg!(feature = "wgpu"), cfg!(feature = "cuda")];
    NAMES.into_iter().zip(features).filter_map(|(name, is_built)| is_built.then_some(name))
}

/// Whether this build has the device, and if not, what to do.
pub fn check(name: &str) -> Result<(), String> {
    if !NAMES.contains(&name) {
        Err(format!("has an {}", text::unknown("device", name, &NAMES)))
    } else if built().all(|known| known != name) {
        Err(format!(
            "is {name}, which this build lacks: use `--device cpu`, or build it in with \
             `cargo install --locked --path crates/oware-cli --features {name}`"
        ))
    } else {
        Ok(())
    }
}
