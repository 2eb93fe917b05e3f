//! A position drawn for notebooks.

use maud::{Markup, html};
use oware_core::{Action, Game, Move, Side};

const CELL: f32 = 64.0;
const PIT_RADIUS: f32 = 29.0;

pub fn draw(game: &Game) -> String {
    let board = html! {
        svg xmlns="http://www.w3.org/2000/svg" width="528" height="216" viewBox="0 0 528 216"
            font-family="sans-serif" font-size="13" text-anchor="middle" fill="#f6ead2" {
            rect width="528" height="216" rx="28" fill="#8a5a2b" {}
            @for side in Side::ALL { (half(game, side)) }
        }
    };
    board.into_string()
}

/// One side's pits and store.
fn half(game: &Game, side: Side) -> Markup {
    let (board, is_south) = (game.position().seen_by(side), side == Side::South);
    let (y, label_y, store_x) = if is_south { (142.0, 194, 491.0) } else { (74.0, 32, 37.0) };
    html! {
        @for action in Action::ALL {
            @let column = if is_south { action.index() } else { 5 - action.index() };
            @let x = 104.0 + CELL * column as f32;
            @let is_playable = side == game.to_move() && game.legal_actions().contains(action);
            (hollow(x, y, PIT_RADIUS, board.seeds(action), is_playable))
            text x=(x) y=(label_y) { (Move { side, action }) " · " (board.seeds(action)) }
        }
        (hollow(store_x, 108.0, 62.0, board.store(), false))
        text x=(store_x) y=(label_y) { (&side.to_string()[..1]) " · " (board.store()) }
    }
}

/// A pit or store, with its seeds in a sunflower spiral.
fn hollow(x: f32, y: f32, height: f32, seeds: u8, is_playable: bool) -> Markup {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let spacing = 21.0 / f32::from(seeds.max(12)).sqrt();
    let rounded = |coordinate: f32| (10.0 * coordinate).round() / 10.0;
    html! {
        ellipse cx=(x) cy=(y) rx=(PIT_RADIUS) ry=(height) fill="#52321a"
            stroke=(if is_playable { "#ffd166" } else { "none" }) stroke-width="2" {}
        @for seed in (0..seeds).map(f32::from) {
            @let (distance, angle) = (spacing * (seed + 0.5).sqrt(), GOLDEN_ANGLE * seed);
            circle cx=(rounded(x + distance * angle.cos()))
                cy=(rounded(y + distance * angle.sin() * height / PIT_RADIUS))
                r="4.2" fill="#dfe6c8" stroke="#3b2410" {}
        }
    }
}
