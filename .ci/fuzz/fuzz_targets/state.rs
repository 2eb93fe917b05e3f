//! The loader's two files are included by path, which spares the fuzzer a build of burn.

#![no_main]
#![allow(dead_code)]

#[path = "../../../crates/oware-train/src/store/envelope.rs"]
mod envelope;
#[path = "../../../crates/oware-train/src/store/state.rs"]
mod state;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Past the checksum too, which would otherwise turn every mutation away.
    let unchecked = bytes.get(12..bytes.len().saturating_sub(4));
    for contents in envelope::open(state::TAG, bytes).into_iter().chain(unchecked) {
        if let Ok(state) = state::State::from_bytes(contents) {
            assert!(state::State::from_bytes(&state.to_bytes()).is_ok());
        }
    }
});
