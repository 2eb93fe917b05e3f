//! The table of runs at the top of the page.

use maud::{Markup, html};
use oware_run::{
    ClosingRating, Metrics, Run,
    folder::{METRICS, RATING},
};

use crate::{XAxis, groups::NamedRun, overlay::Overlay, strength, words};

pub fn table(overlay: &Overlay) -> Markup {
    let ratings = Vec::from_iter(overlay.runs.iter().map(|named| rating(&named.run, overlay.x)));
    let any_rated = ratings.iter().any(Option::is_some);
    let or_unmeasured = |cell: Option<Markup>| cell.unwrap_or_else(|| html! { "Not measured" });
    let cells = |(named, rating): (&NamedRun, Option<Markup>)| {
        let mut cells = vec![
            ("Rules", html! { (named.run.config.variant()) }),
            ("Network", network(named)),
            ("State", state(&named.run)),
            ("Trained for", work(&named.run)),
        ];
        cells.extend(any_rated.then(|| ("Rating", or_unmeasured(rating))));
        cells.push(("Latest score", or_unmeasured(score(&named.run, overlay.x))));
        cells
    };
    let rows = Vec::from_iter(overlay.runs.iter().zip(ratings).map(cells));
    // The charts may call a run by its settings.
    let line_name = |index: usize| {
        let group = overlay.groups.iter().find(|group| group.members.contains(&index))?;
        (overlay.groups.len() > 1 && group.name != overlay.runs[index].name).then_some(&group.name)
    };
    html! {
        table #summary {
            thead { tr {
                th scope="col" { "Run" }
                @for (heading, _) in rows.first().into_iter().flatten() { th scope="col" { (heading) } }
            } }
            tbody { @for (index, row) in rows.iter().enumerate() { tr {
                th scope="row" {
                    (overlay.runs[index].name)
                    @if let Some(name) = line_name(index) { small { @for part in name.split_inclusive('.') { (part) wbr; } } }
                }
                @for (heading, cell) in row { td data-label=(heading) { div { (cell) } } }
            } } }
        }
    }
}

/// What a reader must know before trusting the page.
pub fn warnings(overlay: &Overlay) -> Markup {
    html! {
        @for NamedRun { name, run, .. } in &overlay.runs {
            @if let Some(remark) = strength::lack_of_gain(run) { p.warning { (name) ": " (remark) } }
            @if run.is_training && run.progress() < 1.0 {
                p.warning { (name) " was training when this page was written, so the page may be behind. " code { "oware report" } " draws it again." }
            }
            @if overlay.x == XAxis::Flops && run.metrics.iter().any(|entry| entry.flops.is_none()) {
                p.warning { (name) " has no count of FLOPs, and is left out of the charts." }
            }
            @if run.damaged_lines > 0 {
                p.warning { (name) ": " (run.damaged_lines) " of the lines in " (METRICS) " can't be read, and are left out." }
            }
            @if run.closing_rating().is_err() {
                p.warning { (name) ": " (RATING) " can't be read, and is left out." }
            }
        }
    }
}

fn network(named: &NamedRun) -> Markup {
    html! {
        span { (named.settings.get("network.hidden").map_or("Its own", String::as_str)) }
        @if let blocks @ 1.. = named.run.config.network.blocks {
            small { "residual blocks: " (blocks) }
        }
    }
}

fn state(run: &Run) -> Markup {
    let done = words::percent(run.progress().min(0.99));
    html! {
        @if run.logged.is_some() { "Another learner's" }
        @else if run.progress() >= 1.0 { "Finished" }
        @else if run.is_training { "Training, " (done) " done" }
        @else { "Stopped, " (done) " done" }
        @if let Some(date) = run.logged_at.and_then(words::date) { small { "last logged " span { (date) } } }
    }
}

fn work(run: &Run) -> Markup {
    let Some(last) = run.metrics.last() else { return html! { "Nothing has been logged yet." } };
    html! {
        (words::duration(last.seconds))
        @if last.games > 0 { small { span { (words::grouped(last.games)) " games" } } }
        small { span { (words::grouped(last.samples)) " samples" } }
    }
}

/// The closing rating, or else the log's latest.
fn rating(run: &Run, x: XAxis) -> Option<Markup> {
    if let (Ok(Some(closing)), Some(last)) = (run.closing_rating(), run.metrics.last()) {
        let ClosingRating { elo, elo_interval, games, .. } = closing;
        let reuse = closing.option("reuse").unwrap_or(false);
        let search = closing.option("sims").map(|simulations| words::search(simulations, reuse));
        return Some(html! {
            (estimate(elo, elo_interval, words::elo))
            small {
                "closing rating, " (effort(games, search))
                "; " (oware_ladder::depth_in_words(run.config.rules, elo)) " of minimax"
            }
            (measured_at(last, run, x))
        });
    }
    let (entry, rated) = run.metrics.iter().rev().find_map(|entry| Some((entry, entry.rating?)))?;
    Some(html! {
        (estimate(rated.elo, rated.elo_interval, words::elo))
        small { (effort(rated.games, strength::searched_with(entry))) }
        (measured_at(entry, run, x))
    })
}

fn score(run: &Run, x: XAxis) -> Option<Markup> {
    let mut newest_first = run.metrics.iter().rev();
    let (entry, found) = newest_first.find_map(|entry| Some((entry, entry.strength.as_ref()?)))?;
    Some(html! {
        (estimate(found.score, found.score_interval, words::percent))
        small {
            (effort(found.games, strength::searched_with(entry))) " against "
            @for part in found.opponent.split_inclusive(',') { (part) wbr; }
        }
        (measured_at(entry, run, x))
    })
}

fn estimate(value: f64, [low, high]: [f64; 2], write: fn(f64) -> String) -> Markup {
    html! { span { (write(value)) " (" (write(low)) " to " (write(high)) ")" } }
}

fn effort(games: u64, search: Option<String>) -> String {
    let search = search.map(|search| format!(" at {search}"));
    format!("{} games{}", words::grouped(games), search.unwrap_or_default())
}

/// When a figure is from. It stands out if the run has since gone on by a tenth.
fn measured_at(entry: &Metrics, run: &Run, x: XAxis) -> Markup {
    let last = run.metrics.last().unwrap_or(entry);
    let write = |entry: &Metrics| match x {
        XAxis::Seconds => words::duration(entry.seconds),
        XAxis::Flops => format!("{} samples", words::grouped(entry.samples)),
        _ => format!("{} {x}", words::grouped(x.read(entry) as u64)),
    };
    html! {
        small.warning[x.read(entry) < 0.9 * x.read(last)] {
            @if std::ptr::eq(entry, last) { "measured at the last iteration" }
            @else { "measured at " span { (write(entry)) } " of " span { (write(last)) } }
        }
    }
}
