//! The statistics, checked by simulation against known strengths.

use oware_arena::stats::{Decision, Sprt, Tally, rate, score_from_elo};
use oware_core::random::{self, Stream};
use rand::RngExt;

/// A pair of games with mean `score`. Openings favour a seat by up to `bias`, and some games are drawn.
fn pair(score: f64, bias: f64, stream: &mut Stream) -> [i8; 2] {
    let tilt = stream.random_range(-1.0..1.0) * bias * score.min(1.0 - score);
    [score + tilt, score - tilt].map(|mean| {
        let (draw, luck) = (0.3 * mean.min(1.0 - mean), stream.random::<f64>());
        if luck < mean - draw / 2.0 { 1 } else { -i8::from(luck >= mean + draw / 2.0) }
    })
}

fn simulate(pairs: usize, score: f64, bias: f64, stream: &mut Stream) -> Tally {
    let mut tally = Tally::default();
    (0..pairs).for_each(|_| tally.add(pair(score, bias, stream)));
    tally
}

fn share(trials: u32, mut holds: impl FnMut() -> bool) -> f64 {
    (0..trials).filter(|_| holds()).count() as f64 / f64::from(trials)
}

#[test]
fn score_intervals_cover_at_their_rate() {
    let mut stream = random::stream(0, &[]);
    for (pairs, score, bias, at_most) in [
        (100, 0.5, 0.0, 0.965),
        (100, 0.7, 1.0, 0.965),
        (500, 0.9, 0.5, 0.965),
        (10, 0.6, 0.5, 1.0),
        (100, 0.99, 0.0, 1.0),
    ] {
        let covered = share(3000, || {
            let [low, high] = simulate(pairs, score, bias, &mut stream).score_interval();
            (low..=high).contains(&score)
        });
        assert!((0.935..=at_most).contains(&covered), "{pairs} pairs at {score}: {covered}");
    }
}

#[test]
fn rating_intervals_cover_at_their_rate() {
    let (elos, mut stream) = ([0.0, 100.0, -150.0, 300.0, 700.0], random::stream(0, &[]));
    for gauntlet in [false, true] {
        let mut covered = [0; 5];
        for _ in 0..2000 {
            let pairings =
                (0..5).flat_map(|first| (first + 1..5).map(move |second| [first, second]));
            let play = |[first, second]: [usize; 2]| {
                (
                    [first, second],
                    simulate(100, score_from_elo(elos[first] - elos[second]), 0.8, &mut stream),
                )
            };
            let results: Vec<_> =
                pairings.filter(|pairing| !gauntlet || pairing[0] == 0).map(play).collect();
            for ((rating, elo), covered) in rate(5, &results, 0).iter().zip(elos).zip(&mut covered)
            {
                *covered += u32::from((rating.interval[0]..=rating.interval[1]).contains(&elo));
            }
        }
        assert!(
            covered[1..].iter().all(|count| (1860..=1950).contains(count)),
            "{covered:?} of 2000"
        );
    }
}

#[test]
fn a_clean_sweep_has_the_documented_finite_rating() {
    let sweep = simulate(100, 1.0, 0.0, &mut random::stream(0, &[]));
    assert!((sweep.elo() - 400.0 * 799f64.log10()).abs() < 1e-6);
    assert!((sweep.score_interval()[0] - 0.025f64.powf(0.01)).abs() < 1e-9);
    assert!((rate(2, &[([0, 1], sweep)], 1)[0].elo - sweep.elo()).abs() < 1.0);

    let chain = rate(5, &[([0, 1], sweep), ([1, 2], sweep), ([3, 4], sweep)], 2);
    assert!(chain.iter().all(|rating| rating.interval.iter().all(|end| end.is_finite())));
    assert!(chain[0].elo > chain[1].elo && chain[1].elo > 0.0 && chain[2].elo == 0.0);
}

#[test]
fn the_sprt_errs_at_about_its_stated_rate() {
    let (sprt, mut stream) = ("0,60".parse::<Sprt>().unwrap(), random::stream(0, &[]));
    for (elo, wrong) in [(0.0, Decision::Better), (60.0, Decision::NotBetter)] {
        let errors = share(1500, || {
            let mut tally = Tally::default();
            while sprt.assess(&tally).decision == Decision::Undecided {
                tally.add(pair(score_from_elo(elo), 0.8, &mut stream));
            }
            sprt.assess(&tally).decision == wrong
        });
        assert!((0.02..0.065).contains(&errors), "at {elo} Elo: {errors}");
    }
}
