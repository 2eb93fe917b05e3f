//! With every departure off, self-play is AlphaZero's.

use oware_core::{ActionSet, Board, Evaluation, Evaluator, Rules, Unwatched, random};
use oware_search::Uniform;
use oware_selfplay::{Episode, PolicyTarget, Settings, Trajectory};

const SIMULATIONS: u64 = 5;

fn textbook() -> Settings {
    Settings {
        simulations: SIMULATIONS,
        opening_plies: 0,
        lambda: 1.0,
        tree_reuse: false,
        try_every_move: false,
        proofs: false,
        skip_forced: false,
        policy_target: PolicyTarget::Visits,
        ..Settings::default()
    }
}

/// It counts its calls, and much prefers the first legal move.
struct Biased(u64);

impl Evaluator for Biased {
    fn evaluate(&mut self, board: Board, legal: ActionSet) -> Evaluation {
        self.0 += 1;
        let mut policy = [0.0; 6];
        legal.into_iter().take(1).for_each(|action| policy[action.index()] = 1.0);
        Evaluation { policy, ..Uniform.evaluate(board, legal) }
    }
}

fn games(settings: Settings) -> impl Iterator<Item = Trajectory> {
    (0..20).map(move |seed| {
        let (episode, mut evaluator) =
            (Episode::new(Rules::Abapa.into(), settings, random::stream(seed, &[])), Biased(0));
        let played = episode.play_out(&mut evaluator, &Unwatched).unwrap();
        assert_eq!(played.evaluations, evaluator.0);
        played
    })
}

fn has_fixed_searches(played: &Trajectory) -> bool {
    played.visits.iter().all(|visits| u64::from(visits.iter().sum::<u32>()) == SIMULATIONS)
}

#[test]
fn every_position_gets_one_fresh_search_and_learns_its_visits_and_the_result() {
    for played in games(textbook()) {
        let plies = played.game.moves().len();
        assert_eq!(
            (played.samples.len(), played.simulations),
            (plies, (1 + SIMULATIONS) * plies as u64)
        );
        assert!(has_fixed_searches(&played));
        let result = played.game.outcome().unwrap().margin;
        for ((sample, visits), made) in
            played.samples.iter().zip(&played.visits).zip(played.game.moves())
        {
            assert_eq!(
                sample.policy().map(|share| (share * SIMULATIONS as f32).round() as u32),
                *visits
            );
            assert_eq!(sample.value().0, f32::from(result.for_mover(made.side).0.signum()));
        }
    }
}

#[test]
fn each_departure_does_its_own_part() {
    let tries_all = |played: Trajectory| {
        let tried = played.visits[0].iter().filter(|&&count| count > 0).count();
        tried == played.samples[0].legal().len()
    };
    assert!(!games(textbook()).any(tries_all));
    assert!(games(Settings { try_every_move: true, ..textbook() }).all(tries_all));

    let saves = |played: Trajectory| played.simulations < SIMULATIONS * played.samples.len() as u64;
    assert!(games(Settings { tree_reuse: true, ..textbook() }).all(saves));
    assert!(
        !games(Settings { proofs: true, ..textbook() }).all(|played| has_fixed_searches(&played))
    );

    let has_forced =
        |played: Trajectory| played.samples.iter().any(|sample| sample.legal().len() == 1);
    assert!(games(textbook()).any(has_forced));
    assert!(!games(Settings { skip_forced: true, ..textbook() }).any(has_forced));
}
