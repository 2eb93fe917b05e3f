//! Draws the positions of `oware accuracy --rules bantumi`, solves every move, and overwrites
//! `positions/bantumi.tsv`. The solver's spec may be given, as in `perfect:table=FILE,hash=4000`,
//! which changes only the time.

use std::{collections::HashSet, error::Error, fs, ops::ControlFlow, path::Path};

use oware_arena::accuracy::{sample, solved::PHASES};
use oware_core::{Game, Position, Rules, Unwatched, random};
use oware_endgame::index;
use oware_engine::{Contender, analysis::Analysis};
use oware_host::parallel;
use rand::seq::IndexedRandom;

const GAMES: usize = 1000;

/// A position, and the margin after each action.
type Row = (Position, [Option<f32>; 6]);

fn main() -> Result<(), Box<dyn Error>> {
    let spec = std::env::args().nth(1).unwrap_or("perfect".into());
    let perfect = Contender::new(spec.parse()?, Rules::Bantumi)?;
    let (mut text, mut seen) = (String::from("position\t0\t1\t2\t3\t4\t5\n"), HashSet::new());
    let keep = |rows: Option<Vec<Row>>| {
        let pits = |row: &Row| index::number(row.0.board());
        let is_new = |rows: &Vec<Row>| rows.iter().all(|row| !seen.contains(&pits(row)));
        for row in rows.filter(is_new).unwrap_or_default() {
            seen.insert(pits(&row));
            let margins =
                row.1.map(|margin| margin.map_or("-".into(), |margin| margin.to_string()));
            text += &format!("{}\t{}\n", row.0, margins.join("\t"));
        }
        eprint!("\r{} of {} positions", seen.len(), GAMES * PHASES.len());
        if seen.len() < GAMES * PHASES.len() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    parallel::in_order(0, &Unwatched, 0.., |(), game, _| solve_game(&perfect, game), keep)?;
    Ok(fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("positions/bantumi.tsv"), text)?)
}

/// A position from each phase of game `number`, unless one has no worse move to be avoided.
fn solve_game(perfect: &Contender, number: u64) -> Result<Option<Vec<Row>>, oware_engine::Error> {
    let mut stream = random::stream(0, &[number]);
    let positions = sample::play(Game::new(Rules::Bantumi), &mut stream, &Unwatched);
    let (mut player, mut rows) = (perfect.spawn()?, Vec::new());
    // The cheapest first, since any of them may disqualify the game.
    for (_, seeds) in PHASES.into_iter().rev() {
        let in_phase =
            positions.iter().filter(|position| seeds.contains(&position.board().seeds_in_play()));
        let Some(&&position) = Vec::from_iter(in_phase).choose(&mut stream) else {
            return Ok(None);
        };
        let game = Game::from_position(Rules::Bantumi, position);
        let analysis = Analysis::new(&mut player, &game, None, &Unwatched)?;
        let margins = std::array::from_fn(|action| analysis.moves[action].assessment.margin);
        if margins.iter().flatten().all(|&margin| Some(margin) == analysis.assessment.margin) {
            return Ok(None);
        }
        rows.insert(0, (position, margins));
    }
    Ok(Some(rows))
}
