//! Counts that multiply independent parts, and exact covers that counting refutes.

use crate::command::run;
use crate::oracle::expression::{self as e, COMPARISONS};
use crate::oracle::joined;
use crate::oracle::program::{Declarations, Program, pinned};
use crate::oracle::random::for_seeds;

fn count(text: &str) -> String {
    run(&["count", "-e", text]).exits(0).out.trim().into()
}

#[test]
fn loosely_tied_unknowns_are_counted_as_brute_force_counts_them() {
    for_seeds(80, |random| {
        let mut declarations = Declarations::default();
        let unknowns = random.several(5..=7, |random| declarations.number(&random.sample(1..=3, 0..4)));
        let mut program = Program::new(declarations);
        for _ in 0..random.size(0..=4) {
            let witness = random.pick(&program.solutions);
            let pair = random.sample(2..=2, unknowns.clone());
            let value = e::arithmetic(pair[0].clone(), random.pick(&["+", "*", "-"]), pair[1].clone());
            program.require(&pinned(&witness, value, random.pick(&COMPARISONS)));
            if program.solutions.is_empty() {
                break;
            }
        }
        let puzzle = puzc::compile(&program.text).unwrap();
        let all = program.solutions.len() as u64;
        assert_eq!(puzzle.count().unwrap(), all, "{}", program.text);
        let most = random.size(1..=40) as u64;
        let verdict = puzzle.count_with(Some(most), &puzc::Options::new());
        assert_eq!((verdict.count.to_u64(), verdict.complete), (Some(all.min(most)), all < most), "{}", program.text);
    });
}

#[test]
fn a_count_may_be_any_size() {
    assert_eq!(count("var heads[1..130] in bool"), "1361129467683753853853498429727072845824");
    assert_eq!(count("var x in 1..10^12; x > 5; var y, z in 1..3; y < z"), "2999999999985");
    assert_eq!(count("var x[1..70] in bool; var y in 1..9; maximize y"), "1180591620717411303424");
    assert!(puzc::compile("var heads[1..64] in bool").unwrap().count().is_err());
}

#[test]
fn helpers_do_not_multiply_a_count_and_a_part_with_no_solution_ends_it() {
    let free = "var heads[1..40] in bool";
    assert_eq!(count(&format!("{free}; rule r {{ var a, b in 1..9; a < b }}; r")), "1099511627776");
    assert_eq!(
        count(&format!("{free}; rule r {{ var p[1..3] in bool; p[1] xor p[2]; p[2] xor p[3]; p[3] xor p[1] }}; r")),
        "0"
    );
}

fn dominoes(size: usize, holes: &[(usize, usize)]) -> String {
    let holes = joined(holes.iter().map(|(row, column)| format!("r{row}c{column}")), ", ");
    format!(
        "let board = [c for c in block(r1c1, r{size}c{size}) if c not in [{holes}]]
         var domino[edges(board)] in bool
         partition(board, [e.ends for e in domino.indices if domino[e]])"
    )
}

/// Gomory's theorem: two holes leave a tiling just when they differ in colour.
#[test]
fn counting_refutes_just_the_boards_that_have_no_tiling() {
    for_seeds(30, |random| {
        let holes = random.sample(2..=2, (1..=8).flat_map(|row| (1..=8).map(move |column| (row, column))));
        let differ_in_colour = holes.iter().map(|(row, column)| row + column).sum::<usize>() % 2 == 1;
        let puzzle = puzc::compile(&dominoes(8, &holes)).unwrap();
        assert_eq!(puzzle.solutions().next().transpose().unwrap().is_some(), differ_in_colour, "{holes:?}");
    });
    let mutilated = dominoes(12, &[(1, 1), (12, 12)]);
    run(&["solve", "--stats", "-e", &mutilated]).exits(1).mentions("presolve (counting)");
}
