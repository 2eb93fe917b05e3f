//! `oware report`.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use oware_net::files::write_atomically;
use oware_report::{Report, Run};

const PAGE: &str = "report.html";
const SVG_SIGNATURE: &str = "<!-- oware report -->";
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
        (Some(folder), _) if folder.is_dir() => folder.join(PAGE),
        (Some(file), _) => file,
        (None, [only]) => only.join(PAGE),
        (None, _) => PAGE.into(),
    };
    write(&page, &report.html(), Report::SIGNATURE)?;
    say!("{}", page.display())?;
    let Some(folder) = svg else { return Ok(()) };
    for figure in report.figures() {
        let path = folder.join(&figure.name).with_extension("svg");
        write(&path, &format!("{SVG_SIGNATURE}\n{}", figure.svg), SVG_SIGNATURE)?;
        say!("{}", path.display())?;
    }
    Ok(())
}

/// Writes a run's report into its folder, and returns the path.
pub fn write_for(folder: &Path) -> anyhow::Result<PathBuf> {
    let page = folder.join(PAGE);
    write(&page, &Report::new(vec![Run::read(folder)?]).html(), Report::SIGNATURE)?;
    Ok(page)
}

/// Writes a file, replacing only one that starts with `signature`.
fn write(path: &Path, contents: &str, signature: &str) -> anyhow::Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)
            .and_then(|file| file.take(signature.len() as u64).read_to_end(&mut start))
            .with_context(|| format!("can't read {}", path.display()))?;
    }
    if !signature.as_bytes().starts_with(&start) || (path.exists() && !path.is_file()) {
        bail!("{} exists, and is not from an earlier report: choose another name", path.display());
    }
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| write_atomically(path, contents.as_bytes()))
        .with_context(|| format!("can't write {}", path.display()))
}
