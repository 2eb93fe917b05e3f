//! A move as the things that happen on the table, for showing it.

use crate::{Action, Illegal, PITS, Position, Rules};

/// Where a move's seeds go. Places are indices into [`Position::counts`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// The pit that is emptied.
    pub origin: usize,
    /// The places that get a seed, in order.
    pub sown: Vec<usize>,
    /// The pits that are then emptied into the mover's store, nearest the last seed first.
    pub captured: Vec<usize>,
}

impl Position {
    /// The course of `action`, if it is legal.
    pub fn trace(self, rules: Rules, action: Action) -> Result<Trace, Illegal> {
        let after = self.after(self.board().try_play(rules, action)?).counts();
        let (mover, before) = (self.to_move(), self.counts());
        let [own, other] =
            [mover, !mover].map(|side| PITS * side.index()..PITS * (side.index() + 1));
        let origin = own.start + action.index();
        let store = (rules == Rules::Bantumi).then_some(2 * PITS + mover.index());
        let circuit = own.chain(store).chain(other).cycle().skip(action.index() + 1);
        let sown: Vec<usize> = circuit
            .filter(|&place| place != origin || rules == Rules::Bantumi)
            .take(before[origin].into())
            .collect();
        let held_seeds = |pit: usize| sown.contains(&pit) || (pit != origin && before[pit] > 0);
        let mut captured: Vec<usize> =
            (0..2 * PITS).filter(|&pit| held_seeds(pit) && after[pit] == 0).collect();
        captured.sort_by_key(|&pit| sown.last().map(|&last| pit.abs_diff(last)));
        Ok(Trace { origin, sown, captured })
    }
}

#[cfg(test)]
mod tests {
    use crate::{Game, Rules, random};

    #[test]
    fn following_a_trace_gives_the_next_position() {
        for (rules, seed) in
            Rules::ALL.into_iter().flat_map(|rules| (0..200).map(move |seed| (rules, seed)))
        {
            let (mut game, mut stream) = (Game::new(rules), random::stream(seed, &[]));
            while let Some(action) = game.legal_actions().choose(&mut stream) {
                let trace = game.position().trace(rules, action).unwrap();
                let mut counts = game.position().counts();
                counts[trace.origin] = 0;
                trace.sown.iter().for_each(|&place| counts[place] += 1);
                for pit in trace.captured {
                    counts[12 + game.to_move().index()] += std::mem::take(&mut counts[pit]);
                }
                game.play(action);
                assert_eq!(counts, game.position().counts());
            }
        }
    }
}
