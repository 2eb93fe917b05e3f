//! `oware report`.

use std::{io, path::PathBuf};

use oware_report::{Options, WriteError, XAxis};

#[derive(clap::Args)]
pub struct Arguments {
    /// Run folders, finished or not, or a folder of them. Several are laid over each other, and seeds are averaged
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The page to write [default: report.html, in the run folder if there is only one]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write each chart into this folder, as SVG
    #[arg(long, value_name = "DIR")]
    svg: Option<PathBuf>,
    /// What the charts run along: seconds, samples, games or flops [default: samples if every run's budget
    /// is in samples, else seconds]
    #[arg(long, value_name = "AXIS")]
    x: Option<XAxis>,
}

pub fn run(Arguments { runs, out, svg, x }: Arguments) -> anyhow::Result<()> {
    let written =
        oware_report::write(&runs, &Options { out, svg, x }).map_err(|error| match &error {
            WriteError::Save(cause) if cause.kind() == io::ErrorKind::InvalidInput => {
                anyhow::anyhow!("{error}, and use --svg for charts as files")
            }
            _ => error.into(),
        });
    for path in written? {
        say!("{}", path.display())?;
    }
    Ok(())
}
