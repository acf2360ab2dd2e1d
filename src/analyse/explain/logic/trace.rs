//! Follows the trail back from a conclusion or a conflict, to the rules and the marks that it rests on.

use std::collections::{BTreeMap, VecDeque};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::trail::{Conflict, Offer, Trail, Why};
use crate::analyse::explain::deduction::{Basis, Case, Claim, End, Link, Premise};
use crate::analyse::explain::position::Position;
use crate::analyse::sorted::sorted;
use crate::sat::Lit;

#[derive(Default)]
pub(super) struct Trace {
    /// The nearest first.
    pub rules: IndexSet<usize, FxBuildHasher>,
    /// The literals at which it stopped.
    pub ends: Vec<Lit>,
}

/// A case, with all that it rests on.
#[derive(Clone)]
pub(super) struct Refutation {
    pub case: Case,
    pub rules: Vec<usize>,
    /// Literals of subjects that held before the supposition.
    pub ends: Vec<Lit>,
    /// Its rules and its singles, and those of the cases within it.
    pub size: usize,
}

/// Whether a literal is something that the marks can show.
fn is_mark(trail: &Trail, lit: Lit) -> bool {
    trail.formula.meaning(lit).is_some() || matches!(trail.why(lit), Why::Given)
}

/// Goes back from some true literals to the marks that stood before the place `until` on the trail.
pub(super) fn trace(trail: &Trail, rule: Option<usize>, lits: Vec<Lit>, until: usize) -> Trace {
    let mut trace = Trace::default();
    trace.rules.extend(rule);
    let mut seen = FxHashSet::default();
    let mut unopened = VecDeque::from(lits);
    while let Some(lit) = unopened.pop_front() {
        if !seen.insert(lit) {
            continue;
        } else if trail.place(lit) < until && is_mark(trail, lit) {
            trace.ends.push(lit);
            continue;
        }
        let why = trail.why(lit);
        trace.rules.extend(trail.rule(why));
        unopened.extend(trail.antecedents(Offer { lit, why }));
    }
    trace
}

pub(super) fn premises(trail: &Trail, position: &Position, ends: &[Lit]) -> Vec<Premise> {
    let mut premises = Vec::new();
    for &lit in ends {
        if trail.formula.meaning(lit).is_none() {
            premises.extend(trail.formula.wide_var(lit).map(Premise::Placed));
            continue;
        }
        let conclusion = trail.formula.says(position, lit);
        match conclusion.claim {
            Claim::Among(_) => premises.push(Premise::Placed(conclusion.var)),
            Claim::Not(values) => {
                premises.extend(values.into_iter().map(|value| Premise::Lacks(conclusion.var, value)))
            }
        }
    }
    sorted(premises)
}

/// How long the case from a supposition at the place `start` is, without what stood before it.
pub(super) struct Measure {
    pub size: usize,
    /// Its one rule that is no house, if it has just one and stays among the unknowns of that.
    pub only_rule: Option<usize>,
}

pub(super) fn measure(trail: &Trail, position: &Position, conflict: &Conflict, start: usize) -> Measure {
    let formula = &trail.formula;
    let mut rules: Vec<usize> = conflict.rule.into_iter().filter(|&rule| !formula.is_house(rule)).collect();
    let mut singles = usize::from(rules.is_empty());
    let mut vars = Vec::new();
    let mut is_seen = vec![false; trail.len() - start];
    let mut unopened = conflict.lits.clone();
    while let Some(lit) = unopened.pop() {
        let Some(at) = trail.place(lit).checked_sub(start) else { continue };
        if std::mem::replace(&mut is_seen[at], true) {
            continue;
        }
        let why = trail.why(lit);
        match trail.rule(why) {
            Some(rule) if !formula.is_house(rule) => rules.push(rule),
            _ => singles += usize::from(at > 0 && formula.places(lit)),
        }
        vars.extend(formula.meaning(lit).map(|meaning| meaning.var));
        unopened.extend(trail.antecedents(Offer { lit, why }));
    }
    let rules = sorted(rules);
    let has_all = |&rule: &usize| vars.iter().all(|var| position.reasons[rule].vars.binary_search(var).is_ok());
    let is_local = |&rule: &usize| !formula.is_sweeping(rule);
    let only_rule = rules.first().copied().filter(|rule| rules.len() == 1 && is_local(rule) && has_all(rule));
    Measure { size: if only_rule.is_some() { 1 } else { rules.len() + singles }, only_rule }
}

/// The case from the supposition at the place `start`. `inner` has the cases that `Why::Refuted` refers to.
pub(super) fn refutation(
    trail: &Trail,
    position: &Position,
    conflict: &Conflict,
    start: usize,
    inner: &[Refutation],
) -> Refutation {
    let last = trace(trail, conflict.rule, conflict.lits.clone(), usize::MAX);
    let end = end(trail, position, conflict, &last);
    let mut rules = last.rules;
    let mut size = 1;
    let mut ends = Vec::new();
    let mut bases = BTreeMap::new();
    let mut seen = FxHashSet::default();
    let mut unopened = last.ends;
    while let Some(lit) = unopened.pop() {
        if !seen.insert(lit) || trail.place(lit) == start {
            continue;
        } else if trail.place(lit) < start {
            ends.push(lit);
            continue;
        }
        let offer = trail.at(trail.place(lit));
        if let Why::Refuted(number) = offer.why {
            let refuted = &inner[number as usize];
            rules.extend(&refuted.rules);
            unopened.extend(&refuted.ends);
            size += refuted.size;
            bases.insert(trail.place(lit), Basis::Case(Box::new(refuted.case.clone())));
            continue;
        }
        let own = trace(trail, trail.rule(offer.why), trail.antecedents(offer), usize::MAX);
        bases.extend(basis(trail, offer, &own).map(|basis| (trail.place(lit), basis)));
        rules.extend(own.rules);
        unopened.extend(own.ends);
    }
    let links = links(trail, position, bases);
    size += links.len();
    let case = Case { supposed: trail.formula.says(position, trail.at(start).lit), links, end };
    Refutation { case, rules: rules.into_iter().collect(), ends, size }
}

/// `None` for what goes without saying: a strike, or one mark in the words of another.
fn basis(trail: &Trail, offer: Offer, own: &Trace) -> Option<Basis> {
    match trail.rule(offer.why) {
        _ if trail.is_strike(offer) => None,
        Some(house) if trail.formula.is_house(house) && own.rules.len() == 1 => {
            let is_by_value = own.ends.iter().any(|&lit| trail.formula.places(lit));
            Some(if is_by_value { Basis::Rules(vec![house]) } else { Basis::OnlyPlace { house } })
        }
        Some(_) => Some(Basis::Rules(own.rules.iter().copied().collect())),
        None => trail.formula.places(offer.lit).then_some(Basis::LastValue),
    }
}

/// What one rule gives in a row is one link.
fn links(trail: &Trail, position: &Position, bases: BTreeMap<usize, Basis>) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    for (place, basis) in bases {
        let conclusion = trail.formula.says(position, trail.at(place).lit);
        match (links.last_mut(), &basis) {
            (Some(Link { conclusions, basis: Basis::Rules(earlier) }), Basis::Rules(rules))
                if earlier[0] == rules[0] =>
            {
                conclusion.add_to(conclusions);
                let further: Vec<usize> = rules.iter().copied().filter(|rule| !earlier.contains(rule)).collect();
                earlier.extend(further);
            }
            (Some(Link { conclusions, basis: Basis::Rules(_) }), Basis::LastValue)
                if conclusions.iter().any(|earlier| earlier.var == conclusion.var) =>
            {
                conclusion.add_to(conclusions);
            }
            _ => links.push(Link { conclusions: vec![conclusion], basis }),
        }
    }
    links
}

fn end(trail: &Trail, position: &Position, conflict: &Conflict, last: &Trace) -> End {
    let formula = &trail.formula;
    let by_rules = || End::Rules(last.rules.iter().copied().collect());
    if conflict.lits.iter().any(|&lit| formula.meaning(lit).is_none()) {
        return by_rules();
    }
    let mut said = conflict.lits.iter().map(|&lit| formula.says(position, lit));
    let Some(first) = said.next() else { return by_rules() };
    let Some(house) = conflict.rule else { return End::NoValue(first.var) };
    let others: Vec<_> = said.collect();
    if !formula.is_house(house) || others.iter().any(|other| other.claim != first.claim) {
        return by_rules();
    }
    match (&first.claim, &others[..]) {
        (Claim::Among(values), [other]) => End::Twice { house, vars: [first.var, other.var], value: values[0] },
        (Claim::Not(values), _) if values.len() == 1 => End::NoPlace { house, var: first.var, value: values[0] },
        _ => by_rules(),
    }
}
