//! Comparisons and membership. Either is false where one of its sides is undefined.

use std::rc::Rc;

use super::Algebra;
use super::arithmetic::hint_for_cell;
use crate::error::{Error, Result};
use crate::ground::lookup::{has_truth, kind_bit};
use crate::ground::meter::BULK;
use crate::ground::value::{List, Logic, Pick, Term, Value};
use crate::limits::deeper;
use crate::model::{Builder, Node, NodeId, Pattern, Reading, Run, number};
use crate::syntax::tree::Comparison;

const LENGTH_UNKNOWN: &str = "a list whose length depends on an unknown cannot be compared with another";

/// A comparison before its undefined cases are made false, so that `!=` can still negate it.
#[derive(Clone, Copy)]
pub(in crate::ground) struct Verdict {
    pub holds: NodeId,
    pub defined: NodeId,
    pub known: bool,
}

impl Verdict {
    fn constant(holds: bool) -> Verdict {
        Verdict { holds: NodeId::of_truth(holds), defined: NodeId::TRUE, known: true }
    }

    fn about(term: Term, holds: NodeId) -> Verdict {
        Verdict { holds, defined: term.defined, known: term.known }
    }
}

impl Algebra {
    pub fn compare(&mut self, comparison: Comparison, a: &Value, b: &Value) -> Result<Logic> {
        let (verdict, negated) = match comparison {
            Comparison::Equal => (self.equal(a, b)?, false),
            Comparison::Unequal => (self.equal(a, b)?, true),
            Comparison::AtMost => (self.at_most(a, b)?, false),
            Comparison::Greater => (self.at_most(a, b)?, true),
            Comparison::AtLeast => (self.at_most(b, a)?, false),
            Comparison::Less => (self.at_most(b, a)?, true),
            Comparison::In => (self.member(a, b)?, false),
            Comparison::NotIn => (self.member(a, b)?, true),
        };
        let holds = if negated { self.build.not(verdict.holds) } else { verdict.holds };
        let node = if verdict.defined == NodeId::TRUE { holds } else { self.build.all([verdict.defined, holds]) };
        Ok(Logic { node, known: verdict.known })
    }

    fn numbers(&mut self, a: &Value, b: &Value, relate: fn(&mut Builder, NodeId, NodeId) -> NodeId) -> Result<Verdict> {
        let terms = [self.term(a)?, self.term(b)?];
        let holds = if terms[0].bottom == terms[1].bottom {
            relate(&mut self.build, terms[0].top, terms[1].top)
        } else {
            let (tops, _) = self.over_one_bottom(&terms)?;
            relate(&mut self.build, tops[0], tops[1])
        };
        Ok(Verdict::about(self.combined(holds, NodeId::ONE, &terms), holds))
    }

    fn at_most(&mut self, a: &Value, b: &Value) -> Result<Verdict> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Ok(Verdict::constant(a <= b)),
            _ if !a.is_collection() || !b.is_collection() => self.numbers(a, b, Builder::at_most),
            (Value::Pick(pick), _) => self.by_option(pick, |algebra, option| algebra.at_most(option, b)),
            (_, Value::Pick(pick)) => self.by_option(pick, |algebra, option| algebra.at_most(a, option)),
            _ => deeper(|| self.in_dictionary_order(a, b)),
        }
    }

    /// The first items that differ decide. If none do, the shorter list comes first.
    fn in_dictionary_order(&mut self, a: &Value, b: &Value) -> Result<Verdict> {
        let a = self.items(a)?;
        let b = self.items(b)?;
        if !a.guards.is_empty() || !b.guards.is_empty() {
            return Err(Error::input(LENGTH_UNKNOWN));
        } else if a.is_set || b.is_set {
            let error = Error::input("only lists have a dictionary order, and this compares a set");
            return Err(error.help("for a subset, write `all(v in b for v in a)`"));
        }
        self.step(a.values.len() + b.values.len())?;
        let defined = [self.items_defined(&a), self.items_defined(&b)];
        let defined = self.build.all(defined);
        let mut holds = NodeId::of_truth(a.values.len() <= b.values.len());
        let mut known = defined == NodeId::TRUE && a.is_fixed() && b.is_fixed();
        for (a, b) in a.values.iter().zip(&b.values).rev() {
            let at_most = self.at_most(a, b)?;
            let ties = if a.is_numeric() { self.at_most(b, a)? } else { self.equal(a, b)? };
            let rest = self.build.implies(ties.holds, holds);
            holds = self.build.all([at_most.holds, rest]);
            known &= at_most.known;
        }
        Ok(Verdict { holds, defined, known })
    }

    pub fn equal(&mut self, a: &Value, b: &Value) -> Result<Verdict> {
        self.meter.tick();
        Ok(match (a, b) {
            (Value::Int(a), Value::Int(b)) => Verdict::constant(a == b),
            (Value::Text(a), Value::Text(b)) | (Value::Symbol(a), Value::Symbol(b)) => Verdict::constant(a == b),
            (Value::Point(a, _), Value::Point(b, _)) => Verdict::constant(a == b),
            (Value::Edge(a, b), Value::Edge(c, d)) => Verdict::constant((a, b) == (c, d)),
            (Value::None, Value::None) => Verdict::constant(true),
            _ if a.is_numeric() && b.is_numeric() => self.numbers(a, b, Builder::equal)?,
            (Value::Pick(a), Value::Pick(b)) if self.have_same_options(a, b) => {
                let holds = self.build.equal(a.index, b.index);
                let defined = self.build.all([a.defined, b.defined]);
                Verdict { holds, defined, known: false }
            }
            (Value::Pick(pick), other) | (other, Value::Pick(pick)) => {
                self.by_option(pick, |g, option| g.equal(option, other))?
            }
            (Value::Number(term), Value::Text(_) | Value::None)
            | (Value::Text(_) | Value::None, Value::Number(term)) => Verdict::about(*term, NodeId::FALSE),
            (Value::Int(_), Value::Text(_)) | (Value::Text(_), Value::Int(_)) | (Value::None, _) | (_, Value::None) => {
                Verdict::constant(false)
            }
            (Value::Runs(cells, reading), lengths) | (lengths, Value::Runs(cells, reading)) => {
                self.runs_are(cells, *reading, lengths)?
            }
            _ if a.is_collection() && b.is_collection() => deeper(|| self.equal_lists(a, b))?,
            _ => {
                let error = Error::input(format!("{} cannot be compared with {}", a.described(), b.described()));
                let beside_number = match (a.is_numeric(), b.is_numeric()) {
                    (_, true) => a,
                    (true, false) => b,
                    (false, false) => return Err(error),
                };
                return Err(hint_for_cell(error, beside_number));
            }
        })
    }

    /// Whether two picks are equal exactly when their indices are.
    pub fn have_same_options(&self, a: &Pick, b: &Pick) -> bool {
        let (Some(first), Some(second)) = (a.options.lookup(&self.build), b.options.lookup(&self.build)) else {
            return false;
        };
        let is_plain = |pick: &Pick| pick.options.values.len() == first.different && first.kinds.count_ones() <= 1;
        let mixes_truths = first.has_truth && matches!(a.options.values[0], Value::List(_));
        is_plain(a)
            && is_plain(b)
            && !mixes_truths
            && (Rc::ptr_eq(&a.options, &b.options) || first.has_same_positions(second))
    }

    fn by_option(
        &mut self,
        pick: &Pick,
        mut judge: impl FnMut(&mut Self, &Value) -> Result<Verdict>,
    ) -> Result<Verdict> {
        let verdicts: Vec<Verdict> =
            pick.options.values.iter().map(|o| deeper(|| judge(self, o))).collect::<Result<_>>()?;
        self.step(verdicts.len())?;
        let holds = self.select_truth(pick.index, verdicts.iter().map(|verdict| verdict.holds).collect());
        let defined = self.select_truth(pick.index, verdicts.iter().map(|verdict| verdict.defined).collect());
        Ok(Verdict { holds, defined: self.build.all([pick.defined, defined]), known: false })
    }

    fn equal_lists(&mut self, a: &Value, b: &Value) -> Result<Verdict> {
        let a = self.items(a)?;
        let b = self.items(b)?;
        if !a.guards.is_empty() || !b.guards.is_empty() {
            return Err(Error::input(LENGTH_UNKNOWN));
        } else if a.values.len() != b.values.len() {
            self.step(a.values.len() + b.values.len())?;
            let own: Vec<Verdict> =
                a.values.iter().chain(&b.values).map(|v| self.equal(v, v)).collect::<Result<_>>()?;
            let defined = self.build.all(own.iter().map(|own| own.defined).chain(a.defined).chain(b.defined));
            return Ok(Verdict { holds: NodeId::FALSE, defined, known: defined == NodeId::TRUE });
        }
        self.step(a.values.len())?;
        self.warn_of_written_order(&a, &b);
        let pairs: Vec<Verdict> =
            a.values.iter().zip(&b.values).map(|(a, b)| self.equal(a, b)).collect::<Result<_>>()?;
        Ok(Verdict {
            holds: self.build.all(pairs.iter().map(|pair| pair.holds)),
            defined: self.build.all(pairs.iter().map(|pair| pair.defined).chain(a.defined).chain(b.defined)),
            known: pairs.iter().all(|pair| pair.known) && a.is_fixed() && b.is_fixed(),
        })
    }

    fn runs_are(&mut self, cells: &[NodeId], reading: Reading, lengths: &Value) -> Result<Verdict> {
        let list = self.items(lengths)?;
        let not_lengths = || {
            let error = Error::input("`runs` is compared with a list of constant lengths");
            error.help("`\"?\"` stands for one run of any length, and `\"*\"` for any number of runs")
        };
        if !list.is_fixed() {
            return Err(not_lengths());
        }
        let mut runs = Vec::new();
        for value in &list.values {
            runs.push(match value {
                Value::Int(length) => Run::Length(u32::try_from(*length).unwrap_or(0)),
                Value::Text(text) if &**text == "?" => Run::One,
                Value::Text(text) if &**text == "*" => Run::Many,
                _ => return Err(not_lengths()),
            });
        }
        self.step(cells.len() * runs.len() / BULK)?;
        runs.dedup_by(|a, b| (*a, *b) == (Run::Many, Run::Many));
        let room: usize = runs.iter().map(|run| run.room()).sum();
        let holds = if room > cells.len() + 1 || runs.contains(&Run::Length(0)) {
            NodeId::FALSE
        } else {
            let pattern = Pattern { runs, reading };
            self.build.add(match pattern.as_lengths() {
                Some(lengths) => Node::Runs(cells.into(), lengths),
                None => Node::Matches(cells.into(), Box::new(pattern)),
            })
        };
        Ok(Verdict { holds, defined: NodeId::TRUE, known: false })
    }

    fn member(&mut self, item: &Value, collection: &Value) -> Result<Verdict> {
        match (item, collection) {
            (Value::Pick(pick), _) => self.by_option(pick, |grounder, option| grounder.member(option, collection)),
            (Value::Text(_) | Value::None, Value::Range(low, high)) => {
                let defined = self.build.all([low.defined, high.defined]);
                Ok(Verdict { holds: NodeId::FALSE, defined, known: defined == NodeId::TRUE })
            }
            (Value::Int(number), Value::Range(low, high))
                if let (Some(low), Some(high)) = (self.constant(*low), self.constant(*high)) =>
            {
                Ok(Verdict::constant((low..=high).contains(&&(*number).into())))
            }
            (_, Value::Range(low, high)) => {
                let term = self.term(item)?;
                let whole = self.whole(Term { defined: NodeId::TRUE, known: false, ..term })?;
                let inside = self.build.between(whole.top, low.top, high.top);
                let holds = self.build.all([whole.defined, inside]);
                Ok(Verdict::about(self.combined(holds, NodeId::ONE, &[term, *low, *high]), holds))
            }
            _ => {
                let list = self.items(collection)?;
                self.member_of_list(item, &list)
            }
        }
    }

    fn member_of_list(&mut self, item: &Value, list: &List) -> Result<Verdict> {
        const WORTH_INDEXING: usize = 6;
        let defined = list.defined.unwrap_or(NodeId::TRUE);
        if list.values.len() >= WORTH_INDEXING
            && let Some(key) = item.key(&self.build)
            && let Some(lookup) = list.lookup(&self.build)
            && lookup.kinds == kind_bit(&key)
            && !matches!(item, Value::List(item) if item.is_set || lookup.has_truth || has_truth(&key))
            && (list.guards.is_empty() || lookup.different == list.values.len())
        {
            let holds = lookup.position(&key).map_or(NodeId::FALSE, |at| list.guard(at));
            return Ok(Verdict { holds, defined, known: list.is_fixed() });
        }
        self.step(list.values.len())?;
        let small = |value: &Value| if let Value::Int(n) = value { number::small(&(*n).into()) } else { None };
        if let Value::Number(term @ Term { bottom: NodeId::ONE, known: false, .. }) = *item
            && let Some(values) = list.values.iter().map(small).collect::<Option<Vec<_>>>().filter(|_| list.is_fixed())
        {
            return Ok(Verdict::about(term, self.build.member(term.top, values)));
        }
        let own = match item {
            Value::Number(term) => *term,
            _ => {
                let defined = self.defined(item);
                Term { defined, ..Term::whole(NodeId::ZERO, defined == NodeId::TRUE) }
            }
        };
        let mut matches = Vec::new();
        let mut defined = vec![defined, own.defined];
        let mut known = own.known && list.is_fixed();
        for (guard, value) in list.guarded() {
            let verdict = self.equal(item, value)?;
            known &= verdict.known;
            if verdict.holds != NodeId::FALSE {
                matches.push(self.build.all([guard, verdict.holds]));
            }
            if verdict.defined != NodeId::TRUE {
                defined.push(self.build.implies(guard, verdict.defined));
            }
        }
        Ok(Verdict { holds: self.build.any(matches), defined: self.build.all(defined), known })
    }
}
