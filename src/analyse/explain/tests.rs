//! Each step follows from its premises and the constraints that it cites, and from nothing else.
//!
//! Small puzzles are checked by trying every assignment with the evaluator. The examples of all genres are too large
//! for that, and are checked by the solver.

use std::sync::Arc;

use super::{Step, Technique, explain};
use crate::analyse::sorted::sorted;
use crate::analyse::trial::{Trial, prepare};
use crate::analyse::{Candidates, Level};
use crate::budget::Budget;
use crate::ground::ground;
use crate::instance::Instance;
use crate::model::evaluate::Values;
use crate::model::{Domain, Model, NodeId, VarId};
use crate::search::Settings;
use crate::source::{FileId, Label, Source, Sources};

fn compile(text: &str) -> Instance {
    let mut sources = Sources::new(Arc::new(Source::new(Arc::new(Label::default()), 1, text.into(), None)));
    Instance::of_model(ground(&mut sources, FileId::MAIN, &Budget::default()).unwrap(), sources)
}

/// The first steps, or `None` if the puzzle has no solution.
fn steps(instance: &Instance, most: usize) -> Option<Vec<Step>> {
    let (model, settings) = (instance.model(), &Settings::default());
    let prepared = prepare(model, (0..model.constraints.len()).collect(), settings).unwrap();
    let mut trial = Trial::new(model, &prepared, prepared.start(), settings).unwrap()?;
    let mut solutions = vec![trial.solve(&[]).unwrap()?];
    trial.require(&trial.differs(model.solution_vars(), &solutions[0]));
    solutions.extend(trial.solve(&[]).unwrap());
    let mut candidates = Candidates::among(instance, &solutions);
    candidates.complete(settings, |_| {}).unwrap();
    let mut steps = Vec::new();
    let tell = |step| {
        steps.push(step);
        steps.len() < most
    };
    explain(&candidates, &[], settings, tell).unwrap();
    if let Some(last) = steps.last().filter(|_| steps.len() < most) {
        for (entry, seen) in candidates.entries.iter().zip(&candidates.seen) {
            let left = last.scene.after.of(entry.vars[0]).values().map(dashu_int::IBig::from);
            assert!(left.eq(seen.iter().cloned()), "{} does not end at its candidates", entry.name());
        }
    }
    Some(steps)
}

/// For each variable, the values that a step's premises leave it.
fn granted(model: &Model, step: &Step) -> Vec<Domain> {
    let mut domains: Vec<Domain> = model.vars.iter().map(|var| var.domain.clone()).collect();
    for &var in &step.cited.premises {
        domains[var.index()] = step.scene.before.of(var).clone();
    }
    domains
}

/// Each value that a step rules out.
fn refuted(step: &Step) -> impl Iterator<Item = (VarId, i64)> {
    step.cited.lost.iter().flat_map(|(var, values)| values.iter().map(|&value| (*var, value)))
}

struct BruteForce<'a> {
    model: &'a Model,
    domains: Vec<Domain>,
    order: Vec<VarId>,
    /// For each depth, the constraints whose variables all have a value there: their nodes, the root last.
    due: Vec<Vec<Vec<NodeId>>>,
}

impl BruteForce<'_> {
    fn has_solution(model: &Model, constraints: &[usize], domains: Vec<Domain>) -> bool {
        let nodes = constraints.iter().map(|&at| model.reachable([model.constraints[at].holds]));
        let mut nodes: Vec<Vec<NodeId>> = nodes.collect();
        let vars_of = |nodes: &[NodeId]| Vec::from_iter(nodes.iter().filter_map(|&node| model.var_of(node)));
        nodes.sort_by_key(|nodes| vars_of(nodes).len());
        let mut order = sorted(nodes.iter().flat_map(|nodes| vars_of(nodes)));
        let first_use = |var: &VarId| nodes.iter().position(|nodes| vars_of(nodes).contains(var));
        order.sort_by_cached_key(|var| (domains[var.index()].size() > 1, first_use(var)));
        let mut due = vec![Vec::new(); order.len()];
        for own in nodes {
            due[order.iter().rposition(|var| vars_of(&own).contains(var)).unwrap()].push(own);
        }
        BruteForce { model, domains, order, due }.extend(0, &mut vec![0; model.vars.len()])
    }

    fn extend(&self, depth: usize, values: &mut Vec<i64>) -> bool {
        let Some(var) = self.order.get(depth) else { return true };
        self.domains[var.index()].values().any(|value| {
            values[var.index()] = value;
            let holds = |nodes: &Vec<NodeId>| Values::new(self.model, nodes, values).holds(nodes[nodes.len() - 1]);
            self.due[depth].iter().all(holds) && self.extend(depth + 1, values)
        })
    }
}

/// A grid in braces, with entries drawn by a small linear congruential generator.
fn grid(seed: u64, [height, width]: [usize; 2], entries: &[&str]) -> String {
    let mut state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut entry = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        entries[(state >> 33) as usize % entries.len()]
    };
    let rows: Vec<String> = (0..height).map(|_| Vec::from_iter((0..width).map(&mut entry)).join(" ")).collect();
    format!("{{\n{}\n}}", rows.join("\n"))
}

#[test]
fn steps_on_small_grids_follow_by_brute_force() {
    let genres: [(&str, [usize; 2], &[&str], &str); 9] = [
        ("slitherlink", [2, 3], &[".", ".", "1", "2", "3", "3"], ""),
        ("nurikabe", [3, 3], &[".", ".", ".", ".", ".", "1", "2", "3"], ""),
        ("akari", [4, 4], &[".", ".", ".", ".", ".", ".", "#", "1", "2"], ""),
        ("masyu", [3, 4], &[".", ".", ".", ".", "w", "b"], ""),
        ("slant", [4, 4], &[".", ".", ".", "1", "1", "2"], ""),
        ("hitori", [3, 4], &["1", "2", "3", "4"], ""),
        ("fillomino", [2, 2], &[".", ".", "1", "2", "3"], ""),
        (
            "sudoku",
            [4, 4],
            &[".", ".", ".", ".", ".", ".", ".", "1", "2"],
            "cage(7, r1c1..r1c3); thermo(r4c1, r3c2, r3c3)",
        ),
        (
            "sudoku",
            [4, 4],
            &[".", ".", ".", ".", ".", ".", ".", "3"],
            "sandwich(5, r1c1..r1c4); arrow(r2c1, r3c2, r4c3)",
        ),
    ];
    let mut cases = 0;
    for (genre, size, entries, clues) in genres {
        let mut checked = 0;
        for seed in 0..60 {
            let text = format!("{genre} {}\n{clues}", grid(seed, size, entries));
            let instance = compile(&text);
            let argued = steps(&instance, usize::MAX).into_iter().flatten();
            for step in argued.filter(|step| step.technique != Technique::Search) {
                for (var, value) in refuted(&step) {
                    let mut domains = granted(instance.model(), &step);
                    domains[var.index()] = Domain::Range(value, value);
                    let is_possible = BruteForce::has_solution(instance.model(), &step.cited.constraints, domains);
                    assert!(!is_possible, "`{}` does not follow in {text}", step.text);
                    checked += 1;
                }
                cases += usize::from(step.pattern == Some("chain"));
            }
        }
        assert!(checked >= 20, "only {checked} values were ruled out in {genre}");
    }
    assert!(cases >= 20, "only {cases} steps were cases");
}

#[test]
fn steps_in_every_genre_follow_by_the_solver() {
    const STEPS: usize = 25;
    let settings = &Settings::default();
    for genre in crate::Genre::all() {
        let text = std::fs::read_to_string(format!("examples/{}.puz", genre.name)).unwrap();
        let instance = compile(&text);
        let model = instance.model();
        for step in steps(&instance, STEPS).unwrap().iter().filter(|step| step.technique != Technique::Search) {
            let prepared = prepare(model, step.cited.constraints.clone(), settings).unwrap();
            let mut domains = prepared.start();
            let granted = granted(model, step);
            assert!(step.cited.premises.iter().all(|&var| domains.restrict(var, &granted[var.index()]).is_ok()));
            let mut trial = Trial::new(model, &prepared, domains, settings).unwrap().unwrap();
            let is_refuted = trial.some_of(refuted(step).count().max(1)).unwrap();
            for ((var, value), &is_chosen) in refuted(step).zip(&is_refuted) {
                for differs in trial.differs_from(var, value) {
                    trial.require(&[!is_chosen, !differs]);
                }
            }
            let follows = refuted(step).next().is_none() || trial.solve(&[]).unwrap().is_none();
            assert!(follows, "`{}` does not follow in {}", step.text, genre.name);
        }
    }
}

#[test]
fn a_step_that_places_nothing_is_needed_by_a_later_one() {
    let instance = compile(&std::fs::read_to_string("examples/variant-sudoku.puz").unwrap());
    let steps = steps(&instance, usize::MAX).unwrap();
    let mut eliminations = 0;
    for (at, step) in steps.iter().enumerate() {
        if step.conclusions.iter().all(|conclusion| conclusion.values.len() > 1) {
            let is_used = |later: &Step| later.cited.premises.iter().any(|var| step.scene.concluded.contains(var));
            assert!(steps[at + 1..].iter().any(is_used), "nothing needs `{}`", step.text);
            eliminations += 1;
        }
    }
    assert!(eliminations > 3);
}

#[test]
fn levels_start_where_the_manual_says() {
    let levels = [1.9, 2.0, 2.9, 3.0, 5.9, 6.0].map(Level::of);
    assert!(levels == [Level::Easy, Level::Medium, Level::Medium, Level::Hard, Level::Hard, Level::VeryHard]);
}
