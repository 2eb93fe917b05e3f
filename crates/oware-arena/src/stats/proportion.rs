//! The interval of a share whose trials come in correlated groups.

use super::Z_95;

/// Wilson's 95% interval from the successes and the trials of each group.
///
/// If the groups differ by more than chance would make them, the trials count for that much less.
pub fn clustered_interval(groups: &[[usize; 2]]) -> [f64; 2] {
    let [successes, trials] =
        [0, 1].map(|part| groups.iter().map(|group| group[part]).sum::<usize>() as f64);
    if trials == 0.0 {
        return [0.0, 1.0];
    }
    let share = successes / trials;
    let scatter: f64 = groups
        .iter()
        .map(|&[successes, trials]| (successes as f64 - share * trials as f64).powi(2))
        .sum();
    let effective =
        trials / (scatter / (trials * share * (1.0 - share)).max(f64::MIN_POSITIVE)).max(1.0);
    let pull = Z_95 * Z_95 / effective;
    let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    [-reach, reach].map(|reach| ((share + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0))
}
