//! The user's file with dealt clues in its call. What the file gives is kept, except that a clue replaces `?` or `#`.

use indexmap::IndexMap;

use super::order::Order;
use crate::generate::Symmetry;
use crate::ground::{Dealt, Slot};
use crate::link::Argument;
use crate::link::text::{arguments_in_brackets, expression, grid};
use crate::model::key::Point;

/// One entry of a grid or of a list that may be left out.
struct Spare {
    slot: usize,
    at: usize,
    blank: String,
}

struct Parameter {
    name: String,
    value: Argument,
    /// The file's own text for it, while nothing has been dealt to it.
    written: Option<String>,
    is_stated: bool,
    /// Whether it is no parameter, but a rule that is called with each item.
    is_rule: bool,
}

pub(super) struct Sheet {
    before: String,
    genre: String,
    parameters: Vec<Parameter>,
    after: String,
    spares: Vec<Spare>,
    /// The indices of spares that go together.
    pub groups: Vec<Vec<usize>>,
    /// For each group, how many deals came before its own.
    pub deals: Vec<usize>,
}

pub(super) struct Written {
    pub text: String,
    /// Where each spare starts in it.
    pub offsets: Vec<usize>,
}

fn is_blank(entry: &str) -> bool {
    entry == "."
}

impl Sheet {
    /// `None` if clues that cannot go break the symmetry.
    pub fn new(order: &Order, slots: Vec<Slot>, dealt: Vec<Dealt>, symmetry: Symmetry) -> Option<Sheet> {
        let text = order.source.text();
        let call = &text[order.call.range()];
        let parameter = |Slot { name, value, given }| Parameter {
            name,
            value,
            written: given.map(|span| text[span.range()].trim().to_owned()).filter(|written| !written.starts_with('{')),
            is_stated: given.is_some(),
            is_rule: false,
        };
        let mut sheet = Sheet {
            before: text[..order.call.range().start].into(),
            genre: order.genre.clone(),
            parameters: slots.into_iter().map(parameter).collect(),
            after: String::new(),
            spares: Vec::new(),
            groups: Vec::new(),
            deals: Vec::new(),
        };
        for (number, dealt) in dealt.into_iter().enumerate() {
            sheet.add(dealt, symmetry)?;
            sheet.deals.resize(sheet.groups.len(), number);
        }
        let rest = &text[order.call.range().start + call.trim_end().len()..];
        sheet.after += rest.trim_end();
        sheet.after.push('\n');
        sheet.drop_unused_lets();
        Some(sheet)
    }

    fn add(&mut self, Dealt { name, value, spare }: Dealt, symmetry: Symmetry) -> Option<()> {
        let own = self.parameters.iter().position(|parameter| parameter.name == name && !parameter.is_rule);
        let slot = own.unwrap_or(self.parameters.len());
        if own.is_none() {
            self.parameters.push(Parameter {
                name,
                value: Argument::None,
                written: None,
                is_stated: false,
                is_rule: true,
            });
        }
        if let (old @ Argument::None, Argument::Grid { width, entries }) = (&mut self.parameters[slot].value, &value) {
            *old = Argument::Grid { width: *width, entries: vec![".".into(); entries.len()] };
        }
        let parameter = &mut self.parameters[slot];
        let before = parameter.value.clone();
        let mut groups: IndexMap<usize, Vec<usize>> = IndexMap::new();
        match (&mut parameter.value, value) {
            (Argument::Grid { width, entries }, Argument::Grid { entries: new, .. }) => {
                let is_layout = new.iter().all(|entry| !is_blank(entry)) && spare.is_none();
                let is_one_room = is_layout && entries.iter().all(|entry| *entry == entries[0]);
                for (at, entry) in new.iter().enumerate().filter(|(_, entry)| !is_blank(entry)) {
                    let image = image(at, *width, new.len() / *width, symmetry);
                    let is_free = is_one_room
                        || is_blank(&entries[at])
                        || entries[at] == "?"
                        || (entries[at] == "#" && spare.is_none())
                        || Some(&entries[at]) == spare.as_ref();
                    // An entry that gives way to a wall is not missed in the pattern.
                    let is_alone = is_blank(&new[image]) && is_blank(&entries[image]) && is_blank(&entries[at]);
                    match (is_free, is_alone, &spare) {
                        (true, true, None) => return None,
                        (false, ..) | (true, true, Some(_)) => continue,
                        (true, false, Some(_)) => groups.entry(at.min(image)).or_default().push(at),
                        (true, false, None) => {}
                    }
                    entries[at].clone_from(entry);
                }
            }
            (Argument::List(items), Argument::List(new)) if items.len() == new.len() => {
                for (at, (item, new)) in
                    items.iter_mut().zip(new).enumerate().filter(|(_, (item, _))| **item == Argument::None)
                {
                    groups.extend((spare.is_some() && new != Argument::None).then(|| (at, vec![at])));
                    *item = new;
                }
            }
            (old, Argument::List(new)) if !parameter.is_stated => {
                let clued = (0..new.len()).filter(|&at| spare.is_some() && new[at] != Argument::None);
                groups.extend(clued.map(|at| (at, vec![at])));
                *old = Argument::List(new);
            }
            (old, new) if !parameter.is_stated || *old == Argument::None => *old = new,
            _ => {}
        }
        if parameter.value != before {
            parameter.written = None;
            parameter.is_stated = true;
        }
        for group in groups.into_values() {
            self.groups.push((self.spares.len()..self.spares.len() + group.len()).collect());
            let blank = spare.clone().unwrap_or_default();
            self.spares.extend(group.into_iter().map(|at| Spare { slot, at, blank: blank.clone() }));
        }
        Some(())
    }

    /// Takes out the file's `let` of each grid that is written anew, if it has the form that puzc writes.
    fn drop_unused_lets(&mut self) {
        for parameter in self.parameters.iter().filter(|parameter| parameter.written.is_none()) {
            let head = format!("let {} = grid {{", parameter.name);
            if let Some(start) = self.before.find(&head).filter(|&at| at == 0 || self.before[..at].ends_with('\n'))
                && let Some(length) = self.before[start..].find('}')
                && !names(&self.before[start + length..], &parameter.name)
                && !names(&self.after, &parameter.name)
            {
                let rest = self.before[start + length + 1..].trim_start().to_owned();
                self.before.truncate(start);
                self.before += &rest;
            }
        }
    }

    pub fn has_spares(&self) -> bool {
        !self.spares.is_empty()
    }

    /// The file without some groups of spares.
    pub fn text(&self, dropped: &[usize]) -> Written {
        let mut values: Vec<Argument> = self.parameters.iter().map(|parameter| parameter.value.clone()).collect();
        for spare in dropped.iter().flat_map(|&group| &self.groups[group]).map(|&spare| &self.spares[spare]) {
            match &mut values[spare.slot] {
                Argument::Grid { entries, .. } => entries[spare.at].clone_from(&spare.blank),
                Argument::List(items) => items[spare.at] = Argument::of_entry(spare.blank.clone()),
                _ => {}
            }
        }
        let mut text = self.before.clone();
        let mut starts = vec![Vec::new(); values.len()];
        let mut options = Vec::new();
        let mut board = None;
        for (slot, (Parameter { name, written, is_stated, is_rule, .. }, value)) in
            self.parameters.iter().zip(&values).enumerate()
        {
            match (written, value) {
                _ if !is_stated || *is_rule => {}
                (Some(written), _) => options.push((slot, name, written.clone())),
                (None, Argument::Grid { width, entries }) if slot == 0 => board = Some(grid(*width, entries)),
                (None, Argument::Grid { width, entries }) => {
                    let is_taken = names(&self.before, name) || names(&self.after, name);
                    let own = if is_taken { format!("new_{name}") } else { name.clone() };
                    text += &format!("let {own} = grid");
                    starts[slot] = add_grid(&mut text, &grid(*width, entries));
                    text += "\n\n";
                    options.push((slot, name, own));
                }
                (None, _) => options.push((slot, name, expression(value))),
            }
        }
        text += &self.genre;
        let mut seen = text.len();
        text += &arguments_in_brackets(&Vec::from_iter(options.iter().map(|(_, name, own)| format!("{name}: {own}"))));
        for (slot, name, own) in &options {
            let head = format!("{name}: ");
            seen += text[seen..].find(&head).expect("each option has just been written") + head.len();
            if let Argument::List(items) = &values[*slot] {
                let lengths = items.iter().map(|item| expression(item).len() + ", ".len());
                starts[*slot] =
                    lengths.scan(seen + 1, |start, length| Some(std::mem::replace(start, *start + length))).collect();
            }
            seen += own.len();
        }
        if let Some(board) = board {
            starts[0] = add_grid(&mut text, &board);
        }
        for (slot, (parameter, value)) in self.parameters.iter().zip(&values).enumerate() {
            if let (true, Argument::List(calls)) = (parameter.is_rule, value) {
                starts[slot] = calls.iter().map(|call| add_call(&mut text, &parameter.name, call)).collect();
            }
        }
        text += &self.after;
        Written { text, offsets: self.spares.iter().map(|spare| starts[spare.slot][spare.at]).collect() }
    }
}

/// Whether a text has a name as a word.
fn names(text: &str, name: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
}

fn image(at: usize, width: usize, height: usize, symmetry: Symmetry) -> usize {
    let image = symmetry.image(Point::nth_cell(at, width), height, width);
    (image.y as usize / 2 - 1) * width + image.x as usize / 2 - 1
}

/// Adds a call on a line of its own, unless it has been left out, and gives where it starts.
fn add_call(text: &mut String, rule: &str, call: &Argument) -> usize {
    let start = text.len() + 1;
    let arguments = if let Argument::List(arguments) = call { &arguments[..] } else { std::slice::from_ref(call) };
    if *call != Argument::None {
        *text += &format!("\n{rule}({})", Vec::from_iter(arguments.iter().map(expression)).join(", "));
    }
    start
}

/// Adds a grid in braces to a text, and gives where each entry starts.
fn add_grid(text: &mut String, grid: &str) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut at = text.len();
    for word in grid.split([' ', '\n']) {
        starts.extend((!["", "{", "}"].contains(&word)).then_some(at));
        at += word.len() + 1;
    }
    *text += grid;
    starts
}
