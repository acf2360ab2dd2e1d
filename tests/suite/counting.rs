//! Counts that multiply independent parts, and exact covers that counting refutes.

use crate::command::run;
use crate::oracle::expression::{self as e, COMPARISONS};
use crate::oracle::program::{Declarations, Program, pinned};
use crate::oracle::random::for_seeds;
use crate::oracle::{assert_solutions, joined};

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

/// The ways to choose pieces that cover each of the first `cells` bits once, as a flag for each piece.
fn tilings(pieces: &[u32], cells: usize, covered: u32, chosen: &mut Vec<i128>, found: &mut Vec<Vec<i128>>) {
    let first = covered.trailing_ones();
    if first as usize == cells {
        return found.push(chosen.clone());
    }
    for (at, &piece) in pieces.iter().enumerate().filter(|&(_, piece)| piece >> first & 1 == 1 && piece & covered == 0)
    {
        chosen[at] = 1;
        tilings(pieces, cells, covered | piece, chosen, found);
        chosen[at] = 0;
    }
}

#[test]
fn remainders_across_a_strip_keep_every_tiling() {
    const TROMINOES: [[(usize, usize); 3]; 6] = [
        [(0, 0), (0, 1), (0, 2)],
        [(0, 0), (1, 0), (2, 0)],
        [(0, 0), (0, 1), (1, 0)],
        [(0, 0), (0, 1), (1, 1)],
        [(0, 0), (1, 0), (1, 1)],
        [(0, 1), (1, 0), (1, 1)],
    ];
    let mut derived = 0;
    for_seeds(20, |random| {
        let (height, width) = random.pick(&[(2, 12), (3, 8), (4, 6), (2, 11)]);
        let mut pieces: Vec<u32> = Vec::new();
        for (shape, corner) in TROMINOES.iter().flat_map(|shape| (0..height * width).map(move |corner| (shape, corner)))
        {
            let cells = shape.map(|(down, right)| (corner / width + down, corner % width + right));
            if cells.iter().all(|&(row, column)| row < height && column < width) && random.percent(80) {
                pieces.push(cells.iter().map(|(row, column)| 1 << (row * width + column)).sum());
            }
        }
        let listed = |piece: &u32| format!("{:?}", Vec::from_iter((0..32).filter(|cell| piece >> cell & 1 == 1)));
        let text = format!(
            "let pieces = [{}]\nvar used[1..len(pieces)] in bool\npartition(0..{}, [pieces[i] for i in used.indices if used[i]])",
            joined(pieces.iter().map(listed), ", "),
            height * width - 1
        );
        let mut found = Vec::new();
        tilings(&pieces, height * width, 0, &mut vec![0; pieces.len()], &mut found);
        assert_solutions(&text, found);
        derived +=
            usize::from(run(&["export", "--derived", "--annotate", "-e", &text]).out.contains("a count derived"));
    });
    assert!(derived >= 5, "{derived}");
}

#[test]
fn counts_along_rows_and_columns_keep_every_solution() {
    for_seeds(80, |random| {
        let mut declarations = Declarations::default();
        let flags = declarations.flags("f", 12);
        let mut program = Program::new(declarations);
        let rows = flags.chunks(3).map(<[_]>::to_vec);
        let columns = (0..3).map(|column| flags.iter().skip(column).step_by(3).cloned().collect());
        for line in rows.chain(columns) {
            let line = random.sample(line.len().max(4) - 1..=line.len(), line);
            program.require(&match random.size(0..=3) {
                0 => e::any(e::list(line)),
                _ => {
                    let relation = random.pick(&["=", "<=", ">="]);
                    e::comparison(e::count(e::list(line)), relation, e::constant(random.pick(&[1, 1, 2])))
                }
            });
        }
        program.check();
    });
}

#[test]
fn pigeons_are_counted_and_not_searched() {
    let pigeons = |holes: u32| {
        format!(
            "var p[1..30, 1..{holes}] in bool; for i in 1..30 {{ any(p[i]) }}; for j in 1..{holes} {{ count(p[1..30, j]) <= 1 }}"
        )
    };
    run(&["solve", "--stats", "-e", &pigeons(29)]).exits(1).mentions("presolve (counting)");
    run(&["solve", "-n", "1", "-e", &pigeons(30)]).exits(0);
}
