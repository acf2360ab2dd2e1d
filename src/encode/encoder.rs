//! Encodes a whole plan, fact by fact.

use dashu_int::IBig;

use super::encoding::{Encoding, Readout};
use super::gates::{Gates, Guard, Purpose};
use super::literals::runs;
use super::nodes::{Translator, caps, post};
use super::notes::Notes;
use super::sums::expression::Atom;
use super::variables::{Variables, diagram, distinct, sums, table, triples};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Model, Objective, VarId};
use crate::plan::{Domains, Fact, FactKind, Part, Plan};
use crate::sat::lazy::Lazy;
use crate::sat::{Assignment, Cnf, Lit};
use crate::tuning::Tuning;

/// What a plan's variables and facts are called, for a formula with notes.
pub(crate) struct Captions {
    pub vars: Vec<String>,
    pub facts: Vec<String>,
}

/// What is to be encoded, and how.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    /// What is left of the plan's domains.
    pub domains: &'a Domains,
    pub purpose: Purpose,
    pub tuning: &'a Tuning,
    pub budget: &'a Budget,
    pub captions: Option<&'a Captions>,
}

/// A formula that has all the facts of its plan, and to which bounds on the objective can still be added.
pub(crate) struct Encoder<'a> {
    task: Task<'a>,
    nodes: Translator<'a>,
    readouts: Vec<Readout>,
}

/// An objective as what must be paid for each of some literals that holds, above a least value.
pub(crate) struct Costs {
    pub least: IBig,
    pub prices: Vec<(IBig, Lit)>,
}

impl<'a> Encoder<'a> {
    pub fn new(task: Task<'a>) -> Result<Encoder<'a>> {
        let mut gates = Gates::new(task.purpose, task.tuning, task.budget);
        gates.notes = task.captions.map(|_| Notes::default());
        let names = task.captions.map_or(&[][..], |captions| &captions.vars);
        let vars = Variables::new(gates, task.domains, &task.plan.houses, names);
        let mut encoder = Encoder { task, nodes: Translator::new(task.model, vars), readouts: Vec::new() };

        if task.purpose == Purpose::Export {
            for var in task.model.solution_vars() {
                encoder.nodes.vars.spell_out(var);
            }
        }
        encoder.facts()?;
        for var in 0..task.model.vars.len() as u32 {
            encoder.readouts.push(encoder.nodes.vars.readout(VarId(var)));
        }
        encoder.nodes.gates().check()?;
        Ok(encoder)
    }

    /// Distance layers and long sums come last, when unit propagation has settled many of their literals.
    fn facts(&mut self) -> Result<()> {
        let Task { plan, tuning, .. } = self.task;
        for fact in &plan.facts {
            if tuning.cap_powers && fact.source.truth && matches!(fact.kind, FactKind::Opaque) {
                caps::find(&mut self.nodes, fact.source.node);
            }
        }
        let mut long_sums = Vec::new();
        let mut regions = Vec::new();
        for (at, fact) in plan.facts.iter().enumerate() {
            if matches!(&fact.kind, FactKind::Linear(sum) if sum.terms.len() > tuning.longest_early_sum) {
                long_sums.push(at);
                continue;
            }
            self.for_fact(at, |nodes| require(nodes, plan, fact))?;
            regions.extend(self.nodes.regions.drain(..).map(|region| (at, region)));
        }
        if !regions.is_empty() {
            self.cnf().learn_units();
        }
        for (at, region) in regions {
            self.for_fact(at, |nodes| region.require_reached(nodes.gates()))?;
        }
        if !long_sums.is_empty() {
            self.cnf().learn_units();
        }
        for at in long_sums {
            self.for_fact(at, |nodes| require(nodes, plan, &plan.facts[at]))?;
        }
        Ok(())
    }

    /// Adds clauses under a fact's heading. If that stops the formula, the error points at its constraint.
    fn for_fact(&mut self, at: usize, add: impl FnOnce(&mut Translator<'a>)) -> Result<()> {
        let Task { model, plan, captions, .. } = self.task;
        self.nodes.gates().enter(|| captions.expect("notes come with captions").facts[at].clone());
        add(&mut self.nodes);
        let gates = self.nodes.gates();
        gates.leave();
        if !gates.is_stopped() {
            return Ok(());
        }
        let origin = &model.constraints[plan.facts[at].source.constraint].origin;
        gates.check().map_err(|error| error.at(origin.span).through(origin.calls.as_deref().unwrap_or_default()))
    }

    fn for_objective<T>(&mut self, objective: Objective, add: impl FnOnce(&mut Translator<'a>) -> T) -> Result<T> {
        self.nodes.gates().enter(|| "the objective".into());
        let result = add(&mut self.nodes);
        self.nodes.gates().leave();
        self.nodes.gates().check().map_err(|error| error.at(objective.span))?;
        Ok(result)
    }

    pub fn cnf(&mut self) -> &mut Cnf {
        &mut self.nodes.gates().cnf
    }

    pub fn lazy(&self) -> &[Lazy] {
        &self.nodes.vars.ints.gates.lazy
    }

    pub fn values(&self, assignment: &Assignment) -> Vec<i64> {
        self.readouts.iter().map(|readout| readout.value(assignment)).collect()
    }

    /// Rules out one solution.
    pub fn block(&mut self, values: &[i64]) {
        let mut clause = Vec::new();
        for var in self.task.model.solution_vars() {
            self.readouts[var.index()].differs_from(values[var.index()], &mut clause);
        }
        self.cnf().add(clause);
    }

    /// A literal for "the objective is at least as good as this", which may be asked for between solves.
    pub fn reaches(&mut self, objective: Objective, target: &IBig) -> Result<Lit> {
        self.nodes.compared.insert(objective.value);
        self.for_objective(objective, |nodes| match objective.maximize {
            true => !nodes.at_most(objective.value, &(target - IBig::ONE)),
            false => nodes.at_most(objective.value, target),
        })
    }

    /// The objective, negated if it is to be maximised, as prices on the steps or the bits of its terms.
    pub fn costs(&mut self, objective: Objective) -> Result<Costs> {
        self.for_objective(objective, |nodes| {
            let value = nodes.expression(objective.value);
            let cost = if objective.maximize { value.negated() } else { value };
            let mut costs = Costs { least: cost.constant, prices: Vec::new() };
            for (factor, atom) in cost.terms {
                costs.least += &factor * atom.domain(nodes.ints()).nth(0);
                for (rise, lit) in rises(nodes, atom) {
                    costs.charge(&factor * rise, lit);
                }
            }
            costs
        })
    }

    pub fn finish(self) -> Encoding {
        let Task { model, domains, .. } = self.task;
        let Gates { cnf, lazy, notes, .. } = self.nodes.vars.ints.gates;
        let open = model.solution_vars().filter(|&var| domains.value(var).is_none()).collect();
        Encoding { cnf, lazy, notes, readouts: self.readouts, open }
    }
}

impl Costs {
    fn charge(&mut self, price: IBig, lit: Lit) {
        if lit.is_constant() {
            self.least += price * u8::from(lit == Lit::TRUE);
        } else if price > IBig::ZERO {
            self.prices.push((price, lit));
        } else {
            self.least += &price;
            self.prices.push((-price, !lit));
        }
    }
}

/// Literals, each with how much it lifts an atom above its least value.
fn rises(nodes: &mut Translator, atom: Atom) -> Vec<(i64, Lit)> {
    let ints = nodes.ints();
    match atom {
        Atom::Bit(lit) => vec![(1, lit)],
        Atom::Int(id) if ints.is_unary(id) => {
            let order = ints.order(id);
            let domain = &ints[id].domain;
            (1..domain.size() as usize).map(|rank| (domain.nth(rank) - domain.nth(rank - 1), order[rank])).collect()
        }
        Atom::Int(id) => ints.bits(id).iter().enumerate().map(|(at, &bit)| (1 << at, bit)).collect(),
    }
}

pub(super) fn require(nodes: &mut Translator, plan: &Plan, fact: &Fact) {
    let vars = &mut nodes.vars;
    match &fact.kind {
        FactKind::Distinct(members) => distinct::require(vars, members),
        FactKind::Diagram(paths) => diagram::require(vars, paths),
        FactKind::Table(rows) if fact.part == Part::Definition && rows.vars.len() == 3 => triples::require(vars, rows),
        FactKind::Table(rows) => table::require(vars, rows),
        FactKind::Linear(linear) => sums::require_linear(vars, linear, &plan.rivals, fact.is_on_digits()),
        FactKind::Runs(cells, lengths) => {
            let cells: Vec<Lit> = cells.iter().map(|&cell| vars.is(cell, 1)).collect();
            runs::require(&mut vars.ints.gates, &cells, lengths, Guard::ALWAYS);
        }
        FactKind::Intervals(_) => {}
        FactKind::Walk(_) | FactKind::Opaque => post::post(nodes, fact.source.node, fact.source.truth, Guard::ALWAYS),
    }
}
