//! How a search trades the best move so far against trying others.

/// tuning
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Style {
    pub uct: bool,
    pub c: f32,
    pub growth: f32,
    pub base: f32,
    pub fpu: f32,
    pub fpu_mean: f32,
    pub floor: f32,
    pub soft: f32,
    pub caution: f32,
    pub margin: f32,
    pub doubt: f32,
    pub power: f32,
    pub own: f32,
    pub calm: f32,
    pub batch: u32,
    pub vloss: f32,
}

#[allow(missing_docs)]
impl Style {
    pub const NETWORK: Self = Self {
        uct: false,
        c: 0.8,
        growth: 0.0,
        base: 1000.0,
        fpu: 0.15,
        fpu_mean: 0.0,
        floor: 0.03,
        soft: 0.5,
        caution: 0.7,
        margin: 0.01,
        doubt: 3.0,
        power: 0.0,
        own: 1.0,
        calm: 0.0,
        batch: 16,
        vloss: 1.0,
    };
    pub const PLAYOUT: Self = Self {
        uct: true,
        c: std::f32::consts::SQRT_2,
        fpu: 0.0,
        soft: 0.0,
        margin: 0.0,
        doubt: 0.0,
        caution: 3.0,
        ..Self::NETWORK
    };
}
impl Style {
    /// x
    pub fn network(rules: oware_core::Rules) -> Self {
        if rules == oware_core::Rules::Bantumi {
            Self { margin: 0.07, c: 1.0, ..Self::NETWORK }
        } else {
            Self::NETWORK
        }
    }
}
