//! A deduction as data: what it rests on, the rules that it uses, and all that it concludes.
//!
//! Rules and houses are given as the indices of their reasons.

use crate::analyse::sorted::sorted;
use crate::model::{Domain, VarId};

pub(super) struct Deduction {
    pub premises: Vec<Premise>,
    /// The main one first.
    pub rules: Vec<usize>,
    pub conclusions: Vec<Conclusion>,
    pub grounds: Grounds,
    /// How hard it is for a person. See `rating`.
    pub cost: f64,
}

/// Something that the pencil marks show.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Premise {
    Placed(VarId),
    Lacks(VarId, i64),
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Conclusion {
    pub var: VarId,
    pub claim: Claim,
}

/// Its values are in ascending order. Only `Among` one value places a variable.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Claim {
    Among(Vec<i64>),
    Not(Vec<i64>),
}

pub(super) enum Grounds {
    /// The other values are crossed out.
    Elimination,
    /// The value is crossed out in the rest of the one rule, which is a house.
    HiddenSingle,
    /// The main rule gives it at once, with what the others have settled about helpers.
    Rule,
    Pattern(Pattern),
    Case(Case),
    /// A solver has shown that the rules force it, given what the `cited` reasons have struck out.
    Argument {
        carries: Vec<Carry>,
        cited: Vec<usize>,
    },
    Search,
}

pub(super) struct Pattern {
    pub shape: Shape,
    /// Those that make the pattern.
    pub cells: Vec<VarId>,
}

pub(super) enum Shape {
    /// The cells are the places of a value in a house. With a `cover`, they all lie in that other house.
    Locked {
        value: i64,
        house: usize,
        cover: Option<usize>,
        is_claiming: bool,
    },
    /// The cells have only these values.
    Naked {
        values: Vec<i64>,
        houses: Vec<usize>,
    },
    /// These values have only the cells.
    Hidden {
        values: Vec<i64>,
        house: usize,
    },
    /// The cells are the places of a value in the bases, and all lie in as many covers.
    Fish {
        value: i64,
        bases: Vec<usize>,
        covers: Vec<usize>,
    },
    /// The cells are the pivot, the pincer with `x` and `z`, and the one with `y` and `z`.
    Wing {
        x: i64,
        y: i64,
        z: i64,
        pivot_has_z: bool,
    },
    /// The cells are a cage. `needed` is a value that it cannot do without, and the places for it.
    Cage {
        cage: usize,
        sum: Sum,
        needed: Option<(i64, Vec<VarId>)>,
    },
    Innies(Innies),
}

/// Some houses less some cages leave `terms`, which come to `total`.
pub(super) struct Innies {
    pub houses: Vec<usize>,
    pub total_of_houses: i64,
    pub cages: Vec<TakenCage>,
    pub terms: Vec<Term>,
    pub total: i64,
    pub sum: Sum,
}

pub(super) struct TakenCage {
    pub reason: usize,
    /// Its first cell, unless another cage has that too.
    pub corner: Option<VarId>,
    pub total: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Term {
    /// 1 or -1.
    pub sign: i64,
    pub cell: VarId,
}

/// Cells with a known total, of which those that are placed leave `rest` for the open ones.
#[derive(Clone)]
pub(super) struct Sum {
    pub open: Vec<Term>,
    pub placed: Vec<(Term, i64)>,
    pub rest: i64,
    /// Whether `ways` takes account of the pencil marks.
    pub by_marks: bool,
    pub ways: Ways,
}

/// All the ways to fill the open cells of a sum.
#[derive(Clone)]
pub(super) enum Ways {
    Sets(Vec<Vec<i64>>),
    /// Each in the order of the cells.
    Orders(Vec<Vec<i64>>),
    /// They are too many to list, but none has one of these values in its cell.
    Without(Vec<(Term, Vec<i64>)>),
    /// They are too many to list, but each has the value that a cage needs.
    Many,
}

/// A supposition that leads to a contradiction.
#[derive(Clone)]
pub(super) struct Case {
    pub supposed: Conclusion,
    pub links: Vec<Link>,
    pub end: End,
}

/// What follows within a case. Values that a house crosses out are no links.
#[derive(Clone)]
pub(super) struct Link {
    pub conclusions: Vec<Conclusion>,
    pub basis: Basis,
}

#[derive(Clone)]
pub(super) enum Basis {
    LastValue,
    OnlyPlace { house: usize },
    Rules(Vec<usize>),
    Case(Box<Case>),
}

#[derive(Clone)]
pub(super) enum End {
    NoValue(VarId),
    /// The variable is one of the house's.
    NoPlace {
        house: usize,
        var: VarId,
        value: i64,
    },
    Twice {
        house: usize,
        vars: [VarId; 2],
        value: i64,
    },
    Rules(Vec<usize>),
}

#[derive(Clone, Copy)]
pub(super) struct Carry {
    /// The place that it goes into.
    pub place: usize,
    pub value: i64,
}

impl Premise {
    pub fn var(self) -> VarId {
        match self {
            Premise::Placed(var) | Premise::Lacks(var, _) => var,
        }
    }
}

impl Conclusion {
    pub fn is(var: VarId, value: i64) -> Conclusion {
        Conclusion { var, claim: Claim::Among(vec![value]) }
    }

    pub fn is_not(var: VarId, values: Vec<i64>) -> Conclusion {
        Conclusion { var, claim: Claim::Not(values) }
    }

    /// Adds it to a list that has each variable once.
    pub fn add_to(self, conclusions: &mut Vec<Conclusion>) {
        match conclusions.iter_mut().find(|earlier| earlier.var == self.var) {
            Some(earlier) => earlier.claim = earlier.claim.and(&self.claim),
            None => conclusions.push(self),
        }
    }
}

impl Claim {
    pub fn placed(&self) -> Option<i64> {
        match self {
            Claim::Among(values) if values.len() == 1 => Some(values[0]),
            _ => None,
        }
    }

    pub fn allows(&self, value: i64) -> bool {
        match self {
            Claim::Among(values) => values.binary_search(&value).is_ok(),
            Claim::Not(values) => values.binary_search(&value).is_err(),
        }
    }

    fn and(&self, other: &Claim) -> Claim {
        match (self, other) {
            (Claim::Among(values), other) | (other, Claim::Among(values)) => {
                Claim::Among(values.iter().copied().filter(|&value| other.allows(value)).collect())
            }
            (Claim::Not(some), Claim::Not(more)) => Claim::Not(sorted(some.iter().chain(more).copied())),
        }
    }

    /// What it leaves of a domain, which has the solution's value.
    pub fn leaves(&self, domain: &Domain) -> Domain {
        let left = match self {
            Claim::Among(values) => values.iter().copied().filter(|&value| domain.contains(value)).collect(),
            Claim::Not(_) => domain.values().filter(|&value| self.allows(value)).collect(),
        };
        Domain::of(left).expect("the solution's value is never crossed out")
    }
}

impl Case {
    pub fn is_nested(&self) -> bool {
        self.links.iter().any(|link| matches!(link.basis, Basis::Case(_)))
    }
}
