//! `oware report`.

use std::path::{Path, PathBuf};

use anyhow::bail;
use oware_report::Report;
use oware_run::{Run, folder::REPORT};

const MAX_RUNS: usize = 64;

#[derive(clap::Args)]
pub struct Arguments {
    /// Run folders, finished or not. Several are laid over each other
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The page to write [default: report.html, in the run folder if there is only one]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write each chart into this folder, as SVG
    #[arg(long, value_name = "DIR")]
    svg: Option<PathBuf>,
}

pub fn run(Arguments { runs, out, svg }: Arguments) -> anyhow::Result<()> {
    if runs.len() > MAX_RUNS {
        bail!("a report holds up to {MAX_RUNS} runs, not {}: name fewer", runs.len());
    }
    let report =
        Report::new(runs.iter().map(|folder| Run::read(folder)).collect::<Result<_, _>>()?);
    let page = match (out, runs.as_slice()) {
        (Some(folder), _) if folder.is_dir() => folder.join(REPORT),
        (Some(file), _) => file,
        (None, [only]) => only.join(REPORT),
        (None, _) => REPORT.into(),
    };
    report.save(&page)?;
    say!("{}", page.display())?;
    let Some(folder) = svg else { return Ok(()) };
    for figure in report.figures() {
        say!("{}", figure.save_in(&folder)?.display())?;
    }
    Ok(())
}

/// Writes a run's report into its folder, and returns the path.
pub fn write_for(folder: &Path) -> anyhow::Result<PathBuf> {
    let page = folder.join(REPORT);
    Report::new(vec![Run::read(folder)?]).save(&page)?;
    Ok(page)
}
