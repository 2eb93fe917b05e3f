//! The rules and the state of a game in plain words, for a person or a language model.

use crate::{Action, Ending, Game, Move, Position, Rules, Side};

const BOARD: &str = "Two players, South and North, each own a row of six pits and a store. South's \
pits are A, B, C, D, E and F, and North's are a, b, c, d, e and f. There are 48 seeds. In the usual \
game each pit starts with four, and South moves first. A move is the letter of one of your own pits \
that is not empty.";

const OWARE_SOWING: &str = "To move, take all the seeds from that pit and sow them, one to each \
pit, in the order A B C D E F a b c d e f and then A again. Stores get none, and if the sowing goes \
all the way round, it skips the pit that it came from. The players take turns.";

const CAPTURE: &str = "If the last seed falls in one of your opponent's pits and leaves 2 or 3 \
seeds there, you capture them into your store. You then also capture the pit before it if that \
holds 2 or 3, and so on backwards, until a pit doesn't or your opponent's row ends.";

const CAPTURE_FORWARDS: &str = "A capture runs forwards from the last pit in the same way, as far \
as the end of your opponent's row.";

const LEAVE_A_SEED: &str = "Your opponent must have a seed in their row after your move. So a move \
that would capture all their seeds is illegal, and if their row is empty, you must sow into it.";

const HARMLESS_GRAND_SLAM: &str = "If your opponent's row is empty, you must sow into it. A move \
that would capture all your opponent's seeds is legal, but captures nothing.";

const UNLESS_FORCED: &str = "But if every move would leave their row empty, then all are legal, \
and any capture stands.";

const OWARE_END: &str = "The game ends when a store holds more than 24 seeds, when the player to \
move has no legal move, or when a position comes up for the second time with the same player to \
move. Each player then adds the seeds in their own row to their store.";

const EVEN_SPLIT: &str = "After a repetition, though, the seeds in the pits are split evenly.";

const KALAH_SOWING: &str = "To move, take all the seeds from that pit and sow them, one to each \
place, in this order: A B C D E F, South's store, a b c d e f, North's store, and then A again. \
Skip your opponent's store. The pit that you emptied is not skipped. If the last seed falls in your \
own store, you move again. Otherwise it is your opponent's turn.";

const KALAH_CAPTURE: &str = "If the last seed falls in one of your own pits that was empty, and the \
facing pit has seeds, you capture that seed and those into your store. A faces f, B faces e, C faces \
d, D faces c, E faces b and F faces a.";

const KALAH_END: &str = "The game ends as soon as either row is empty. Each player then adds the \
seeds in their own row to their store.";

const RESULT: &str = "Whoever has more seeds wins, and equal totals are a draw.";

impl Rules {
    /// The whole of the rules, in paragraphs.
    pub fn text(self) -> String {
        let paragraphs: [&[&str]; 5] = match self {
            Self::Oware => [&[BOARD], &[OWARE_SOWING], &[CAPTURE], &[LEAVE_A_SEED], &[OWARE_END]],
            Self::Abapa => {
                [&[BOARD], &[OWARE_SOWING], &[CAPTURE], &[HARMLESS_GRAND_SLAM], &[OWARE_END]]
            }
            Self::AwariAntilles => [
                &[BOARD],
                &[OWARE_SOWING],
                &[CAPTURE, CAPTURE_FORWARDS],
                &[LEAVE_A_SEED],
                &[OWARE_END],
            ],
            Self::AwariOracle => [
                &[BOARD],
                &[OWARE_SOWING],
                &[CAPTURE],
                &[LEAVE_A_SEED, UNLESS_FORCED],
                &[OWARE_END, EVEN_SPLIT],
            ],
            Self::Bantumi => [&[BOARD], &[KALAH_SOWING], &[KALAH_CAPTURE], &[], &[KALAH_END]],
        };
        let paragraphs = paragraphs.into_iter().filter(|sentences| !sentences.is_empty());
        let body = Vec::from_iter(paragraphs.map(|sentences| sentences.join(" "))).join("\n\n");
        format!("The rules of the mancala game \"{self}\".\n\n{body} {RESULT}")
    }
}

impl Game {
    /// All that a player who knows the [rules](Rules::text) needs for its move, a fact to a line.
    pub fn describe(&self) -> String {
        let mut lines = Vec::from(Side::ALL.map(|side| holdings(self.position(), side)));
        if !self.moves().is_empty() {
            let moves = Vec::from_iter(self.moves().iter().map(Move::to_string));
            lines.push(format!("The moves so far: {}.", moves.join(" ")));
        }
        if let Some(outcome) = self.outcome() {
            lines.push(format!("The game is over. {outcome}."));
            return lines.join("\n");
        }
        let (side, legal) = (self.to_move(), Vec::from_iter(self.legal_actions()));
        let list = |actions: &[Action]| {
            Vec::from_iter(actions.iter().map(|&action| Move { side, action }.to_string()))
                .join(", ")
        };
        let repeating =
            Vec::from_iter(legal.iter().copied().filter(|&action| self.repeats(action)));
        if !repeating.is_empty() {
            lines.push(format!("Moves that end the game by repetition: {}.", list(&repeating)));
        }
        lines.push(format!("{side} is to move. The legal moves: {}.", list(&legal)));
        lines.join("\n")
    }

    fn repeats(&self, action: Action) -> bool {
        let mut next = self.clone();
        next.play(action);
        next.outcome().is_some_and(|outcome| outcome.ending == Ending::Repetition)
    }
}

fn holdings(position: Position, side: Side) -> String {
    let board = position.seen_by(side);
    let pits =
        Action::ALL.map(|action| format!("{} has {}", Move { side, action }, board.seeds(action)));
    format!("{side}'s pits: {}. {side}'s store has {}.", pits.join(", "), board.store())
}
