//! Replaces a polynomial equation by the table of its roots, where those are few and can be listed within a fixed
//! number of steps (tabulation, as in Savile Row).
//!
//! Columns and circuits learn little from a conflict in a product, so the solver goes through nearly every case, and
//! takes a hundred times as long for each as arithmetic does. Each equation is tabulated by itself. The cheap ones are
//! done before narrowing. The dear ones wait until after it, when their domains are smaller or the puzzle is solved.

mod neighbours;
mod polynomial;
mod roots;
mod schedule;

use rustc_hash::FxHashSet;

use super::context::Context;
use crate::model::{Domain, Node, VarId};
use crate::plan::{Condition, Fact, FactKind, Part, Plan, Role, Table, is_narrow};
use neighbours::Neighbours;
use polynomial::Polynomial;
use schedule::Influences;

const MOST_VARS: usize = 24;
/// A run may take this many times the steps that it allows an estimate.
const MARGIN: u64 = 4;
/// What it costs to weigh up an equation, beside a step for each fact that may be its neighbour.
const STEPS_A_SCHEDULE: u64 = 2000;

/// What a run may spend.
struct Allowance {
    /// On one equation, by its estimate.
    steps: u64,
    /// On all of them.
    steps_left: u64,
}

pub(super) fn run_early(context: &Context, plan: &mut Plan) {
    run(context, plan, context.tuning.most_early_steps, false);
}

/// Narrowing settles most sums of words, so they are tabulated only here.
pub(super) fn run_late(context: &Context, plan: &mut Plan) {
    run(context, plan, context.tuning.most_late_steps, context.tuning.tabulate_sums);
}

fn run(context: &Context, plan: &mut Plan, steps: u64, takes_sums: bool) {
    let mut allowance = Allowance { steps, steps_left: steps.saturating_mul(MARGIN) };
    let equations = equations(context, plan, takes_sums);
    if equations.is_empty() {
        return;
    }
    for at in 0..plan.facts.len() {
        if let FactKind::Table(table) = &plan.facts[at].kind
            && table.vars.len() == 1
        {
            keep_values_of(&table.clone(), plan);
        }
    }
    // The smallest go first, since each table narrows the domains for the next.
    let mut by_size = Vec::new();
    for source in equations {
        if let Some(polynomial) = Polynomial::of(context.model, plan, source.node, None) {
            by_size.push((polynomial.vars.len(), source));
        }
    }
    by_size.sort_by_key(|&(vars, _)| vars);
    let mut tabulated = FxHashSet::default();
    for (_, source) in by_size {
        if let Some(table) = tabulate(context, plan, source, &mut allowance) {
            keep_values_of(&table, plan);
            plan.add(FactKind::Table(table), source, Part::Roots);
            tabulated.insert(source);
        }
    }
    if !tabulated.is_empty() {
        remove_facts_of(&tabulated, plan);
    }
}

/// The required equations that are written in columns, or left to circuits.
fn equations(context: &Context, plan: &Plan, takes_sums: bool) -> Vec<Condition> {
    let model = context.model;
    let is_product = |node| matches!(model.node(node), Node::Mul(..) | Node::Pow(..));
    let mut equations = Vec::new();
    for fact in &plan.facts {
        let is_in_columns = matches!(fact.part, Part::Column { .. } | Part::Lattice);
        if !fact.source.truth || !(is_in_columns || matches!(fact.kind, FactKind::Opaque)) {
            continue;
        }
        let Node::Eq(subject, _) = *model.node(fact.source.node) else { continue };
        let has_product = match model.node(subject) {
            Node::Sum(terms, _) => terms.iter().any(|&(_, term)| is_product(term)),
            _ => is_product(subject),
        };
        if has_product || (takes_sums && is_in_columns) {
            equations.push(fact.source);
        }
    }
    equations.dedup();
    equations
}

fn tabulate(context: &Context, plan: &Plan, source: Condition, allowance: &mut Allowance) -> Option<Table> {
    allowance.steps_left = allowance.steps_left.checked_sub(STEPS_A_SCHEDULE + plan.facts.len() as u64)?;
    context.budget.check().ok()?;
    let Context { model, tuning, budget } = context;
    let whole = Polynomial::of(model, plan, source.node, None)?;
    if !(1..=MOST_VARS).contains(&whole.vars.len()) {
        return None;
    }
    let vars = whole.vars.clone();
    let neighbours = Neighbours::of(model, plan, &vars, source);
    let substitution = neighbours.substitution(plan).filter(|solved| !is_narrow(plan.domain(solved.var)));
    let shorter = substitution.as_ref().and_then(|solved| Polynomial::of(model, plan, source.node, Some(solved)));
    let substitution = substitution.filter(|_| shorter.is_some());
    let polynomial = shorter.unwrap_or(whole);
    assert_eq!(polynomial.vars.len() + usize::from(substitution.is_some()), vars.len(), "only one is substituted");

    let gaps = neighbours.gaps(&polynomial.vars);
    let influences = Influences::of(&polynomial, plan, &gaps);
    if influences.roots > tuning.most_roots as f64 {
        return None;
    }
    let schedule = influences.schedule();
    let worthwhile = (tuning.root_premium * schedule.steps.sqrt()) as usize;
    let most_rows = worthwhile.max(tuning.root_allowance).min(tuning.most_roots);
    if schedule.steps > allowance.steps as f64 || influences.roots > most_rows as f64 {
        return None;
    }

    let mut cells = Vec::new();
    let mut row = Vec::new();
    let mut take = |root: &[i64]| {
        row.clear();
        row.extend_from_slice(root);
        let fits = substitution.as_ref().is_none_or(|solved| solved.complete(&mut row, &vars, plan));
        if fits && neighbours.admit(&row, &vars) {
            cells.extend_from_slice(&row);
        }
        (cells.len() <= most_rows * vars.len()).then_some(())
    };
    let levels = roots::levels(&polynomial, &schedule, plan, &gaps);
    roots::list(&polynomial, &levels, budget, &mut allowance.steps_left, &mut take)?;
    Some(Table::new(vars, cells, Role::Relation))
}

/// Leaves each variable of a table the values of its column. If there are none, the table fails with any one value.
fn keep_values_of(table: &Table, plan: &mut Plan) {
    for (column, var) in table.vars.iter().enumerate() {
        let domain = &mut plan.domains[var.index()];
        let values = table.rows().map(|row| row[column]).filter(|&value| domain.contains(value)).collect();
        *domain = Domain::of(values).unwrap_or(Domain::Range(domain.nth(0), domain.nth(0)));
    }
}

/// Removes what the tables replace. Workings stay while another constraint shares a helper with them.
fn remove_facts_of(tabulated: &FxHashSet<Condition>, plan: &mut Plan) {
    let helpers_of = |fact: &Fact| fact.kind.vars().into_iter().filter(|&var| plan.is_helper(var)).collect();
    let helpers: Vec<Vec<VarId>> = plan.facts.iter().map(helpers_of).collect();
    let mut is_kept: Vec<bool> =
        plan.facts.iter().map(|fact| fact.part == Part::Roots || !tabulated.contains(&fact.source)).collect();
    let mut is_used = vec![false; plan.domains.len()];
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (at, fact) in plan.facts.iter().enumerate().rev() {
            is_kept[at] |= fact.part == Part::Working && helpers[at].iter().any(|var| is_used[var.index()]);
            for var in helpers[at].iter().filter(|_| is_kept[at]) {
                has_grown |= !std::mem::replace(&mut is_used[var.index()], true);
            }
        }
    }
    // Nothing holds the other helpers any more, and a single value costs nothing.
    for var in helpers.iter().flatten().filter(|var| !is_used[var.index()]) {
        let domain = &mut plan.domains[var.index()];
        *domain = Domain::Range(domain.nth(0), domain.nth(0));
    }
    let mut is_kept = is_kept.into_iter();
    plan.facts.retain(|_| is_kept.next() == Some(true));
}
