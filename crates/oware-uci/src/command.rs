//! The lines that a GUI sends to an engine.

use std::time::Duration;

use oware_core::{Game, Move, Position, Rules, Side, text};
use oware_search::{Budget, MAX_DEPTH};

/// A line from a GUI.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "they are the protocol's own words")]
pub enum Command {
    Uci,
    IsReady,
    NewGame,
    /// The game, or why it is not one.
    Position(Result<Game, String>),
    Go(Go),
    Stop,
    PonderHit,
    Quit,
    SetOption {
        name: String,
        value: String,
    },
    /// A line that asks for nothing that this engine has, such as `debug`.
    Ignored,
    Unknown(String),
}

/// The arguments of `go`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    limits: Budget,
    /// By side.
    time_left: [Option<Duration>; 2],
    increment: [Duration; 2],
    moves_to_go: Option<u32>,
    /// The moves of `searchmoves`. With none, any may be played.
    pub search_moves: Vec<Move>,
    /// Search until `stop`.
    pub infinite: bool,
    /// Search until `stop`, or until `ponderhit` starts the clock.
    pub ponder: bool,
    /// The words that couldn't be used.
    pub ignored: Vec<String>,
}

impl Command {
    /// Reads a line. As the protocol asks, unknown words before a command are passed over.
    pub fn parse(line: &str, rules: Rules) -> Self {
        let mut words = line.split_whitespace();
        while let Some(word) = words.next() {
            return match word.to_ascii_lowercase().as_str() {
                "uci" => Self::Uci,
                "isready" => Self::IsReady,
                "ucinewgame" => Self::NewGame,
                "position" => Self::Position(parse_position(&words.collect::<Vec<_>>(), rules)),
                "go" => Self::Go(Go::parse(words)),
                "stop" => Self::Stop,
                "ponderhit" => Self::PonderHit,
                "quit" => Self::Quit,
                "setoption" => parse_option(&words.collect::<Vec<_>>()),
                "debug" | "register" => Self::Ignored,
                _ => continue,
            };
        }
        if line.trim().is_empty() { Self::Ignored } else { Self::Unknown(text::excerpt(line)) }
    }
}

fn parse_option(words: &[&str]) -> Command {
    let mut parts = words.splitn(2, |word| word.eq_ignore_ascii_case("value"));
    let name = parts.next().and_then(|name| name.get(1..)).unwrap_or_default().join(" ");
    Command::SetOption { name, value: parts.next().unwrap_or_default().join(" ") }
}

fn parse_position(words: &[&str], rules: Rules) -> Result<Game, String> {
    let split = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
    let start = match &words[..split] {
        [] | ["startpos"] => Position::START,
        ["fen", fields @ ..] => {
            fields.join(" ").parse::<Position>().map_err(|error| error.to_string())?
        }
        _ => {
            return Err(
                "write `position startpos` or `position fen POSITION`, and then `moves MOVES`"
                    .into(),
            );
        }
    };
    let mut game = Game::from_position(rules, start);
    game.play_moves(&words.get(split + 1..).unwrap_or_default().concat())
        .map_err(|error| error.to_string())?;
    Ok(game)
}

impl Go {
    fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let (mut go, mut words) = (Self::default(), words.peekable());
        while let Some(word) = words.next() {
            // A GUI sends a negative time once a flag has fallen.
            let number =
                words.peek().and_then(|next| next.parse::<f64>().ok()).map(|number| number as u64);
            let time = number.map(|millis| Duration::from_millis(millis).min(text::MAX_DURATION));
            if number.is_some() {
                words.next();
            }
            match (word, number) {
                ("infinite", _) => go.infinite = true,
                ("searchmoves", _) => {
                    let moves = |word: &str| {
                        word.chars().map(Move::from_letter).collect::<Option<Vec<_>>>()
                    };
                    while let Some(word) = words.next_if(|word| moves(word).is_some()) {
                        go.search_moves.extend(moves(word).unwrap_or_default());
                    }
                }
                ("ponder", _) => go.ponder = true,
                ("depth", Some(depth)) => {
                    go.limits.depth = Some(depth.clamp(1, MAX_DEPTH.into()) as u32)
                }
                ("nodes", Some(_)) => go.limits.nodes = number,
                ("movetime", Some(_)) => go.limits.time = time,
                ("wtime", Some(_)) => go.time_left[0] = time,
                ("btime", Some(_)) => go.time_left[1] = time,
                ("winc", Some(_)) => go.increment[0] = time.unwrap_or_default(),
                ("binc", Some(_)) => go.increment[1] = time.unwrap_or_default(),
                ("movestogo", Some(moves)) => go.moves_to_go = Some(moves.clamp(1, 1000) as u32),
                _ => go.ignored.push(text::excerpt(word)),
            }
        }
        go
    }

    /// The limits given, with a share of `mover`'s clock; or `default` if there are none.
    pub fn budget(&self, mover: Side, default: Budget) -> Budget {
        // Games are long, and each move takes a share of what is left, so the clock never runs out.
        const MOVES_TO_PLAN_FOR: u32 = 40;
        const LAG: Duration = Duration::from_millis(20);
        let share = self.time_left[mover.index()].map(|left| {
            let usable = left.saturating_sub(LAG);
            let planned = usable / self.moves_to_go.unwrap_or(MOVES_TO_PLAN_FOR)
                + self.increment[mover.index()] * 3 / 4;
            planned.min(usable * 3 / 4)
        });
        let budget =
            Budget { time: self.limits.time.into_iter().chain(share).min(), ..self.limits };
        if budget == Budget::default() { default } else { budget }
    }
}
