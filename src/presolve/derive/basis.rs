//! The whole-number solutions of linear equations, as one point and a short basis.
//!
//! The basis is kept short by LLL reduction (Lenstra, Lenstra and Lovász). All steps on the vectors are exact.
//! Floating point only chooses the steps. Throughout, `None` means an overflow or that no solution is left.

/// Every whole number up to here is exact as a float, with room to spare.
pub(super) const LARGEST_ENTRY: i128 = 1 << 20;
const MOST_STEPS: usize = 10_000;

type Vector = Vec<i128>;

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

pub(super) fn floats(vector: &[i128]) -> Vec<f64> {
    vector.iter().map(|&entry| entry as f64).collect()
}

fn subtract(from: &mut [i128], times: i128, vector: &[i128]) -> Option<()> {
    for (entry, &other) in from.iter_mut().zip(vector) {
        *entry = entry.checked_sub(times.checked_mul(other)?)?;
    }
    Some(())
}

fn subtract_floats(from: &mut [f64], times: f64, vector: &[f64]) {
    for (entry, other) in from.iter_mut().zip(vector) {
        *entry -= times * other;
    }
}

fn weighted_sum(vector: &[i128], weights: &[i128]) -> Option<i128> {
    let mut sum = 0i128;
    for (entry, &weight) in vector.iter().zip(weights) {
        sum = sum.checked_add(entry.checked_mul(weight)?)?;
    }
    Some(sum)
}

/// `origin` plus any whole multiples of `basis`.
pub(super) struct Lattice {
    pub origin: Vector,
    pub basis: Vec<Vector>,
}

impl Lattice {
    /// All whole-number points.
    pub fn whole(dimensions: usize) -> Lattice {
        let unit = |at: usize| (0..dimensions).map(|other| i128::from(other == at)).collect();
        Lattice { origin: vec![0; dimensions], basis: (0..dimensions).map(unit).collect() }
    }

    /// Keeps the points whose weighted sum is `total`, by Euclid's algorithm on the sums of the basis vectors.
    pub fn restrict(&mut self, weights: &[i128], total: i128) -> Option<()> {
        let mut rows: Vec<(i128, Vector)> = Vec::new();
        for vector in self.basis.drain(..) {
            rows.push((weighted_sum(&vector, weights)?, vector));
        }
        loop {
            rows.sort_by_key(|(sum, _)| sum.unsigned_abs());
            let [.., (second, other), (largest, vector)] = &mut rows[..] else { return None };
            if *second == 0 {
                break;
            }
            subtract(vector, *largest / *second, other)?;
            *largest %= *second;
        }
        // Only the last vector changes the sum any more.
        let (step, vector) = rows.pop()?;
        let excess = weighted_sum(&self.origin, weights)?.checked_sub(total)?;
        if excess.checked_rem(step)? != 0 {
            return None;
        }
        subtract(&mut self.origin, excess / step, &vector)?;
        self.basis = rows.into_iter().map(|(_, vector)| vector).collect();
        self.reduce()
    }

    /// LLL, and then the origin is moved to a point near 0.
    fn reduce(&mut self) -> Option<()> {
        const LOVASZ: f64 = 0.95;
        // The Gram–Schmidt vectors of the part of the basis that is reduced.
        let mut orthogonal: Vec<Vec<f64>> = Vec::new();
        for _ in 0..MOST_STEPS {
            let at = orthogonal.len();
            let (earlier, later) = self.basis.split_at_mut(at);
            let Some(vector) = later.first_mut() else {
                return size_reduce(&mut self.origin, earlier, &orthogonal).map(drop);
            };
            let own = size_reduce(vector, earlier, &orthogonal)?;
            let is_in_order = orthogonal.last().is_none_or(|last| {
                let along = dot(&floats(vector), last);
                dot(&own, &own) + along * along / dot(last, last) >= LOVASZ * dot(last, last)
            });
            if is_in_order {
                orthogonal.push(own);
            } else {
                self.basis.swap(at - 1, at);
                orthogonal.pop();
            }
        }
        None
    }

    /// For each basis vector, the linear function that gives its multiple in a point less the origin.
    pub fn duals(&self) -> Option<Vec<Vec<f64>>> {
        const TOLERANCE: f64 = 1e-9;
        let basis: Vec<Vec<f64>> = self.basis.iter().map(|vector| floats(vector)).collect();
        let mut duals = basis.clone();
        for (at, vector) in basis.iter().enumerate() {
            let scale = dot(&duals[at], vector);
            let own: Vec<f64> = duals[at].iter().map(|entry| entry / scale).collect();
            for dual in &mut duals {
                let along = dot(dual, vector);
                subtract_floats(dual, along, &own);
            }
            duals[at] = own;
        }
        let is_exact = |i: usize, j: usize| (dot(&duals[i], &basis[j]) - f64::from(i == j)).abs() < TOLERANCE;
        (0..basis.len()).all(|i| (0..basis.len()).all(|j| is_exact(i, j))).then_some(duals)
    }
}

/// Takes the nearest multiples of a basis off a vector. Returns the part of it at right angles to them all.
fn size_reduce(vector: &mut Vector, basis: &[Vector], orthogonal: &[Vec<f64>]) -> Option<Vec<f64>> {
    // A multiple too large for a float to hold exactly leaves a remainder for another pass.
    const MOST_PASSES: usize = 8;
    for _ in 0..MOST_PASSES {
        let mut largest = 0f64;
        for (other, direction) in basis.iter().zip(orthogonal).rev() {
            let times = (dot(&floats(vector), direction) / dot(direction, direction)).round();
            largest = largest.max(times.abs());
            subtract(vector, times as i128, other)?;
        }
        if largest < LARGEST_ENTRY as f64 {
            break;
        }
    }
    let mut own = floats(vector);
    for direction in orthogonal {
        let along = dot(&own, direction) / dot(direction, direction);
        subtract_floats(&mut own, along, direction);
    }
    Some(own)
}
