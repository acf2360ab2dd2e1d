//! Sums whose terms are known to differ: killer cages, kakuro runs, arrows, magic squares.
//!
//! One literal says "digit d is among the terms", and one for each set of digits with a fitting total fixes those.
//! Propagation then knows, for one, that two digits adding to 4 are 1 and 3. The cages are found from the plan's
//! houses, so a user's own rule gets them too. A set costs a clause for each digit.

use dashu_int::IBig;

use super::complement::MOST_TERMS;
use super::presence;
use super::store::Variables;
use crate::encode::gates::Guard;
use crate::encode::sums::expression::{Atom, Expression};
use crate::encode::sums::totalizer::Window;
use crate::model::bounds::Bounds;
use crate::model::{Domain, VarId, number};
use crate::plan::{HouseId, bits};
use crate::sat::Lit;

/// Terms with one factor that all differ.
struct Cage {
    factor: IBig,
    cells: Vec<VarId>,
    /// The values of its cells in ascending order, if they are few, and enough to go round.
    digits: Option<Vec<i64>>,
}

struct DigitSet {
    /// A bit for each of the cage's digits.
    members: u64,
    total: i64,
}

impl Cage {
    /// The bounds of its total, without its factor.
    fn reach(&self, vars: &Variables) -> Bounds {
        let Some(digits) = &self.digits else {
            let ends = || self.cells.iter().map(|&cell| vars.domains.ends(cell));
            let low: IBig = ends().map(|(low, _)| IBig::from(low)).sum();
            return Bounds::new(low, ends().map(|(_, high)| IBig::from(high)).sum::<IBig>());
        };
        let size = self.cells.len();
        Bounds::new(digits[..size].iter().sum::<i64>(), digits[digits.len() - size..].iter().sum::<i64>())
    }

    /// Its totals with which a sum can lie in a window, given the bounds of the rest of that sum.
    fn fitting(&self, vars: &Variables, window: Window, rest: Bounds) -> Bounds {
        let mut room = [window.low - rest.high, window.high - rest.low];
        if number::is_negative(&self.factor) {
            room.reverse();
        }
        let reach = self.reach(vars);
        let low = number::ceiling(&room[0], &self.factor).max(reach.low);
        Bounds::new(low, number::floor(&room[1], &self.factor).min(reach.high))
    }

    fn put_back(&self, vars: &mut Variables, sum: &mut Expression) {
        for &cell in &self.cells {
            sum.terms.push((self.factor.clone(), Atom::Int(vars.integer(cell))));
        }
    }
}

/// Replaces each cage of a sum by its total. Returns `None` if the sum was one cage, and the window on it has been
/// required under the guard.
pub(super) fn replace(vars: &mut Variables, mut sum: Expression, window: Window, guard: &Guard) -> Option<Expression> {
    let tuning = &vars.ints.gates.tuning;
    let (most_sets, most_of_a_total) = (tuning.most_digit_sets, tuning.most_digit_sets_of_a_total);
    if sum.terms.len() > MOST_TERMS || most_sets == 0 {
        return Some(sum);
    }
    let cages: Vec<Cage> = std::iter::from_fn(|| take_cage(vars, &mut sum)).collect();
    if cages.is_empty() {
        return Some(sum);
    }
    if let [cage] = &cages[..]
        && sum.terms.is_empty()
        && (window.required || !guard.is_always())
    {
        let totals = cage.fitting(vars, window, sum.bounds(&vars.ints));
        let most = if totals.low == totals.high { most_of_a_total } else { most_sets };
        if let Some(sets) = digit_sets(vars, cage, &totals, most) {
            choose_one(vars, cage, &sets, guard);
            return None;
        }
        cage.put_back(vars, &mut sum);
        return Some(sum.tidied(&vars.ints));
    }

    for (at, cage) in cages.iter().enumerate() {
        let mut totals = cage.reach(vars);
        if window.required {
            let mut rest = sum.bounds(&vars.ints);
            for later in &cages[at + 1..] {
                rest.add(&later.factor, &later.reach(vars));
            }
            totals = cage.fitting(vars, window, rest);
        }
        // A pair inside a longer sum does as well in the order encoding, with fewer clauses.
        match if cage.cells.len() > 2 { digit_sets(vars, cage, &totals, most_sets) } else { None } {
            Some(sets) => {
                let chosen = choose_one(vars, cage, &sets, Guard::ALWAYS);
                sum.add(&cage.factor, &total_of(vars, &sets, &chosen));
            }
            None => cage.put_back(vars, &mut sum),
        }
    }
    Some(sum.tidied(&vars.ints))
}

/// Takes the largest cage out of a sum.
fn take_cage(vars: &Variables, sum: &mut Expression) -> Option<Cage> {
    let mut seeds: Vec<(&IBig, HouseId)> = Vec::new();
    for (factor, atom) in &sum.terms {
        seeds.extend(vars.housed(*atom).iter().flat_map(|&var| vars.houses.of(var)).map(|&house| (factor, house)));
    }
    seeds.sort_unstable();
    let shared = seeds.chunk_by(|a, b| a == b).filter(|alike| alike.len() > 1).map(|alike| alike[0]);
    let grown = shared.map(|(factor, house)| (factor.clone(), grow(vars, sum, factor, house)));
    let (factor, cells) = grown.max_by_key(|(_, cells)| cells.len())?;
    sum.terms.retain(|&(_, atom)| vars.housed(atom).is_none_or(|var| !cells.contains(&var)));
    let digits = vars.domains.digits_of(cells.iter().copied()).filter(|digits| digits.len() >= cells.len());
    Some(Cage { factor, cells, digits })
}

/// The terms with one factor that are in a house, and then each other that differs from all of those.
fn grow(vars: &Variables, sum: &Expression, factor: &IBig, house: HouseId) -> Vec<VarId> {
    let alike = sum.terms.iter().filter(|(own, _)| own == factor).filter_map(|&(_, atom)| vars.housed(atom));
    let (mut cells, others): (Vec<_>, Vec<_>) = alike.partition(|&var| vars.houses.of(var).contains(&house));
    for other in others {
        if cells.iter().all(|&cell| vars.houses.differ(other, cell)) {
            cells.push(other);
        }
    }
    cells
}

/// The sets with a total in range that each cell has a digit of. `None` if there are more than `most`.
fn digit_sets(vars: &Variables, cage: &Cage, totals: &Bounds, most: usize) -> Option<Vec<DigitSet>> {
    const MOST_TRIED: usize = 6000;
    let digits = cage.digits.as_ref()?;
    let wanted = number::clamped(&totals.low)..=number::clamped(&totals.high);
    let options_of = |&cell: &VarId| {
        (0..digits.len()).fold(0u64, |mask, at| mask | u64::from(vars.domains.contains(cell, digits[at])) << at)
    };
    let options: Vec<u64> = cage.cells.iter().map(options_of).collect();

    let mut sets = Vec::new();
    // Each with the position of the next digit that it may take.
    let mut unfinished = vec![(DigitSet { members: 0, total: 0 }, 0)];
    for _ in 0..MOST_TRIED {
        let Some((set, next)) = unfinished.pop() else { return (sets.len() <= most).then_some(sets) };
        let missing = cage.cells.len() - set.members.count_ones() as usize;
        let Some(least) = digits.get(next..next + missing) else { continue };
        let greatest = &digits[digits.len() - missing..];
        let with = |more: &[i64]| set.total + more.iter().sum::<i64>();
        if with(least) > *wanted.end() || with(greatest) < *wanted.start() {
            continue;
        }
        if missing > 0 {
            let longer = DigitSet { members: set.members | 1 << next, total: set.total + digits[next] };
            unfinished.extend([(set, next + 1), (longer, next + 1)]);
        } else if options.iter().all(|mask| mask & set.members != 0) {
            sets.push(set);
        }
    }
    None
}

/// Requires the cage to hold one of the sets, and gives the literal of each.
fn choose_one(vars: &mut Variables, cage: &Cage, sets: &[DigitSet], guard: &Guard) -> Vec<Lit> {
    let digits = cage.digits.as_ref().expect("a cage with sets has digits");
    let mut chosen = Vec::new();
    for set in sets {
        let meaning =
            || format!("the digits are {:?}", Vec::from_iter(bits(set.members).map(|at| digits[at as usize])));
        chosen.push(if sets.len() == 1 && guard.is_always() { Lit::TRUE } else { vars.ints.gates.fresh(meaning) });
    }
    vars.ints.gates.add_if(guard, chosen.iter().copied());

    for (at, &digit) in digits.iter().enumerate() {
        let has: Vec<bool> = sets.iter().map(|set| set.members >> at & 1 == 1).collect();
        if !has.contains(&true) {
            for &cell in &cage.cells {
                let place = vars.is(cell, digit);
                vars.ints.gates.add_if(guard, [!place]);
            }
            continue;
        }
        let present = presence::among(vars, &cage.cells, digit);
        let gates = &mut vars.ints.gates;
        if !has.contains(&false) {
            gates.add_if(guard, [present]);
            continue;
        }
        for (&set, &has) in chosen.iter().zip(&has) {
            gates.add([!set, present.when(has)]);
        }
        for truth in [true, false] {
            let supports = chosen.iter().zip(&has).filter(|&(_, &has)| has == truth).map(|(&set, _)| set);
            gates.add_if(guard, supports.chain([!present.when(truth)]));
        }
    }
    chosen
}

/// The total of the chosen set.
fn total_of(vars: &mut Variables, sets: &[DigitSet], chosen: &[Lit]) -> Expression {
    // With no set, the formula has failed already.
    let Some(domain) = Domain::of(sets.iter().map(|set| set.total).collect()) else { return Expression::default() };
    let ints = &mut vars.ints;
    let total = ints.add(domain.clone(), || "the total of some cells".into());
    ints.order(total);
    for value in domain.values() {
        let is = ints.is(total, value);
        let with_total = || chosen.iter().zip(sets).filter(|(_, set)| set.total == value).map(|(&lit, _)| lit);
        for set in with_total() {
            ints.gates.add([!set, is]);
        }
        ints.gates.add(with_total().chain([!is]));
    }
    Atom::Int(total).into()
}
