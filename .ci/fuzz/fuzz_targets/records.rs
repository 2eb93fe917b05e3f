#![no_main]

use oware_core::Rules;
use oware_records as records;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in records::Reader::new(bytes, None, Rules::Oware).flatten() {
        let again = records::Reader::new(record.to_string().as_bytes(), None, Rules::Bantumi)
            .collect::<Result<Vec<_>, _>>()
            .unwrap();
        assert_eq!((again.len(), &again[0].game), (1, &record.game));
    }
});
