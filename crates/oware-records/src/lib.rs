//! Game records: OGN, move strings, tables and PlayStrategy's notation. See `docs/records.md`.
//!
//! ```
//! use oware_core::Rules;
//!
//! let records = oware_records::parse("[Result \"1-0\"] 1. F f 2. B c", None, Rules::Abapa)?;
//! assert_eq!((records[0].game.notation().as_str(), records[0].result()), ("FfBc", Some("1-0")));
//! # Ok::<(), oware_records::RecordError>(())
//! ```

mod archive;
mod draft;
mod file;
mod lexer;
mod reader;
mod record;
mod result;
mod table;
mod tags;
mod writer;

pub use archive::{Archive, create_new};
pub use file::{MAX_FILE_BYTES, ReadError, RecordFile, read};
pub use reader::{RecordError, for_each, parse};
pub use record::Record;
