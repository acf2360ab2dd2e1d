//! A node in words, for notes.

use crate::model::{Model, Node, NodeId};

const DEEPEST: usize = 4;
const MOST_ITEMS: usize = 8;

pub(super) fn caption(model: &Model, names: &[String], id: NodeId) -> String {
    Captioner { model, names }.whole(id, 0)
}

struct Captioner<'a> {
    model: &'a Model,
    names: &'a [String],
}

impl Captioner<'_> {
    fn whole(&self, id: NodeId, depth: usize) -> String {
        let of = |id: &NodeId| self.operand(*id, depth + 1);
        let list = |items: &[NodeId], between: &str| joined(items.iter().map(of), between);
        match self.model.node(id) {
            Node::Const(value) => value.to_string(),
            Node::Var(var) => self.names[var.index()].clone(),
            _ if depth == DEEPEST => "...".into(),
            Node::Word(digits) => format!("number({})", list(digits, ", ")),
            Node::Sum(terms, constant) => {
                let terms = terms.iter().map(|(factor, term)| match factor.is_one() {
                    true => of(term),
                    false => format!("{factor} * {}", of(term)),
                });
                joined(terms.chain((!constant.is_zero()).then(|| constant.to_string())), " + ")
            }
            Node::Mul(a, b) => format!("{} * {}", of(a), of(b)),
            Node::Div(a, b) => format!("{} div {}", of(a), of(b)),
            Node::Mod(a, b) => format!("{} % {}", of(a), of(b)),
            Node::Pow(a, b) => format!("{} ^ {}", of(a), of(b)),
            Node::Abs(a) => format!("abs {}", of(a)),
            Node::Min(items) => format!("min({})", list(items, ", ")),
            Node::Max(items) => format!("max({})", list(items, ", ")),
            Node::Element(index, items) => format!("[{}][{} + 1]", list(items, ", "), of(index)),
            Node::Not(a) => format!("not {}", of(a)),
            Node::And(items) => list(items, " and "),
            Node::Or(items) => list(items, " or "),
            Node::Xor(a, b) => format!("{} xor {}", of(a), of(b)),
            Node::Eq(a, value) => format!("{} = {value}", self.whole(*a, depth + 1)),
            Node::Le(a, most) => format!("{} <= {most}", self.whole(*a, depth + 1)),
            Node::In(a, set) => format!("{} in {{{}}}", of(a), joined(set.iter().map(i64::to_string), ", ")),
            Node::Distinct(items) => format!("distinct({})", list(items, ", ")),
            Node::Prime(a) => format!("prime {}", of(a)),
            Node::Perfect(a, degree) => format!("{} {}", if *degree == 2 { "square" } else { "cube" }, of(a)),
            Node::Runs(cells, lengths) => format!("runs({}) = {lengths:?}", list(cells, ", ")),
            Node::Matches(cells, pattern) => {
                let ring = if pattern.reading.is_ring { ", ring: true" } else { "" };
                let order = if pattern.reading.is_ordered { "" } else { ", ordered: false" };
                let runs = joined(pattern.runs.iter().map(|run| run.to_string()), ", ");
                format!("runs({}{ring}{order}) = [{runs}]", list(cells, ", "))
            }
            Node::Walk(walk) => {
                format!("matches([{}], ...)", joined(walk.items.iter().map(|item| of(&item.node)), ", "))
            }
            Node::Sizes(_) => "the sizes of pieces".into(),
            Node::Connected(_) | Node::Region(_) => "connected".into(),
        }
    }

    fn operand(&self, id: NodeId, depth: usize) -> String {
        match self.model.node(id) {
            Node::Const(_) | Node::Var(_) | Node::Word(_) | Node::Min(_) | Node::Max(_) => self.whole(id, depth),
            _ => format!("({})", self.whole(id, depth)),
        }
    }
}

fn joined(mut parts: impl Iterator<Item = String>, between: &str) -> String {
    let mut shown: Vec<String> = parts.by_ref().take(MOST_ITEMS).collect();
    if parts.next().is_some() {
        shown.push("...".into());
    }
    shown.join(between)
}
