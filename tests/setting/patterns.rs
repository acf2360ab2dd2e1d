//! Each named step of `puzc explain`, held against the definition of its pattern on marks that are replayed here.

use std::collections::{BTreeMap, BTreeSet};

use chacha20::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::{answer, items, numbers, puzc};

type Cells = BTreeSet<usize>;
type Digits = BTreeSet<i64>;
/// Cells, each with a digit.
type Marks = BTreeSet<(usize, i64)>;

/// Random grids, kept because each needs a rare pattern.
const RARE: [&str; 4] = [
    ".....5....4..6......84.3...2.5..6..9..65...8..9.......3...9285..2..38.4..796...3.",
    ".4.2.5...6...8...1.5...34.....76.8....1.....2...8..7.386....5.7............3....6",
    "......6....87.25...2..........6.......6..41.94...5...26...19.....5..748.1.45...7.",
    "5.....38.....9.....2.....5989.5.3..7.6..1.9.231.......1....6........986..5....7.3",
];

/// A row, column, box or cage. Its digits differ.
struct House {
    name: String,
    cells: Cells,
    /// Only a cage has one.
    total: Option<i64>,
}

struct Grid {
    text: String,
    houses: Vec<House>,
    marks: Vec<Digits>,
}

/// What a step says, in the grid's terms.
struct Told<'a> {
    houses: Vec<&'a House>,
    premises: Cells,
    removed: Marks,
    text: &'a str,
}

fn label(cell: usize) -> String {
    format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)
}

/// For `digit[r1c2]` or `x[1, 2]`.
fn cell_of(fact: &Value) -> usize {
    let name = fact["name"].as_str().unwrap();
    name.chars().filter_map(|own| own.to_digit(10)).fold(0, |cell, digit| cell * 9 + digit as usize - 1)
}

fn subsets<T: Copy>(items: &[T], size: usize) -> Vec<Vec<T>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let ending_at =
        |at: usize| subsets(&items[..at], size - 1).into_iter().map(move |most| [most, vec![items[at]]].concat());
    (0..items.len()).flat_map(ending_at).collect()
}

fn union<'a>(houses: impl IntoIterator<Item = &'a &'a House>) -> Cells {
    houses.into_iter().flat_map(|house| &house.cells).copied().collect()
}

fn are_disjoint(houses: &[&House]) -> bool {
    union(houses).len() == houses.iter().map(|house| house.cells.len()).sum::<usize>()
}

impl House {
    fn is_line(&self) -> bool {
        self.name.starts_with("row") || self.name.starts_with("column")
    }

    fn is_straight(&self) -> bool {
        let count = |part: fn(&usize) -> usize| self.cells.iter().map(part).collect::<Cells>().len();
        count(|cell| cell / 9) == 1 || count(|cell| cell % 9) == 1
    }
}

impl Told<'_> {
    fn sees(&self, a: usize, b: usize) -> bool {
        a != b && self.houses.iter().any(|house| house.cells.contains(&a) && house.cells.contains(&b))
    }

    fn full_houses(&self) -> Vec<&House> {
        self.houses.iter().copied().filter(|house| house.total.is_none()).collect()
    }

    /// The digit that it crosses out, if that is the same everywhere.
    fn digit(&self) -> Option<i64> {
        let digit = self.removed.first()?.1;
        self.removed.iter().all(|mark| mark.1 == digit).then_some(digit)
    }

    fn targets_see(&self, cells: &Cells) -> bool {
        self.removed.iter().all(|&(target, _)| cells.iter().all(|&cell| self.sees(target, cell)))
    }
}

impl Grid {
    fn sudoku(line: &str) -> Grid {
        let mut houses = Vec::new();
        type IndexOf = fn(usize) -> usize;
        let kinds: [(&str, IndexOf); 3] =
            [("row", |cell| cell / 9), ("column", |cell| cell % 9), ("box", |cell| cell / 27 * 3 + cell % 9 / 3)];
        for (kind, index_of) in kinds {
            for index in 0..9 {
                let cells = (0..81).filter(|&cell| index_of(cell) == index).collect();
                houses.push(House { name: format!("{kind} {}", index + 1), cells, total: None });
            }
        }
        let mut grid = Grid { text: line.into(), houses, marks: vec![(1..=9).collect(); 81] };
        for (cell, given) in line.chars().enumerate() {
            if let Some(digit) = given.to_digit(10) {
                grid.place(cell, digit.into());
            }
        }
        grid
    }

    /// Random cages of up to four cells, on a solution with its digits shuffled.
    fn killer(solution: &[usize], seed: u64) -> Grid {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut digits: Vec<i64> = (1..=9).collect();
        digits.shuffle(&mut random);
        let digit = |cell: usize| digits[solution[cell] - 1];
        let mut grid = Grid::sudoku("");
        grid.text = "sudoku(size: 9)\n".into();
        let mut free: Cells = (0..81).collect();
        while let Some(first) = free.pop_first() {
            let mut cells = Cells::from([first]);
            for _ in 0..random.random_range(1..=3) {
                let fits = |&next: &usize| {
                    cells.iter().any(|cell| (cell / 9).abs_diff(next / 9) + (cell % 9).abs_diff(next % 9) == 1)
                        && cells.iter().all(|&cell| digit(cell) != digit(next))
                };
                if let Some(next) = free.iter().copied().filter(fits).collect::<Vec<_>>().choose(&mut random) {
                    cells.extend(free.take(next));
                }
            }
            let total: i64 = cells.iter().map(|&cell| digit(cell)).sum();
            let call =
                format!("cage({total}, {})", cells.iter().map(|&cell| label(cell)).collect::<Vec<_>>().join(", "));
            grid.text += &format!("{call}\n");
            if cells.len() == 1 {
                grid.marks[first] = Digits::from([total]);
            }
            grid.houses.push(House { name: format!("`{call}`"), cells, total: Some(total) });
        }
        grid
    }

    fn place(&mut self, cell: usize, digit: i64) {
        for house in self.houses.iter().filter(|house| house.cells.contains(&cell)) {
            for &other in &house.cells {
                self.marks[other].remove(&digit);
            }
        }
        self.marks[cell] = Digits::from([digit]);
    }

    fn places(&self, cells: &Cells, digit: i64) -> Cells {
        cells.iter().copied().filter(|&cell| self.marks[cell].contains(&digit)).collect()
    }

    fn marks_in(&self, cells: &Cells, is_wanted: impl Fn(i64) -> bool) -> Marks {
        let marks = cells.iter().flat_map(|&cell| self.marks[cell].iter().map(move |&digit| (cell, digit)));
        marks.filter(|&(_, digit)| is_wanted(digit)).collect()
    }

    fn is_locked(&self, told: &Told, is_claiming: bool) -> bool {
        let (house, Some(digit)) = (told.houses[0], told.digit()) else { return false };
        let places = self.places(&house.cells, digit);
        let is_from_line = matches!(told.houses[..], [_, cover] if house.is_line() && !cover.is_straight());
        let has_its_name = if is_claiming { is_from_line } else { !is_from_line || told.text.contains("sees") };
        house.total.is_none() && has_its_name && told.targets_see(&places)
    }

    fn is_naked(&self, told: &Told, size: usize) -> bool {
        let cells = &told.premises;
        let shared = subsets(&(1..=9).collect::<Vec<i64>>(), size).into_iter().any(|digits| {
            cells.iter().all(|&cell| self.marks[cell].iter().all(|digit| digits.contains(digit)))
                && told.removed == self.marks_in(&(&union(&told.houses) - cells), |digit| digits.contains(&digit))
        });
        shared && cells.len() == size && told.houses.iter().all(|house| house.cells.is_superset(cells))
    }

    fn is_hidden(&self, told: &Told, size: usize) -> bool {
        let [House { cells, total: None, .. }] = told.houses[..] else { return false };
        subsets(&(1..=9).collect::<Vec<i64>>(), size).into_iter().any(|digits| {
            let places: Cells = digits.iter().flat_map(|&digit| self.places(cells, digit)).collect();
            places.len() == size && told.removed == self.marks_in(&places, |digit| !digits.contains(&digit))
        })
    }

    fn is_fish(&self, told: &Told, size: usize) -> bool {
        let (Some((bases, covers)), Some(digit)) = (told.houses.split_at_checked(size), told.digit()) else {
            return false;
        };
        let crosses = |base: &House| covers.iter().all(|cover| (&base.cells & &cover.cells).len() <= 1);
        covers.len() == size
            && are_disjoint(bases)
            && are_disjoint(covers)
            && bases.iter().all(|base| base.total.is_none() && crosses(base))
            && self.places(&union(bases), digit).is_subset(&union(covers))
            && told.removed == self.marks_in(&(&union(covers) - &union(bases)), |other| other == digit)
    }

    /// The reader may have crossed out more than the pattern needs, so marks are compared as subsets.
    fn is_wing(&self, told: &Told, pivot_has_z: bool) -> bool {
        let (&[a, b, c], Some(z)) = (&Vec::from_iter(told.premises.clone())[..], told.digit()) else { return false };
        let is_within = |cell: usize, digits: &[i64]| self.marks[cell].iter().all(|digit| digits.contains(digit));
        let others: Vec<i64> = (1..=9).filter(|&digit| digit != z).collect();
        let orders = [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
        orders.into_iter().any(|[pivot, first, second]| {
            let holders = [first, second].into_iter().chain(pivot_has_z.then_some(pivot)).collect();
            let has_marks = |xy: &Vec<i64>| {
                is_within(pivot, &[xy[0], xy[1], if pivot_has_z { z } else { xy[0] }])
                    && is_within(first, &[xy[0], z])
                    && is_within(second, &[xy[1], z])
            };
            let is_joined = told.sees(pivot, first) && told.sees(pivot, second);
            is_joined && told.targets_see(&holders) && subsets(&others, 2).iter().any(has_marks)
        })
    }

    /// The ways to give some cells digits whose multiples come to a total. Only the premises keep their marks.
    fn fillings(&self, told: &Told, factors: &BTreeMap<usize, i64>, total: i64) -> Vec<Marks> {
        let mut fillings = vec![Marks::new()];
        for &cell in factors.keys() {
            let mut longer = Vec::new();
            for digit in (1..=9).filter(|digit| !told.premises.contains(&cell) || self.marks[cell].contains(digit)) {
                let clashes =
                    |filling: &Marks| filling.iter().any(|&(other, own)| own == digit && told.sees(cell, other));
                for filling in fillings.iter().filter(|filling| !clashes(filling)) {
                    longer.push(filling | &Marks::from([(cell, digit)]));
                }
            }
            fillings = longer;
        }
        fillings.retain(|filling| filling.iter().map(|(cell, digit)| factors[cell] * digit).sum::<i64>() == total);
        assert!(!fillings.is_empty());
        fillings
    }

    /// Whether no filling leaves room for a mark that the step removes.
    fn follows_from_sum(&self, told: &Told, factors: &BTreeMap<usize, i64>, total: i64) -> bool {
        let excludes = |filling: &Marks, (cell, digit): (usize, i64)| match factors.contains_key(&cell) {
            true => !filling.contains(&(cell, digit)),
            false => filling.iter().any(|&(other, own)| own == digit && told.sees(cell, other)),
        };
        self.fillings(told, factors, total)
            .iter()
            .all(|filling| told.removed.iter().all(|&mark| excludes(filling, mark)))
    }

    fn is_combination(&self, told: &Told) -> bool {
        let House { cells, total: Some(total), .. } = told.houses[0] else { return false };
        self.follows_from_sum(told, &cells.iter().map(|&cell| (cell, 1)).collect(), *total)
    }

    /// The text says which of the cited houses and cages are added up.
    fn is_innies(&self, told: &Told) -> bool {
        let (start, rest) = told.text.split_once(", and the cage").unwrap();
        let total_of_houses: i64 = start.rsplit(' ').next().unwrap().parse().unwrap();
        let (corners, rest) = rest.split_once(" to ").unwrap();
        let is_taken =
            |house: &&House| house.total.is_some() && corners.contains(&label(*house.cells.first().unwrap()));
        let cages: Vec<&House> = told.houses.iter().copied().filter(is_taken).collect();
        let houses = &told.full_houses()[..total_of_houses as usize / 45];
        let total_of_cages: i64 = cages.iter().filter_map(|cage| cage.total).sum();

        let (inside, caged) = (union(houses), union(&cages));
        let innies = (&inside - &caged).into_iter().map(|cell| (cell, 1));
        let factors: BTreeMap<usize, i64> =
            innies.chain((&caged - &inside).into_iter().map(|cell| (cell, -1))).collect();
        let total = 45 * houses.len() as i64 - total_of_cages;
        let (arithmetic, equation) = rest.split_once(", so ").unwrap();
        let (left, right) = equation.split([',', ';']).next().unwrap().split_once(" = ").unwrap();
        let right: i64 = right.parse().unwrap();
        let is_stated = |sign: i64| {
            let term = |(&cell, factor): (&usize, &i64)| {
                format!("{} {}", if factor * sign > 0 { '+' } else { '-' }, label(cell))
            };
            right == sign * total && factors.iter().map(term).all(|term| format!("+ {left}").contains(&term))
        };
        are_disjoint(houses)
            && are_disjoint(&cages)
            && arithmetic.rsplit(' ').next() == Some(&total_of_cages.to_string())
            && (is_stated(1) || is_stated(-1))
            && factors.keys().filter(|cell| self.marks[**cell].len() > 1).count() <= 4
            && self.follows_from_sum(told, &factors, total)
    }

    /// `None` for a pattern that is not checked here.
    fn meets(&self, pattern: &str, step: &Value) -> Option<bool> {
        let house = |name: &Value| self.houses.iter().find(|house| *name == house.name);
        let mut removed = Marks::new();
        for fact in items(&step["conclusions"]) {
            let left = numbers(&fact["values"]);
            removed.extend(self.marks_in(&Cells::from([cell_of(fact)]), |digit| !left.contains(&digit)));
        }
        let told = &Told {
            houses: items(&step["because"]).filter_map(house).collect(),
            premises: items(&step["premises"]).map(cell_of).collect(),
            removed,
            text: step["text"].as_str().unwrap(),
        };
        let size = |word| 2 + ["pair", "triple", "quad"].iter().position(|&own| own == word).unwrap();
        Some(match pattern.split_once(' ').unwrap_or((pattern, "")) {
            (_, "single") | ("chain", _) | (_, "chain") => return None,
            ("pointing", _) => self.is_locked(told, false),
            ("claiming", _) => self.is_locked(told, true),
            ("naked", word) => self.is_naked(told, size(word)),
            ("hidden", word) => self.is_hidden(told, size(word)),
            ("X-wing", _) => self.is_fish(told, 2),
            ("swordfish", _) => self.is_fish(told, 3),
            ("XY-wing", _) => self.is_wing(told, false),
            ("XYZ-wing", _) => self.is_wing(told, true),
            ("cage", "combination") => self.is_combination(told),
            ("innies", "and outies") => self.is_innies(told),
            _ => panic!("{pattern} has no definition"),
        })
    }

    /// Checks each step, and returns the names of the patterns among them.
    fn replay(mut self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for step in items(&answer("explain", &self.text)["steps"]) {
            let pattern = step["pattern"].as_str();
            if let Some((pattern, is_met)) = pattern.and_then(|pattern| Some((pattern, self.meets(pattern, step)?))) {
                assert!(is_met, "{step} in\n{}", self.text);
                names.insert(pattern.to_owned());
            }
            for fact in items(&step["conclusions"]) {
                match numbers(&fact["values"])[..] {
                    [digit] => self.place(cell_of(fact), digit),
                    ref left => self.marks[cell_of(fact)].retain(|digit| left.contains(digit)),
                }
            }
        }
        names
    }
}

#[test]
fn sudoku_patterns_meet_their_definitions() {
    let generated = puzc(&["generate", "-e", "sudoku(size: 9)", "-n", "6", "--seed", "1", "--one-line"], "").out;
    assert_eq!(generated.lines().count(), 6);
    let names: BTreeSet<String> = generated.lines().chain(RARE).flat_map(|line| Grid::sudoku(line).replay()).collect();
    let expected = "X-wing, XY-wing, XYZ-wing, claiming, hidden pair, hidden quad, hidden triple, \
        naked pair, naked triple, pointing, swordfish";
    assert_eq!(Vec::from_iter(names).join(", "), expected);
}

#[test]
fn a_naked_quad_meets_its_definition() {
    let mut row = Grid::sudoku("");
    row.text = "var x[1..1, 1..9] in 1..9\ndistinct(x[1, c] for c in 1..9), \"row 1\"\n".into();
    for (cell, digits) in [[1, 2], [2, 3], [3, 4], [1, 4]].into_iter().enumerate() {
        row.text += &format!("x[1, {}] in {digits:?}\n", cell + 1);
        row.marks[cell] = digits.into();
    }
    assert_eq!(Vec::from_iter(row.replay()), ["naked quad"]);
}

#[test]
fn killer_patterns_meet_their_definitions() {
    let mut solution = [0; 81];
    for (cell, given) in RARE[1].chars().enumerate() {
        solution[cell] = given.to_digit(10).unwrap_or(0) as usize;
    }
    for step in items(&answer("explain", RARE[1])["steps"]) {
        for fact in items(&step["conclusions"]) {
            solution[cell_of(fact)] = numbers(&fact["values"])[0] as usize;
        }
    }
    let names: BTreeSet<String> = (0..6).flat_map(|seed| Grid::killer(&solution, seed).replay()).collect();
    for name in ["cage combination", "innies and outies", "naked pair", "pointing"] {
        assert!(names.contains(name), "{names:?}");
    }
}

#[test]
fn patterns_are_found_in_a_table_of_unknowns() {
    let mut text = String::from("var x[1..9, 1..9] in 1..9\n");
    for house in Grid::sudoku("").houses {
        let entries: Vec<String> =
            house.cells.iter().map(|cell| format!("x[{}, {}]", cell / 9 + 1, cell % 9 + 1)).collect();
        text += &format!("distinct([{}]), \"{}\"\n", entries.join(", "), house.name);
    }
    for (cell, given) in RARE[1].chars().enumerate().filter(|&(_, given)| given != '.') {
        text += &format!("x[{}, {}] = {given}\n", cell / 9 + 1, cell % 9 + 1);
    }
    let names = |text: &str| -> BTreeSet<String> {
        items(&answer("explain", text)["steps"]).filter_map(|step| step["pattern"].as_str().map(Into::into)).collect()
    };
    assert!(names(&text).contains("swordfish"));
    assert_eq!(names(&text), names(RARE[1]));
}
