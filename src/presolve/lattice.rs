//! Rewrites a long sum over a short basis of its whole-number solutions.
//!
//! When every letter stands in every column, no column says anything until nearly all letters are known. But the
//! solutions of one equation form a lattice: one solution plus whole multiples of some vectors. After LLL reduction
//! those vectors are nearly at right angles, and only two or three multiples of each keep the digits in range. So
//! each letter becomes a short sum of small unknowns (the reformulation of Aardal, Hurkens and Lenstra).
//!
//! All steps on the vectors are exact. Floating point only chooses the steps, and bounds the multiples with a margin.

use super::{FactKind, Linear, Plan};
use crate::model::{Domain, VarId};

const MOST_VARS: usize = 16;
/// Every whole number up to here is exact as a float, with room to spare.
const LARGEST_ENTRY: i128 = 1 << 20;
const MOST_STEPS: usize = 10_000;
/// With more combinations of multiples than this, the columns are the better search space.
const MOST_POINTS: f64 = 1e6;
const MARGIN: f64 = 1e-3;

type Vector = Vec<i128>;

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

fn floats(vector: &[i128]) -> Vec<f64> {
    vector.iter().map(|&entry| entry as f64).collect()
}

fn subtract(from: &mut [i128], times: i128, vector: &[i128]) -> Option<()> {
    from.iter_mut()
        .zip(vector)
        .try_for_each(|(entry, &other)| entry.checked_sub(times.checked_mul(other)?).map(|left| *entry = left))
}

/// `origin` plus any whole multiples of `basis`.
struct Lattice {
    origin: Vector,
    basis: Vec<Vector>,
}

impl Lattice {
    /// Keeps the points whose weighted sum is `total`, by Euclid's algorithm on the sums of the basis vectors.
    fn restrict(&mut self, weights: &[i128], total: i128) -> Option<()> {
        let sum = |vector: &Vector| {
            vector.iter().zip(weights).try_fold(0i128, |sum, (x, w)| sum.checked_add(x.checked_mul(*w)?))
        };
        let mut rows: Vec<(i128, Vector)> =
            self.basis.drain(..).map(|vector| Some((sum(&vector)?, vector))).collect::<Option<_>>()?;
        loop {
            rows.sort_by_key(|(sum, _)| sum.unsigned_abs());
            let [.., (second, other), (largest, vector)] = &mut rows[..] else { return None };
            if *second == 0 {
                break;
            }
            subtract(vector, *largest / *second, other)?;
            *largest %= *second;
        }
        let ((step, vector), excess) = (rows.pop()?, sum(&self.origin)?.checked_sub(total)?);
        (excess.checked_rem(step)? == 0).then_some(())?;
        subtract(&mut self.origin, excess / step, &vector)?;
        self.basis = rows.into_iter().map(|(_, vector)| vector).collect();
        self.reduce()
    }

    /// LLL, and then the origin is moved to a point near 0.
    fn reduce(&mut self) -> Option<()> {
        const LOVASZ: f64 = 0.95;
        let mut upright: Vec<Vec<f64>> = Vec::new();
        for _ in 0..MOST_STEPS {
            let at = upright.len();
            let (earlier, later) = self.basis.split_at_mut(at);
            let Some(vector) = later.first_mut() else { return shorten(&mut self.origin, earlier, &upright).map(drop) };
            let own = shorten(vector, earlier, &upright)?;
            let is_in_order = upright.last().is_none_or(|last| {
                let along = dot(&floats(vector), last);
                dot(&own, &own) + along * along / dot(last, last) >= LOVASZ * dot(last, last)
            });
            if is_in_order {
                upright.push(own);
            } else {
                self.basis.swap(at - 1, at);
                upright.pop();
            }
        }
        None
    }

    /// For each basis vector, the linear function that gives its multiple in a point less the origin.
    fn duals(&self) -> Option<Vec<Vec<f64>>> {
        let basis: Vec<Vec<f64>> = self.basis.iter().map(|vector| floats(vector)).collect();
        let mut duals = basis.clone();
        for (at, vector) in basis.iter().enumerate() {
            let scale = dot(&duals[at], vector);
            let own: Vec<f64> = duals[at].iter().map(|entry| entry / scale).collect();
            for dual in &mut duals {
                let along = dot(dual, vector);
                dual.iter_mut().zip(&own).for_each(|(entry, own)| *entry -= along * own);
            }
            duals[at] = own;
        }
        let is_exact = |(i, dual): (usize, &Vec<f64>)| {
            basis.iter().enumerate().all(|(j, v)| (dot(dual, v) - f64::from(i == j)).abs() < 1e-9)
        };
        duals.iter().enumerate().all(is_exact).then_some(duals)
    }
}

/// Takes the nearest multiples of a basis off a vector. Returns the part of it at right angles to them all.
fn shorten(vector: &mut Vector, basis: &[Vector], upright: &[Vec<f64>]) -> Option<Vec<f64>> {
    const MOST_PASSES: usize = 8;
    for _ in 0..MOST_PASSES {
        let mut largest = 0f64;
        for (other, direction) in basis.iter().zip(upright).rev() {
            let times = (dot(&floats(vector), direction) / dot(direction, direction)).round();
            largest = largest.max(times.abs());
            subtract(vector, times as i128, other)?;
        }
        if largest < LARGEST_ENTRY as f64 {
            break;
        }
    }
    let mut own = floats(vector);
    for direction in upright {
        let along = dot(&own, direction) / dot(direction, direction);
        own.iter_mut().zip(direction).for_each(|(entry, other)| *entry -= along * other);
    }
    Some(own)
}

/// The greatest value of a linear function of digits from 0 to `top`, which may have to differ.
fn greatest(function: &[f64], top: i64, differ: bool) -> f64 {
    let mut sorted = function.to_vec();
    sorted.sort_by(f64::total_cmp);
    let digit = |(rank, weight): (usize, &f64)| match (*weight < 0.0, differ) {
        (true, true) => rank as i64,
        (true, false) => 0,
        (false, true) => top - (sorted.len() - 1 - rank) as i64,
        (false, false) => top,
    } as f64 * weight;
    sorted.iter().enumerate().map(digit).sum()
}

/// Adds facts that say `sum of terms = total`, for digits from 0 to `top`. Adds nothing if it returns `None`.
pub(super) fn reformulate(
    plan: &mut Plan,
    terms: &[(i128, VarId)],
    total: i128,
    top: i64,
    constraint: usize,
) -> Option<()> {
    let (weights, vars): (Vec<i128>, Vec<VarId>) = terms.iter().copied().unzip();
    let is_digit = |var: &VarId| matches!(plan.domains[var.index()].ends(), (0.., high) if high <= top);
    (vars.len() <= MOST_VARS && vars.iter().all(is_digit)).then_some(())?;
    let differ = vars.len() as i64 <= top + 1
        && vars.iter().enumerate().all(|(at, &a)| vars[..at].iter().all(|&b| plan.differ(a, b)));
    let unit = |at: usize| (0..vars.len()).map(|other| i128::from(other == at)).collect();
    let mut lattice = Lattice { origin: vec![0; vars.len()], basis: (0..vars.len()).map(unit).collect() };
    if differ && vars.len() as i64 == top + 1 {
        lattice.restrict(&vec![1; vars.len()], (top * (top + 1) / 2).into())?;
    }
    lattice.restrict(&weights, total)?;
    lattice.basis.iter().chain([&lattice.origin]).flatten().all(|entry| entry.abs() < LARGEST_ENTRY).then_some(())?;
    let range = |dual: &Vec<f64>| {
        let (at_origin, negated) =
            (dot(dual, &floats(&lattice.origin)), dual.iter().map(|entry| -entry).collect::<Vec<_>>());
        let low = (-greatest(&negated, top, differ) - at_origin - MARGIN).ceil() as i64;
        // An empty range means no solution, and any one value then fails the equations.
        (low, ((greatest(dual, top, differ) - at_origin + MARGIN).floor() as i64).max(low))
    };
    let ranges: Vec<(i64, i64)> = lattice.duals()?.iter().map(range).collect();
    let points: f64 = ranges.iter().map(|(low, high)| (high - low + 1) as f64).product();
    (points <= MOST_POINTS).then_some(())?;
    let multiples: Vec<VarId> = ranges.into_iter().map(|(low, high)| plan.new_var(Domain::Range(low, high))).collect();
    for (at, &var) in vars.iter().enumerate() {
        let steps = lattice.basis.iter().zip(&multiples).map(|(vector, &multiple)| (-vector[at] as i64, multiple));
        let (terms, origin) =
            (steps.filter(|&(step, _)| step != 0).chain([(1, var)]).collect(), lattice.origin[at] as i64);
        plan.add(FactKind::Linear(Linear { terms, low: origin, high: origin }), constraint);
    }
    Some(())
}
