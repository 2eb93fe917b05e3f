//! Version 1 of the ladder is frozen. If a test here fails, the change would alter every rating.

use oware_arena::{Openings, rating::Rater};
use oware_core::{Rules, Unwatched};

use crate::named;

/// A line for each rung: its Elo, and the game that it plays against itself.
fn describe(rules: Rules) -> String {
    let line = |(number, rung): (u64, oware_ladder::Rung)| {
        let contender = named(rung.player, rules);
        let (mut player, plies) =
            (contender.spawn().unwrap(), if rung.is_played { 160 } else { 16 });
        let mut game = Openings::independent(rules, number..number + 1, 4, 0).game(0);
        player.new_game(number).unwrap();
        while !game.is_over() && game.moves().len() < plies {
            game.play(player.act(&game, &Unwatched).unwrap());
        }
        format!("{rules}\t{}\t{}\t{}\n", rung.player, rung.elo, game.notation())
    };
    (0..).zip(oware_ladder::rungs(rules)).map(line).collect()
}

#[test]
fn every_rung_keeps_its_elo_and_its_moves() {
    let (found, pinned) = (Rules::ALL.map(describe).concat(), include_str!("../data/ladder-1.tsv"));
    found.lines().zip(pinned.lines()).for_each(|(found, pinned)| assert_eq!(found, pinned));
    assert_eq!(found.len(), pinned.len());
}

#[test]
fn a_frozen_player_keeps_its_rating() {
    let player = named("ladder:sims=2", Rules::Abapa);
    let rating = Rater::default().rate(&player, &Unwatched, |_| {}).unwrap().unwrap();
    assert_eq!((rating.elo, rating.games), (2388.1, 496));
}

#[test]
fn each_depth_of_minimax_equals_itself_and_the_scale_goes_on_past_the_last() {
    for rules in Rules::ALL {
        let marks = oware_ladder::minimax_marks(rules);
        assert!(marks.is_sorted_by(|a, b| a.1 < b.1), "{rules}: {marks:?}");
        for &(depth, elo) in &marks {
            assert_eq!(oware_ladder::depth_equal_to(rules, elo), f64::from(depth));
        }
        assert_eq!(oware_ladder::depth_equal_to(rules, -5.0), 0.0);
        assert!(oware_ladder::depth_equal_to(rules, 9000.0) > 20.0);
    }
}
