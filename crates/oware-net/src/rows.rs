//! What a row's pits add up to: how long it can stall, how far it reaches, and where it lands.
//!
//! A row is the bytes of a number, the first pit lowest. All of this follows Oware's sowing.

use oware_core::{PITS, SEEDS};

/// The seeds that each pit can sow within its row. More than that all count alike.
const ROOM: [usize; PITS - 1] = [5, 4, 3, 2, 1];
/// What a seed in each of those pits adds to a row's place in [`SPARE_MOVES`].
const STRIDES: [usize; PITS - 1] = [360, 60, 12, 3, 1];

/// A move only takes seeds on to pits with smaller strides, so it leads to an earlier place.
static SPARE_MOVES: [u8; 2520] = {
    const fn seeds(place: usize, pit: usize) -> usize {
        place / STRIDES[pit] % (ROOM[pit] + 2)
    }
    let (mut table, mut entry) = ([0; _], 0);
    while entry < table.len() * ROOM.len() {
        let (place, pit) = (entry / ROOM.len(), entry % ROOM.len());
        let (mut next, mut sown) = (place - seeds(place, pit) * STRIDES[pit], pit + 1);
        while sown <= pit + seeds(place, pit) && sown < ROOM.len() {
            next += if seeds(place, sown) <= ROOM[sown] { STRIDES[sown] } else { 0 };
            sown += 1;
        }
        if next < place && seeds(place, pit) <= ROOM[pit] && table[next] >= table[place] {
            table[place] = table[next] + 1;
        }
        entry += 1;
    }
    table
};

/// For a pit and its seeds, a 1 in the pit of the other row that takes the last, or after a lap a 2.
static LANDINGS: [[u64; 64]; PITS] = {
    let (mut table, mut entry) = ([[0; _]; _], 0);
    while entry < PITS * SEEDS as usize {
        let (pit, beyond_first) = (entry % PITS, entry / PITS);
        let last = (pit + 1 + beyond_first % 11) % 12;
        if last >= PITS {
            let kind = if beyond_first < 11 { 1 } else { 2 };
            table[pit][beyond_first + 1] = kind << (8 * (last - PITS));
        }
        entry += 1;
    }
    table
};

/// The most moves that `row` can make on end without passing a seed to the other.
#[inline(always)]
pub fn spare_moves(row: u64) -> u8 {
    let term = |pit: usize| usize::from(row.to_le_bytes()[pit]).min(ROOM[pit] + 1) * STRIDES[pit];
    SPARE_MOVES[(0..ROOM.len()).map(term).sum::<usize>()]
}

/// The most that a pit's number and its seeds add up to. At 6 it enters the other row.
#[inline(always)]
pub fn reach(row: u64) -> u8 {
    (row + 0x0504_0302_0100).to_le_bytes()[..PITS].iter().copied().fold(0, u8::max)
}

/// For each pit of the other row: 1 if a move of `row` ends there, plus 2 if one does after a lap.
#[inline(always)]
pub fn landings(row: u64) -> u64 {
    (0..PITS).fold(0, |all, pit| all | LANDINGS[pit][usize::from(row.to_le_bytes()[pit] & 63)])
}

#[cfg(test)]
mod tests {
    use oware_core::{Action, Board, Rules, random};
    use rand::RngExt;

    use super::*;

    /// The board after `action`, from the same side. The other row is too full to be captured from.
    fn sown(row: u64, action: Action) -> [[u8; 8]; 2] {
        let (seeds, full) = (row.to_le_bytes().iter().sum::<u8>(), 0x0303_0303_0303);
        let board = Board::from_rows([row | u64::from(30 - seeds) << 48, full]).unwrap();
        let next = board.play_unchecked(Rules::Oware, action).board;
        [next.flipped().row_bytes(), next.row_bytes() - full].map(u64::to_le_bytes)
    }

    fn stall(row: u64) -> u8 {
        let moves = Action::ALL.map(|action| sown(row, action)).into_iter();
        let spare = moves.filter(|[own, other]| *other == [0; 8] && *own != row.to_le_bytes());
        spare.map(|[own, _]| 1 + stall(u64::from_le_bytes(own))).max().unwrap_or(0)
    }

    #[test]
    fn spare_moves_are_those_of_a_search_by_the_rules() {
        let mut stream = random::stream(0, &[]);
        for _ in 0..300 {
            let mut pits = [0; 8];
            pits[..PITS].fill_with(|| stream.random_range(0..=2));
            pits[stream.random_range(0..PITS)] = stream.random_range(0..=8);
            let row = u64::from_le_bytes(pits);
            assert_eq!(spare_moves(row), stall(row), "{pits:?}");
        }
    }

    #[test]
    fn a_landing_is_where_the_last_seed_falls() {
        for (action, seeds) in Action::ALL.into_iter().flat_map(|a| (1..=30).map(move |s| (a, s))) {
            let [fewer, all] = [seeds - 1, seeds].map(|seeds| seeds << (8 * action.index()));
            let [before, after] = [fewer, all].map(|row| u64::from_le_bytes(sown(row, action)[1]));
            assert_eq!(landings(all), (after - before) * if seeds > 11 { 2 } else { 1 });
        }
    }
}
