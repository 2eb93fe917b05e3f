//! What belongs to other crates, at the paths that programs also know it by.

pub use oware_engine::{
    Contender, Crew, Error, LEVELS, Player, PlayerSpec, analysis, open_table, review,
};

/// [`oware_records`], with this crate's error type.
pub mod records {
    use std::path::Path;

    use oware_core::Rules;
    pub use oware_records::{MAX_FILE_BYTES, Record, RecordError, parse};

    /// See [`oware_records::read`].
    pub fn read(
        path: &Path,
        rules: Option<Rules>,
        fallback: Rules,
    ) -> Result<Vec<Record>, crate::Error> {
        Ok(oware_records::read(path, rules, fallback)?)
    }
}

/// The commands of [`oware_uci`], and serving a player over them.
pub mod uci {
    pub use oware_engine::serve;
    pub use oware_uci::{Command, Go};
}
