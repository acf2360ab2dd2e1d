//! Unit propagation with two watched literals, which stops at the literals of subjects.

use std::collections::{BTreeSet, VecDeque};

use smallvec::SmallVec;

use super::formula::Formula;
use super::view::{UNASSIGNED, View};
use crate::sat::Lit;

/// Why a literal holds.
#[derive(Clone, Copy)]
pub(super) enum Why {
    /// The marks show it, or it is supposed.
    Given,
    Clause(u32),
    /// A shape forces it, by what was on the trail before `time`.
    Shape {
        shape: u32,
        time: u32,
    },
    /// Its negation has failed as a supposition. The caller knows how, by this number.
    Refuted(u32),
}

/// A literal that a rule gives a subject.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub lit: Lit,
    pub why: Why,
}

/// True literals that break a rule, or else the definition of a variable.
pub(super) struct Conflict {
    pub rule: Option<usize>,
    pub lits: Vec<Lit>,
}

pub(super) enum Outcome {
    Fails(Conflict),
    /// Nothing more follows.
    Stands,
    /// It has taken as many links as it was allowed.
    Unfinished,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause. For a binary one, it is all the rest.
    blocker: Lit,
    is_binary: bool,
}

pub(super) struct Trail {
    pub formula: Formula,
    /// For each literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// For each literal, its place on the trail.
    places: Vec<u32>,
    /// The literals that hold, each with its reason.
    assigned: Vec<Offer>,
    /// How many of them have been propagated.
    head: usize,
    pub offers: VecDeque<Offer>,
    /// For each SAT variable, the shapes that read it.
    shapes_of: Vec<SmallVec<[u32; 2]>>,
    stale_shapes: BTreeSet<u32>,
    /// Literals assigned and vertices searched, in all.
    pub work: usize,
}

impl Trail {
    pub fn new(formula: Formula) -> Trail {
        let mut shapes_of = vec![SmallVec::new(); formula.vars()];
        for ((_, shape), at) in formula.shapes.iter().zip(0..) {
            for lit in shape.lits() {
                if shapes_of[lit.var()].last() != Some(&at) {
                    shapes_of[lit.var()].push(at);
                }
            }
        }
        let mut trail = Trail {
            watches: vec![Vec::new(); 2 * formula.vars()],
            places: vec![UNASSIGNED; 2 * formula.vars()],
            stale_shapes: (0..formula.shapes.len() as u32).collect(),
            formula,
            assigned: Vec::new(),
            head: 0,
            offers: VecDeque::new(),
            shapes_of,
            work: 0,
        };
        trail.assign(Lit::TRUE, Why::Given);
        for clause in 0..trail.formula.clauses() as u32 {
            match trail.formula.lits[trail.formula.range(clause)] {
                [a, b, ref rest @ ..] => {
                    let is_binary = rest.is_empty();
                    trail.watches[a.code()].push(Watch { clause, blocker: b, is_binary });
                    trail.watches[b.code()].push(Watch { clause, blocker: a, is_binary });
                }
                [unit] if !trail.holds(unit) => trail.imply(unit, Why::Clause(clause)),
                _ => {}
            }
        }
        trail
    }

    pub fn len(&self) -> usize {
        self.assigned.len()
    }

    #[inline]
    pub fn holds(&self, lit: Lit) -> bool {
        self.places[lit.code()] != UNASSIGNED
    }

    pub fn is_open(&self, lit: Lit) -> bool {
        !self.holds(lit) && !self.holds(!lit)
    }

    /// For a literal that holds.
    pub fn place(&self, lit: Lit) -> usize {
        self.places[lit.code()] as usize
    }

    pub fn at(&self, place: usize) -> Offer {
        self.assigned[place]
    }

    pub fn why(&self, lit: Lit) -> Why {
        self.assigned[self.place(lit)].why
    }

    #[inline]
    pub fn assign(&mut self, lit: Lit, why: Why) {
        debug_assert!(self.is_open(lit), "only an open literal is assigned");
        self.places[lit.code()] = self.assigned.len() as u32;
        self.assigned.push(Offer { lit, why });
        for &shape in &self.shapes_of[lit.var()] {
            self.stale_shapes.insert(shape);
        }
        self.work += 1;
    }

    /// Goes back to a length at which nothing more followed.
    pub fn undo(&mut self, len: usize) {
        for Offer { lit, .. } in self.assigned.drain(len..) {
            self.places[lit.code()] = UNASSIGNED;
        }
        self.head = len;
        self.offers.clear();
        self.stale_shapes.clear();
    }

    pub fn rule(&self, why: Why) -> Option<usize> {
        match why {
            Why::Clause(clause) => self.formula.rule(clause),
            Why::Shape { shape, .. } => Some(self.formula.shapes[shape as usize].0),
            Why::Given | Why::Refuted(_) => None,
        }
    }

    /// Whether a house crosses a value out, which a person does without a thought.
    pub fn is_strike(&self, Offer { lit, why }: Offer) -> bool {
        self.rule(why).is_some_and(|rule| self.formula.is_house(rule)) && !self.formula.places(lit)
    }

    /// Assigns an open literal, or offers it.
    #[inline]
    fn imply(&mut self, lit: Lit, why: Why) {
        if self.formula.meaning(lit).is_none() || self.rule(why).is_none() {
            self.assign(lit, why);
        } else if self.is_strike(Offer { lit, why }) {
            self.offers.push_front(Offer { lit, why });
        } else {
            self.offers.push_back(Offer { lit, why });
        }
    }

    /// The true literals that a clause or a shape has forced a literal from.
    pub fn antecedents(&self, Offer { lit, why }: Offer) -> Vec<Lit> {
        let mut lits = match why {
            Why::Clause(clause) => self.formula.lits[self.formula.range(clause)].iter().map(|&own| !own).collect(),
            Why::Shape { shape, time } => {
                self.formula.shapes[shape as usize].1.violation(View { places: &self.places, time, also: !lit })
            }
            Why::Given | Why::Refuted(_) => Vec::new(),
        };
        lits.retain(|&other| other != !lit);
        lits
    }

    /// For an offer whose literal is false.
    fn conflict(&self, offer: Offer) -> Conflict {
        let mut lits = self.antecedents(offer);
        lits.push(!offer.lit);
        Conflict { rule: self.rule(offer.why), lits }
    }

    /// Runs the clauses until they have only offers to make.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&Offer { lit, .. }) = self.assigned.get(self.head) {
            self.head += 1;
            let mut watches = std::mem::take(&mut self.watches[(!lit).code()]);
            let broken = self.visit(!lit, &mut watches);
            self.watches[(!lit).code()] = watches;
            if let Some(offer) = broken {
                return Err(self.conflict(offer));
            }
        }
        Ok(())
    }

    /// Visits the clauses that watch a false literal, and gives the first of which all literals are false.
    fn visit(&mut self, falsified: Lit, watches: &mut Vec<Watch>) -> Option<Offer> {
        let mut at = 0;
        while let Some(&Watch { clause, blocker, is_binary }) = watches.get(at) {
            at += 1;
            if self.holds(blocker) {
                continue;
            }
            let mut last = blocker;
            if !is_binary {
                let range = self.formula.range(clause);
                let lits = &mut self.formula.lits[range];
                if lits[0] == falsified {
                    lits.swap(0, 1);
                }
                last = lits[0];
                if self.places[last.code()] != UNASSIGNED {
                    watches[at - 1].blocker = last;
                    continue;
                }
                if let Some(free) = (2..lits.len()).find(|&other| self.places[(!lits[other]).code()] == UNASSIGNED) {
                    lits.swap(1, free);
                    self.watches[lits[1].code()].push(Watch { clause, blocker: last, is_binary });
                    at -= 1;
                    watches.swap_remove(at);
                    continue;
                }
            }
            if self.holds(!last) {
                return Some(Offer { lit: last, why: Why::Clause(clause) });
            }
            self.imply(last, Why::Clause(clause));
        }
        None
    }

    /// Runs the shapes of which something has changed, in order, until one finds anything. Says whether one did.
    pub fn follow_shapes(&mut self) -> Result<bool, Conflict> {
        let time = self.len() as u32;
        while let Some(shape) = self.stale_shapes.pop_first() {
            let (rule, own) = &self.formula.shapes[shape as usize];
            self.work += own.network().vertices.len();
            let view = View { places: &self.places, time, also: Lit::TRUE };
            let mut lits = Vec::new();
            if !own.forced(view, &mut lits) {
                return Err(Conflict { rule: Some(*rule), lits: own.violation(view) });
            }
            let why = Why::Shape { shape, time };
            for &lit in &lits {
                if self.holds(!lit) {
                    return Err(self.conflict(Offer { lit, why }));
                } else if !self.holds(lit) {
                    self.imply(lit, why);
                }
            }
            if !lits.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Supposes an open literal, and takes up to `links` offers, the nearest first. Strikes are not counted.
    pub fn suppose(&mut self, lit: Lit, links: usize) -> Outcome {
        self.assign(lit, Why::Given);
        self.follow(links)
    }

    pub fn follow(&mut self, mut links: usize) -> Outcome {
        loop {
            if let Err(conflict) = self.propagate() {
                return Outcome::Fails(conflict);
            }
            match self.offers.pop_front() {
                Some(offer) if self.holds(offer.lit) => {}
                Some(offer) if self.holds(!offer.lit) => return Outcome::Fails(self.conflict(offer)),
                Some(_) if links == 0 => return Outcome::Unfinished,
                Some(offer) => {
                    links -= usize::from(!self.is_strike(offer));
                    self.assign(offer.lit, offer.why);
                }
                None => match self.follow_shapes() {
                    Ok(true) => {}
                    Ok(false) => return Outcome::Stands,
                    Err(conflict) => return Outcome::Fails(conflict),
                },
            }
        }
    }
}
