//! CSV output.

use std::io::{self, Write};

use oware_core::text::printable;

/// A cell of a CSV file.
pub enum Cell {
    Text(String),
    Number(f64),
}

impl Cell {
    /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
    fn render(self) -> String {
        match self {
            Self::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                format!("'{}", printable(&text))
            }
            Self::Text(text) => printable(&text),
            Self::Number(number) => number.to_string(),
        }
    }
}

/// Prints rows of named cells under a header made of the names.
pub fn say_csv(rows: impl IntoIterator<Item = Vec<(&'static str, Cell)>>) -> anyhow::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (index, row) in rows.into_iter().enumerate() {
        if index == 0 {
            writer.write_record(row.iter().map(|(name, _)| name))?;
        }
        writer.write_record(row.into_iter().map(|(_, cell)| cell.render()))?;
    }
    Ok(io::stdout().write_all(&writer.into_inner()?)?)
}
