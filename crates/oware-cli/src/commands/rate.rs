//! `oware rate`.

use oware_arena::{
    MAX_GAMES,
    rating::{Rater, Rating, RatingReport},
    report::cite_weights,
    spread,
};
use oware_core::text;
use oware_engine::PlayerSpec;
use oware_host::TextTable;
use oware_run::folder::parse_checkpoints;

use crate::{
    arguments::{MeasureArguments, count},
    console::{ProgressLine, say_json},
    interrupt, results,
    spreadsheet::{Cell, say_csv},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The players or run folders
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<PlayerSpec>,
    /// How many of each run's checkpoints to rate, evenly spread and ending with the latest, or `all`
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_checkpoints)]
    checkpoints: usize,
    /// Play until the 95% interval is at most twice this wide
    #[arg(long, value_name = "ELO", default_value_t = Rater::default().precision)]
    precision: f64,
    /// The most games for each player
    #[arg(long, value_name = "N", default_value_t = Rater::default().games, value_parser = count::<usize>(1, MAX_GAMES as u64))]
    games: usize,
    #[command(flatten)]
    measure: MeasureArguments,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments { checkpoints, precision, games, measure, .. } = arguments;
    let MeasureArguments { seed, threads, json, .. } = measure;
    let specs = arguments.players.iter().flat_map(|spec| spread(spec, checkpoints));
    let players = measure.terms().load(specs)?;
    interrupt::catch()?;
    let mut progress = ProgressLine::new();
    let watch = |rating: &Rating, fraction| {
        progress.update(fraction, || format!("{}: {rating}", rating.player.spec))
    };
    let (report, outcome) =
        Rater { precision, games, seed, threads }.report(&players, &interrupt::requested, watch);
    drop(progress);
    match (json, arguments.csv) {
        _ if report.ratings.is_empty() && outcome.is_err() => {}
        (true, _) => say_json(&report)?,
        (_, true) => print_csv(&report)?,
        _ => print(&report)?,
    }
    Ok(outcome?)
}

fn print(report: &RatingReport) -> anyhow::Result<()> {
    let has_stages = report.ratings.iter().any(|rating| rating.stage.is_some());
    let stage_columns = if has_stages { 3 } else { 0 };
    // Specs that would take the table past 80 columns are listed under it.
    let is_numbered =
        has_stages || report.ratings.iter().any(|rating| rating.player.spec.len() > 35);
    let figures = [">Elo", ">95% interval", ">Games", "Minimax"];
    let player = if is_numbered { ">#" } else { "Player" };
    let mut table =
        TextTable::new([&[player], &results::STAGE_HEADINGS[..stage_columns], &figures].concat());
    for (number, rating) in (1..).zip(&report.ratings) {
        let [low, high] = rating.elo_interval;
        let interval = if rating.games == 0 {
            "by definition".into()
        } else {
            format!("{low:.0} to {high:.0}")
        };
        let figures = [
            format!("{:.0}", rating.elo),
            interval,
            rating.games.to_string(),
            rating.depth_in_words(),
        ];
        let stage = results::stage_cells(rating.stage).into_iter().take(stage_columns);
        let name = if is_numbered { format!("{number}") } else { rating.player.spec.clone() };
        table.row([name].into_iter().chain(stage).chain(figures));
    }
    say!("{table}\n")?;
    results::print_illegal_moves(
        report.ratings.iter().map(|one| (&one.player.spec, one.illegal_moves)),
    )?;
    if report.interrupted {
        say!("Interrupted: these are from the games finished so far.")?;
    }
    let RatingReport { version, ladder, rules, seed, .. } = report;
    say!("oware {version}, ladder {ladder}, rules {rules}, seed {seed}. `random` is 0.")?;
    if is_numbered {
        return (1..).zip(&report.ratings).try_for_each(|(number, Rating { player, .. })| {
            Ok(say!("{number} is {}{}", text::printable(&player.spec), cite_weights(player))?)
        });
    }
    results::print_weights(report.ratings.iter().map(|rating| rating.player.clone()))
}

fn print_csv(report: &RatingReport) -> anyhow::Result<()> {
    say_csv(report.ratings.iter().map(|rating| {
        let numbers = [
            ("elo", rating.elo),
            ("elo_low", rating.elo_interval[0]),
            ("elo_high", rating.elo_interval[1]),
            ("games", rating.games as f64),
            ("minimax_depth", rating.minimax_depth),
        ];
        let texts = [
            ("ladder", report.ladder.to_string()),
            ("rules", report.rules.to_string()),
            ("seed", report.seed.to_string()),
            ("version", report.version.to_owned()),
            ("format_version", report.format_version.to_string()),
            ("weights_sha256", rating.player.weights_sha256.clone().unwrap_or_default()),
        ];
        let mut row = vec![("player", Cell::Text(rating.player.spec.clone()))];
        row.extend(results::stage_columns(rating.stage));
        row.extend(numbers.map(|(name, number)| (name, Cell::Number(number))));
        row.extend(texts.map(|(name, text)| (name, Cell::Text(text))));
        row.push(("illegal_moves", Cell::Number(rating.illegal_moves as f64)));
        row
    }))
}
