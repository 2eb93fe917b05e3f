//! `oware play`.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::Duration,
};

use anyhow::bail;
use oware_core::{Action, Game, Move, Position, Rules, Side, random, text};
use oware_engine::{
    ADVICE_SIMULATIONS, Contender, Identity, LEVELS, Player, PlayerSpec, analysis::Analysis,
};
use oware_host::{files, read_lines};
use oware_records::Record;

use super::analyze::moves_table;
use crate::{
    arguments::{GameArguments, count},
    console::stamp,
    interrupt,
};

const HELP: &str = "Type a pit's letter, or its number from 1 to 6. Or: hint, undo, save [FILE], rules, new, quit.";

const OWARE_RULES: &str = "\
Pick a pit of yours. Its seeds are sown one to a pit, anticlockwise. If the last one makes 2 or 3 in an
opponent's pit, you take them, and the 2s and 3s just before it. Leave your opponent a seed to play.
25 seeds win.";

const BANTUMI_RULES: &str = "\
Pick a pit of yours. Its seeds are sown anticlockwise, through your own store. End there and you move
again. End in an empty pit of yours and you take the seeds opposite. The game ends when a row is empty.";

#[derive(Clone, Copy, clap::ValueEnum)]
enum SideArgument {
    South,
    North,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Your opponent [default: choose a level]
    player: Option<PlayerSpec>,
    /// An opponent from 1 (beginner) to 6 (master)
    #[arg(long, conflicts_with = "player", value_parser = count::<usize>(1, LEVELS.len() as u64))]
    level: Option<usize>,
    /// Your side; South moves first
    #[arg(long, ignore_case = true)]
    side: Option<SideArgument>,
    #[command(flatten)]
    variant: GameArguments,
    /// Start from this position
    #[arg(long, conflicts_with = "seeds_per_pit")]
    position: Option<Position>,
    /// Carry on with the last game in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "seeds_per_pit"])]
    record: Option<PathBuf>,
    /// Keep the game in this new OGN file as it goes
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Seeds the opponent [default: a new one each time]
    #[arg(long, value_parser = count::<u64>(0, u64::MAX))]
    seed: Option<u64>,
}

/// What the person types.
struct Keyboard(Receiver<String>);

impl Keyboard {
    /// The next line, or `None` at the end of input or on Ctrl-C.
    fn ask(&self, prompt: &str) -> io::Result<Option<String>> {
        write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush())?;
        let line = loop {
            match self.0.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Timeout) if !interrupt::requested() => {}
                line => break line.ok(),
            }
        };
        if line.is_none() || !io::stdin().is_terminal() {
            say!("{}", text::excerpt(line.as_deref().unwrap_or_default()))?;
        }
        Ok(line)
    }

    /// The index of the option picked by its number or its first letters. Only a terminal is asked.
    fn pick(&self, question: &str, options: &[&str], default: usize) -> io::Result<usize> {
        let menu: Vec<_> =
            (1..).zip(options).map(|(number, option)| format!("{number} {option}")).collect();
        while io::stdin().is_terminal() {
            let typed = self
                .ask(&format!("{question}: {} [{}] ", menu.join(", "), default + 1))?
                .unwrap_or_default()
                .to_lowercase();
            let matches = |index: &usize| {
                typed == (index + 1).to_string()
                    || options[*index].to_lowercase().starts_with(&typed)
            };
            if let Some(index) =
                if typed.is_empty() { Some(default) } else { (0..options.len()).find(matches) }
            {
                return Ok(index);
            }
        }
        Ok(default)
    }
}

struct Sitting {
    game: Game,
    side: Side,
    opponent: Player,
    opponent_identity: Identity,
    /// The file that this game has been saved to, and is kept up to date in.
    file: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    interrupt::catch()?;
    let keyboard = Keyboard(read_lines(io::stdin())?);
    let spec = match (arguments.player, arguments.level) {
        (Some(spec), _) => spec,
        (None, Some(level)) => LEVELS[level - 1].1.parse()?,
        (None, None) => {
            LEVELS[keyboard.pick("Level", &LEVELS.map(|(name, _)| name), 4)?].1.parse()?
        }
    };
    let (mut terms, loaded) = (arguments.variant.terms(), vec![Contender::load(spec)?]);
    let variant = terms.variant(&loaded)?;
    let mut game =
        Game::from_position(variant.rules, arguments.position.unwrap_or(variant.start()));
    if let Some(path) = &arguments.record {
        let mut games = oware_records::open(path, terms.rules, variant.rules)?;
        let last = games.try_fold(None, |_, game| game.map(Some))?.expect("a file has a game");
        last.notes.iter().for_each(|remark| note!("Note: {remark}"));
        game = last.game;
        terms.other_rules.push((path.display().to_string(), game.rules()));
    }
    let contender = terms.settle(loaded)?.remove(0).under(game.rules())?;
    contender.check_game(&game)?;
    let side = match arguments.side {
        Some(side) => Side::ALL[side as usize],
        None => {
            Side::ALL[keyboard.pick("Your side", &["South", "North"], game.to_move().index())?]
        }
    };
    let mut opponent = contender.spawn_seeded(arguments.seed.unwrap_or_else(random::fresh_seed))?;
    opponent.prepare(&interrupt::requested)?;
    let opponent_identity = contender.identity();
    let mut sitting = Sitting { game, side, opponent, opponent_identity, file: None };
    if let Some(path) = &arguments.save {
        sitting.save_as(path)?;
    }
    say!(
        "You are {side}, against {}, under {} rules.\n{HELP}",
        text::printable(&sitting.opponent_identity.spec),
        sitting.game.rules()
    )?;
    sitting.play(&keyboard)
}

impl Sitting {
    fn play(&mut self, keyboard: &Keyboard) -> anyhow::Result<()> {
        let mut shown = None;
        while !interrupt::requested() {
            if shown.as_ref() != Some(&self.game) {
                shown = Some(self.game.clone());
                self.update_file().or_else(|error| say!("Not saved: {error:#}."))?;
                self.show()?;
            }
            if !self.game.is_over() && self.game.to_move() != self.side {
                let action = self.opponent.act(&self.game, &interrupt::requested)?;
                self.make(action)?;
                continue;
            }
            let choices: Vec<_> = self
                .game
                .legal_actions()
                .into_iter()
                .map(|action| self.letter(action).to_string())
                .collect();
            let prompt = if choices.is_empty() {
                "undo, save, new or quit? ".into()
            } else {
                format!("Your move ({}): ", choices.join(" "))
            };
            let Some(line) = keyboard.ask(&prompt)? else { break };
            let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
            match word.to_lowercase().as_str() {
                "quit" | "q" | "exit" | "resign" => break,
                // A slip of the finger never ends the game.
                word => self.obey(word, rest.trim()).or_else(|error| say!("{error:#}."))?,
            }
        }
        Ok(self.update_file()?)
    }

    fn obey(&mut self, word: &str, rest: &str) -> anyhow::Result<()> {
        match word {
            "" => {}
            "help" | "?" => say!("{HELP}")?,
            "rules" => say!(
                "{}",
                if self.game.rules() == Rules::Bantumi { BANTUMI_RULES } else { OWARE_RULES }
            )?,
            "hint" | "h" => {
                let spec = format!("net:sims={ADVICE_SIMULATIONS}").parse()?;
                let mut adviser = Contender::new(spec, self.game.rules())?.spawn()?;
                let analysis =
                    Analysis::new(&mut adviser, &self.game, None, &interrupt::requested)?;
                say!("\n{}\nHint: play {}.", moves_table(&analysis), analysis.best)?;
            }
            "undo" | "u" => {
                match self.game.moves().iter().rposition(|played| played.side == self.side) {
                    Some(ply) => (ply..self.game.moves().len()).for_each(|_| _ = self.game.undo()),
                    None => bail!("You have no move to take back"),
                }
            }
            "new" => {
                self.file = None;
                self.game.restart(self.game.start());
            }
            "save" | "s" => {
                let unnamed = || {
                    self.file.clone().unwrap_or_else(|| {
                        format!("oware-{}.ogn", crate::console::timestamp()).into()
                    })
                };
                let path =
                    if rest.is_empty() { unnamed() } else { rest.trim_matches(['"', '\'']).into() };
                self.save_as(&path)?;
                say!("Saved, and kept up to date, in {}.", path.display())?;
            }
            _ => {
                let Some(action) = parse_pit(word) else {
                    bail!(
                        "`{}` is not a move or a command. {}",
                        text::excerpt(word),
                        HELP.trim_end_matches('.')
                    )
                };
                if let Err(reason) = self.game.check(action) {
                    bail!("You can't play {}: {reason}", self.letter(action));
                }
                self.make(action)?;
            }
        }
        Ok(())
    }

    fn letter(&self, action: Action) -> Move {
        Move { side: self.game.to_move(), action }
    }

    fn make(&mut self, action: Action) -> io::Result<()> {
        let (played, captured) = (self.letter(action), self.game.play(action).captured);
        let (who, s) = if played.side == self.side {
            ("You".to_owned(), "")
        } else {
            (played.side.to_string(), "s")
        };
        let gain = if captured > 0 { format!(" and gain{s} {captured}") } else { String::new() };
        let again = if self.game.to_move() == played.side && !self.game.is_over() {
            ", with another move"
        } else {
            ""
        };
        say!("{who} play{s} {played}{gain}{again}.")
    }

    fn show(&self) -> io::Result<()> {
        say!("\n{}\n", self.game.position().diagram())?;
        let Some(outcome) = self.game.outcome() else { return Ok(()) };
        say!("{outcome}.{}", if outcome.winner() == Some(self.side) { " Well played!" } else { "" })
    }

    fn save_as(&mut self, path: &Path) -> anyhow::Result<()> {
        if self.file.as_deref() != Some(path) {
            oware_records::create_new(path)?;
            self.file = Some(path.to_owned());
        }
        Ok(self.update_file()?)
    }

    fn update_file(&self) -> io::Result<()> {
        let Identity { spec, weights_sha256, .. } = &self.opponent_identity;
        let name = |side| if side == self.side { "Human" } else { spec };
        let mut record = stamp(Record::new(self.game.clone()), "play")
            .with_tag("South", name(Side::South))
            .with_tag("North", name(Side::North));
        // A run's folder holds other weights once it has trained on.
        if let Some(hash) = weights_sha256 {
            record = record.with_tag(&format!("{}Weights", !self.side), hash);
        }
        let record = record.to_string();
        self.file.iter().try_for_each(|path| files::write_atomically(path, record.as_bytes()))
    }
}

/// A pit of the mover's row, by its number or by its letter in lower case.
fn parse_pit(word: &str) -> Option<Action> {
    match word.as_bytes() {
        &[digit @ b'1'..=b'6'] => Action::new((digit - b'1').into()),
        _ => Some(Move::from_letter(word.parse().ok()?)?.action),
    }
}
