//! Pig solved the obvious way, to check the fast solver and to time it against.

/// `p[i][j][k]` is the chance of winning with score i, against score j, with turn total k. Sweeps
/// over all states until none moves by more than `tolerance`.
#[allow(clippy::needless_range_loop)] // Indices keep it close to the formula.
pub fn value_iteration(goal: usize, tolerance: f64) -> Vec<Vec<Vec<f64>>> {
    let mut p: Vec<_> = (0..goal).map(|i| vec![vec![0.0; goal - i]; goal]).collect();
    loop {
        let mut largest_move: f64 = 0.0;
        for i in 0..goal {
            for j in 0..goal {
                for k in 0..goal - i {
                    let ahead: f64 = (2..=6)
                        .map(|face| p[i][j].get(k + face).unwrap_or(&1.0))
                        .sum();
                    let roll: f64 = (1.0 - p[j][i][0] + ahead) / 6.0;
                    let best = if k == 0 {
                        roll
                    } else {
                        roll.max(1.0 - p[j][i + k][0])
                    };
                    largest_move = largest_move.max((best - p[i][j][k]).abs());
                    p[i][j][k] = best;
                }
            }
        }
        if largest_move < tolerance {
            return p;
        }
    }
}
