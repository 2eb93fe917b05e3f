#![no_main]

use oware_core::Rules;
use oware_host::text_file;
use oware_records as records;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in records::parse(&text_file::decode(bytes), None, Rules::Oware).unwrap_or_default()
    {
        let again = records::parse(&record.to_string(), None, Rules::Bantumi).unwrap();
        assert_eq!((again.len(), &again[0].game), (1, &record.game));
    }
});
