//! The statistics, checked by simulation against known strengths.

use oware_arena::stats::{Decision, Placement, Sprt, Tally, rate, score_from_elo};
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

/// Places a player of `truth` Elo among rungs 200 apart. Openings favour a seat, and games are drawn.
fn place(truth: f64, most_games: u64, stream: &mut oware_core::random::Stream) -> Placement {
    let rung = |index: usize| 200.0 * index as f64;
    let mut placement = Placement::new((0..22).map(rung));
    loop {
        let round = placement.next_round(30.0, most_games);
        if round.is_empty() {
            return placement;
        }
        for opponent in round {
            let score = score_from_elo(truth - rung(opponent));
            let room = score.min(1.0 - score);
            let (tilt, draws) = (room * stream.random_range(0.0..0.6), 0.3 * room);
            let margin = |expected: f64| match stream.random::<f64>() - expected {
                luck if luck.abs() < draws => 0,
                luck => -luck.signum() as i8,
            };
            placement.add(opponent, [score + tilt, score - tilt].map(margin));
        }
    }
}

#[test]
fn a_ladder_ratings_interval_covers_whether_it_stops_by_precision_or_by_games() {
    let mut stream = random::stream(7, &[]);
    for most_games in [64, 2000] {
        let (mut covered, mut games) = (0, 0);
        for _ in 0..2000 {
            let truth = stream.random_range(0.0..4400.0);
            let placement = place(truth, most_games, &mut stream);
            let [low, high] = placement.rating().interval;
            assert!(high - low <= 60.0 || placement.games() == most_games);
            (covered, games) =
                (covered + u32::from((low..=high).contains(&truth)), games + placement.games());
        }
        println!(
            "at most {most_games} games: {covered} of 2000 covered, in {} games",
            games / 2000
        );
        assert!((1875..=1950).contains(&covered), "{covered} of 2000");
    }
}

#[test]
fn a_player_far_beyond_the_ladder_gets_a_finite_rating_above_it() {
    let rating = place(9000.0, 200, &mut random::stream(0, &[])).rating();
    assert!(
        rating.interval[0] > 4600.0
            && rating.interval[1].is_finite()
            && rating.interval[1] > rating.elo
    );
}
