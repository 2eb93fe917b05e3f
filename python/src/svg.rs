//! A position drawn for notebooks.

use oware_core::{Action, Game, Move, Side};

const CELL: f32 = 64.0;

pub fn draw(game: &Game) -> String {
    let counts = game.position().counts();
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="528" height="216" viewBox="0 0 528 216" font-family="sans-serif" font-size="13" text-anchor="middle" fill="#f6ead2"><rect width="528" height="216" rx="28" fill="#8a5a2b"/>"##,
    );
    for side in Side::ALL {
        let is_south = side == Side::South;
        for action in Action::ALL {
            let column = if is_south { action.index() } else { 5 - action.index() };
            let (x, y) = (104.0 + CELL * column as f32, if is_south { 142.0 } else { 74.0 });
            let seeds = counts[6 * side.index() + action.index()];
            let is_playable = side == game.to_move() && game.legal_actions().contains(action);
            svg += &hollow(x, y, 29.0, seeds, if is_playable { "#ffd166" } else { "none" });
            svg += &format!(
                r#"<text x="{x}" y="{}">{} · {seeds}</text>"#,
                if is_south { 194 } else { 32 },
                Move { side, action }
            );
        }
        let (x, store) = (if is_south { 491.0 } else { 37.0 }, counts[12 + side.index()]);
        svg += &hollow(x, 108.0, 62.0, store, "none");
        svg += &format!(
            r#"<text x="{x}" y="{}">{} · {store}</text>"#,
            if is_south { 194 } else { 32 },
            &side.to_string()[..1]
        );
    }
    svg + "</svg>"
}

/// A pit or store, with its seeds in a sunflower spiral.
fn hollow(x: f32, y: f32, height: f32, seeds: u8, outline: &str) -> String {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let spacing = 21.0 / f32::from(seeds.max(12)).sqrt();
    let seed = |index: u8| {
        let (distance, angle) =
            (spacing * (f32::from(index) + 0.5).sqrt(), GOLDEN_ANGLE * f32::from(index));
        let (dx, dy) = (distance * angle.cos(), distance * angle.sin() * height / 29.0);
        format!(
            r##"<circle cx="{:.1}" cy="{:.1}" r="4.2" fill="#dfe6c8" stroke="#3b2410"/>"##,
            x + dx,
            y + dy
        )
    };
    let bowl = format!(
        r##"<ellipse cx="{x}" cy="{y}" rx="29" ry="{height}" fill="#52321a" stroke="{outline}" stroke-width="2"/>"##
    );
    std::iter::once(bowl).chain((0..seeds).map(seed)).collect()
}
