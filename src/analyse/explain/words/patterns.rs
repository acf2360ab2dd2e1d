//! The names of patterns, and the argument of each in words.

use super::Speaker;
use crate::analyse::explain::deduction::{Innies, Pattern, Shape, Sum, Term, Ways};
use crate::analyse::sorted::sorted;
use crate::model::VarId;
use crate::render::pencil::phrase;

pub(super) fn name(pattern: &Pattern) -> &'static str {
    match &pattern.shape {
        Shape::Locked { is_claiming: true, .. } => "claiming",
        Shape::Locked { .. } => "pointing",
        Shape::Naked { values, .. } => ["naked pair", "naked triple", "naked quad"][values.len() - 2],
        Shape::Hidden { values, .. } => ["hidden pair", "hidden triple", "hidden quad"][values.len() - 2],
        Shape::Fish { bases, .. } if bases.len() == 2 => "X-wing",
        Shape::Fish { .. } => "swordfish",
        Shape::Wing { pivot_has_z: false, .. } => "XY-wing",
        Shape::Wing { .. } => "XYZ-wing",
        Shape::Cage { .. } => "cage combination",
        Shape::Innies(_) => "innies and outies",
    }
}

pub(super) fn argument(speaker: &Speaker, Pattern { shape, cells }: &Pattern) -> String {
    let said = |value: i64| speaker.value(cells[0], value);
    let listed =
        |values: &[i64], conjunction| phrase(&values.iter().map(|&value| said(value)).collect::<Vec<_>>(), conjunction);
    match shape {
        Shape::Locked { value, house, cover, .. } => {
            let places = match cover {
                Some(cover) => speaker.rule(*cover),
                None => format!("{}, and {}", subjects(speaker, cells, "or"), sight(cells)),
            };
            format!("in {}, {} can only be in {places}", speaker.rule(*house), said(*value))
        }
        Shape::Naked { values, houses } => {
            let cells = subjects(speaker, cells, "and");
            format!("{cells} hold {} between them, in {}", listed(values, "and"), rules(speaker, houses))
        }
        Shape::Hidden { values, house } => {
            let cells = subjects(speaker, cells, "and");
            format!("in {}, {} can only be in {cells}", speaker.rule(*house), listed(values, "and"))
        }
        Shape::Fish { value, bases, covers } => {
            format!("in {}, {} can only be in {}", rules(speaker, bases), said(*value), rules(speaker, covers))
        }
        Shape::Wing { x, y, z, pivot_has_z } => {
            let [pivot, first, second] = [0, 1, 2].map(|at| speaker.subject(cells[at]));
            let either = |marks: &[i64]| listed(&sorted(marks.iter().copied()), "or");
            let (marks, holders) = match pivot_has_z {
                true => (either(&[*x, *y, *z]), &cells[..]),
                false => (either(&[*x, *y]), &cells[1..]),
            };
            let pincers = format!("{first} ({}) and {second} ({})", either(&[*x, *z]), either(&[*y, *z]));
            let z = said(*z);
            let holder = subjects(speaker, holders, "or");
            format!("{pivot} ({marks}) sees {pincers}, so {holder} is {z}, and {}", sight(holders))
        }
        Shape::Cage { cage, sum, needed } => in_cage(speaker, *cage, sum, needed.as_ref()),
        Shape::Innies(innies) => by_innies(speaker, innies),
    }
}

fn subjects(speaker: &Speaker, cells: &[VarId], conjunction: &str) -> String {
    phrase(&cells.iter().map(|&cell| speaker.subject(cell)).collect::<Vec<_>>(), conjunction)
}

/// Says that the cells which lose a value see those that hold it.
fn sight(holders: &[VarId]) -> &'static str {
    match holders.len() {
        1 => "no cell that sees it can be the same",
        2 => "no cell that sees both can be the same",
        _ => "no cell that sees them all can be the same",
    }
}

/// `rows 2 and 6`, or else the descriptions in full.
fn rules(speaker: &Speaker, reasons: &[usize]) -> String {
    let said: Vec<String> = reasons.iter().map(|&reason| speaker.rule(reason)).collect();
    for (one, many) in [("row ", "rows"), ("column ", "columns"), ("box ", "boxes")] {
        let number = |own: &String| Some(own.strip_prefix(one)?.parse::<u32>().ok()?.to_string());
        if let Some(numbers) = said.iter().map(number).collect::<Option<Vec<_>>>()
            && numbers.len() > 1
        {
            return format!("{many} {}", phrase(&numbers, "and"));
        }
    }
    phrase(&said, "and")
}

/// Some items with their signs, as `a + b - c`. `space` stands on each side of a sign.
fn signed(items: impl Iterator<Item = (i64, String)>, space: &str) -> String {
    let mut text = String::new();
    for (sign, item) in items {
        text += &match (text.is_empty(), sign > 0) {
            (true, true) => item,
            (true, false) => format!("-{item}"),
            (false, true) => format!("{space}+{space}{item}"),
            (false, false) => format!("{space}-{space}{item}"),
        };
    }
    text
}

fn operand(value: i64) -> String {
    if value < 0 { format!("({value})") } else { value.to_string() }
}

fn equation(speaker: &Speaker, terms: &[Term], total: i64) -> String {
    if let [Term { sign, cell }] = *terms {
        return format!("{} = {}", speaker.subject(cell), sign * total);
    }
    format!("{} = {total}", signed(terms.iter().map(|term| (term.sign, speaker.subject(term.cell))), " "))
}

/// `r1c1 = 3 and r1c2 = 5 leave r1c3 + r1c4 = 9`.
fn remainder(speaker: &Speaker, sum: &Sum) -> String {
    let placed = sum.placed.iter().map(|(term, value)| format!("{} = {value}", speaker.subject(term.cell)));
    let verb = if sum.placed.len() == 1 { "leaves" } else { "leave" };
    format!("{} {verb} {}", phrase(&placed.collect::<Vec<_>>(), "and"), equation(speaker, &sum.open, sum.rest))
}

/// What can be said of the ways to make a sum, with the sum as the subject.
fn ways(speaker: &Speaker, sum: &Sum) -> String {
    let listed = |ways: &[Vec<i64>]| {
        let way =
            |way: &Vec<i64>| signed(sum.open.iter().zip(way).map(|(term, &value)| (term.sign, operand(value))), "");
        phrase(&ways.iter().map(way).collect::<Vec<_>>(), "or")
    };
    let marks = if sum.by_marks { " with the marks left" } else { "" };
    match &sum.ways {
        Ways::Sets(sets) => format!("can only be {}{marks}", listed(sets)),
        Ways::Orders(orders) => format!("can only be {}{marks}, in that order", listed(orders)),
        Ways::Without(unused) => {
            let mut trials = Vec::new();
            for (Term { sign, cell }, values) in unused {
                let marked = values.iter().filter(|&&value| speaker.marks.left(*cell).contains(value));
                let (tried, left): (Vec<String>, Vec<String>) =
                    marked.map(|value| (value.to_string(), (sum.rest - sign * value).to_string())).unzip();
                if !tried.is_empty() {
                    let [tried, left] = [tried, left].map(|values| phrase(&values, "or"));
                    trials.push(format!("{} = {tried} leaves {left}", speaker.subject(*cell)));
                }
            }
            format!("rules that out: {}, and the other cells cannot make that{marks}", trials.join(", "))
        }
        Ways::Many => format!("cannot be made{marks}"),
    }
}

fn in_cage(speaker: &Speaker, cage: usize, sum: &Sum, needed: Option<&(i64, Vec<VarId>)>) -> String {
    let cage = speaker.rule(cage);
    let subject = match sum.ways {
        _ if sum.open.len() == 1 => return format!("in {cage}, {}", remainder(speaker, sum)),
        _ if !sum.placed.is_empty() => format!("in {cage}, {}, which", remainder(speaker, sum)),
        Ways::Orders(_) => format!("in {cage}, {}", equation(speaker, &sum.open, sum.rest)),
        _ => cage,
    };
    let mut text = format!("{subject} {}", ways(speaker, sum));
    if let Some((value, places)) = needed {
        if matches!(sum.ways, Ways::Many) {
            text += &format!(" unless it has {value}");
        }
        text += &format!("; so {} is {value}, and {}", subjects(speaker, places, "or"), sight(places));
    }
    text
}

fn by_innies(speaker: &Speaker, Innies { houses, total_of_houses, cages, terms, total, sum }: &Innies) -> String {
    let corners: Option<Vec<VarId>> = cages.iter().map(|cage| cage.corner).collect();
    let taken = match corners {
        Some(corners) if corners.len() == 1 => format!("the cage at {}", speaker.subject(corners[0])),
        Some(corners) => format!("the cages at {}", subjects(speaker, &corners, "and")),
        None => rules(speaker, &cages.iter().map(|cage| cage.reason).collect::<Vec<_>>()),
    };
    let mut totals = signed(cages.iter().map(|cage| (1, operand(cage.total))), " ");
    if cages.len() > 1 {
        totals += &format!(" = {}", cages.iter().map(|cage| cage.total).sum::<i64>());
    }
    let verb = if houses.len() == 1 { "adds" } else { "add" };
    let mut text = format!("{} {verb} up to {total_of_houses}, and {taken} to {totals}", rules(speaker, houses));
    text += &format!(", so {}", equation(speaker, terms, *total));
    if !sum.placed.is_empty() {
        text += &format!("; {}", remainder(speaker, sum));
    }
    if sum.open.len() > 1 {
        text += &format!(", which {}", ways(speaker, sum));
    }
    text
}
