//! A position drawn in plain text.

use crate::Position;

impl Position {
    /// The board as South sees it across a table, with each store at its owner's right hand.
    pub fn diagram(self) -> String {
        let counts = self.counts();
        let cell = |count: &u8| format!("{count:>3} |");
        let north: String = counts[6..12].iter().rev().map(cell).collect();
        let south: String = counts[..6].iter().map(cell).collect();
        let (south_store, north_store) = (counts[12], counts[13]);
        let rule = "+----".repeat(6) + "+";
        [
            "         f    e    d    c    b    a".to_owned(),
            format!("      {rule}"),
            format!("North |{north}"),
            format!("{north_store:>4}  {rule}{south_store:>4}"),
            format!("      |{south} South"),
            format!("      {rule}"),
            "         A    B    C    D    E    F".to_owned(),
        ]
        .join("\n")
    }
}
