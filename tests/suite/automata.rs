//! `matches`, against another regular expression engine and against a search for a walk.

use std::collections::BTreeSet;

use crate::command::run;
use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{assert_solutions, brute_force, joined};

/// An item of a line over the unknowns `x`, and its value. `None` is undefined.
type Item = (String, Box<dyn Fn(&[i128]) -> Option<i128>>);

/// A condition, and whether some values of the unknowns satisfy it.
type Claim = (String, Box<dyn Fn(&[i128]) -> bool>);

const UNKNOWNS: usize = 4;

fn item(random: &mut Random, place: usize) -> Item {
    let a = if random.percent(75) { place % UNKNOWNS } else { random.size(0..=UNKNOWNS - 1) };
    let b = random.size(0..=UNKNOWNS - 1);
    let constant = random.number(0..=3);
    match random.size(0..=19) {
        0..=13 => (format!("x{a}"), Box::new(move |x| Some(x[a]))),
        14 => (constant.to_string(), Box::new(move |_| Some(constant))),
        15 => (format!("x{a} > {constant}"), Box::new(move |x| Some((x[a] > constant).into()))),
        16 => (format!("x{a} % 3"), Box::new(move |x| Some(x[a].rem_euclid(3)))),
        17 => (format!("x{a} + x{b}"), Box::new(move |x| Some(x[a] + x[b]))),
        18 => (format!("x{a} / 2"), Box::new(move |x| (x[a] % 2 == 0).then_some(x[a] / 2))),
        _ => {
            let value = move |x: &[i128]| x.get(usize::try_from(x[a] - 1).ok()?).copied();
            (format!("[x0, x1, x2, x3][x{a}]"), Box::new(value))
        }
    }
}

/// `matches` of a random line, given its other arguments and what they accept.
fn claim(random: &mut Random, arguments: &str, accepts: impl Fn(&[i128]) -> bool + 'static) -> Claim {
    let items: Vec<Item> = (0..random.size(0..=5)).map(|place| item(random, place)).collect();
    let text = format!("matches([{}], {arguments})", joined(items.iter().map(|item| &item.0), ", "));
    let line = move |x: &[i128]| items.iter().map(|item| item.1(x)).collect::<Option<Vec<_>>>();
    (text, Box::new(move |x| line(x).is_some_and(|line| accepts(&line))))
}

fn pattern(random: &mut Random, depth: usize) -> String {
    match if depth == 0 { 0 } else { random.size(0..=5) } {
        0 => random
            .pick(&["0", "1", "2", "3", "A", ".", ".", ".*", "[0-2]", "[^1]", "[13A]", r"\d", "^", "$", ""])
            .into(),
        1 | 2 => random.several(2..=3, |random| pattern(random, depth - 1)).concat(),
        3 => format!("({})", random.several(2..=3, |random| pattern(random, depth - 1)).join("|")),
        _ => {
            let repeat = random.pick(&["*", "*", "+", "?", "*?", "{2}", "{0,3}", "{1,2}", "{2,}", "{0}"]);
            format!("(?:{}|1){repeat}", pattern(random, depth - 1))
        }
    }
}

fn regex_claim(random: &mut Random) -> Claim {
    let pattern = pattern(random, 3);
    let regex = fancy_regex::Regex::new(&format!("^(?:{pattern})$")).unwrap();
    let character = |&value: &i128| Some(char::from_digit(value.try_into().ok()?, 36)?.to_ascii_uppercase());
    claim(random, &format!("\"{pattern}\""), move |line| {
        line.iter().map(character).collect::<Option<String>>().is_some_and(|text| regex.is_match(&text).unwrap())
    })
}

type Move = (usize, Vec<i128>, usize);

fn leads(moves: &[Move], state: usize, line: &[i128], accept: &[usize]) -> bool {
    let Some((first, rest)) = line.split_first() else { return accept.contains(&state) };
    moves.iter().any(|(from, values, to)| *from == state && values.contains(first) && leads(moves, *to, rest, accept))
}

fn moves_claim(random: &mut Random) -> Claim {
    let names = random.shuffled(["0", "7", "\"odd\"", "[1, \"a\"]", "r1c1"]);
    let last = random.size(1..=4);
    let moves: Vec<Move> = random.several(0..=14, |random| {
        (random.size(0..=last), random.sample(1..=4, [-1, 0, 1, 2, 3, 10, 100]), random.size(0..=last))
    });
    let start = random.sample(1..=2, 0..=last);
    let accept = random.sample(1..=3, 0..=last);
    let written = moves.iter().map(|(from, values, to)| match &values[..] {
        [value] => format!("[{}, {value}, {}]", names[*from], names[*to]),
        _ => format!("[{}, {values:?}, {}]", names[*from], names[*to]),
    });
    let states = |states: &[usize]| match states {
        [state] if !names[*state].starts_with('[') => names[*state].to_string(),
        _ => format!("[{}]", joined(states.iter().map(|&state| names[state]), ", ")),
    };
    let arguments = format!("[{}], start: {}, accept: {}", joined(written, ", "), states(&start), states(&accept));
    claim(random, &arguments, move |line| start.iter().any(|&state| leads(&moves, state, line, &accept)))
}

/// Returns whether the statement keeps some assignments and removes others.
fn check(random: &mut Random, claim: fn(&mut Random) -> Claim) -> bool {
    let domain = |random: &mut Random| {
        let values = if random.percent(15) { vec![-1, 0, 1, 2, 10, 100] } else { vec![0, 1, 2, 3, 10] };
        BTreeSet::from_iter(random.sample(2..=4, values)).into_iter().collect()
    };
    let domains: Vec<Vec<i128>> = random.several(UNKNOWNS..=UNKNOWNS, domain);
    let (a, holds_a) = claim(random);
    let (b, holds_b) = claim(random);
    let (statement, holds): (String, fn(bool, bool, bool) -> bool) = match random.size(0..=8) {
        0..=2 => (a, |a, _, _| a),
        3 => (format!("not {a}"), |a, _, _| !a),
        4 => (format!("{a} or {b}"), |a, b, _| a || b),
        5 => (format!("if x0 > x1 {{ {a} }} else {{ {b} }}"), |a, b, c| if c { a } else { b }),
        6 => (format!("{a} <=> x0 > x1"), |a, _, c| a == c),
        7 => (format!("{a}\nnot {b}"), |a, b, _| a && !b),
        _ => (format!("{a} + {b} + (x0 > x1) = 1"), |a, b, c| u8::from(a) + u8::from(b) + u8::from(c) == 1),
    };
    let declared = domains.iter().enumerate().map(|(at, domain)| format!("var x{at} in {domain:?}\n"));
    let solutions = brute_force(&domains, |x| holds(holds_a(x), holds_b(x), x[0] > x[1]));
    let is_telling = (1..domains.iter().map(Vec::len).product()).contains(&solutions.len());
    assert_solutions(&(joined(declared, "") + &statement), solutions);
    is_telling
}

#[test]
fn regular_expressions() {
    let mut telling = 0;
    for_seeds(250, |random| telling += usize::from(check(random, regex_claim)));
    assert!(telling > 80, "{telling}");
}

#[test]
fn lists_of_moves() {
    let mut telling = 0;
    for_seeds(250, |random| telling += usize::from(check(random, moves_claim)));
    assert!(telling > 80, "{telling}");
}

fn count(text: &str) -> u64 {
    let [count, faithful] =
        [&[][..], &["--no-presolve"]].map(|flags| run(&[&["count", "-e", text], flags].concat()).out);
    assert_eq!(count, faithful, "{text}");
    count.trim().parse().unwrap_or_else(|_| panic!("no count of {text}"))
}

#[test]
fn strings_and_symbols_are_items() {
    assert_eq!(count(r#"var w[1..3] in ["a", "é", "A", "."]; matches(w, "[aé]+\.")"#), 4);
    assert_eq!(count(r#"var w[1..3] in {a, b, c}; matches(w, "a*(b|c)*")"#), 15);
    assert_eq!(count(r#"var x in 0..40; var up in bool; matches([if up then x else "q", "-"], "[q1Z]-")"#), 43);
    let moves = "[[1, red, 2], [2, [red, green], 1]]";
    assert_eq!(count(&format!("var w[1..4] in {{red, green, blue}}; matches(w, {moves}, start: 1, accept: 1)")), 4);
}

#[test]
fn a_list_may_be_a_state() {
    let moves = "[[[s, n], v, [s + v, n + (v = 2)]] for s in 0..8, n in 0..3, v in 1..3]";
    // 1 2 3 in any order.
    assert_eq!(count(&format!("var w[1..3] in 1..3; matches(w, {moves}, start: [0, 0], accept: [6, 1])")), 6);
}

#[test]
fn many_values_and_wide_unknowns() {
    let moves = "[[0, 1..100, 1], [0, 200, 2], [1, 1000000, 3], [2, 5..104, 3]]";
    assert_eq!(count(&format!("var x, y in 0..2000000; matches([x, y], {moves}, start: 0, accept: 3)")), 200);
}

#[test]
fn constants_give_a_constant() {
    assert_eq!(count(r#"var x in 1..2; require matches([1, "b", true, 35], "1b1Z"), "no""#), 2);
    assert_eq!(count(r#"var x in 1..2; require not matches([1, 2], "1"), "no""#), 2);
}

#[test]
fn a_pattern_with_a_vast_deterministic_automaton_stays_small() {
    let line = "var x[1..80] in 0..1; let tail = matches(x, \"(0|1)*1(0|1){30}\"); sum(x) = 1";
    assert_eq!(count(&format!("{line}; tail")), 1);
    assert_eq!(count(&format!("{line}; not tail")), 79);
}

fn assert_refused(arguments: &str, message: &str) {
    let error = run(&["count", "-e", &format!("var x[1..3] in 1..9; matches({arguments})")]).exits(2).err;
    assert_eq!(error.lines().next(), Some(&*format!("error: {message}")));
    assert!(error.contains("--> -e:1:"), "{error}");
}

#[test]
fn a_fault_in_a_pattern_is_placed() {
    for (pattern, place, problem) in [
        ("1(2", 2, "unclosed group"),
        (r"(.)\1", 4, "back-references are not supported"),
        ("(?=1).*", 1, "look-ahead and look-behind are not supported"),
        ("(?i)a", 1, "flags are not supported"),
        (r"[\pL]", 2, "Unicode classes are not supported"),
        (r"1\b", 2, "word boundaries are not supported"),
        ("1*+1", 3, "possessive repeats are not supported"),
    ] {
        assert_refused(&format!("x, \"{pattern}\""), &format!("at character {place} of `{pattern}`: {problem}"));
    }
}

#[test]
fn other_faults_are_named() {
    let past = |limit: &str| format!("this is past the limit of {limit}");
    let steps = past("100,000 characters and choices in a regular expression");
    let constants = "the states and values of an automaton are constants, such as whole numbers, strings and lists";
    for (arguments, message) in [
        (r#"x, "((1{999}){999}){999}""#, steps.clone()),
        (r#"x, "(1|){4000000000}""#, steps),
        (r#"x, "(.?){2000}""#, past("2,000,000 moves of an automaton")),
        (r#"[x[1] for i in 1..9000], ".{9000}""#, past("100,000,000 moves times items in one `matches`")),
        (r#"[r1c1], ".""#, "a regular expression reads characters, and `r1c1` is not one".into()),
        (r#"[36], ".""#, "a regular expression reads characters, and `36` is not one".into()),
        (r#"x[1], ".""#, "expected a list of items, but this is a number".into()),
        (r#"[v for v in x if v > 1], ".""#, "`matches` takes a list whose length does not depend on an unknown".into()),
        (r#"x, ".", start: 1"#, "`start` goes with a list of moves, not with a string".into()),
        ("x, 3", "expected a regular expression or a list of moves, but this is a number".into()),
        ("x, [[0, 1, 0]], start: 0", "a list of moves needs `start` and `accept`".into()),
        ("x, [[0, 1, 0], [0, 1]], start: 0, accept: 0", "move 2 is not `[state, values, next state]`".into()),
        ("x, [[0, x[1], 0]], start: 0, accept: 0", constants.into()),
        ("x, [[0, 1, 0]], start: x[1], accept: 0", constants.into()),
        ("[r1c1], [[0, 1, 0]], start: 0, accept: 0", "the moves read values such as `1`, but an item is `r1c1`".into()),
    ] {
        assert_refused(arguments, &message);
    }
}
