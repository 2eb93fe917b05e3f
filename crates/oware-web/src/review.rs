//! A game's review, and how a record keeps it. See `docs/reference/records.md`.

use oware_core::Move;
use oware_engine::grade::{Grade, Mark};
use oware_records::{Record, Remark};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

const JUDGE_TAG: &str = "Judge";
/// Chess programs keep their figures in comments in this form.
const OPENING: &str = "[%grade ";

/// As much of a [`Grade`] as the page shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    mark: Option<Mark>,
    best: String,
    /// For South, after the move.
    value: f64,
    value_lost: f64,
    seeds_lost: Option<f64>,
    exact: bool,
}

impl From<Grade> for Verdict {
    fn from(Grade { mark, best, after, value_lost, seeds_lost, exact, .. }: Grade) -> Self {
        let round = |figure: f32| (f64::from(figure) * 100.0).round() / 100.0;
        let [value, value_lost] = [after.value, value_lost].map(|known| known.map_or(0.0, round));
        Self { mark, best, value, value_lost, seeds_lost: seeds_lost.map(round), exact }
    }
}

impl Verdict {
    /// Puts it in `remark`, in place of any other. Marks that a person wrote stay as they are.
    fn write(&self, remark: &mut Remark) {
        Self::take(remark);
        let Value::Object(fields) = json!(self) else { unreachable!("it is a struct") };
        let known = fields.iter().filter(|(_, value)| !value.is_null());
        let pairs = known.map(|(name, value)| format!("{name}={value}").replace('"', ""));
        let mark = self.mark.filter(|_| remark.marks.is_empty());
        let text = format!("{OPENING}{}]", Vec::from_iter(pairs).join(" "));
        remark.add(&Remark { marks: mark.map_or("", Mark::symbol).into(), text });
    }

    /// Takes the verdict out of `remark`, if it has one that can be read.
    fn take(remark: &mut Remark) -> Option<Self> {
        let (before, rest) = remark.text.rsplit_once(OPENING)?;
        let (pairs, after) = rest.split_once(']')?;
        let field = |pair: &str| {
            let (name, value) = pair.split_once('=')?;
            Some((name.to_owned(), value.parse().unwrap_or_else(|_| Value::from(value))))
        };
        let fields: Map<_, _> = pairs.split_whitespace().map(field).collect::<Option<_>>()?;
        let verdict = serde_json::from_value(fields.into()).ok().filter(Self::is_possible)?;
        remark.text = [before.trim_end(), after].concat().trim().into();
        if verdict.mark.is_some_and(|mark| mark.symbol() == remark.marks) {
            remark.marks.clear();
        }
        Some(verdict)
    }

    fn is_possible(&self) -> bool {
        (1..=6).contains(&self.best.len())
            && self.best.chars().all(|letter| Move::from_letter(letter).is_some())
            && (-1.0..=1.0).contains(&self.value)
            && (0.0..=2.0).contains(&self.value_lost)
    }
}

/// The verdicts on a game's first moves, and whose opinion those are that aren't exact.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub judge: String,
    pub verdicts: Vec<Verdict>,
}

impl Review {
    pub fn write(&self, mut record: Record) -> Record {
        for (ply, verdict) in (1..=record.game.moves().len()).zip(&self.verdicts) {
            verdict.write(record.remarks.entry(ply).or_default());
        }
        record.tags.retain(|(name, _)| name != JUDGE_TAG);
        record.with_tag(JUDGE_TAG, &self.judge)
    }

    /// Takes the review out of `record`, which keeps all else that it said.
    pub fn take(record: &mut Record) -> Option<Self> {
        let verdicts =
            Vec::from_iter((1..).map_while(|ply| Verdict::take(record.remarks.get_mut(&ply)?)));
        if verdicts.is_empty() {
            return None;
        }
        let judge = record.tag(JUDGE_TAG).unwrap_or("an unnamed judge").to_owned();
        record.remarks.retain(|_, remark| !remark.is_empty());
        record.tags.retain(|(name, _)| name != JUDGE_TAG);
        Some(Self { judge, verdicts })
    }
}

#[cfg(test)]
mod tests {
    use oware_core::Rules;
    use oware_records::Reader;

    use super::*;

    fn read(text: &str) -> Record {
        Reader::new(text.as_bytes(), None, Rules::Oware).next().unwrap().unwrap()
    }

    #[test]
    fn a_review_is_kept_beside_a_persons_remarks_and_parted_from_them_again() {
        let verdict = |mark, best: &str, seeds_lost| Verdict {
            mark,
            best: best.into(),
            value: -0.62,
            value_lost: 0.5,
            seeds_lost,
            exact: seeds_lost.is_none(),
        };
        let verdicts = vec![
            verdict(Some(Mark::Blunder), "BE", Some(6.5)),
            verdict(Some(Mark::Mistake), "e", None),
            verdict(None, "B", Some(0.0)),
        ];
        let (review, plain) = (Review { judge: "J".into(), verdicts }, read("F f! {bold} B e?"));
        let text = review.write(review.write(plain.clone())).to_string();
        let first =
            "{[%grade mark=blunder best=BE value=-0.62 value_lost=0.5 seeds_lost=6.5 exact=false]}";
        assert!(text.contains(&format!("1. F??\n{first}\nf!")), "{text}");
        let mut again = read(&text);
        assert_eq!(Review::take(&mut again), Some(review));
        assert_eq!((again.tag(JUDGE_TAG), &again.remarks), (None, &plain.remarks));
    }

    #[test]
    fn a_verdict_that_makes_no_sense_stays_a_remark() {
        for pairs in ["best=Z value=0", "best=A value=9", "best=A value=x", "best=A"] {
            let text = format!("F {{[%grade {pairs} value_lost=0 exact=true]}}");
            let mut record = read(&text);
            assert_eq!((Review::take(&mut record), record), (None, read(&text)));
        }
    }
}
