#![no_main]

use oware_run::store::State;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Past the tag and the checksum, which would otherwise turn every mutation away.
    let contents = bytes.get(12..bytes.len().saturating_sub(4)).unwrap_or_default();
    if let Ok(state) = State::from_bytes(contents) {
        assert!(State::from_bytes(&state.to_parts().concat()).is_ok());
    }
});
