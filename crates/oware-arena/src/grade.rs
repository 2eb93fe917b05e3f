//! Grading recorded games, and adding the grades up for each player.

use std::collections::{BTreeMap, HashMap, hash_map::Entry};

use oware_core::{Monitor, Rules};
use oware_engine::{Contender, Crew, Error, Identity, Terms, grade::Grade};
use oware_records::Record;
use serde::Serialize;

use crate::recorder::OPENING_PLIES;

/// One move of one game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// The game's number, from 1.
    pub game: usize,
    /// Who made the move, by the record's tags; or else `South` or `North`.
    pub player: String,
    /// Whether it is part of the opening that a match dealt, and so not that player's choice.
    pub opening: bool,
    /// What the judge made of it.
    #[serde(flatten)]
    pub grade: Grade,
}

/// One player's moves, leaving out those that were forced or dealt.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/reference/results.md lists the fields")]
pub struct PlayerSummary {
    pub player: String,
    pub games: usize,
    pub moves: usize,
    pub exact_moves: usize,
    pub best_moves: usize,
    pub turning_points: usize,
    pub mean_seeds_lost: Option<f64>,
    pub mean_value_lost: Option<f64>,
}

#[derive(Default)]
struct Totals {
    summary: PlayerSummary,
    last_game: usize,
    /// The sum and the count of the seeds lost, and of the value lost, where the judge knew them.
    losses: [(f64, usize); 2],
}

/// A judge, and all that it has found so far.
pub struct Grader {
    judge: Contender,
    terms: Terms,
    seed: u64,
    threads: usize,
    crews: HashMap<Rules, Crew>,
    totals: BTreeMap<String, Totals>,
}

impl Grader {
    /// Each game is judged under its own rules, unless `terms` or the judge's files say otherwise.
    pub fn new(judge: Contender, terms: Terms, seed: u64, threads: usize) -> Self {
        Self { judge, terms, seed, threads, crews: HashMap::new(), totals: BTreeMap::new() }
    }

    /// The judge as it is under `rules`, once it has graded such a game.
    pub fn identity(&self, rules: Rules) -> Identity {
        self.crews.get(&rules).map_or(&self.judge, Crew::contender).identity()
    }

    /// Grades game `number`, and tells `progress` of each ply. If `monitor` stops it, it gives the
    /// moves so far.
    pub fn grade(
        &mut self,
        record: &Record,
        number: usize,
        monitor: &dyn Monitor,
        mut progress: impl FnMut(usize),
    ) -> Result<Vec<Row>, Error> {
        let rules = record.game.rules();
        let crew = match self.crews.entry(rules) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let mut terms = self.terms.clone();
                terms.other_rules.push((format!("game {number}"), rules));
                let judge = terms.settle(vec![self.judge.clone()])?.remove(0).under(rules)?;
                entry.insert(Crew::new(judge, self.threads))
            }
        };
        let dealt = record.tag(OPENING_PLIES).and_then(|plies| plies.trim().parse().ok());
        let mut rows = Vec::new();
        crew.grade(&record.game, 0..record.game.moves().len(), self.seed, monitor, |grade| {
            let side = record.game.moves()[grade.ply - 1].side.to_string();
            let named = record.tag(&side).filter(|name| !["", "?"].contains(&name.trim()));
            progress(grade.ply);
            let (player, opening) = (named.map_or(side, str::to_owned), Some(grade.ply) <= dealt);
            rows.push(Row { game: number, player, opening, grade });
        })?;
        rows.iter().for_each(|row| self.totals.entry(row.player.clone()).or_default().add(row));
        Ok(rows)
    }

    /// Every player so far, by name.
    pub fn summaries(&self) -> Vec<PlayerSummary> {
        let summarise = |(name, totals): (&String, &Totals)| {
            let [mean_seeds_lost, mean_value_lost] =
                totals.losses.map(|(sum, count)| (count > 0).then(|| sum / count as f64));
            PlayerSummary {
                player: name.clone(),
                mean_seeds_lost,
                mean_value_lost,
                ..totals.summary
            }
        };
        self.totals.iter().map(summarise).collect()
    }
}

impl Totals {
    fn add(&mut self, Row { game, opening, grade, .. }: &Row) {
        let summary = &mut self.summary;
        summary.games += usize::from(std::mem::replace(&mut self.last_game, *game) != *game);
        if grade.forced || *opening {
            return;
        }
        summary.moves += 1;
        summary.exact_moves += usize::from(grade.exact);
        summary.best_moves += usize::from(grade.is_best());
        summary.turning_points += usize::from(grade.turning_point);
        for ((sum, count), lost) in self.losses.iter_mut().zip([grade.seeds_lost, grade.value_lost])
        {
            *sum += f64::from(lost.unwrap_or(0.0));
            *count += usize::from(lost.is_some());
        }
    }
}
