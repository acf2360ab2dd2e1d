//! The syntax tree.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use dashu_int::IBig;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::error::Error;
use crate::source::Span;

/// An interned name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(u32);

impl Name {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
pub(crate) struct Names(IndexSet<Box<str>, FxBuildHasher>);

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        Name(self.0.get_index_of(text).unwrap_or_else(|| self.0.insert_full(text.into()).0) as u32)
    }

    /// The name, if any text that was parsed has it.
    pub fn get(&self, text: &str) -> Option<Name> {
        self.0.get_index_of(text).map(|index| Name(index as u32))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|text| &**text)
    }

    pub fn text(&self, name: Name) -> &str {
        &self.0[name.0 as usize]
    }
}

/// A name where it is declared.
#[derive(Clone, Copy)]
pub(crate) struct Binder {
    pub name: Name,
    pub span: Span,
}

pub(crate) struct File {
    pub statements: Block,
    pub options: Options,
    /// Every word, in reading order.
    pub words: Vec<Rc<Word>>,
    pub warnings: Vec<Error>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub base: Option<u32>,
    pub leading_zeros: bool,
    pub repeats: bool,
    /// Where the first option stands.
    pub span: Option<Span>,
}

pub(crate) type Block = Vec<Rc<Statement>>;

pub(crate) struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

pub(crate) enum StatementKind {
    /// A condition with the parts of its description, or a call of a rule.
    Claim(Expr, Vec<Expr>),
    Layout(Layout),
    /// Names with their index sets, and the domain.
    Var(Vec<(Binder, Vec<Expr>)>, Expr),
    Let(Binder, Expr),
    Define(Rc<Definition>),
    For(Vec<Clause>, Block),
    /// `if` and each `else if`, then the `else`.
    If(Vec<(Expr, Block)>, Block),
    Require(Expr, Vec<Expr>),
    Goal {
        maximize: bool,
        value: Expr,
    },
    Use(String),
}

/// A function, a rule or a genre.
pub(crate) struct Definition {
    pub binder: Binder,
    pub span: Span,
    pub is_function: bool,
    /// Whether it is built in, and newer than files that may have a meaning of their own for its name.
    pub gives_way: bool,
    /// Empty while it has been read only in outline. `syntax::parts_of` fills it.
    pub parts: OnceCell<Parts>,
}

pub(crate) struct Parts {
    pub parameters: Vec<Parameter>,
    pub body: Body,
}

pub(crate) enum Body {
    Function(Expr),
    Rule(Block),
    Genre(Block),
}

pub(crate) struct Parameter {
    pub binder: Binder,
    pub rest: bool,
    pub default: Option<Expr>,
}

/// One part of a `for`.
pub(crate) enum Clause {
    Over(Pattern, Expr),
    Filter(Expr),
}

pub(crate) enum Pattern {
    Name(Binder),
    List(Vec<Pattern>, Span),
}

pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub(crate) enum ExprKind {
    Number(IBig),
    Text(Arc<str>),
    Truth(bool),
    None,
    /// The domain `bool`.
    Bool,
    Name(Name),
    Cell(i32, i32),
    Word(Rc<Word>),
    Grid(Rc<Grid>),
    List(Vec<Expr>),
    /// Braces around a list or a generator.
    Set(Box<Expr>),
    Generator(Box<Expr>, Vec<Clause>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    /// Operators of one precedence, from left to right. A long sum is wide, not deep.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    If(Box<[Expr; 3]>),
    Call(Box<Expr>, Vec<Argument>),
    Index(Box<Expr>, Vec<Expr>),
    Field(Box<Expr>, Binder),
}

pub(crate) struct Argument {
    pub name: Option<Binder>,
    pub value: Expr,
}

/// From the loosest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Operator {
    Iff,
    Implies,
    Or,
    Xor,
    And,
    Compare(Comparison),
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

/// Places from the most significant to the units.
pub(crate) struct Word {
    pub places: Vec<(Place, Span)>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Letter(Name),
    Digit(u8),
    Blank,
}

/// Arithmetic set out in columns. A shift is the number of places by which a row stands left of the units.
pub(crate) enum Layout {
    /// Running sums. In each, the rows give the result.
    Sums(Vec<(Vec<SignedRow>, Rc<Word>)>),
    Product {
        factors: [Rc<Word>; 2],
        partials: Vec<Partial>,
        result: Rc<Word>,
    },
    Quotient {
        dividend: Rc<Word>,
        divisor: Rc<Word>,
        result: Rc<Word>,
    },
    LongDivision {
        dividend: Rc<Word>,
        divisor: Rc<Word>,
        quotient: Rc<Word>,
        steps: Vec<Subtraction>,
    },
}

/// Whether a row is subtracted, and its word.
pub(crate) type SignedRow = (bool, Rc<Word>);

/// The row for one digit of a multiplier.
pub(crate) struct Partial {
    pub row: Rc<Word>,
    pub shift: usize,
    /// Whether the row is written out to the units with zeros.
    pub padded: bool,
}

/// One step of a long division: the multiple taken away, and what is left with the digits brought down.
pub(crate) struct Subtraction {
    pub taken: (Rc<Word>, usize),
    pub left: (Rc<Word>, usize),
}

pub(crate) struct Grid {
    pub height: usize,
    pub width: usize,
    /// Row by row.
    pub entries: Vec<(Entry, Span)>,
    /// Lines of dashes that are left out but would fit as rows, each with the number of rows above it.
    pub dashes: Vec<(usize, GridRow)>,
}

pub(crate) type GridRow = Vec<(Entry, Span)>;

impl Grid {
    pub fn new(width: usize, entries: Vec<(Entry, Span)>) -> Grid {
        Grid { height: entries.len() / width, width, entries, dashes: Vec::new() }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Entry {
    Number(i64),
    Text(Arc<str>),
}

impl std::fmt::Display for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Entry::Number(number) => number.fmt(f),
            Entry::Text(text) => text.fmt(f),
        }
    }
}

impl Entry {
    pub fn is_dash(&self) -> bool {
        matches!(self, Entry::Text(text) if &**text == "-")
    }

    /// A whole number in plain decimal is a number, and anything else is a string.
    pub fn of(text: &str) -> Entry {
        match text.parse() {
            Ok(number) if !text.starts_with('+') => Entry::Number(number),
            _ => Entry::Text(text.into()),
        }
    }
}
