//! A puzzle's rules as clauses that know their rule, over literals that know what they say.

use rustc_hash::FxHashMap;

use super::region::Region;
use super::shape::Shape;
use crate::analyse::explain::deduction::{Claim, Conclusion};
use crate::analyse::explain::position::{Manner, Position};
use crate::analyse::sorted::sorted;
use crate::encode::{self, Labelled, Purpose, Rule, Spelling, Task};
use crate::error::Result;
use crate::lower::Program;
use crate::model::{Gloss, VarId};
use crate::plan::{Domains, Fact, FactKind, Houses, Role, Table};
use crate::presolve::Prepared;
use crate::sat::Lit;
use crate::sat::lazy::Lazy;
use crate::sat::network::Network;
use crate::tuning::Tuning;

/// A helper with no more values than this gets a literal for each before any rule is encoded.
const MOST_SPELLED: u64 = 64;

/// What the positive literal of a SAT variable says of a subject.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub var: VarId,
    value: i64,
    /// Whether it is "at least the value", and not "is the value".
    is_bound: bool,
    /// Whether it is the negation of that.
    is_negated: bool,
}

pub(super) struct Formula {
    /// The literals of all clauses. Propagation reorders those of each.
    pub lits: Vec<Lit>,
    starts: Vec<u32>,
    /// For each clause, its rule. One with none says how the literals of a variable hang together.
    rules: Vec<Option<u32>>,
    /// Each with its rule. Regions come first.
    pub shapes: Vec<(usize, Shape)>,
    /// For each SAT variable.
    meanings: Vec<Option<Meaning>>,
    /// The same for the literals of subjects that are too wide to be listed.
    wide: FxHashMap<usize, VarId>,
    /// For each rule.
    is_house: Vec<bool>,
    spellings: Vec<Option<Spelling>>,
    /// For each of the model's variables that is a subject, the literals that give it its value in the solution.
    pins: Vec<Vec<Lit>>,
}

fn tuning() -> Tuning {
    let faithful = Tuning::DEFAULT.faithful();
    Tuning {
        skip_known_pairs: false,
        complement: false,
        cap_powers: false,
        most_digit_sets_of_a_total: 300,
        ..faithful
    }
}

/// What two rules on a few truths allow together, which unit propagation would not find from each alone.
fn joint_table(position: &Position, rules: [usize; 2]) -> Option<Fact> {
    let Position { plan, reasons, .. } = position;
    let vars = sorted(rules.iter().flat_map(|&rule| &reasons[rule].vars).copied());
    let facts: Vec<&Fact> =
        rules.iter().flat_map(|&rule| &reasons[rule].facts).map(|&fact| &plan.facts[fact]).collect();
    let program = |fact: &&Fact| Program::new(position.instance.model(), fact.source.node, vars.len());
    let programs: Vec<Program> = facts.iter().map(program).collect::<Option<_>>()?;
    let mut cells = Vec::new();
    for row in 0..1 << vars.len() {
        let value = |var: &VarId| row >> vars.partition_point(|other| other < var) & 1;
        let mut fits = true;
        for (fact, program) in facts.iter().zip(&programs) {
            fits &= program.run(&Vec::from_iter(program.vars.iter().map(value)))? == i64::from(fact.source.truth);
        }
        cells.extend(vars.iter().map(value).filter(|_| fits));
    }
    Some(Fact { kind: FactKind::Table(Table::new(vars, cells, Role::Relation)), ..facts[0].clone() })
}

/// A reason as the encoder takes it. Of a house that it leans on, it knows only the part that it has.
fn rule(position: &Position, at: usize, is_taken: &mut [bool]) -> Result<Rule> {
    let Position { plan, reasons, settings, .. } = position;
    let own = reasons[at].facts.iter().filter(|&&fact| !std::mem::replace(&mut is_taken[fact], true));
    let mut facts: Vec<Fact> = own.map(|&fact| plan.facts[fact].clone()).collect();
    facts.extend(position.vertices_of(at).into_iter().filter_map(|vertex| joint_table(position, [at, vertex])));
    let mut houses = Houses::default();
    let mut longest = 0;
    for house in position.leaned_on(at) {
        let inside = house.vars.iter().copied().filter(|var| reasons[at].vars.binary_search(var).is_ok());
        longest = longest.max(inside.clone().count());
        houses.add(inside.collect(), reasons[house.reason].constraint);
    }
    if longest >= Tuning::DEFAULT.least_line_vars && facts.iter().any(|fact| matches!(fact.kind, FactKind::Opaque)) {
        let mut part = plan.with_facts(facts);
        part.houses = houses.clone().into();
        let tuning = Tuning { diagrams: true, ..tuning() };
        facts = Prepared::derived(position.instance.model(), part, &tuning, &settings.budget)?.plan.facts;
    }
    Ok(Rule { facts, houses })
}

fn shapes(position: &Position, lazy: Vec<(usize, Lazy)>, regions: Vec<(usize, Network, usize)>) -> Vec<(usize, Shape)> {
    let Position { instance, reasons, .. } = position;
    let mut shapes = Vec::new();
    // Without the limit on its size among the rule's own facts, a region is only known to be closed.
    for (rule, network, most) in regions.into_iter().filter(|_| position.manner == Manner::Cases) {
        shapes.push((rule, Shape::Region(Region { network, least: reasons[rule].least_size, most })));
    }
    for (rule, constraint) in lazy {
        let is_loop = instance.model().constraints[reasons[rule].constraint].origin.gloss == Gloss::OneLoop;
        match constraint {
            Lazy::Connected(network) => shapes.push((rule, Shape::Connected { network, is_loop })),
            Lazy::Pieces(pieces) => shapes.push((rule, Shape::Pieces(pieces))),
            Lazy::Prime { .. } => {}
        }
    }
    shapes
}

impl Formula {
    pub fn new(position: &Position) -> Result<Formula> {
        let Position { plan, settings, marks, .. } = position;
        let model = position.instance.model();
        let mut is_taken = vec![false; plan.facts.len()];
        let rules = (0..position.reasons.len()).map(|at| rule(position, at, &mut is_taken));
        let rules: Vec<Rule> = rules.collect::<Result<_>>()?;
        let domains = &Domains::new(&plan.domains);
        let (purpose, tuning, budget) = (Purpose::ExternalSearch, &tuning(), &settings.budget);
        let task = Task { model, plan, domains, purpose, tuning, budget, captions: None };
        let is_spelled = |var| marks.is_listed(var) || plan.domain(var).size() <= MOST_SPELLED;
        Ok(Formula::of(position, encode::labelled(task, &rules, is_spelled)?))
    }

    fn of(position: &Position, Labelled { cnf, starts, lazy, regions, spellings, readouts }: Labelled) -> Formula {
        let mut formula = Formula {
            lits: Vec::new(),
            starts: vec![0],
            rules: Vec::new(),
            shapes: shapes(position, lazy, regions),
            meanings: vec![None; cnf.vars() + 1],
            wide: FxHashMap::default(),
            is_house: position.reasons.iter().map(|reason| reason.is_house).collect(),
            spellings,
            pins: vec![Vec::new(); readouts.len()],
        };
        let mut started = 0;
        let mut tidy = Vec::new();
        for (at, clause) in cnf.clauses(0).enumerate() {
            started += starts[started..].iter().take_while(|&&start| start <= at).count();
            clause.clone_into(&mut tidy);
            tidy.sort_unstable();
            tidy.dedup();
            if !tidy.windows(2).any(|pair| pair[0] == !pair[1]) {
                formula.lits.extend(&tidy);
                formula.starts.push(formula.lits.len() as u32);
                formula.rules.push(started.checked_sub(1).map(|rule| rule as u32));
            }
        }
        for &var in &position.subjects.vars {
            let mut differences = Vec::new();
            readouts[var.index()].differs_from(position.solution[var.index()], &mut differences);
            formula.pins[var.index()] = differences.into_iter().map(|lit| !lit).collect();
            formula.name_literals(position, var);
        }
        formula
    }

    fn name_literals(&mut self, position: &Position, var: VarId) {
        let Some(Spelling { direct, order }) = self.spellings[var.index()].as_ref() else {
            let pins = self.pins[var.index()].iter().filter(|lit| !lit.is_constant());
            return self.wide.extend(pins.map(|lit| (lit.var(), var)));
        };
        // The first and the last bound are also direct literals, and go by that meaning.
        for (lits, is_bound) in [(order.as_deref().unwrap_or_default(), true), (direct, false)] {
            for (value, lit) in position.plan.domain(var).values().zip(lits).filter(|(_, lit)| !lit.is_constant()) {
                self.meanings[lit.var()] = Some(Meaning { var, value, is_bound, is_negated: !lit.is_positive() });
            }
        }
    }

    /// The highest SAT variable, plus one.
    pub fn vars(&self) -> usize {
        self.meanings.len()
    }

    pub fn clauses(&self) -> usize {
        self.rules.len()
    }

    pub fn range(&self, clause: u32) -> std::ops::Range<usize> {
        self.starts[clause as usize] as usize..self.starts[clause as usize + 1] as usize
    }

    pub fn rule(&self, clause: u32) -> Option<usize> {
        self.rules[clause as usize].map(|rule| rule as usize)
    }

    pub fn is_house(&self, rule: usize) -> bool {
        self.is_house[rule]
    }

    /// Whether a rule is about a shape that may cover the whole grid.
    pub fn is_sweeping(&self, rule: usize) -> bool {
        let mut wide = self.shapes.iter().rev().take_while(|(_, shape)| !matches!(shape, Shape::Region(_)));
        wide.any(|&(own, _)| own == rule)
    }

    pub fn meaning(&self, lit: Lit) -> Option<Meaning> {
        self.meanings[lit.var()]
    }

    /// The wide subject that a literal is a part of.
    pub fn wide_var(&self, lit: Lit) -> Option<VarId> {
        self.wide.get(&lit.var()).copied()
    }

    pub fn has_wide_vars(&self) -> bool {
        !self.wide.is_empty()
    }

    pub fn pins(&self, var: VarId) -> &[Lit] {
        &self.pins[var.index()]
    }

    /// For a listed subject, a literal for each value of its declared domain.
    pub fn direct(&self, var: VarId) -> &[Lit] {
        &self.spellings[var.index()].as_ref().expect("a listed subject is spelled out").direct
    }

    /// For a listed subject that has them, a literal for "at least" each value of its declared domain.
    pub fn order(&self, var: VarId) -> Option<&[Lit]> {
        self.spellings[var.index()].as_ref()?.order.as_deref()
    }

    pub fn is(&self, position: &Position, var: VarId, value: i64) -> Lit {
        self.direct(var)[position.plan.domain(var).rank(value)]
    }

    /// Whether a literal gives a subject one value.
    pub fn places(&self, lit: Lit) -> bool {
        self.meaning(lit).is_some_and(|meaning| {
            !meaning.is_bound && (lit.is_positive() != meaning.is_negated || self.direct(meaning.var).len() == 2)
        })
    }

    /// What a literal with a meaning says.
    pub fn says(&self, position: &Position, lit: Lit) -> Conclusion {
        let Meaning { var, value, is_bound, is_negated } = self.meaning(lit).expect("only a subject's literal is said");
        let holds = lit.is_positive() != is_negated;
        let values = position.plan.domain(var).values();
        let claim = match (is_bound, holds) {
            (true, _) => Claim::Not(values.filter(|&other| (other < value) == holds).collect()),
            (false, true) => Claim::Among(vec![value]),
            (false, false) if self.places(lit) => Claim::Among(values.filter(|&other| other != value).collect()),
            (false, false) => Claim::Not(vec![value]),
        };
        Conclusion { var, claim }
    }
}
