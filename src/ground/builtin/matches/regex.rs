//! From a regular expression to the moves of an automaton, over the characters that a line can have.
//!
//! `regex-syntax` parses it. Thompson's construction gives a graph with empty steps, and those are then followed
//! ahead of time, which leaves one state for each character of the pattern. Nothing is determinised, so no pattern
//! takes exponential room.

use regex_syntax::ast::{self, Ast, ClassSetItem, GroupKind, RepetitionKind};
use regex_syntax::hir::translate::Translator;
use regex_syntax::hir::{Class, Hir, HirKind, Look, Repetition};

use crate::error::{Error, Result};
use crate::ground::algebra::Algebra;
use crate::limits::{MOVES, REGEX_STEPS, deeper};
use crate::model::{Move, Moves};
use crate::source::excerpt;

pub(super) const START: u32 = 0;

/// The moves, in which a letter is a position in `characters`, and the accepting states.
pub(super) fn compile(algebra: &mut Algebra, pattern: &str, characters: &[char]) -> Result<(Moves, Vec<u32>)> {
    let mut graph = Graph { algebra, characters, steps: vec![Step::Accept], landings: vec![0] };
    graph.landings[START as usize] = graph.before(&parse(pattern)?, 0)?;
    graph.moves()
}

fn parse(pattern: &str) -> Result<Hir> {
    let fault = |span: &ast::Span, problem: &str| {
        Error::input(format!("at character {} of `{}`: {problem}", span.start.column, excerpt(pattern)))
    };
    let tree = ast::parse::Parser::new().parse(pattern).map_err(|error| match error.kind() {
        ast::ErrorKind::UnsupportedBackreference => {
            let error = fault(error.span(), "back-references are not supported");
            error.help("say that the items are equal in a condition of its own, as in `line[1] = line[3]`")
        }
        ast::ErrorKind::UnsupportedLookAround => {
            let error = fault(error.span(), "look-ahead and look-behind are not supported");
            error.help("join two calls of `matches` with `and` or `and not`")
        }
        kind => fault(error.span(), &kind.to_string()),
    })?;
    ast::visit(&tree, Unsupported).map_err(|(span, what)| fault(&span, &format!("{what} are not supported")))?;
    Translator::new().translate(pattern, &tree).map_err(|error| fault(error.span(), &error.kind().to_string()))
}

/// Finds what the parser takes, but would need Unicode's tables or is read otherwise by other engines.
struct Unsupported;

impl ast::Visitor for Unsupported {
    type Output = ();
    type Err = (ast::Span, &'static str);

    fn finish(self) -> Result<(), Self::Err> {
        Ok(())
    }

    fn visit_pre(&mut self, tree: &Ast) -> Result<(), Self::Err> {
        use ast::AssertionKind::{EndLine, EndText, StartLine, StartText};
        let what = match tree {
            Ast::Flags(_) => "flags",
            Ast::Group(group) if matches!(&group.kind, GroupKind::NonCapturing(flags) if !flags.items.is_empty()) => {
                "flags"
            }
            Ast::ClassUnicode(_) => "Unicode classes",
            Ast::Assertion(assertion) if !matches!(assertion.kind, StartLine | EndLine | StartText | EndText) => {
                "word boundaries"
            }
            Ast::Repetition(outer)
                if outer.op.kind == RepetitionKind::OneOrMore && matches!(*outer.ast, Ast::Repetition(_)) =>
            {
                return Err((outer.op.span, "possessive repeats"));
            }
            _ => return Ok(()),
        };
        Err((*tree.span(), what))
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Self::Err> {
        match item {
            ClassSetItem::Unicode(class) => Err((class.span, "Unicode classes")),
            _ => Ok(()),
        }
    }
}

enum Step {
    Accept,
    /// Reads one of some letters, and is then in a state.
    Read(Vec<u32>, u32),
    /// Goes on to any of some steps.
    Fork(Vec<usize>),
    AtStart(usize),
    AtEnd(usize),
}

struct Graph<'a> {
    algebra: &'a mut Algebra,
    characters: &'a [char],
    steps: Vec<Step>,
    /// For each state, the step that it goes on with.
    landings: Vec<usize>,
}

impl Graph<'_> {
    fn add(&mut self, step: Step) -> Result<usize> {
        self.steps.push(step);
        REGEX_STEPS.check(self.steps.len())?;
        Ok(self.steps.len() - 1)
    }

    fn read(&mut self, is_wanted: impl Fn(char) -> bool, next: usize) -> Result<usize> {
        self.algebra.step(self.characters.len())?;
        let letters = (0..).zip(self.characters).filter(|&(_, &character)| is_wanted(character));
        let letters = letters.map(|(letter, _)| letter).collect();
        self.landings.push(next);
        self.add(Step::Read(letters, self.landings.len() as u32 - 1))
    }

    /// The first of some new steps that match a part of the pattern and then go on to `next`.
    fn before(&mut self, part: &Hir, mut next: usize) -> Result<usize> {
        match part.kind() {
            HirKind::Empty => self.add(Step::Fork(vec![next])),
            HirKind::Literal(literal) => {
                for wanted in String::from_utf8_lossy(&literal.0).chars().rev() {
                    next = self.read(|character| character == wanted, next)?;
                }
                Ok(next)
            }
            HirKind::Class(class) => self.read(|character| contains(class, character), next),
            HirKind::Look(Look::Start) => self.add(Step::AtStart(next)),
            HirKind::Look(Look::End) => self.add(Step::AtEnd(next)),
            HirKind::Look(_) => unreachable!("flags and word boundaries are refused"),
            HirKind::Capture(group) => deeper(|| self.before(&group.sub, next)),
            HirKind::Repetition(repetition) => deeper(|| self.repeated(repetition, next)),
            HirKind::Concat(parts) => {
                for part in parts.iter().rev() {
                    next = deeper(|| self.before(part, next))?;
                }
                Ok(next)
            }
            HirKind::Alternation(parts) => {
                let firsts = parts.iter().map(|part| deeper(|| self.before(part, next))).collect::<Result<_>>()?;
                self.add(Step::Fork(firsts))
            }
        }
    }

    fn repeated(&mut self, repetition: &Repetition, next: usize) -> Result<usize> {
        let mut first = next;
        let mut required = repetition.min;
        if let Some(most) = repetition.max {
            for _ in required..most {
                let again = self.before(&repetition.sub, first)?;
                first = self.add(Step::Fork(vec![again, next]))?;
            }
        } else {
            let fork = self.add(Step::Fork(Vec::new()))?;
            let again = self.before(&repetition.sub, fork)?;
            self.steps[fork] = Step::Fork(vec![again, next]);
            first = if required == 0 { fork } else { again };
            required = required.saturating_sub(1);
        }
        for _ in 0..required {
            first = self.before(&repetition.sub, first)?;
        }
        Ok(first)
    }

    fn moves(self) -> Result<(Moves, Vec<u32>)> {
        let mut moves = Vec::new();
        let mut accepting = Vec::new();
        // The state from which each step was last reached: before any `$`, and after one.
        let mut visitors = vec![[None; 2]; self.steps.len()];
        for (from, &landing) in (0..).zip(&self.landings) {
            let mut unopened = vec![(landing, false)];
            while let Some((step, has_ended)) = unopened.pop() {
                self.algebra.step(1)?;
                if visitors[step][usize::from(has_ended)].replace(from) == Some(from) {
                    continue;
                }
                match &self.steps[step] {
                    Step::Accept => accepting.push(from),
                    Step::Read(letters, to) if !has_ended => {
                        moves.extend(letters.iter().map(|&letter| Move { from, letter, to: *to }));
                        MOVES.check(moves.len())?;
                    }
                    Step::Fork(steps) => unopened.extend(steps.iter().map(|&next| (next, has_ended))),
                    Step::AtStart(next) if from == START => unopened.push((*next, has_ended)),
                    Step::AtEnd(next) => unopened.push((*next, true)),
                    Step::Read(..) | Step::AtStart(_) => {}
                }
            }
        }
        accepting.dedup();
        self.algebra.step(moves.len())?;
        Ok((Moves::new(self.landings.len(), self.characters.len(), moves), accepting))
    }
}

fn contains(class: &Class, character: char) -> bool {
    match class {
        Class::Unicode(class) => {
            let ranges = class.ranges();
            let at = ranges.partition_point(|range| range.end() < character);
            ranges.get(at).is_some_and(|range| range.start() <= character)
        }
        Class::Bytes(class) => {
            class.iter().any(|range| (range.start().into()..=range.end().into()).contains(&character))
        }
    }
}
