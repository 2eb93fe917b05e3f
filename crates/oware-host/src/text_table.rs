//! Plain-text tables.

use std::fmt;

use comfy_table::{CellAlignment, presets::NOTHING};
use oware_core::text;

/// Rows under a header. A heading that starts with `>` marks a right-aligned column.
pub struct TextTable(comfy_table::Table);

impl TextTable {
    /// A table with no rows yet.
    pub fn new<S: AsRef<str>>(headings: impl IntoIterator<Item = S>) -> Self {
        let (headings, mut table) = (Vec::from_iter(headings), comfy_table::Table::new());
        table
            .load_style(NOTHING)
            .set_header(headings.iter().map(|one| one.as_ref().trim_start_matches('>')));
        for (column, heading) in table.column_iter_mut().zip(&headings) {
            column.set_padding((0, 2));
            if heading.as_ref().starts_with('>') {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        Self(table)
    }

    /// Adds a row. No cell can drive a terminal.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0.add_row(cells.into_iter().map(|cell| text::printable(&cell)));
    }
}

impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.trim_fmt())
    }
}
