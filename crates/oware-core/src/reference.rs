//! The rules done seed by seed, as a person would.
//!
//! This is the twin that tests hold the vectorised moves to, and the baseline of the benchmarks.
//! It shares no logic with them.

use crate::{Action, ActionSet, ForSouth, Observation, Position, Rules, Side};

/// Counts in the order of the notation: South's pits, North's pits, and the two stores.
type Counts = Observation;

/// A game played one seed at a time.
#[derive(Clone, Debug)]
pub struct ReferenceGame {
    rules: Rules,
    counts: Counts,
    to_move: Side,
    since_capture: Vec<(Counts, Side)>,
    repeated: bool,
}

impl ReferenceGame {
    /// A game from `position`.
    pub fn new(rules: Rules, position: Position) -> Self {
        let (counts, to_move) = (position.counts(), position.to_move());
        Self { rules, counts, to_move, since_capture: Vec::new(), repeated: false }
    }

    /// The pits and stores in the order of the notation.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// Whose move it is.
    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// What the mover sees.
    pub fn observation(&self) -> Observation {
        let mut seen = self.counts;
        if self.to_move == Side::North {
            seen[..12].rotate_left(6);
            seen.swap(12, 13);
        }
        seen
    }

    /// The legal actions: none once the game is over.
    pub fn legal_actions(&self) -> ActionSet {
        let (mover, counts) = (self.to_move, &self.counts);
        let sowable = Action::ALL.into_iter().filter(|&action| counts[pit(mover, action)] > 0);
        if self.rules == Rules::Bantumi {
            return sowable.filter(|_| row_total(counts, !mover) > 0).collect();
        }
        if self.repeated || counts[12] > 24 || counts[13] > 24 {
            return ActionSet::EMPTY;
        }
        let leaves_a_seed = |&action: &Action| row_total(&self.after_oware(action), !mover) > 0;
        let legal: ActionSet = sowable.clone().filter(leaves_a_seed).collect();
        if legal.is_empty() && self.rules == Rules::AwariOracle { sowable.collect() } else { legal }
    }

    /// Plays a legal action.
    pub fn play(&mut self, action: Action) {
        let before = (self.counts, self.to_move);
        (self.counts, self.to_move) = match self.rules {
            Rules::Bantumi => self.after_kalah(action),
            _ => (self.after_oware(action), !self.to_move),
        };
        if self.counts[12..] == before.0[12..] {
            self.since_capture.push(before);
        } else {
            self.since_capture.clear();
        }
        self.repeated = self.since_capture.contains(&(self.counts, self.to_move));
    }

    /// The margin of a finished game.
    pub fn final_margin(&self) -> ForSouth<i8> {
        let rows_are_split = self.repeated && self.rules == Rules::AwariOracle;
        let [south, north] = Side::ALL.map(|side| {
            self.counts[store(side)]
                + if rows_are_split { 0 } else { row_total(&self.counts, side) }
        });
        ForSouth(south as i8 - north as i8)
    }

    fn after_oware(&self, action: Action) -> Counts {
        let (mover, origin) = (self.to_move, pit(self.to_move, action));
        let mut sown = self.counts;
        let (mut hand, mut last) = (std::mem::take(&mut sown[origin]), origin);
        while hand > 0 {
            last = (last + 1) % 12;
            if last != origin {
                sown[last] += 1;
                hand -= 1;
            }
        }
        let capturable = |&pit: &usize| row(!mover).contains(&pit) && matches!(sown[pit], 2 | 3);
        let backward = (0..=last).rev().take_while(capturable);
        let runs_forward = self.rules == Rules::AwariAntilles && capturable(&last);
        let forward = (last + 1..12).take_while(|pit| runs_forward && capturable(pit));
        let mut taken = sown;
        for pit in backward.chain(forward) {
            taken[store(mover)] += std::mem::take(&mut taken[pit]);
        }
        if self.rules == Rules::Abapa && row_total(&taken, !mover) == 0 { sown } else { taken }
    }

    fn after_kalah(&self, action: Action) -> (Counts, Side) {
        let mover = self.to_move;
        let circuit = row(mover).chain([store(mover)]).chain(row(!mover)).cycle();
        let mut counts = self.counts;
        let mut last = pit(mover, action);
        let hand = std::mem::take(&mut counts[last]);
        for place in circuit.skip(action.index() + 1).take(hand.into()) {
            counts[place] += 1;
            last = place;
        }
        if row(mover).contains(&last) && counts[last] == 1 && counts[11 - last] > 0 {
            counts[store(mover)] += 1 + counts[11 - last];
            (counts[last], counts[11 - last]) = (0, 0);
        }
        (counts, if last == store(mover) { mover } else { !mover })
    }
}

fn row(side: Side) -> std::ops::Range<usize> {
    6 * side.index()..6 * side.index() + 6
}

fn pit(side: Side, action: Action) -> usize {
    row(side).start + action.index()
}

fn store(side: Side) -> usize {
    12 + side.index()
}

fn row_total(counts: &Counts, side: Side) -> u8 {
    counts[row(side)].iter().sum()
}
