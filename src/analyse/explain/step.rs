//! A deduction as it is told, with names in place of variables and descriptions in place of reasons.

use indexmap::IndexSet;

use super::deduction::{Basis, Case, Claim, Conclusion, Deduction, End, Grounds, Premise};
use super::marks::Marks;
use super::position::{Manner, Position};
use super::rating;
use super::words::{self, Descriptions, News, Speaker, WHOLE_PUZZLE};
use crate::analyse::sorted::sorted;
use crate::model::key::Key;
use crate::model::{Entry, Known, VarId};

/// From the easiest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Technique {
    /// All other values are ruled out, or all other places.
    Single,
    OneRule,
    TwoRules,
    Group,
    Search,
}

pub(crate) struct Step {
    /// There is at least one.
    pub conclusions: Vec<Narrowed>,
    pub premises: Vec<Narrowed>,
    pub because: Vec<String>,
    pub text: String,
    pub technique: Technique,
    pub pattern: Option<&'static str>,
    pub cost: f64,
    pub scene: Scene,
    /// The unknowns that it leaves one value.
    pub(super) settled: Vec<(VarId, i64)>,
    #[cfg(test)]
    pub cited: Cited,
}

/// A step in the terms of the model, for the tests to check.
#[cfg(test)]
#[derive(Default)]
pub(crate) struct Cited {
    pub constraints: Vec<usize>,
    pub premises: Vec<VarId>,
    pub lost: Vec<(VarId, Vec<i64>)>,
}

/// What is still possible for an unknown.
pub(crate) struct Narrowed {
    pub name: String,
    pub values: Vec<Key>,
    /// What a conclusion rules out, unless the unknown had too many values to list.
    pub removed: Vec<Key>,
}

/// What a picture of a step shows.
#[derive(Clone)]
pub(crate) struct Scene {
    pub before: Known,
    /// With what houses cross out once the conclusions are placed.
    pub after: Known,
    pub concluded: Vec<VarId>,
    /// The cells of a pattern, or else the premises.
    pub premises: Vec<VarId>,
    /// All that a case passes through.
    pub supposed: Vec<VarId>,
    /// Those that have one value left in `before`, which no step has placed yet.
    pub unplaced: Vec<VarId>,
}

impl Step {
    /// For a deduction that is not yet in the reader's marks. `None` if it would add nothing to them.
    pub(super) fn of(
        position: &Position,
        marks: &Marks,
        descriptions: &Descriptions,
        deduction: &Deduction,
    ) -> Option<Step> {
        let is_elimination = matches!(deduction.grounds, Grounds::Elimination);
        let news: Vec<News> = deduction.conclusions.iter().filter_map(|own| news(marks, own, is_elimination)).collect();
        news.first()?;
        let (premises, struck_by) = premises(position, marks, deduction);
        let speaker = Speaker { position, marks, descriptions };
        let own: IndexSet<String> = deduction.rules.iter().map(|&rule| speaker.rule(rule)).collect();
        let technique = match deduction.grounds {
            Grounds::Elimination | Grounds::HiddenSingle => Technique::Single,
            Grounds::Search => Technique::Search,
            _ if own.len() <= 1 => Technique::OneRule,
            _ if own.len() == 2 => Technique::TwoRules,
            _ => Technique::Group,
        };
        let mut cited = struck_by.clone();
        match &deduction.grounds {
            Grounds::Argument { cited: own, .. } => cited.extend(own),
            _ => cited.extend(deduction.rules.iter().flat_map(|&rule| position.taken_for_granted(rule))),
        }
        let mut because = own;
        because.extend(cited.iter().map(|&rule| speaker.rule(rule)));
        if technique == Technique::Search {
            because.insert(WHOLE_PUZZLE.into());
        }
        let narrowed = |var: VarId, left: &mut dyn Iterator<Item = i64>, lost: &[i64]| {
            let subject = position.subjects.of(var);
            let keys = |values: &mut dyn Iterator<Item = i64>| subject.entry.keys(values.map(Into::into));
            Narrowed { name: subject.name.clone(), values: keys(left), removed: keys(&mut lost.iter().copied()) }
        };
        Some(Step {
            conclusions: news.iter().map(|new| narrowed(new.var, &mut new.left.iter().copied(), &new.lost)).collect(),
            premises: premises.iter().map(|&var| narrowed(var, &mut marks.left(var).values(), &[])).collect(),
            because: because.into_iter().collect(),
            text: speaker.sentence(deduction, &news, &struck_by),
            technique,
            pattern: words::pattern_name(deduction),
            cost: deduction.cost,
            settled: news.iter().filter(|new| new.left.len() == 1).map(|new| (new.var, new.left[0])).collect(),
            #[cfg(test)]
            cited: Cited {
                constraints: position.constraints_of(deduction.rules.iter().chain(&cited)),
                premises: premises.clone(),
                lost: news.iter().map(|new| (new.var, new.lost.clone())).collect(),
            },
            scene: scene(marks, deduction, &news, premises),
        })
    }

    /// States an entry's candidates, with no argument.
    pub(super) fn searched(marks: &Marks, entry: &Entry, values: Vec<Key>) -> Step {
        let known = marks.known().clone();
        Step {
            text: words::searched(entry, &values),
            conclusions: vec![Narrowed { name: entry.name(), values, removed: Vec::new() }],
            premises: Vec::new(),
            because: vec![WHOLE_PUZZLE.into()],
            technique: Technique::Search,
            pattern: None,
            cost: rating::SEARCH,
            settled: Vec::new(),
            scene: Scene {
                before: known.clone(),
                after: known,
                concluded: Vec::new(),
                premises: Vec::new(),
                supposed: Vec::new(),
                unplaced: Vec::new(),
            },
            #[cfg(test)]
            cited: Cited::default(),
        }
    }
}

/// What a conclusion adds to the reader's marks. An elimination only states them.
fn news(marks: &Marks, Conclusion { var, claim }: &Conclusion, is_elimination: bool) -> Option<News> {
    let before = marks.left(*var);
    let after = claim.leaves(before);
    let is_new = after != *before || claim.placed().is_some() || is_elimination;
    if marks.is_placed(*var) || !is_new {
        return None;
    }
    let listed = marks.is_listed(*var).then(|| before.values()).into_iter().flatten();
    let lost = listed.filter(|&value| !after.contains(value)).collect();
    Some(News { var: *var, left: after.values().collect(), lost, is_denial: matches!(claim, Claim::Not(_)) })
}

/// The unknowns whose marks a deduction rests on, and the reasons that it cites for having struck those out.
///
/// A single rests on the placed values that struck its marks. On a grid, any other step takes what houses have
/// struck for granted.
fn premises(position: &Position, marks: &Marks, deduction: &Deduction) -> (Vec<VarId>, Vec<usize>) {
    let is_single = matches!(deduction.grounds, Grounds::Elimination | Grounds::HiddenSingle);
    let is_argued = matches!(deduction.grounds, Grounds::Argument { .. });
    let cites_strikes = is_single || (position.manner != Manner::Cases && !is_argued);
    let mut vars = Vec::new();
    let mut reasons = Vec::new();
    for &premise in &deduction.premises {
        let strike = match premise {
            Premise::Lacks(var, value) => marks.strikes(var).iter().find(|own| own.value == value),
            Premise::Placed(_) => None,
        };
        let strike = strike.filter(|strike| cites_strikes || (strike.by.is_none() && !is_argued));
        reasons.extend(strike.map(|strike| strike.reason));
        match strike {
            Some(strike) if is_single => vars.extend(strike.by),
            _ => vars.push(premise.var()),
        }
    }
    (sorted(vars), sorted(reasons))
}

fn scene(marks: &Marks, deduction: &Deduction, news: &[News], mut premises: Vec<VarId>) -> Scene {
    let mut supposed = Vec::new();
    match &deduction.grounds {
        Grounds::Pattern(pattern) => premises.clone_from(&pattern.cells),
        Grounds::Case(case) => add_vars(case, &mut supposed),
        _ => {}
    }
    let before = marks.known().clone();
    let concluded = news.iter().map(|new| new.var).collect();
    Scene { after: before.clone(), before, concluded, premises, supposed: sorted(supposed), unplaced: marks.lone() }
}

fn add_vars(case: &Case, vars: &mut Vec<VarId>) {
    vars.push(case.supposed.var);
    for link in &case.links {
        vars.extend(link.conclusions.iter().map(|conclusion| conclusion.var));
        if let Basis::Case(inner) = &link.basis {
            add_vars(inner, vars);
        }
    }
    if let End::NoValue(var) = case.end {
        vars.push(var);
    }
}
