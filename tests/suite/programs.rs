//! Random programs over every operator and function of the general language, against brute force.

use crate::oracle::expression::{self as e, COMPARISONS, Expression, List, Number, Truth};
use crate::oracle::fraction::Gap;
use crate::oracle::program::{Declarations, Program, pinned, true_of};
use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{SYMBOLS, joined};

/// What an expression may mention. Anything that can be undefined is made to depend on an unknown, since it would
/// otherwise be an error in the file.
#[derive(Clone, Default)]
struct Scope {
    unknowns: Vec<Number>,
    /// Unknowns with a few values near 0, fit for an exponent or an index.
    small: Vec<Number>,
    flags: Vec<Truth>,
    loops: Vec<Number>,
    /// The slot of the next loop variable.
    slots: usize,
}

impl Scope {
    /// The scope inside a loop, and the name of its variable.
    fn inner(&self) -> (Scope, String) {
        let (mut inner, name) = (self.clone(), format!("i{}", self.slots));
        inner.loops.push(e::variable(&name, self.slots));
        inner.slots += 1;
        (inner, name)
    }

    fn leaf(&self, random: &mut Random) -> Number {
        match random.size(0..=9) {
            0..=1 => e::constant(random.number(-4..=6)),
            2..=4 if !self.loops.is_empty() => random.pick(&self.loops),
            _ => random.pick(&self.unknowns),
        }
    }

    fn varying(&self, random: &mut Random, depth: usize) -> Number {
        let unknown = random.pick(&self.unknowns);
        if random.percent(50) {
            return unknown;
        }
        e::arithmetic(self.number(random, depth), random.pick(&["+", "-"]), unknown)
    }

    fn index(&self, random: &mut Random, depth: usize) -> Number {
        match random.size(0..=3) {
            0 => self.varying(random, depth),
            1 => e::arithmetic(self.varying(random, depth), "%", e::constant(4)),
            _ => random.pick(&self.small),
        }
    }

    fn number(&self, random: &mut Random, depth: usize) -> Number {
        let Some(below) = depth.checked_sub(1) else { return self.leaf(random) };
        let operand = |random: &mut Random| {
            let depth = random.size(0..=below);
            self.number(random, depth)
        };
        match random.size(0..=17) {
            0..=3 => e::arithmetic(operand(random), random.pick(&["+", "-", "*"]), operand(random)),
            4..=5 => e::arithmetic(operand(random), random.pick(&["/", "div", "%"]), self.varying(random, below)),
            6 => {
                let divisor = e::constant(random.pick(&[-7, -2, -1, 2, 3, 4, 10]));
                e::arithmetic(self.varying(random, below), random.pick(&["/", "div", "%"]), divisor)
            }
            7 => e::arithmetic(operand(random), "^", e::constant(random.number(0..=3))),
            8 => e::arithmetic(self.leaf(random), "^", random.pick(&self.small)),
            9 => e::negated(operand(random)),
            10 => e::abs(operand(random)),
            11 => e::choice(self.truth(random, below), operand(random), operand(random)),
            12 => e::element(random.several(2..=4, operand), self.index(random, below)),
            13 => e::aggregate(random.pick(&["sum", "product", "min", "max"]), self.list(random, below)),
            14 => e::count(self.truths(random, below)),
            15 => e::arithmetic(e::one_if(self.truth(random, below)), random.pick(&["+", "*"]), operand(random)),
            16 => e::len(self.generator(random, below, |scope, random| scope.leaf(random))),
            _ => e::aggregate("number", e::list(random.several(1..=3, operand))),
        }
    }

    fn generator<T: 'static>(
        &self,
        random: &mut Random,
        depth: usize,
        item: impl Fn(&Scope, &mut Random) -> Expression<T>,
    ) -> Expression<Vec<T>> {
        let (inner, name) = self.inner();
        let index = inner.loops.last().unwrap().clone();
        let condition = e::comparison(inner.varying(random, depth.min(1)), random.pick(&COMPARISONS), index);
        e::generator(item(&inner, random), &name, random.number(1..=4), condition)
    }

    fn list(&self, random: &mut Random, depth: usize) -> List {
        match random.size(0..=6) {
            0..=2 => e::list(random.several(1..=4, |random| self.number(random, depth))),
            3..=5 => self.generator(random, depth, |scope, random| scope.number(random, depth)),
            _ => e::digits(self.varying(random, depth), random.size(1..=4) as u32),
        }
    }

    fn truths(&self, random: &mut Random, depth: usize) -> Expression<Vec<bool>> {
        if random.percent(50) {
            e::list(random.several(1..=4, |random| self.truth(random, depth)))
        } else {
            self.generator(random, depth, |scope, random| scope.truth(random, depth))
        }
    }

    fn truth(&self, random: &mut Random, depth: usize) -> Truth {
        let Some(below) = depth.checked_sub(1) else {
            if !self.flags.is_empty() && random.percent(40) {
                return random.pick(&self.flags);
            }
            return e::comparison(random.pick(&self.unknowns), random.pick(&COMPARISONS), self.leaf(random));
        };
        let number = |random: &mut Random| self.number(random, below);
        let truth = |random: &mut Random| self.truth(random, below);
        let (word, ascending) = (random.pick(&["in", "not in"]), random.pick(&["<", "<="]));
        match random.size(0..=13) {
            0..=2 => e::comparison(self.number(random, depth), random.pick(&COMPARISONS), number(random)),
            3..=5 => e::logic(truth(random), random.pick(&["and", "or", "xor", "=>", "<=>"]), truth(random)),
            6 => e::not(truth(random)),
            7 => e::chain(number(random), ascending, number(random), "<=", number(random)),
            8 => e::member(number(random), word, self.list(random, below)),
            9 => e::within(number(random), word, self.leaf(random), number(random)),
            10 => random.pick(&[e::all, e::any])(self.truths(random, below)),
            11 => e::distinct(self.list(random, below)),
            12 => e::choice(truth(random), truth(random), truth(random)),
            _ => e::property(random.pick(&["prime", "square", "cube"]), self.varying(random, below.min(1))),
        }
    }

    fn statement(&self, random: &mut Random, witness: &[i128], depth: usize) -> Truth {
        match random.size(0..=19) {
            0 => self.truth(random, depth),
            1..=5 => pinned(witness, self.number(random, depth), "="),
            6..=9 => true_of(witness, pinned(witness, self.number(random, depth), random.pick(&COMPARISONS))),
            _ => true_of(witness, self.truth(random, depth)),
        }
    }

    /// A statement that is not an expression: `if`, `for`, or a rule with a helper.
    fn block(&self, random: &mut Random, witness: &[i128], name: &str) -> Truth {
        let (inner, index) = self.inner();
        let (condition, [then, otherwise]) =
            (self.truth(random, 1), [(); 2].map(|()| self.statement(random, witness, 2)));
        let body = inner.truth(random, 2);
        let for_each = |filter| e::generator(body.clone(), &index, 3, filter);
        let always = Truth::new("true", |_| Ok(true));
        let rule = format!("rule {name} {{ var {index} in 1..3; {body} }}");
        match random.size(0..=4) {
            0 => {
                let text = format!("if {condition} {{ {then} }} else {{ {otherwise} }}");
                e::choice(condition, then, otherwise).written(text)
            }
            1 => {
                let filter = inner.truth(random, 0);
                e::all(for_each(filter.clone())).written(format!("for {index} in 1..3 if {filter} {{ {body} }}"))
            }
            2 => e::any(for_each(always)).written(format!("{rule}\n{name}")),
            3 => {
                let text = format!("let {name}({index}) = {body}\n{name}(1) or {name}(2) or {name}(3)");
                e::any(for_each(always)).written(text)
            }
            _ => {
                let text = format!(
                    "rule {name}(a, rest...) {{ if a {{ all(rest) }} }}\n{name}({condition}, [{then}], {otherwise})"
                );
                e::logic(condition, "=>", e::logic(then, "and", otherwise)).written(text)
            }
        }
    }
}

fn range(low: i128, length: i128) -> Vec<i128> {
    (low..low + length).collect()
}

/// Declares one small unknown, then one for each domain.
fn declare(random: &mut Random, domains: &[Vec<i128>], flags: usize) -> (Declarations, Scope) {
    let mut declarations = Declarations::default();
    let small = vec![declarations.number(&range(random.number(-1..=1), random.number(3..=4)))];
    let unknowns = domains.iter().map(|domain| declarations.number(domain)).chain(small.clone()).collect();
    let flags = if flags > 0 { declarations.flags("f", flags) } else { Vec::new() };
    let scope = Scope { unknowns, small, flags, loops: Vec::new(), slots: declarations.domains.len() };
    (declarations, scope)
}

fn tiny(random: &mut Random) -> (Declarations, Scope) {
    let domains = random.several(1..=2, |random| range(random.number(-4..=1), random.number(2..=7)));
    declare(random, &domains, 1)
}

fn many(random: &mut Random) -> (Declarations, Scope) {
    let domains = random.several(5..=5, |random| match random.percent(50) {
        true => range(random.number(-3..=2), random.number(2..=3)),
        false => random.sample(2..=3, -9..=12),
    });
    declare(random, &domains, 1)
}

fn middling(random: &mut Random) -> (Declarations, Scope) {
    let domains = random.several(2..=2, |random| range(random.number(-40..=5), random.number(20..=62)));
    declare(random, &domains, 0)
}

fn wide(random: &mut Random) -> (Declarations, Scope) {
    let domain = range(random.pick(&[-3500, -1500, 0, 1, 977]), random.number(3000..=3600));
    declare(random, &[domain], 0)
}

fn far(random: &mut Random) -> (Declarations, Scope) {
    let domains = random.several(2..=4, |random| {
        let offset = random.pick(&[0, 1000, -70_000, 1 << 31, -(1 << 40), (1 << 63) - 2]);
        if offset < 1 << 62 && random.percent(30) { vec![-1, 2, offset + 3] } else { range(offset, 4) }
    });
    declare(random, &domains, 0)
}

type Unknowns = fn(&mut Random) -> (Declarations, Scope);

fn narrowed(random: &mut Random, unknowns: Unknowns, depth: usize) -> (Program, Scope) {
    let (declarations, scope) = unknowns(random);
    let mut program = Program::new(declarations);
    program.narrow(random, |random, witness| scope.statement(random, witness, depth));
    (program, scope)
}

#[test]
fn deep_expressions_over_tiny_domains() {
    for_seeds(600, |random| narrowed(random, tiny, 3).0.check());
}

#[test]
fn expressions_over_many_unknowns() {
    for_seeds(250, |random| narrowed(random, many, 3).0.check());
}

#[test]
fn expressions_over_dozens_of_values() {
    for_seeds(50, |random| narrowed(random, middling, 2).0.check());
}

#[test]
fn expressions_over_thousands_of_values() {
    for_seeds(40, |random| narrowed(random, wide, 1).0.check());
}

#[test]
fn expressions_over_values_far_from_zero() {
    for_seeds(100, |random| narrowed(random, far, 1).0.check());
}

#[test]
fn blocks_functions_and_helpers() {
    for_seeds(250, |random| {
        let (declarations, scope) = random.pick::<Unknowns>(&[tiny, many])(random);
        let (mut program, mut names) = (Program::new(declarations), 0..);
        program.narrow(random, |random, witness| scope.block(random, witness, &format!("g{}", names.next().unwrap())));
        program.check();
    });
}

#[test]
fn objectives() {
    for_seeds(200, |random| {
        let unknowns = random.pick::<Unknowns>(&[tiny, tiny, many, many, many, many, far, middling]);
        let (program, scope) = narrowed(random, unknowns, 1);
        let objective = e::arithmetic(scope.number(random, 2), "-", scope.varying(random, 0));
        program.check_best(random.pick(&["minimize", "maximize", "minimise", "maximise"]), &objective);
    });
}

#[test]
fn symbols_and_arrays_indexed_by_unknowns() {
    for_seeds(100, |random| {
        let (mut declarations, mut scope) = declare(random, &[], 0);
        let symbols = format!("{{{}}}", joined(&SYMBOLS[..3], ", "));
        let colour = declarations.add(&format!("var s, t in {symbols}"), &[0, 1, 2], 2);
        let weight = declarations.add(&format!("var weight[{symbols}] in 1..2"), &[1, 2], 3);
        let table = declarations.add("var m[1..2, 0..1] in bool", &[0, 1], 4);
        scope.slots = declarations.domains.len();
        for (name, slot) in [("s", colour), ("t", colour + 1)] {
            let at = random.size(0..=2);
            scope.flags.push(e::truth(format!("({name} = {})", SYMBOLS[at]), move |v| Ok(v[slot] == at as i128)));
            scope.flags.push(e::truth(format!("({name} in {{red, blue}})"), move |v| Ok(v[slot] != 1)));
            scope.unknowns.push(e::whole(format!("weight[{name}]"), move |v| Ok(v[weight + v[slot] as usize])));
        }
        scope.flags.push(e::truth("(s != t)", move |v| Ok(v[colour] != v[colour + 1])));
        for _ in 0..4 {
            let (row, column) = (scope.index(random, 0), scope.index(random, 0));
            scope.flags.push(e::truth(format!("m[{row}, {column}]"), move |v| {
                let row = e::position(row.at(v)?, 2)?;
                let column = usize::try_from(column.at(v)?.whole()?).ok().filter(|&at| at < 2).ok_or(Gap::Undefined)?;
                Ok(v[table + 2 * row + column] == 1)
            }));
        }
        let mut program = Program::new(declarations);
        program.narrow(random, |random, witness| scope.statement(random, witness, 2));
        program.check();
    });
}
