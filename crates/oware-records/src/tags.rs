//! The names of tags.

use std::collections::HashMap;

/// The tags that every OGN game has, in their order.
pub const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "South", "North"];
/// The tags that are worked out from the game.
pub const DERIVED: [&str; 6] = ["Variant", "Result", "FEN", "Position", "Rules", "OwareFormat"];
/// The tag that holds what was said before the first move, where Aualé can't read a comment.
pub const PREFACE: &str = "Remark";
/// The most tags of a game beside those, and the most columns of a table.
pub const MAX_TAGS: usize = 1000;

pub fn find<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

pub fn is_among(names: &[&str], name: &str) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The names that a game has used, whatever their case, each with the last number added to it.
#[derive(Default)]
pub struct Names(HashMap<String, usize>);

impl Names {
    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(&name.to_ascii_lowercase())
    }

    /// `name`, or `name_2` and so on if it is taken. A name that came twice would start a new game.
    pub fn claim(&mut self, name: &str) -> String {
        let mut free = name.to_owned();
        while self.contains(&free) {
            let number = self.0.entry(name.to_ascii_lowercase()).or_default();
            *number += 1;
            free = format!("{name}_{number}");
        }
        self.0.insert(free.to_ascii_lowercase(), 1);
        free
    }
}
