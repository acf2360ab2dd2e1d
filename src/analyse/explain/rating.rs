//! What each kind of deduction costs a person, and the rating of a whole puzzle. `docs/explaining.md` has the table.

pub(super) const HIDDEN_SINGLE: f64 = 1.0;
pub(super) const NAKED_SINGLE: f64 = 1.0;
/// One rule settles truths.
pub(super) const RULE_ON_TRUTHS: f64 = 1.0;
/// The same through helpers, or by following a whole shape.
pub(super) const FAR_RULE_ON_TRUTHS: f64 = 1.3;
pub(super) const CAGE_BY_TOTAL: f64 = 1.4;
pub(super) const RULE_ON_NUMBERS: f64 = 1.6;
pub(super) const CAGE_BY_MARKS: f64 = 1.7;
/// One rule, but only by trying a value in it.
pub(super) const TRIAL_ON_TRUTHS: f64 = 1.5;
pub(super) const TRIAL_ON_NUMBERS: f64 = 1.9;
pub(super) const LOCKED: f64 = 2.1;
pub(super) const NEEDED_IN_CAGE: f64 = 2.3;
/// For two, three and four cells.
pub(super) const NAKED_SET: [f64; 3] = [2.2, 2.6, 3.1];
pub(super) const HIDDEN_SET: [f64; 3] = [2.4, 2.8, 3.3];
/// For two and three lines.
pub(super) const FISH: [f64; 2] = [3.0, 3.4];
pub(super) const XY_WING: f64 = 3.5;
pub(super) const XYZ_WING: f64 = 3.7;
pub(super) const SEARCH: f64 = 8.0;

/// Where `medium`, `hard` and `very hard` start.
const LEVELS: [f64; 3] = [2.0, 3.0, 6.0];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Easy,
    Medium,
    Hard,
    VeryHard,
}

impl Level {
    /// For the cost of a puzzle's hardest step.
    pub fn of(cost: f64) -> Level {
        let passed = LEVELS.iter().filter(|&&start| cost >= start).count();
        [Level::Easy, Level::Medium, Level::Hard, Level::VeryHard][passed]
    }
}

pub(super) fn innies(houses: usize, cells: usize) -> f64 {
    1.8 + 0.1 * houses as f64 + 0.15 * cells as f64
}

/// `size` counts the rules and the singles in it.
pub(super) fn case(size: usize, is_on_truths: bool) -> f64 {
    let doublings = (size.max(1) as f64).log2();
    let cost = if is_on_truths { 1.0 + 0.6 * doublings } else { 2.0 + 0.8 * doublings };
    cost.min(LEVELS[2] - 0.1)
}

/// A chain of singles alone is never as easy as the patterns that are tried before it.
pub(super) fn chain(size: usize) -> f64 {
    case(size, false).max(XYZ_WING + 0.1)
}

pub(super) fn nested_case(size: usize) -> f64 {
    LEVELS[2] + 0.25 * (size.max(1) as f64).log2()
}

/// For some rules that a solver has shown to force something.
pub(super) fn group(size: usize) -> f64 {
    match size {
        1 => 2.0,
        2 => 2.5,
        _ => 2.1 + 0.6 * (size as f64).log2(),
    }
}

/// The cost of the hardest step, and a little more for each doubling of the work in all steps. It has one decimal more
/// than the costs.
pub(crate) fn rating(costs: impl Iterator<Item = f64>) -> f64 {
    let mut hardest: f64 = 1.0;
    let mut work = 0.0;
    for cost in costs {
        hardest = hardest.max(cost);
        work += cost.exp2() - 2.0;
    }
    ((hardest + 0.1 * (1.0 + work).log2()) * 100.0).round() / 100.0
}
