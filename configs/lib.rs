//! The shipped config files. Being a crate is what carries them into source packages.

/// Each file, by its name.
pub static FILES: [(&str, &str); 6] = [
    ("alphazero", include_str!("alphazero.toml")),
    ("blink", include_str!("blink.toml")),
    ("long", include_str!("long.toml")),
    ("quick", include_str!("quick.toml")),
    ("residual", include_str!("residual.toml")),
    ("sprint", include_str!("sprint.toml")),
];
