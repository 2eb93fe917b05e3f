//! Game records: OGN, move strings, CSV and PlayStrategy's notation. See `docs/reference/records.md`.
//!
//! ```
//! use oware_core::Rules;
//! use oware_records::Reader;
//!
//! for record in Reader::new(&br#"[Result "1-0"] 1. F f 2. B c"#[..], None, Rules::Abapa) {
//!     let record = record?;
//!     assert_eq!((record.game.notation().as_str(), record.result()), ("FfBc", Some("1-0")));
//! }
//! # Ok::<(), oware_records::RecordError>(())
//! ```

mod archive;
mod blocks;
mod collector;
mod draft;
mod file;
mod lexer;
mod reader;
mod record;
mod remark;
mod result;
mod spreadsheet;
mod tags;
mod writer;

pub use archive::{Archive, create_new};
pub use file::{ReadError, open, read};
pub use reader::{Reader, RecordError};
pub use record::Record;
pub use remark::Remark;
pub use tags::PREFACE;
