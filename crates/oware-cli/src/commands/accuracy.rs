//! `oware accuracy`.

use std::{cell::RefCell, path::PathBuf};

use oware_arena::accuracy::{AccuracyReport, Exam, MAX_POSITIONS, USUAL_POSITIONS};
use oware_core::Monitor;
use oware_engine::PlayerSpec;

use crate::{
    arguments::{MeasureArguments, count},
    console::{ProgressLine, say_json},
    interrupt,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The player to measure
    player: PlayerSpec,
    /// The table that judges it, from `oware solve` [default: the shipped solved positions of bantumi or awari-oracle]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// The most positions to ask about: with a table, from games and again drawn uniformly [default: 2000, or all the solved ones]
    #[arg(long, value_name = "N", value_parser = count::<usize>(1, MAX_POSITIONS as u64))]
    positions: Option<usize>,
    /// List the costliest mistakes of each sample [default: all]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1e9", value_parser = count::<usize>(0, u32::MAX.into()))]
    mistakes: Option<usize>,
    #[command(flatten)]
    measure: MeasureArguments,
}

pub fn run(
    Arguments { player, table, positions, mistakes, measure }: Arguments,
) -> anyhow::Result<()> {
    interrupt::catch()?;
    let mut terms = measure.terms();
    let table = table.map(|path| terms.open_table(&path)).transpose()?;
    let player = terms.load_one(player)?;
    if table.is_some() {
        note!("Drawing positions from minimax's games, and asking for a move in each...");
    }
    let mut exam = Exam::new(table, positions, measure.seed);
    let report = exam.report(
        &player,
        mistakes.unwrap_or(0),
        measure.threads,
        &Shown(ProgressLine::new().into()),
    )?;
    if interrupt::requested() {
        return Ok(());
    }
    if let AccuracyReport::Table(found) = &report
        && found.positions < positions.unwrap_or(USUAL_POSITIONS)
    {
        note!(
            "The games reached only {} such positions; a larger table gives more.",
            found.positions
        );
    }
    if measure.json { say_json(&report) } else { Ok(say!("{report}")?) }
}

struct Shown(RefCell<ProgressLine>);

impl Monitor for Shown {
    fn should_stop(&self) -> bool {
        interrupt::requested()
    }

    fn advance(&self, fraction: f64, status: &dyn Fn() -> String) {
        self.0.borrow_mut().update(fraction, status);
    }
}
