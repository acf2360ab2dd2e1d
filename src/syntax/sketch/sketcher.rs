//! Walks the tokens of a program, and notes its scopes and declarations. Whatever is missing is taken as read.

use std::ops::Range;

use super::tokens::{END, LINE_END, STARTERS, Tokens, ends_an_operand, is_operand};
use super::{Declared, Declarer, NameSource, Region, Sketch};
use crate::limits::{NESTING, deeper};

pub(super) fn sketch(text: &str) -> Sketch {
    let mut sketcher = Sketcher {
        tokens: Tokens::of(text),
        sketch: Sketch { regions: vec![Region { extent: 0..usize::MAX, ..Region::default() }], uses: Vec::new() },
        region: 0,
        depth: 0,
        words: Vec::new(),
    };
    while sketcher.tokens.current != END {
        sketcher.statements();
        sketcher.tokens.take("}");
    }
    sketcher.sketch
}

/// What a line end means after an operand.
#[derive(Clone, Copy, PartialEq)]
enum Lines {
    End,
    /// As in brackets, and in the head of a `for` or an `if`.
    RunOn,
}

struct Sketcher<'a> {
    tokens: Tokens<'a>,
    sketch: Sketch,
    /// The position of the innermost open region.
    region: usize,
    depth: usize,
    /// The arguments of the first `words` in the innermost open definition.
    words: Vec<Range<usize>>,
}

impl Sketcher<'_> {
    fn add(&mut self, source: NameSource) {
        self.sketch.regions[self.region].sources.push(source);
    }

    /// Reads a new region, which runs from `start` to the offset that `read` returns. Gives its position.
    fn in_region(&mut self, start: usize, read: impl FnOnce(&mut Self) -> usize) -> usize {
        let inner = self.sketch.regions.len();
        self.sketch.regions.push(Region::default());
        let outer = std::mem::replace(&mut self.region, inner);
        let end = read(self);
        self.sketch.regions[inner].extent = start..end + 1;
        self.region = outer;
        inner
    }

    /// Past the limit of nesting, nothing is read, so the contents count as part of the level around them.
    fn nested(&mut self, read: impl FnOnce(&mut Self)) {
        if self.depth < NESTING.most {
            self.depth += 1;
            deeper(|| read(self));
            self.depth -= 1;
        }
    }

    fn statements(&mut self) {
        while !matches!(self.tokens.current, END | "}") {
            let start = self.tokens.start;
            self.statement();
            if self.tokens.start == start {
                self.tokens.advance();
            }
        }
    }

    fn statement(&mut self) {
        let start = self.tokens.start;
        match self.tokens.current {
            LINE_END => {}
            "var" => self.var_statement(),
            "let" => self.let_statement(),
            "rule" => self.rule_statement(Declarer::Rule),
            "genre" => self.rule_statement(Declarer::Genre),
            "use" => self.use_statement(),
            "for" => {
                self.in_region(start + 1, |sketcher| {
                    sketcher.clauses();
                    sketcher.block()
                });
            }
            "if" | "else" => self.expression(Lines::RunOn, &[]),
            "{" => {
                self.block();
            }
            "words" if self.words.is_empty() && self.tokens.following() == "(" => self.words_statement(),
            _ => {
                if let Some(callee) = self.value() {
                    self.add(NameSource::Call { callee, end: self.tokens.start });
                }
            }
        }
    }

    /// Reads a block if one comes next, and returns the last offset that belongs to it or to its head.
    fn block(&mut self) -> usize {
        if !self.tokens.take_below("{") {
            return self.tokens.start;
        }
        self.nested(Self::statements);
        let end = self.tokens.start;
        self.tokens.take("}");
        end
    }

    fn use_statement(&mut self) {
        self.tokens.advance();
        let quoted = self.tokens.range();
        if quoted.len() > 2 && self.tokens.current.starts_with('"') && self.tokens.current.ends_with('"') {
            self.sketch.uses.push(quoted.start + 1..quoted.end - 1);
        }
    }

    fn words_statement(&mut self) {
        self.tokens.advance();
        self.tokens.advance();
        loop {
            self.tokens.take(LINE_END);
            let start = self.tokens.start;
            self.expression(Lines::RunOn, &[","]);
            if self.tokens.start > start {
                self.words.push(start..self.tokens.previous_end);
            }
            if !self.tokens.take(",") {
                break;
            }
        }
    }

    fn var_statement(&mut self) {
        let start = self.tokens.start;
        self.tokens.advance();
        let mut names = Vec::new();
        while let Some(name) = self.tokens.take_name() {
            names.push(name);
            if self.tokens.take("[") {
                self.index_sets();
            }
            if !self.tokens.take(",") {
                break;
            }
            self.tokens.take(LINE_END);
        }
        if self.tokens.take("in") {
            self.symbols();
            self.expression(Lines::End, &[]);
        }
        for name in names {
            self.declare_value(name, Declarer::Var, start);
        }
    }

    fn index_sets(&mut self) {
        loop {
            self.symbols();
            self.expression(Lines::RunOn, &[","]);
            if !self.tokens.take(",") {
                break;
            }
        }
        self.tokens.take("]");
    }

    fn let_statement(&mut self) {
        let start = self.tokens.start;
        self.tokens.advance();
        let Some(name) = self.tokens.take_name() else { return };
        if self.tokens.current == "(" {
            return self.definition(name, Declarer::Function, start);
        }
        if self.tokens.take("=") {
            self.symbols();
            self.tokens.take(LINE_END);
            self.value();
        }
        self.declare_value(name, Declarer::Let, start);
    }

    /// Declares a name whose statement ends here.
    fn declare_value(&mut self, name: Range<usize>, by: Declarer, statement: usize) {
        let pending = 0..self.tokens.start + 1;
        self.add(NameSource::Declaration(Declared { statement: Some(statement), pending, ..Declared::new(name, by) }));
    }

    /// Notes the set that comes next, if it holds only names. It is still to be read.
    fn symbols(&mut self) {
        let mut ahead = self.tokens;
        let mut symbols = Vec::new();
        let mut separator = "{";
        while ahead.take_below(separator) {
            ahead.take(LINE_END);
            let Some(name) = ahead.take_name() else { break };
            symbols.push(Declared { pending: 0..name.end, ..Declared::new(name, Declarer::Let) });
            separator = ",";
        }
        if !symbols.is_empty() && ahead.take_below("}") {
            self.add(NameSource::Symbols(symbols));
        }
    }

    fn rule_statement(&mut self, by: Declarer) {
        let start = self.tokens.start;
        self.tokens.advance();
        if let Some(name) = self.tokens.take_name() {
            self.definition(name, by, start);
        }
    }

    /// Reads what follows the name of a function, a rule or a genre.
    fn definition(&mut self, name: Range<usize>, by: Declarer, statement: usize) {
        let outer_words = std::mem::take(&mut self.words);
        let mut parameters = Vec::new();
        let body = self.in_region(name.end + 1, |sketcher| {
            parameters = sketcher.parameters();
            if by != Declarer::Function {
                return sketcher.block();
            }
            if sketcher.tokens.take("=") {
                sketcher.tokens.take(LINE_END);
                sketcher.value();
            }
            sketcher.tokens.start
        });
        self.sketch.regions[body].is_definition = true;
        let words = std::mem::replace(&mut self.words, outer_words);
        let declared = Declared { statement: Some(statement), body: Some(body), ..Declared::new(name, by) };
        self.add(NameSource::Declaration(Declared { parameters, words, ..declared }));
    }

    fn parameters(&mut self) -> Vec<Range<usize>> {
        let mut parameters = Vec::new();
        let mut separator = "(";
        while self.tokens.take(separator) {
            self.tokens.take(LINE_END);
            let Some(name) = self.tokens.take_name() else { break };
            self.expression(Lines::RunOn, &[","]);
            parameters.push(name.start..self.tokens.previous_end);
            let pending = name.start..self.tokens.previous_end + 1;
            self.add(NameSource::Declaration(Declared { pending, ..Declared::new(name, Declarer::Local) }));
            separator = ",";
        }
        self.tokens.take(")");
        parameters
    }

    /// Reads an expression that a grid may follow. If it is all one call of a name, returns that name.
    fn value(&mut self) -> Option<Range<usize>> {
        let Some(name) = self.tokens.take_name() else {
            self.expression(Lines::End, &[]);
            return None;
        };
        let mut callee = Some(name);
        while self.tokens.take(".") {
            callee = None;
            self.tokens.take_name();
        }
        let is_closed = self.tokens.current != "(" || self.bracket();
        if is_closed && self.tokens.take_grid() {
            return callee;
        }
        let end = self.tokens.start;
        self.expression(Lines::End, &[]);
        callee.filter(|_| self.tokens.start == end)
    }

    /// Reads up to one of `stops`, or to anything that cannot go on an expression.
    fn expression(&mut self, lines: Lines, stops: &[&str]) {
        loop {
            match self.tokens.current {
                END | ";" | ")" | "]" | "}" | "for" => return,
                LINE_END if !self.goes_on(lines) => return,
                "{" if ends_an_operand(self.tokens.previous) || self.tokens.previous == "else" => return,
                "(" | "[" | "{" => {
                    self.bracket();
                }
                token if stops.contains(&token) || STARTERS.contains(&token) => return,
                _ => self.tokens.advance(),
            }
        }
    }

    /// At a line end. Two operands never meet, so where they would, a bracket has been left open.
    fn goes_on(&self, lines: Lines) -> bool {
        !ends_an_operand(self.tokens.previous) || (lines == Lines::RunOn && !is_operand(self.tokens.following()))
    }

    /// Reads a bracket with any generator in it, and says whether it is closed.
    fn bracket(&mut self) -> bool {
        let is_brace = self.tokens.current == "{";
        let start = self.tokens.start;
        self.tokens.advance();
        self.nested(|sketcher| {
            sketcher.expression(Lines::RunOn, &[]);
            if sketcher.tokens.current == "for" {
                sketcher.in_region(start + 1, |sketcher| {
                    sketcher.clauses();
                    // With a block, this is a loop below a bracket that was left open.
                    sketcher.block()
                });
            }
        });
        if is_brace { self.tokens.take("}") } else { self.tokens.take(")") || self.tokens.take("]") }
    }

    /// Reads from a `for` to the end of its clauses. Each name is pending from there to the end of its collection.
    fn clauses(&mut self) {
        let start = self.tokens.start;
        while self.tokens.take("for") || self.tokens.take(",") {
            let names = self.pattern();
            self.collection();
            let pending = start + 1..self.tokens.start + 1;
            for name in names {
                let declared = Declared { pending: pending.clone(), ..Declared::new(name, Declarer::Local) };
                self.add(NameSource::Declaration(declared));
            }
            self.expression(Lines::RunOn, &[","]);
        }
    }

    /// Reads up to a filter. An `if` where an operand is due starts a choice of values instead.
    fn collection(&mut self) {
        self.expression(Lines::RunOn, &[",", "if"]);
        while !ends_an_operand(self.tokens.previous) && self.tokens.take("if") {
            self.expression(Lines::RunOn, &[",", "if"]);
        }
    }

    fn pattern(&mut self) -> Vec<Range<usize>> {
        let mut names = Vec::new();
        let mut open = 0;
        loop {
            self.tokens.take(LINE_END);
            if let Some(name) = self.tokens.take_name() {
                names.push(name);
            } else if self.tokens.take("[") {
                open += 1;
            } else if open > 0 && self.tokens.take("]") {
                open -= 1;
            } else if open == 0 || !self.tokens.take(",") {
                return names;
            }
            if open == 0 {
                return names;
            }
        }
    }
}
