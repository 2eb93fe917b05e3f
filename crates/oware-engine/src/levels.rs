//! Opponents and advice for people. `docs/guides/playing.md` has the ratings.

/// For a hint, the network's view and a review alike, so that they agree.
pub const ADVICE_SIMULATIONS: u64 = 20_000;

/// The levels of the page and the terminal, weakest first: each one's name and spec. None keeps
/// its tree, since the page can't.
pub const LEVELS: [(&str, &str); 6] = [
    ("beginner", "net:sims=0,variety=1"),
    ("easy", "net:sims=0,variety=0.3"),
    ("medium", "net:sims=0,variety=0.16"),
    ("hard", "net:sims=14,variety=0.05"),
    ("expert", "net:sims=250,variety=0.03"),
    ("master", "net:time=1s,variety=0.015,reuse=false"),
];
