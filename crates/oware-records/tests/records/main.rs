//! Game records, through the public API.

mod files;
mod formats;
mod round_trip;

use oware_core::Rules;
use oware_records::{Reader, Record, RecordError};

fn try_parse(text: impl AsRef<[u8]>, fallback: Rules) -> Result<Vec<Record>, RecordError> {
    Reader::new(text.as_ref(), None, fallback).collect()
}
