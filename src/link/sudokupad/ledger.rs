//! Traces each constraint, mark and sentence to the call that made it, to tell what a form leaves out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::keys::{Drawing, Stated};
use crate::error::Error;
use crate::link::UserCall;
use crate::model::Origin;
use crate::source::{Sources, Span, excerpt};

/// What made something.
#[derive(Clone, Copy)]
pub(super) enum Maker<'a> {
    Board,
    /// A built-in rule that the form has.
    Key(Drawing),
    /// Any other built-in rule, or else the outermost of the user's own.
    Rule(&'a UserCall),
    /// A statement outside any rule.
    Statement,
}

pub(super) struct Ledger<'a> {
    /// The calls at each end of a chain of calls. A loop makes several with one chain, and they go out alike.
    makers: FxHashMap<&'a [Span], (&'a UserCall, Option<Drawing>)>,
    pub stated: Vec<Stated>,
}

impl<'a> Ledger<'a> {
    pub fn new(calls: &'a [UserCall], state: impl Fn(&UserCall) -> Option<Stated>) -> Ledger<'a> {
        let mut makers = FxHashMap::default();
        let mut all = Vec::new();
        for call in calls {
            let stated = if call.is_built_in && !call.is_conditional { state(call) } else { None };
            let drawing = stated.as_ref().map(|stated| stated.drawing);
            let (_, shared) = makers.entry(&call.chain[..]).or_insert((call, drawing));
            if *shared != drawing {
                *shared = None;
            }
            all.extend(stated.map(|stated| (call, stated)));
        }
        let stated = all.into_iter().filter(|(call, _)| makers[&call.chain[..]].1.is_some());
        let stated = stated.map(|(_, stated)| stated).collect();
        Ledger { makers, stated }
    }

    /// The user's calls that led to something, outermost first.
    fn calls(&self, origin: &Origin) -> impl Iterator<Item = (&'a UserCall, Option<Drawing>)> {
        let chain = origin.calls.as_deref().unwrap_or_default();
        (1..=chain.len()).filter_map(|length| self.makers.get(&chain[..length]).copied())
    }

    pub fn maker(&self, origin: &Origin) -> Maker<'a> {
        match self.calls(origin).find(|(call, _)| call.is_built_in).or_else(|| self.calls(origin).next()) {
            Some((call, _)) if call.is_sudoku() => Maker::Board,
            Some((_, Some(drawing))) => Maker::Key(drawing),
            Some((call, None)) => Maker::Rule(call),
            None => Maker::Statement,
        }
    }

    /// A warning for each rule or statement behind the constraints that no key states.
    pub fn warnings(&self, lost: &[&Origin], marks: &[&Origin], words: &[&Origin], sources: &Sources) -> Vec<Error> {
        const MOST: usize = 20;
        let (drawn, said) = (self.telling(marks), self.telling(words));
        let has_loose_ones = drawn.contains(&None) || said.contains(&None);
        let mut seen = FxHashSet::default();
        let mut warnings = Vec::new();
        for &origin in lost {
            let rule = if let Maker::Rule(call) = self.maker(origin) { Some(call) } else { None };
            let span = rule.map_or(origin.span, |call| call.call.span);
            let plain_rule = rule.filter(|call| !call.is_conditional);
            let is_in = |telling: &FxHashSet<Option<Span>>| {
                let mut calls = self.calls(origin).filter(|(call, _)| !call.is_conditional);
                calls.any(|(call, _)| telling.contains(&Some(call.definition)))
            };
            let fate = match (is_in(&drawn), is_in(&said)) {
                (true, true) => "it goes out as its drawing and its words",
                (true, false) => "it goes out as its drawing, with no words",
                (false, true) => "it goes out as its words",
                _ if has_loose_ones => "players will see it only if the puzzle's own words or drawings tell it",
                _ => "players will not see it",
            };
            if !seen.insert((plain_rule.map_or(span, |call| call.definition), fate)) {
                continue;
            }
            let condition = if rule.is_some() && plain_rule.is_none() { " under a condition" } else { "" };
            let message = format!("a link cannot state `{}`{condition}, so {fate}", excerpt(sources.text(span)));
            let warning = Error::input(message).at(span);
            warnings.push(if is_in(&said) { warning } else { warning.help("`words(\"…\")` tells players a rule") });
        }
        if warnings.len() > MOST {
            let more = warnings.drain(MOST - 1..).count();
            warnings.push(Error::input(format!("a link cannot state {more} more rules of this puzzle")));
        }
        warnings
    }

    /// The definitions that made any of some marks or words, and `None` if one stands outside all rules.
    fn telling(&self, origins: &[&Origin]) -> FxHashSet<Option<Span>> {
        let mut telling = FxHashSet::default();
        for origin in origins {
            match self.maker(origin) {
                Maker::Board | Maker::Key(_) => {}
                Maker::Rule(call) if call.is_built_in => _ = telling.insert(Some(call.definition)),
                Maker::Rule(_) => telling.extend(self.calls(origin).map(|(call, _)| Some(call.definition))),
                Maker::Statement => _ = telling.insert(None),
            }
        }
        telling
    }
}
