//! What one rule gives at once: its offers, and those that it makes when they are taken.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::trace::{premises, trace};
use super::trail::{Offer, Trail, Why};
use crate::analyse::explain::deduction::{Conclusion, Deduction, Grounds};
use crate::analyse::explain::position::Position;
use crate::analyse::explain::rating;
use crate::analyse::sorted::sorted;
use crate::model::VarId;

/// Of what a shape forces, this many offers are compared with the first, to find those with the same reason.
const MOST_COMPARED: usize = 24;

/// How far a rule reaches. Nearer ones are used first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Subjects,
    Helpers,
    Shape,
}

/// A rule with offers. The greatest is taken first, so a solver goes on from where they have just been.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    reach: Reverse<Reach>,
    round: usize,
    rule: Reverse<usize>,
}

pub(super) struct Offers {
    /// For each rule.
    waiting: Vec<Vec<Offer>>,
    has_helpers: Vec<bool>,
    turns: BinaryHeap<Turn>,
    round: usize,
    /// Wide subjects of which some literal has been settled.
    touched: VecDeque<VarId>,
    /// How much of the trail has been looked through for those.
    scanned: usize,
}

impl Offers {
    pub fn new(position: &Position) -> Offers {
        let is_helper = |&var: &VarId| position.subjects.get(var).is_none();
        Offers {
            waiting: vec![Vec::new(); position.reasons.len()],
            has_helpers: position.reasons.iter().map(|reason| reason.vars.iter().any(is_helper)).collect(),
            turns: BinaryHeap::new(),
            round: 0,
            touched: VecDeque::new(),
            scanned: 0,
        }
    }

    /// Propagates, and files the offers under their rules.
    fn collect(&mut self, trail: &mut Trail) {
        assert!(trail.propagate().is_ok(), "the marks have a solution");
        while let Some(offer) = trail.offers.pop_front() {
            let rule = trail.rule(offer.why).expect("only a rule makes an offer");
            let reach = match offer.why {
                Why::Shape { .. } => Reach::Shape,
                _ if self.has_helpers[rule] => Reach::Helpers,
                _ => Reach::Subjects,
            };
            let turn = Turn { reach: Reverse(reach), round: self.round, rule: Reverse(rule) };
            if self.turns.peek() != Some(&turn) {
                self.turns.push(turn);
            }
            self.waiting[rule].push(offer);
        }
    }

    /// `None` once nothing follows from any one rule.
    pub fn next(&mut self, trail: &mut Trail, position: &Position) -> Option<Deduction> {
        self.round += 1;
        loop {
            self.collect(trail);
            if let Some(found) = self.wide_value(trail, position) {
                return Some(found);
            }
            while let Some(turn) = self.turns.pop() {
                if let Some(found) = self.take(trail, position, turn) {
                    return Some(found);
                }
            }
            match trail.follow_shapes() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(_) => unreachable!("the marks have a solution"),
            }
        }
    }

    fn take(&mut self, trail: &mut Trail, position: &Position, turn: Turn) -> Option<Deduction> {
        let Turn { reach: Reverse(reach), rule: Reverse(rule), .. } = turn;
        let start = trail.len();
        self.waiting[rule].retain(|offer| !trail.holds(offer.lit));
        let first = *self.waiting[rule].first()?;
        if matches!(first.why, Why::Shape { .. }) || trail.formula.is_sweeping(rule) {
            self.take_alike(trail, rule, first);
            self.turns.push(turn);
        } else {
            self.take_all(trail, rule);
        }

        let is_said = |offer: &Offer| {
            let is_own = trail.formula.meaning(offer.lit).is_some() && trail.rule(offer.why).is_some();
            is_own || trail.formula.places(offer.lit)
        };
        let said: Vec<_> =
            (start..trail.len()).map(|place| trail.at(place)).filter(is_said).map(|own| own.lit).collect();
        let mut conclusions = Vec::new();
        for &lit in &said {
            trail.formula.says(position, lit).add_to(&mut conclusions);
        }
        conclusions.sort_by_key(|conclusion| conclusion.var);
        let trace = trace(trail, Some(rule), said, start);
        let is_on_truths = conclusions.iter().all(|conclusion| position.plan.domain(conclusion.var).size() == 2);
        let cost = match reach {
            _ if !is_on_truths => rating::RULE_ON_NUMBERS,
            Reach::Subjects => rating::RULE_ON_TRUTHS,
            Reach::Helpers | Reach::Shape => rating::FAR_RULE_ON_TRUTHS,
        };
        let premises = premises(trail, position, &trace.ends);
        Some(Deduction {
            premises,
            rules: trace.rules.into_iter().collect(),
            conclusions,
            grounds: Grounds::Rule,
            cost,
        })
    }

    /// Takes the offers of a rule's clauses until they make no more.
    fn take_all(&mut self, trail: &mut Trail, rule: usize) {
        let is_by_clause = |offer: &mut Offer| matches!(offer.why, Why::Clause(_));
        loop {
            let offers: Vec<Offer> = self.waiting[rule].extract_if(.., is_by_clause).collect();
            if offers.is_empty() {
                return;
            }
            for Offer { lit, why } in offers {
                if !trail.holds(lit) {
                    trail.assign(lit, why);
                    self.collect(trail);
                }
            }
        }
    }

    /// A shape makes offers all over the grid. One step takes those that have the reason of the first.
    fn take_alike(&mut self, trail: &mut Trail, rule: usize, first: Offer) {
        let reason = sorted(trail.antecedents(first));
        let near = self.waiting[rule].iter().take(MOST_COMPARED).copied();
        let alike: Vec<Offer> = near.filter(|&offer| sorted(trail.antecedents(offer)) == reason).collect();
        for Offer { lit, why } in alike {
            if !trail.holds(lit) {
                trail.assign(lit, why);
            }
        }
        self.collect(trail);
    }

    /// A wide subject has no marks to cross out, and is placed once all of its literals are settled.
    fn wide_value(&mut self, trail: &Trail, position: &Position) -> Option<Deduction> {
        if !trail.formula.has_wide_vars() {
            return None;
        }
        self.touched
            .extend((self.scanned..trail.len()).filter_map(|place| trail.formula.wide_var(trail.at(place).lit)));
        self.scanned = trail.len();
        while let Some(var) = self.touched.pop_front() {
            let pins = trail.formula.pins(var);
            if !position.marks.is_placed(var) && pins.iter().all(|&lit| trail.holds(lit)) {
                let open = pins.iter().copied().filter(|lit| !lit.is_constant());
                let trace = trace(trail, None, open.collect(), usize::MAX);
                return Some(Deduction {
                    premises: premises(trail, position, &trace.ends),
                    rules: trace.rules.into_iter().collect(),
                    conclusions: vec![Conclusion::is(var, position.solution[var.index()])],
                    grounds: Grounds::Rule,
                    cost: rating::RULE_ON_NUMBERS,
                });
            }
        }
        None
    }
}
