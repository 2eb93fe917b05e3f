//! The random seed of each board.

/// Board `i` has the seed `first + i * stride`, which is hashed before anything is drawn from it.
#[derive(Clone, Copy)]
pub struct BoardSeeds {
    pub first: u64,
    pub stride: u64,
}

impl BoardSeeds {
    /// The stride is 2^64 over the golden ratio, whose multiples stay as far apart as any can: two
    /// environments share no board unless their seeds differ by more than 2^42. It is odd, so that
    /// seats which go by a seed's parity alternate along the boards.
    pub fn new(first: u64) -> Self {
        Self { first, stride: 0x9e37_79b9_7f4a_7c15 }
    }

    #[inline]
    pub fn of(self, board: usize) -> u64 {
        self.first.wrapping_add(self.stride.wrapping_mul(board as u64))
    }
}
