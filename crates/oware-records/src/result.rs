//! Results as records declare them, beside what the moves give.

use oware_core::{Game, Outcome, Side, text};

/// Without what the writer would turn into spaces at its ends.
pub fn trim(result: &str) -> &str {
    result.trim_matches(|c: char| c.is_whitespace() || c.is_control())
}

/// Whether `result` says anything.
pub fn is_declared(result: &str) -> bool {
    !["", "*", "?", "-"].contains(&result)
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2013}' | '\u{2014}')
}

/// South's and North's seeds or points, from `25-23`, `1-0` or `1/2-1/2`.
pub fn scores(result: &str) -> Option<[f32; 2]> {
    let score = |part: &str| match part {
        "1/2" | "\u{bd}" => Some(0.5),
        _ if part.starts_with('.') || part.contains(|c: char| !c.is_ascii_digit() && c != '.') => {
            None
        }
        _ => part.parse().ok(),
    };
    let (south, north) = result.split_once(is_dash)?;
    Some([score(south)?, score(north)?])
}

/// The seeds that each side ends with.
pub fn of(outcome: Outcome) -> String {
    Side::ALL.map(|side| outcome.seeds(side).to_string()).join("-")
}

/// A remark, if `game` is over and did not end as `result` says.
pub fn contradiction(result: &str, game: &Game) -> Option<String> {
    let (declared @ [south, north], outcome) = (scores(result)?, game.outcome()?);
    let [.., south_store, north_store] = game.position().counts();
    let result = text::excerpt(result);
    if south.total_cmp(&north) != outcome.margin.0.cmp(&0) {
        return Some(format!(
            "the result is {result}, but the moves give another winner: {outcome}"
        ));
    }
    // Aualé counts the stores as they stand, and we sweep the rows into them.
    let counts = [[south_store, north_store].map(f32::from), Side::ALL.map(|s| outcome.seeds(s))];
    let is_points = south + north <= 2.0;
    (!is_points && !counts.contains(&declared))
        .then(|| format!("the result is {result}, but the moves give {}", of(outcome)))
}
