//! Networks: their files, and their forward passes.

mod checkpoint;
mod inference;

fn shape(hidden: &[usize], blocks: usize, version: u32) -> oware_net::Architecture {
    oware_net::Architecture { hidden: hidden.into(), blocks, version }
}
