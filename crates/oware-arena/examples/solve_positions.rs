//! Draws a set of solved positions, labels them, and overwrites its file in `positions/`.
//!
//! Its arguments are a table, and the seeds a pit. Under `bantumi` the table changes only the time.
//! Under `awari-oracle` it is the largest, of 36 seeds.

use std::{collections::HashSet, error::Error, fs, ops::ControlFlow, path::Path};

use oware_arena::accuracy::{sample, shipped};
use oware_core::{Action, Game, Position, Rules, SyncMonitor, Unwatched, Variant, random};
use oware_endgame::{Table, index};
use oware_engine::{
    Contender,
    label::{self, Label},
};
use oware_host::parallel;
use oware_search::Certainty;
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

const POSITIONS: usize = 3000;
/// Who plays the games of `awari-oracle`, after some random plies.
const PLAYER: &str = "net:sims=50,variety=0.1";
const OPENING_PLIES: usize = 6;
const PLY_LIMIT: usize = 400;

type Row = (Position, Label);

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, size] = <[String; 3]>::try_from(Vec::from_iter(std::env::args()))
        .map_err(|_| "give a table and the seeds a pit")?;
    let table = Table::open(Path::new(&path))?;
    let variant = Variant { rules: table.rules(), seeds_per_pit: size.parse()? };
    let player = Contender::new(PLAYER.parse()?, variant)?;
    let (mut text, mut seen) = (String::from("position\t0\t1\t2\t3\t4\t5\n"), HashSet::new());
    let keep = |rows: Option<Vec<Row>>| {
        let pits = |row: &Row| index::number(row.0.board());
        let is_new = |rows: &Vec<Row>| rows.iter().all(|row| !seen.contains(&pits(row)));
        for row in rows.filter(is_new).unwrap_or_default() {
            seen.insert(pits(&row));
            text += &format!("{}\t{}\n", row.0, row.1.moves.map(shipped::cell).join("\t"));
        }
        eprint!("\r{} of {POSITIONS} positions", seen.len());
        if seen.len() < POSITIONS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let draw = |(): &mut (), game, _: &SyncMonitor| match variant.rules {
        Rules::Bantumi => from_minimax(&table, variant, game),
        _ => from_network(&table, &player, game),
    };
    parallel::in_order(0, &Unwatched, 0.., draw, keep)?;
    let suffix = if variant.seeds_per_pit.is_full() { String::new() } else { format!("-{size}") };
    let file = format!("positions/{}{suffix}.tsv", variant.rules);
    Ok(fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(file), text)?)
}

fn has_worse_move(label: &Label) -> bool {
    label.best_moves().len() < label.moves.iter().flatten().count()
}

/// A position from each phase of game `number`, unless one has no worse move to be avoided.
fn from_minimax(
    table: &Table,
    variant: Variant,
    number: u64,
) -> Result<Option<Vec<Row>>, oware_engine::Error> {
    let mut stream = random::stream(0, &[number]);
    let (positions, mut rows) =
        (sample::play(Game::new(variant), &mut stream, &Unwatched), Vec::new());
    // The cheapest first, since any of them may disqualify the game.
    for (_, seeds) in shipped::phases(variant.seeds_per_pit).into_iter().rev() {
        let in_phase =
            positions.iter().filter(|position| seeds.contains(&position.board().seeds_in_play()));
        let Some(&&position) = Vec::from_iter(in_phase).choose(&mut stream) else {
            return Ok(None);
        };
        let label = label::label(
            &[position.board()],
            variant.rules,
            Some(table.clone()),
            1,
            &Unwatched,
            &drop,
        )?[0];
        if !has_worse_move(&label) {
            return Ok(None);
        }
        rows.insert(0, (position, label));
    }
    Ok(Some(rows))
}

/// A held-out position from each phase of game `number` that the table reaches.
fn from_network(
    table: &Table,
    player: &Contender,
    number: u64,
) -> Result<Option<Vec<Row>>, oware_engine::Error> {
    let (variant, mut positions) = (player.variant(), Vec::new());
    let mut stream = random::stream(0, &[variant.seeds_per_pit.get().into(), number]);
    let (mut game, mut player) = (Game::new(variant), player.spawn_seeded(stream.random())?);
    while !game.is_over() && game.moves().len() < PLY_LIMIT {
        if game.moves().len() < OPENING_PLIES {
            game.play(game.legal_actions().choose(&mut stream).expect("the game is not over"));
        } else {
            positions.push(game.position());
            game.play(player.act(&game, &Unwatched)?);
        }
    }
    // The usual game gets no boards from the layer that is kept for the start of the smaller one.
    let phases = shipped::phases(variant.seeds_per_pit).into_iter();
    let reach = if variant.seeds_per_pit.is_full() { table.seeds() - 2 } else { table.seeds() };
    let draw = |(_, seeds): (_, std::ops::RangeInclusive<u8>)| {
        let is_wanted = |position: &&Position| {
            let count = position.board().seeds_in_play();
            seeds.contains(&count) && count <= reach && position.board().is_held_out()
        };
        let mut wanted = Vec::from_iter(positions.iter().filter(is_wanted));
        // The seeds first, or the long quiet stretches of endgames would make up the sample.
        let mut stretches = Vec::from_iter(
            wanted.chunk_by_mut(|a, b| a.board().seeds_in_play() == b.board().seeds_in_play()),
        );
        stretches.shuffle(&mut stream);
        stretches.iter_mut().for_each(|stretch| stretch.shuffle(&mut stream));
        stretches.into_iter().flatten().find_map(|at| solve(table, **at))
    };
    let rows = phases.filter(|(_, seeds)| *seeds.start() <= reach).map(draw).collect();
    Ok(table.check().map(|()| rows)?)
}

/// The row of `position`, if some move is worse than another, and no repetition of it could matter.
fn solve(table: &Table, position: Position) -> Option<Row> {
    let game = Game::from_position(table.rules(), position);
    let label = Label { moves: Action::ALL.map(|action| table.probe_move(game.board(), action)) };
    let is_usable = table.decides(game.board()) && label.is_decided() && has_worse_move(&label);
    let known = Certainty::new(table, &game, &Unwatched);
    let agrees = |action: Action| {
        shipped::cell(known.after(action)) == shipped::cell(label.moves[action.index()])
    };
    (is_usable && Action::ALL.into_iter().all(agrees)).then_some((position, label))
}
