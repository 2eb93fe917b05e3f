#![no_main]

use oware_engine::PlayerSpec;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(spec) = text.parse::<PlayerSpec>() {
        assert_eq!(spec.to_string().parse::<PlayerSpec>().unwrap(), spec);
    }
});
