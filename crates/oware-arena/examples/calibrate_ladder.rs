//! Plays a ladder's rungs against their neighbours, and prints the table of their Elo.
//!
//! `calibrate_ladder GAMES.tsv > rungs.tsv` adds the matches that `GAMES.tsv` lacks, so it can be
//! stopped and run again. A released table never changes: this is for making the next version.

use std::{error::Error, fs, io::Write};

use oware_arena::{
    Arena, DEFAULT_OPENING_PLIES, Openings,
    stats::{self, Tally},
};
use oware_core::{Rules, Unwatched};
use oware_engine::Contender;

/// Roughly by strength, each with about the milliseconds that it takes over a game.
const RUNGS: [(&str, f64); 30] = [
    ("random", 0.1),
    ("ladder:sims=0,temperature=16", 0.1),
    ("minimax:depth=1", 0.1),
    ("ladder:sims=0,temperature=6", 0.1),
    ("ladder:sims=0,temperature=4", 0.1),
    ("ladder:sims=0,temperature=3", 0.1),
    ("ladder:sims=0,temperature=2", 0.1),
    ("minimax:depth=2", 0.1),
    ("minimax:depth=3", 0.1),
    ("minimax:depth=4", 0.2),
    ("minimax:depth=5", 0.6),
    ("minimax:depth=6", 1.2),
    ("minimax:depth=7", 2.5),
    ("minimax:depth=8", 5.0),
    ("minimax:depth=9", 14.0),
    ("minimax:depth=10", 35.0),
    ("ladder:sims=0", 0.1),
    ("minimax:depth=12", 150.0),
    ("ladder:sims=3,reuse=true", 0.3),
    ("ladder:sims=6,reuse=true", 0.6),
    ("minimax:depth=14", 600.0),
    ("ladder:sims=12,reuse=true", 1.4),
    ("ladder:sims=25,reuse=true", 3.0),
    ("ladder:sims=50,reuse=true", 6.0),
    ("ladder:sims=100,reuse=true", 12.0),
    ("ladder:sims=200,reuse=true", 24.0),
    ("ladder:sims=400,reuse=true", 48.0),
    ("ladder:sims=800,reuse=true", 95.0),
    ("ladder:sims=1600,reuse=true", 190.0),
    ("ladder:sims=3200,reuse=true", 380.0),
];
const MILLISECONDS_PER_MATCH: f64 = 12_000.0;
/// A minimax that is slower than this only marks the scale.
const SLOWEST_PLAYED_MINIMAX: f64 = 20.0;

/// Neighbours always meet. Rungs up to three apart do if they are quick, or are both minimax.
fn pairs_between(low: usize, high: usize) -> Option<u64> {
    let affordable = (MILLISECONDS_PER_MATCH / (RUNGS[low].1 + RUNGS[high].1) / 2.0) as u64;
    match high - low {
        1 if RUNGS[high].0.starts_with("ladder") && RUNGS[low].0.starts_with("ladder") => {
            Some(affordable.clamp(120, 1500))
        }
        1 => Some(affordable.clamp(40, 1500)),
        2 | 3 if [low, high].iter().all(|&rung| RUNGS[rung].0.starts_with("minimax")) => {
            Some(affordable.clamp(50, 1500))
        }
        2 | 3 => (affordable >= 70).then_some(affordable.min(1500)),
        _ => None,
    }
}

fn play(rules: Rules, [first, second]: [&str; 2], pairs: u64) -> Result<Tally, Box<dyn Error>> {
    let arena = Arena::new(Openings::independent(rules, 0..pairs, DEFAULT_OPENING_PLIES, 1), 1);
    let [first, second] = [first, second].map(|spec| Contender::new(spec.parse()?, rules));
    Ok(*arena.play_match(&first?, &second?, &Unwatched)?.tally())
}

fn read_tally(cells: &str) -> Option<Tally> {
    let counts: Vec<u64> =
        cells.split('\t').map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
    let (&[wins, draws, losses], pentanomial) = counts.split_first_chunk()?;
    Some(Tally { wins, draws, losses, pentanomial: pentanomial.try_into().ok()? })
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name the file of games")?;
    let mut log = fs::OpenOptions::new().create(true).append(true).open(&path)?;
    let known = fs::read_to_string(&path)?;
    if known.is_empty() {
        writeln!(log, "rules\tplayer\topponent\twins\tdraws\tlosses\t0\t0.5\t1\t1.5\t2")?;
    }
    let mut columns = Vec::new();
    for rules in Rules::ALL {
        let mut results = Vec::new();
        for (high, low) in (0..RUNGS.len()).flat_map(|high| (0..high).map(move |low| (high, low))) {
            let Some(pairs) = pairs_between(low, high) else { continue };
            let key = format!("{rules}\t{}\t{}\t", RUNGS[high].0, RUNGS[low].0);
            let tally = match known.lines().find_map(|line| read_tally(line.strip_prefix(&key)?)) {
                Some(tally) => tally,
                None => {
                    let tally = play(rules, [RUNGS[high].0, RUNGS[low].0], pairs)?;
                    let counts = [tally.wins, tally.draws, tally.losses].into_iter();
                    let cells = counts.chain(tally.pentanomial).map(|count| count.to_string());
                    writeln!(log, "{key}{}", Vec::from_iter(cells).join("\t"))?;
                    tally
                }
            };
            results.push(([high, low], tally));
        }
        columns.push(stats::rate(RUNGS.len(), &results, 0));
    }

    println!("player\trole\t{}", Rules::ALL.map(Rules::name).join("\t"));
    for (index, (player, cost)) in RUNGS.into_iter().enumerate() {
        let is_mark = player.starts_with("minimax") && cost > SLOWEST_PLAYED_MINIMAX;
        let cells =
            Vec::from_iter(columns.iter().map(|ratings| format!("{:.0}", ratings[index].elo)));
        println!("{player}\t{}\t{}", if is_mark { "mark" } else { "played" }, cells.join("\t"));
    }
    Ok(())
}
