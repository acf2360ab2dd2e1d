//! Sudoku and each of its rules, against backtracking.

use crate::oracle::board::{Board, along, edge, seen};
use crate::oracle::latin::Latin;
use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{all_differ, assert_solutions, joined};

fn box_of(size: usize, cell: usize) -> usize {
    let tall = if size == 9 { 3 } else { 2 };
    cell / size / tall * size + cell % size / (size / tall)
}

fn sudoku_with(size: usize, clash: impl Fn([usize; 2], [i128; 2]) -> bool) -> Latin {
    Latin::new(size, |[a, b], [x, y]| (x == y && box_of(size, a) == box_of(size, b)) || clash([a, b], [x, y]))
}

fn sudoku(size: usize) -> Latin {
    sudoku_with(size, |_, _| false)
}

#[test]
fn random_givens_in_a_4x4() {
    let rules = sudoku(4);
    assert_eq!(rules.completions(&[0; 16], usize::MAX).len(), 288);
    for_seeds(200, |random| {
        let mut givens = [0; 16];
        random.sample(1..=6, 0..16).into_iter().for_each(|cell| givens[cell] = random.number(1..=4));
        assert_solutions(&format!("sudoku {}", rules.grid(&givens)), rules.completions(&givens, usize::MAX));
    });
}

#[test]
fn bare_9x9_grids_with_several_solutions() {
    let rules = sudoku(9);
    for_seeds(10, |random| {
        let (givens, solutions) = rules.loose_givens(random, 30);
        assert_solutions(&joined(givens, ""), solutions);
    });
}

#[test]
fn jigsaws() {
    for_seeds(20, |random| {
        let mut regions: Vec<usize> = (0..16).map(|cell| box_of(4, cell)).collect();
        (0..2).for_each(|_| regions.swap(random.size(0..=15), random.size(0..=15)));
        let rules = Latin::new(4, |[a, b], [x, y]| x == y && regions[a] == regions[b]);
        let (givens, solutions) = rules.loose_givens(random, 100);
        let shapes = rules.board.grid(|cell| (b'A' + regions[cell] as u8) as char);
        assert_solutions(
            &format!("let shapes = grid {shapes}sudoku(regions: shapes) {}", rules.grid(&givens)),
            solutions,
        );
    });
}

fn whole_grid_clash(rule: &str, size: usize, [a, b]: [usize; 2], [x, y]: [i128; 2]) -> bool {
    let apart = Board::new(size, size).apart(a, b);
    let tall = if size == 9 { 3 } else { 2 };
    let [a, b] = [a, b].map(|cell| (cell / size, cell % size));
    let band = |line: usize| (!line.is_multiple_of(tall + 1)).then_some(line / (tall + 1));
    let window = |(row, column)| band(row).zip(band(column));
    let place = |(row, column)| (row % tall, column % (size / tall));
    match rule {
        "nonconsecutive" => matches!(apart, (0, 1) | (1, 0)) && x.abs_diff(y) == 1,
        _ if x != y => false,
        "diagonal" => a.0 == a.1 && b.0 == b.1,
        "antidiagonal" => a.0 + a.1 == size - 1 && b.0 + b.1 == size - 1,
        "antiknight" => matches!(apart, (1, 2) | (2, 1)),
        "antiking" => apart == (1, 1),
        "windoku" => window(a).is_some() && window(a) == window(b),
        "disjoint" => place(a) == place(b),
        _ => panic!("`{rule}` is not a rule"),
    }
}

#[test]
fn whole_grid_rules() {
    for rule in ["diagonal", "antidiagonal", "antiknight", "antiking", "nonconsecutive", "windoku", "disjoint"] {
        for size in [4, 6].into_iter().filter(|&size| size == 4 || rule != "windoku") {
            let rules = sudoku_with(size, |cells, digits| whole_grid_clash(rule, size, cells, digits));
            for_seeds(2, |random| {
                let (givens, solutions) = rules.loose_givens(random, 60);
                assert_solutions(&format!("sudoku {}{rule}", rules.grid(&givens)), solutions);
            });
        }
    }
}

/// Backtracking takes minutes on a windoku with few givens, so this starts from a full one.
#[test]
fn a_9x9_windoku_with_most_of_its_digits_rubbed_out() {
    const FULL: &str = "279561348835794612614238975498615237361872594752349861546987123987123456123456789";
    let rules = sudoku_with(9, |cells, digits| whole_grid_clash("windoku", 9, cells, digits));
    for_seeds(2, |random| {
        let mut givens: Vec<i128> = FULL.bytes().map(|digit| (digit - b'0').into()).collect();
        let mut blanks = random.shuffled(0..81).into_iter();
        while rules.completions(&givens, 5).len() < 5 {
            givens[blanks.next().unwrap()] = 0;
        }
        assert_solutions(&format!("sudoku {}windoku", rules.grid(&givens)), rules.completions(&givens, usize::MAX));
    });
}

type Test = Box<dyn Fn(&[i128]) -> bool>;

/// A call of a rule, and the test of a filled grid that it stands for.
struct Clue {
    text: String,
    holds: Test,
}

/// A walk by king's moves that visits no cell twice.
fn path(random: &mut Random, board: Board, longest: usize) -> Vec<usize> {
    let mut path = vec![random.size(0..=board.area() - 1)];
    for _ in 1..random.size(2..=longest) {
        let near = |&cell: &usize| matches!(board.apart(cell, path[path.len() - 1]), (0..=1, 0..=1));
        let steps = board.cells().filter(near).filter(|cell| !path.contains(cell));
        path.extend(random.sample(1..=1, steps));
    }
    path
}

fn cells_for(random: &mut Random, board: Board, rule: &str) -> Vec<usize> {
    let mut cells = match rule {
        "white" | "black" | "x" | "v" | "greater" => <[usize; 2]>::from(random.pick(&board.edges())).to_vec(),
        "sandwich" | "xsum" | "skyscraper" => random.pick(&board.lines()),
        "littlekiller" => {
            let start = random.size(0..=board.width - 1);
            [start].into_iter().chain(board.ray(start, (1, random.pick(&[-1, 1])))).collect()
        }
        "quad" => {
            let corner = random.size(0..=board.height - 2) * board.width + random.size(0..=board.width - 2);
            board.block((corner, corner + board.width + 1))
        }
        _ => path(random, board, 6),
    };
    if random.percent(50) {
        cells.reverse();
    }
    cells
}

fn sum(digits: &[i128]) -> i128 {
    digits.iter().sum()
}

/// The number that a clue of this rule shows beside these digits.
fn measure(rule: &str, digits: &[i128]) -> i128 {
    match rule {
        "sandwich" => {
            let [low, high] = [1, digits.len() as i128].map(|crust| digits.iter().position(|&d| d == crust).unwrap());
            sum(&digits[low.min(high) + 1..low.max(high)])
        }
        "xsum" => sum(&digits[..digits[0] as usize]),
        "skyscraper" => seen(digits) as i128,
        _ => sum(digits),
    }
}

fn pair_holds(rule: &str, a: i128, b: i128) -> bool {
    match rule {
        "white" => a.abs_diff(b) == 1,
        "black" => a == 2 * b || b == 2 * a,
        "x" => a + b == 10,
        "v" => a + b == 5,
        "greater" => a > b,
        "thermo" => a < b,
        _ => panic!("`{rule}` is not a rule"),
    }
}

fn clue(random: &mut Random, board: Board, rule: &'static str, witness: &[i128]) -> Clue {
    let cells = cells_for(random, board, rule);
    let (mut arguments, known) = (board.names(&cells), along(witness, &cells));
    let test: Test = match rule {
        "cage" | "littlekiller" | "sandwich" | "xsum" | "skyscraper" => {
            let number = measure(rule, &known);
            arguments = format!("{number}, {arguments}");
            Box::new(move |d| measure(rule, d) == number && (rule != "cage" || all_differ(d)))
        }
        "whisper" => {
            let least = random.size(2..=5) as u128;
            arguments += &if least == 5 { String::new() } else { format!(", difference: {least}") };
            Box::new(move |d| d.windows(2).all(|pair| pair[0].abs_diff(pair[1]) >= least))
        }
        "arrow" if cells.len() > 4 => {
            arguments = format!("[{}], {}", board.names(&cells[..2]), board.names(&cells[2..]));
            Box::new(|d| 10 * d[0] + d[1] == sum(&d[2..]))
        }
        "quad" => {
            let wanted = random.sample(1..=4, known);
            arguments = format!("{wanted:?}, {arguments}");
            let times = |digits: &[i128], digit| digits.iter().filter(|&&other| other == digit).count();
            Box::new(move |d| wanted.iter().all(|&digit| times(d, digit) >= times(&wanted, digit)))
        }
        "regionsum" => {
            let boxes: Vec<usize> = cells.iter().map(|&cell| box_of(board.width, cell)).collect();
            Box::new(move |d| {
                let mut digits = d.iter();
                let pieces = boxes.chunk_by(|a, b| a == b).map(|piece| digits.by_ref().take(piece.len()).sum());
                pieces.collect::<Vec<i128>>().windows(2).all(|pair| pair[0] == pair[1])
            })
        }
        "arrow" => Box::new(|d| d[0] == sum(&d[1..])),
        "renban" => Box::new(|d| all_differ(d) && d.iter().all(|a| d.iter().all(|b| a - b < d.len() as i128))),
        "palindrome" => Box::new(|d| d.iter().eq(d.iter().rev())),
        "between" => Box::new(|d| d[1..d.len() - 1].iter().all(|inner| (inner - d[0]) * (inner - d[d.len() - 1]) < 0)),
        "odd" => Box::new(|d| d.iter().all(|digit| digit % 2 == 1)),
        "even" => Box::new(|d| d.iter().all(|digit| digit % 2 == 0)),
        "different" => Box::new(all_differ),
        _ => Box::new(move |d| d.windows(2).all(|pair| pair_holds(rule, pair[0], pair[1]))),
    };
    Clue { text: format!("{rule}({arguments})"), holds: Box::new(move |grid| test(&along(grid, &cells))) }
}

const LOCAL_RULES: [&str; 21] = [
    "cage",
    "littlekiller",
    "sandwich",
    "xsum",
    "skyscraper",
    "thermo",
    "renban",
    "palindrome",
    "between",
    "regionsum",
    "whisper",
    "arrow",
    "white",
    "black",
    "x",
    "v",
    "greater",
    "odd",
    "even",
    "different",
    "quad",
];

/// Checks clues that usually leave a solution and rule out another.
fn check_clues(random: &mut Random, rules: &Latin, names: &[&'static str]) {
    let (givens, mut solutions) = rules.loose_givens(random, 150);
    let (mut text, witness) = (format!("sudoku {}", rules.grid(&givens)), random.pick(&solutions));
    for name in names {
        let mut tries = (0..40).map(|_| clue(random, rules.board, name, &witness)).collect::<Vec<_>>();
        let telling = |clue: &Clue| (clue.holds)(&witness) && !solutions.iter().all(|grid| (clue.holds)(grid));
        let clue = tries.swap_remove(tries.iter().position(telling).unwrap_or(0));
        solutions.retain(|grid| (clue.holds)(grid));
        text += &format!("{}\n", clue.text);
    }
    assert_solutions(&text, solutions);
}

#[test]
fn each_rule_on_cells() {
    let sizes = [sudoku(4), sudoku(6)];
    for rule in LOCAL_RULES {
        for_seeds(3, |random| sizes.iter().for_each(|rules| check_clues(random, rules, &[rule])));
    }
}

#[test]
fn rules_together_on_a_9x9() {
    let rules = sudoku(9);
    for_seeds(10, |random| {
        let names = random.sample(2..=4, LOCAL_RULES);
        check_clues(random, &rules, &names);
    });
}

#[test]
fn killer_cages_with_no_givens() {
    let rules = sudoku(4);
    let grids = rules.completions(&[0; 16], usize::MAX);
    for_seeds(30, |random| {
        let witness = random.pick(&grids);
        let mut cages = random.several(3..=9, |random| clue(random, rules.board, "cage", &witness));
        cages.retain(|cage| (cage.holds)(&witness));
        let text = format!("sudoku(size: 4)\n{}", joined(cages.iter().map(|cage| &cage.text), "\n"));
        assert_solutions(&text, grids.iter().filter(|grid| cages.iter().all(|cage| (cage.holds)(grid))).cloned());
    });
}

#[test]
fn strict_rules_forbid_what_is_not_marked() {
    for (strict, marks) in [("strict_kropki", ["white", "black"]), ("strict_xv", ["x", "v"])] {
        let plain = sudoku(6);
        for_seeds(6, |random| {
            let witness = plain.loose_givens(random, 5).1.swap_remove(0);
            let mark_of = |(a, b): (usize, usize)| {
                let fitting = marks.into_iter().filter(|mark| pair_holds(mark, witness[a], witness[b]));
                random.sample(1..=1, fitting).pop().map(|mark| ((a, b), mark))
            };
            let marked: Vec<_> = plain.board.edges().into_iter().filter_map(mark_of).collect();
            let rules = sudoku_with(6, |[a, b], [x, y]| match marked.iter().find(|(cells, _)| *cells == edge(a, b)) {
                Some((_, mark)) => !pair_holds(mark, x, y),
                None => plain.board.neighbours(a).any(|n| n == b) && marks.iter().any(|mark| pair_holds(mark, x, y)),
            });
            let calls = marked.iter().map(|&((a, b), mark)| format!("{mark}({})", plain.board.names(&[b, a])));
            let text = format!("sudoku(size: 6)\n{}", joined(random.shuffled(calls.chain([strict.into()])), "\n"));
            assert_solutions(&text, rules.completions(&[0; 36], usize::MAX));
        });
    }
}
