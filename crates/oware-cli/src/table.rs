//! Plain-text tables.

use std::fmt;

use oware_core::text;

/// Rows under a header. A heading that starts with `>` marks a right-aligned column.
pub struct Table {
    right_aligned: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<S: AsRef<str>>(headings: impl IntoIterator<Item = S>) -> Self {
        let split = |heading: S| {
            (heading.as_ref().starts_with('>'), heading.as_ref().trim_start_matches('>').to_owned())
        };
        let (right_aligned, header) = headings.into_iter().map(split).unzip();
        Self { right_aligned, rows: vec![header] }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().map(|cell| text::printable(&cell)).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            self.rows
                .iter()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.chars().count())
                .max()
        };
        let widths: Vec<usize> = (0..self.right_aligned.len()).filter_map(width).collect();
        let line =
            |row: &Vec<String>| {
                let cells = row.iter().zip(&widths).zip(&self.right_aligned);
                let padded = cells.map(|((cell, &width), &right)| {
                    if right { format!("{cell:>width$}") } else { format!("{cell:width$}") }
                });
                padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
            };
        f.write_str(&self.rows.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
