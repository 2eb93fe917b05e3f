//! The rungs of each rule set, and their Elo.

use oware_core::Rules;

/// Each line has a player, `played` or `mark`, and its Elo under each rule set.
const TABLE: &str = include_str!("../rungs.tsv");

/// A frozen player, and its place on the scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rung {
    /// Its spec.
    pub player: &'static str,
    /// Its rating, by definition.
    pub elo: f64,
    /// Whether ratings play it. The others are too slow, and only mark the scale.
    pub is_played: bool,
}

/// Every rung, weakest first. The first is `random`, at 0.
pub fn rungs(rules: Rules) -> Vec<Rung> {
    let read = |line: &'static str| {
        let mut cells = line.split('\t');
        let (player, is_played) = (cells.next()?, cells.next()? == "played");
        Some(Rung { player, is_played, elo: cells.nth(rules as usize)?.parse().ok()? })
    };
    let mut rungs = Vec::from_iter(TABLE.lines().skip(1).filter_map(read));
    rungs.sort_by(|a, b| a.elo.total_cmp(&b.elo));
    rungs
}

/// Each depth of `minimax` on the ladder with its Elo, shallowest first.
pub fn minimax_marks(rules: Rules) -> Vec<(u32, f64)> {
    let mark =
        |rung: Rung| Some((rung.player.strip_prefix("minimax:depth=")?.parse().ok()?, rung.elo));
    let mut marks: Vec<(u32, f64)> = rungs(rules).into_iter().filter_map(mark).collect();
    marks.sort_by_key(|&(depth, _)| depth);
    marks
}

/// How `elo` compares with `minimax`, as in `about depth 9` or `beyond depth 14`.
pub fn depth_in_words(rules: Rules, elo: f64) -> String {
    match minimax_marks(rules).pop() {
        Some((deepest, its_elo)) if elo > its_elo => format!("beyond depth {deepest}"),
        _ => format!("about depth {:.0}", depth_equal_to(rules, elo)),
    }
}

/// The depth of `minimax` that is as strong as `elo`, with `random` as depth 0.
///
/// Past the last of the [`minimax_marks`] it carries on at the gain for each ply over the last four.
pub fn depth_equal_to(rules: Rules, elo: f64) -> f64 {
    let marks = [vec![(0, 0.0)], minimax_marks(rules)].concat();
    let deepest = marks[marks.len() - 1];
    let (below, above) = match marks.iter().position(|mark| mark.1 >= elo) {
        Some(0) => return 0.0,
        Some(index) => (marks[index - 1], marks[index]),
        None => (*marks.iter().rfind(|mark| mark.0 + 4 <= deepest.0).unwrap_or(&marks[0]), deepest),
    };
    f64::from(below.0) + f64::from(above.0 - below.0) * (elo - below.1) / (above.1 - below.1)
}
