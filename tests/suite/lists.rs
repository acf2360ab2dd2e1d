//! Patterns of runs, the functions of lists and the shapes of polyominoes, against brute force.

use std::collections::BTreeSet;

use crate::command::run;
use crate::oracle::board::Board;
use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{assert_solutions, brute_force, joined, runs};

fn assert_true(claims: &[&str]) {
    for claim in claims {
        assert_solutions(&format!("var x in 1..1\n{claim}"), [vec![1]]);
    }
}

fn glob(pattern: &[&str], lengths: &[usize]) -> bool {
    match (pattern, lengths) {
        ([], _) => lengths.is_empty(),
        (["\"*\"", rest @ ..], _) => (0..=lengths.len()).any(|skipped| glob(rest, &lengths[skipped..])),
        (_, []) => false,
        ([first, rest @ ..], [length, others @ ..]) => {
            (*first == "\"?\"" || *first == length.to_string()) && glob(rest, others)
        }
    }
}

fn permutations(items: &[usize]) -> Vec<Vec<usize>> {
    let Some((&last, rest)) = items.split_last() else { return vec![vec![]] };
    let with_last = |order: Vec<usize>| (0..=order.len()).map(move |at| [&order[..at], &[last], &order[at..]].concat());
    permutations(rest).into_iter().flat_map(with_last).collect()
}

fn line_matches(line: &[i128], pattern: &[&str], ring: bool, ordered: bool) -> bool {
    let mut readings = vec![runs(line)];
    if ring && line.contains(&0) {
        let gaps = (0..line.len()).filter(|&at| line[at] == 0);
        readings = gaps.map(|gap| runs(&[&line[gap..], &line[..gap]].concat())).collect();
    }
    if !ordered {
        readings = permutations(&readings[0]);
    }
    readings.iter().any(|lengths| glob(pattern, lengths))
}

#[test]
fn runs_with_wildcards_in_a_ring_and_in_any_order() {
    for_seeds(300, |random| {
        let length = random.size(1..=8);
        let pattern = random.several(0..=4, |random| random.pick(&["1", "1", "2", "3", "\"?\"", "\"*\""]));
        let ring = random.percent(50);
        let ordered = random.percent(50);
        let claim = format!("(runs(on, ring: {ring}, ordered: {ordered}) = [{}])", joined(&pattern, ", "));
        let form = random.size(0..=3);
        let statement =
            [claim.clone(), format!("not {claim}"), format!("if flag {{ {claim} }}"), format!("flag <=> {claim}")];
        let mut text = format!("var flag in bool\nvar on[1..{length}] in bool\n");
        let mut domains = vec![vec![0, 1]; length + 1];
        for cell in random.sample(0..=2.min(length), 1..=length) {
            let given = random.percent(50);
            text += &format!("on[{cell}] = {given}\n");
            domains[cell] = vec![i128::from(given)];
        }
        let solutions = brute_force(&domains, |values| {
            let flag = values[0] == 1;
            let holds = line_matches(&values[1..], &pattern, ring, ordered);
            [holds, !holds, !flag || holds, flag == holds][form]
        });
        assert_solutions(&(text + &statement[form]), solutions);
    });
}

#[test]
fn runs_of_constants_and_of_nothing() {
    assert_true(&[
        "runs([], ring: true) = [] and runs([]) = [\"*\"] and runs([]) != [\"?\"]",
        "runs(true, true, true, ring: true) = [3]",
        "runs(true, false, true, ring: true) = [2] and runs(true, false, true, ring: true) != [1, 1]",
        "runs(false, false, ordered: false) != [0]",
    ]);
}

/// An item of a list, as text and as a function of the unknowns `v[1..4]`.
fn item(random: &mut Random) -> (String, Option<usize>, i128) {
    let offset = random.number(0..=2);
    match random.percent(70).then(|| random.size(0..=3)) {
        Some(at) => (format!("v[{}] + {offset}", at + 1), Some(at), offset),
        None => (offset.to_string(), None, offset),
    }
}

#[test]
fn lists_in_dictionary_order() {
    for_seeds(80, |random| {
        let sides = [(); 2].map(|()| random.several(0..=4, item));
        let [left, right] = sides.each_ref().map(|side| joined(side.iter().map(|item| &item.0), ", "));
        let sign = random.size(0..=3);
        let solutions = brute_force(&vec![vec![0, 1, 2]; 4], |values| {
            let value = |(_, at, offset): &(String, Option<usize>, i128)| at.map_or(0, |at| values[at]) + offset;
            let [a, b] = sides.each_ref().map(|side| side.iter().map(value).collect::<Vec<_>>());
            [a < b, a <= b, a > b, a >= b][sign]
        });
        let sign = ["<", "<=", ">", ">="][sign];
        assert_solutions(&format!("var v[1..4] in 0..2\n[{left}] {sign} [{right}]"), solutions);
    });
}

#[test]
fn nested_picked_and_undefined_lists_in_dictionary_order() {
    let domains = vec![vec![0, 1, 2]; 3];
    let nested = brute_force(&domains, |v| vec![vec![v[0]], vec![v[1], 1]] < vec![vec![1], vec![v[2]]]);
    assert_solutions("var a, b, c in 0..2; [[a], [b, 1]] < [[1], [c]]", nested);
    let options = [vec![1], vec![1, 1], vec![2]];
    let picked = brute_force(&domains, |v| v[0] > 0 && options[v[0] as usize - 1][..] <= v[1..]);
    assert_solutions("var a, b, c in 0..2; [[1], [1, 1], [2]][a] <= [b, c]", picked);
    assert_solutions("var a in 0..2; [0] < [1, 2/a]", [vec![1], vec![2]]);
    assert_solutions("var a in 0..2; not [0] < [1, 2/a]", [vec![0]]);
}

#[test]
fn sorted_unknowns() {
    for length in 1..=7 {
        let most = if length <= 4 { 2 } else { 1 };
        let mut solutions = brute_force(&vec![(0..=most).collect(); length], |_| true);
        for values in &mut solutions {
            let mut sorted = values.clone();
            sorted.sort();
            values.extend(sorted);
        }
        assert_solutions(&format!("var v[1..{length}], s[1..{length}] in 0..{most}\ns = sorted(v)"), solutions);
    }
    assert_solutions("var a in 0..3; sorted([1/a, 1/2])[1] = 1/2", [vec![1], vec![2]]);
}

#[test]
fn filtered_lists_keep_their_filters() {
    let solutions = brute_force(&vec![vec![0, 1]; 3], |on| on == [1, 0, 1]);
    let list = "var on[1..3] in bool; let l = [[2, 3, 1][i] for i in 1..3 if on[i]]\n";
    for claim in ["number(sorted(l)) = 12", "number(reversed(l)) = 12", "number(join(l, [7], l)) = 21721"] {
        assert_solutions(&format!("{list}{claim}"), solutions.clone());
    }
}

#[test]
fn constant_lists() {
    assert_true(&[
        "join([1], 2..3, [], 4) = [1, 2, 3, 4] and join() = []",
        "join([[1, 2]], [[3]]) = [[1, 2], [3]]",
        "reversed([1, [2, 3]]) = [[2, 3], 1]",
        "sorted([3, -1, 3, 2]) = [-1, 2, 3, 3] and sorted([]) = []",
        "sorted([1, 1/2, 2/3]) = [1/2, 2/3, 1]",
        "sorted([r2c1, r1c10, r1c2]) = [r1c2, r1c10, r2c1]",
        "sorted([[2], [1, 5], [1]]) = [[1], [1, 5], [2]]",
        "sorted([\"b\", 10, \"a\", 9]) = [9, 10, \"a\", \"b\"]",
        "split(\"12n\") = [12, \"n\"] and split(\"é1??30\") = [\"é\", 1, \"?\", \"?\", 30]",
        "split(-12) = [-12] and split(\"\") = []",
        "require [1, 2] < [1, 2, 0] and 1..3 < [2], \"constant\"",
    ]);
}

#[test]
fn polyominoes_are_counted() {
    // OEIS A000105, and A001168 for those that are fixed.
    assert_true(&[
        "[len(polyominoes(n)) for n in 1..7] = [1, 1, 2, 5, 12, 35, 108]",
        "polyominoes(3) = [[r1c1, r1c2, r1c3], [r1c1, r1c2, r2c1]]",
        "count(p[1] = r1c5 for s in polyominoes(5), p in placements(s, block(r1c1, r5c9))) = 63",
    ]);
}

#[test]
fn placements_on_a_grid_with_holes() {
    for_seeds(40, |random| {
        let board = Board::new(3, 4);
        let shape = random.sample(1..=4, board.cells());
        let open = random.sample(8..=12, board.cells());
        let turns = random.percent(50);
        let flips = random.percent(50);
        let mut expected = BTreeSet::new();
        for [a, b, c, d] in brute_force(&vec![vec![-1, 0, 1]; 4], |_| true).iter().map(|m| [m[0], m[1], m[2], m[3]]) {
            let sign = a * d - b * c;
            if a * b + c * d != 0 || sign.abs() != 1 || (sign < 0 && !flips) || (a != 1 && !turns) {
                continue;
            }
            for shift in brute_force(&vec![(-3..=6).collect(); 2], |_| true) {
                let moved = |&cell: &usize| {
                    let (y, x) = (cell as i128 / 4, cell as i128 % 4);
                    let place = (a * y + b * x + shift[0], c * y + d * x + shift[1]);
                    open.iter().copied().find(|&to| (to as i128 / 4, to as i128 % 4) == place)
                };
                expected.extend(shape.iter().map(moved).collect::<Option<BTreeSet<usize>>>());
            }
        }
        let cells = |cells: &[usize]| format!("[{}]", joined(cells.iter().map(|&cell| board.name(cell)), ", "));
        let expected = joined(expected.iter().map(|place| cells(&Vec::from_iter(place.iter().copied()))), ", ");
        let call = format!("placements({}, {}, turns: {turns}, flips: {flips})", cells(&shape), cells(&open));
        assert_true(&[&format!("sorted({call}) = [{expected}]")]);
    });
}

#[test]
fn misuses_are_named() {
    for (text, message) in [
        ("runs(x = 1) = [\"x\"]", "`\"?\"` stands for one run of any length"),
        ("runs(x = 1, ring: x = 1) = [1]", "`ring` is a constant `true` or `false`"),
        ("{1, 2} <= {1, 2, 3}", "for a subset, write"),
        ("1..x < [2]", "a list whose length depends on an unknown cannot be compared"),
        ("let s = {red, blue}; sorted(s) = []", "these items cannot be sorted"),
        ("sorted([r1c1, 2]) = []", "these items cannot be sorted"),
        ("sum(sorted([x for i in 1..x])) = 1", "can be sorted only if its items do not"),
        ("placements([], [r1c1]) = []", "a shape has at least one cell"),
        ("placements([[0, 1]], [r1c1]) = []", "expected a list of cells"),
        ("polyominoes(0) = []", "a polyomino has at least one cell"),
        ("polyominoes(11) = []", "past the limit of 10 cells"),
    ] {
        run(&["count", "-e", &format!("var x in 1..2; {text}")]).exits(2).mentions(message);
    }
}
