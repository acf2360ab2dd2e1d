//! ISS's packed automata.
//!
//! The states are numbered so that those that start come first, and then the others that accept. After a header, each
//! state has its moves: either a count and that many symbols with their targets, or a mask of symbols and a target for
//! each.

use std::collections::{BTreeMap, BTreeSet};

use super::arguments::Arguments;
use super::bits::Bits;
use super::custom::{Definition, VALUES};
use super::shape::{Shape, numbers};
use super::translation::Translation;
use crate::error::Result;
use crate::input::write::joined;
use crate::limits::TOKENS;

/// With more moves than this, a table with a row for each state is shorter than a list, and quicker to read.
const MOST_LISTED_MOVES: usize = 24;

/// States count from 1, and symbols from 0.
struct Automaton {
    starts: Vec<i32>,
    accepting: Vec<i32>,
    /// `[state, symbol, next state]`.
    moves: BTreeSet<[i32; 3]>,
}

pub(super) fn add(out: &mut Translation, arguments: Arguments) -> Result<()> {
    let shape = arguments.shape;
    let packed = arguments.word(0);
    for (title, words) in arguments.named_lines() {
        let segments = arguments.segments(words)?;
        // ISS packs an automaton that accepts nothing as no text at all.
        if packed.is_empty() {
            out.add("false");
            continue;
        }
        let define = |name: &str| {
            let automaton = Automaton::unpack(packed).ok_or_else(|| arguments.error("has a damaged automaton"))?;
            TOKENS.check(automaton.moves.len()).map_err(|error| error.at(arguments.span))?;
            Ok(automaton.define(name, shape))
        };
        let id = out.customs.find(["machine", packed], &title, define)?;
        if let [cells] = &segments[..] {
            out.add_custom(id, cells);
        } else {
            // Between two segments, the automaton reads the number after the highest digit.
            let between = format!(", {}, ", shape.highest + 1);
            let values = joined(segments.iter().map(|cells| shape.values(cells)), &between);
            out.add_custom_on_values(id, &format!("join({values})"));
        }
    }
    Ok(())
}

impl Automaton {
    fn unpack(packed: &str) -> Option<Automaton> {
        let mut bits = Bits::of(packed)?;
        let has_masks = bits.take(2).filter(|&format| format < 2)? == 1;
        let state_width = bits.take(4)? + 1;
        let symbols = bits.take(4)? + 1;
        let start_count = bits.take(state_width)? as i32;
        let other_accepting = bits.take(state_width)? as i32;
        let mut accepting = Vec::new();
        for state in (1..=start_count).rev() {
            if bits.take(1)? == 1 {
                accepting.push(state);
            }
        }
        accepting.reverse();
        accepting.extend(start_count + 1..=start_count + other_accepting);

        let symbol_width = (usize::BITS - (symbols - 1).leading_zeros()) as usize;
        let head_width = if has_masks { symbols } else { bits.take(4)? };
        let mut moves = BTreeSet::new();
        let mut state = 0;
        while head_width > 0 && bits.left() >= head_width && moves.len() <= TOKENS.most {
            state += 1;
            let head = bits.take(head_width)?;
            if head > 0 && state > 1 << state_width {
                return None;
            } else if has_masks {
                for symbol in (0..symbols).filter(|symbol| head >> symbol & 1 == 1) {
                    moves.insert([state, symbol as i32, bits.take(state_width)? as i32 + 1]);
                }
            } else {
                for _ in 0..head {
                    moves.insert([state, bits.take(symbol_width)? as i32, bits.take(state_width)? as i32 + 1]);
                }
            }
        }
        let is_padding = moves.len() > TOKENS.most || std::iter::from_fn(|| bits.take(1)).all(|bit| bit == 0);
        (is_padding && start_count > 0).then(|| Automaton { starts: (1..=start_count).collect(), accepting, moves })
    }

    fn define(&self, name: &str, shape: &Shape) -> Definition {
        let mut symbols_between: BTreeMap<[i32; 2], Vec<i32>> = BTreeMap::new();
        let mut targets = BTreeMap::new();
        for &[state, symbol, next] in &self.moves {
            symbols_between.entry([state, next]).or_default().push(symbol + shape.lowest);
            targets.insert([state, symbol], next);
        }
        let is_deterministic = targets.len() == self.moves.len();
        let constants = if is_deterministic && symbols_between.len() > MOST_LISTED_MOVES {
            as_table(name, &targets, shape)
        } else {
            as_list(name, &symbols_between)
        };
        let [starts, accepting] = [&self.starts, &self.accepting].map(|states| one_or_list(states));
        let body = format!("matches({VALUES}, {name}_moves, start: {starts}, accept: {accepting})");
        Definition { constants, body, description: "the setter's automaton accepts the digits along the line" }
    }
}

fn one_or_list(items: &[i32]) -> String {
    if let [item] = items { item.to_string() } else { numbers(items) }
}

fn as_list(name: &str, symbols_between: &BTreeMap<[i32; 2], Vec<i32>>) -> String {
    const MOVES_A_LINE: usize = 6;
    let written =
        |([state, next], digits): (&[i32; 2], &Vec<i32>)| format!("[{state}, {}, {next}]", one_or_list(digits));
    let moves: Vec<String> = symbols_between.iter().map(written).collect();
    let lines: String = moves.chunks(MOVES_A_LINE).map(|line| format!("  {},\n", line.join(", "))).collect();
    format!("let {name}_moves = [\n{lines}]\n")
}

fn as_table(name: &str, targets: &BTreeMap<[i32; 2], i32>, shape: &Shape) -> String {
    let states = targets.keys().map(|&[state, _]| state).max().unwrap_or_default();
    // A lone column would be read as one entry a digit.
    let symbols = targets.keys().map(|&[_, symbol]| symbol + 1).max().unwrap_or_default().max(2);
    let width = targets.values().max().map_or(1, |next| next.to_string().len());
    let mut text = "# A row for each state, with the state that each digit leads to.\n".to_owned();
    text += &format!("let {name}_table = grid {{\n");
    for state in 1..=states {
        text.push(' ');
        for symbol in 0..symbols {
            let entry = targets.get(&[state, symbol]).map_or(".".into(), i32::to_string);
            text += &format!(" {entry:>width$}");
        }
        text.push('\n');
    }
    let digit = if shape.lowest == 0 { "c.column - 1" } else { "c.column" };
    text + &format!("}}\nlet {name}_moves = [[c.row, {digit}, {name}_table[c]] for c in {name}_table.numbers]\n")
}
