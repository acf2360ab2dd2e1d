//! `solve --proof`, verified by a checker that shares nothing with the solver.

use crate::command::{Folder, SEND_MORE};
use crate::oracle::cnf::{Cnf, literals};

const PIGEONS: &str = "var on[1..5, 1..4] in bool
for i in 1..5 { any(on[i, j] for j in 1..4) }
for j in 1..4 { count(on[i, j] for i in 1..5) <= 1 }";

/// Whether unit propagation finds a conflict once every literal of `lemma` is false.
fn follows(clauses: &[Vec<i32>], vars: u32, lemma: &[i32]) -> bool {
    let mut is_false = vec![false; 2 * vars as usize + 1];
    let slot = |literal: i32| vars.checked_add_signed(literal).unwrap() as usize;
    lemma.iter().for_each(|&literal| is_false[slot(literal)] = true);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for clause in clauses {
            let mut open = clause.iter().filter(|&&literal| !is_false[slot(literal)]);
            let Some(&unit) = open.next() else { return true };
            if !is_false[slot(-unit)] && open.all(|&other| other == unit) {
                is_false[slot(-unit)] = true;
                changed = true;
            }
        }
    }
    false
}

/// Checks the proofs in which each lemma follows by unit propagation, for which it is sound to skip deletions.
fn refutes(proof: &str, formula: &Cnf) -> bool {
    let mut clauses = formula.clauses.clone();
    for lemma in proof.lines().filter(|line| !line.starts_with('d')).map(literals) {
        if !follows(&clauses, formula.vars, &lemma) {
            return false;
        } else if lemma.is_empty() {
            return true;
        }
        clauses.push(lemma);
    }
    false
}

fn prove(options: &[&str], text: &str, code: i32) -> (String, Cnf) {
    let folder = Folder::new();
    folder.run(&[&["solve", "--proof", "proof", "-e", text], options].concat()).exits(code);
    assert_eq!(folder.names(), ["proof", "proof.cnf"]);
    (folder.read("proof"), Cnf::parse(&folder.read("proof.cnf")))
}

#[test]
fn no_solution_is_proved() {
    for text in [PIGEONS, "AB + BA = CDE; C > 1", "11..............", "1 = 2", "slitherlink {\n4 . 4\n}"] {
        let (proof, formula) = prove(&[], text, 1);
        assert!(formula.clauses.iter().all(|clause| !clause.is_empty()), "drat-trim would exit with 1 on {text}");
        assert!(refutes(&proof, &formula), "{text}");
    }
}

#[test]
fn no_other_solution_is_proved_of_the_export_less_those_shown() {
    for (text, count) in [(SEND_MORE, 1), ("A + A = B", 4)] {
        let (proof, mut formula) = prove(&["--all"], text, 0);
        assert!(refutes(&proof, &formula), "{text}");
        let export = Cnf::parse(&Folder::new().run(&["export", "-e", text]).out);
        assert_eq!(formula.clauses.split_off(export.clauses.len()).len(), count);
        assert!(formula.clauses == export.clauses);
        assert!(!refutes(&proof, &formula), "{text}");
    }
}

#[test]
fn an_optimum_is_proved() {
    let (proof, formula) = prove(&[], "var x, y in 1..9; x + y = 10; maximize x * y", 0);
    assert!(refutes(&proof, &formula));
}

#[test]
fn a_damaged_proof_is_rejected() {
    let (proof, formula) = prove(&[], PIGEONS, 1);
    let lemmas: Vec<&str> = proof.lines().filter(|line| !line.starts_with('d') && *line != "0").collect();
    let half = lemmas.len() / 2;
    let unfounded = format!("{} 0\n{proof}", formula.shown[0]);
    for damaged in [lemmas.join("\n"), lemmas[half..].join("\n") + "\n0", lemmas[..half].join("\n") + "\n0", unfounded]
    {
        assert!(!refutes(&damaged, &formula), "{damaged}");
    }
}

#[test]
fn no_proof_is_written_while_solutions_remain() {
    let folder = Folder::new();
    folder.run(&["solve", "--proof", "proof", "-e", "A + A = B"]).exits(0).mentions("no proof is written");
    assert_eq!(folder.names(), [""; 0]);
}
