//! `info` lines, out and in.

use std::time::Duration;

use oware_core::{Game, Move};
use oware_search::{Line, Score, Verdict};

/// `cp` for a certain win. Aualé draws its evaluation bar from -1000 to 1000.
const CERTAIN: f32 = 1000.0;
/// `cp` for each seed of lead, where a search knows only that.
const SEED: f32 = 40.0;

/// The `info` line for a search of `game` that has found `line` in `elapsed`.
pub fn format_info(game: &Game, line: &Line, elapsed: Duration) -> String {
    let Score { value, margin, .. } = line.score;
    let centipawns = value
        .map(|value| value * CERTAIN)
        .or(margin.map(|seeds| (seeds * SEED).clamp(1.0 - CERTAIN, CERTAIN - 1.0)));
    let score = centipawns
        .map_or(String::new(), |centipawns| format!(" score cp {}", centipawns.round() as i32));
    let rate = (line.nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    let (depth, nodes, millis) = (line.depth, line.nodes, elapsed.as_millis());
    format!(
        "info depth {depth}{score} nodes {nodes} nps {rate} time {millis} pv {}",
        game.spell(&line.actions)
    )
}

/// Updates `line` with what an engine's `info` line says about its search of `game`.
pub fn parse_info(info: &str, game: &Game, line: &mut Line) {
    let mut words = info.split_whitespace();
    while let Some(word) = words.next() {
        let number = words.clone().next().and_then(|next| next.parse::<i64>().ok());
        match (word, number) {
            ("string", _) => return,
            ("depth", Some(depth)) => line.depth = depth.try_into().unwrap_or_default(),
            ("nodes", Some(nodes)) => line.nodes = nodes.try_into().unwrap_or_default(),
            ("cp", Some(centipawns)) => {
                line.score = Score {
                    value: Some((centipawns as f32 / CERTAIN).clamp(-1.0, 1.0)),
                    ..Score::default()
                };
            }
            ("mate", Some(moves)) => {
                let verdict = if moves > 0 { Verdict::Win } else { Verdict::Loss };
                line.score =
                    Score { value: Some(verdict.value()), margin: None, verdict: Some(verdict) };
            }
            ("pv", _) => {
                let mut game = game.clone();
                let moves = words.clone().take_while(|word| {
                    word.chars().all(|letter| Move::from_letter(letter).is_some())
                });
                let legal = moves
                    .flat_map(str::chars)
                    .filter_map(Move::from_letter)
                    .take_while(|&played| game.play_move(played).is_ok());
                let actions: Vec<_> = legal.map(|played| played.action).collect();
                if !actions.is_empty() {
                    line.actions = actions;
                }
            }
            _ => {}
        }
    }
}
