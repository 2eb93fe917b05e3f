//! `info` lines, out and in.

use std::time::Duration;

use oware_core::{Game, Line, Move, Score, Verdict};

/// Aualé shows `cp` as seeds, at this many each.
const SEED: f32 = 100.0;
/// `cp` for a win by an unknown margin, which is what Aalina says.
const CERTAIN: f32 = 1000.0;
/// About the margin that goes with a value of `tanh(1)`, for a search that knows only values.
const SEEDS_PER_UNIT: f32 = 6.0;

/// The expected final margin in `cp`, of the same sign as any proven result.
fn centipawns(Score { value, margin, verdict }: Score) -> Option<f32> {
    let from_value = |value: f32| (value.atanh() * SEEDS_PER_UNIT * SEED).clamp(-CERTAIN, CERTAIN);
    let expected = margin.map(|seeds| seeds * SEED).or(value.map(from_value))?;
    Some(match verdict {
        Some(Verdict::Win) => expected.max(SEED),
        Some(Verdict::Loss) => expected.min(-SEED),
        Some(Verdict::Draw) => 0.0,
        None => expected,
    })
}

/// The `info` line for a search of `game` that has found `line` in `elapsed`.
pub fn format_info(game: &Game, line: &Line, elapsed: Duration) -> String {
    let score = centipawns(line.score)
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
                // Each engine has its own scale, so this gives no margin in seeds.
                let value = Some((centipawns as f32 / CERTAIN).clamp(-1.0, 1.0));
                line.score = Score { value, ..Score::default() };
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
