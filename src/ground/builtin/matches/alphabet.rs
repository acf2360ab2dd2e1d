//! Reads each item of a line as a letter of an automaton.

use dashu_int::IBig;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::error::{Error, Result};
use crate::ground::algebra::Algebra;
use crate::ground::lookup::numeric;
use crate::ground::value::{List, Pick, Value};
use crate::limits::deeper;
use crate::model::bounds::Bounds;
use crate::model::key::Key;
use crate::model::{Item, NodeId};
use crate::source::excerpt;

pub(super) trait Alphabet {
    /// `None` if no move reads the constant. One that was surely not meant is an error.
    fn letter(&mut self, constant: &Key) -> Result<Option<u32>>;

    /// The numbers within some bounds that have a letter, in ascending order.
    fn numbers(&mut self, bounds: &Bounds) -> Result<Vec<(i64, u32)>>;
}

/// The characters that the items of a line can be, each with its position as its letter.
#[derive(Default)]
pub(super) struct Characters(IndexSet<char, FxBuildHasher>);

impl Characters {
    const BASE: u32 = 36;

    pub fn in_order(self) -> Vec<char> {
        self.0.into_iter().collect()
    }

    fn of_number(number: &IBig) -> Option<char> {
        Some(char::from_digit(number.try_into().ok()?, Characters::BASE)?.to_ascii_uppercase())
    }
}

impl Alphabet for Characters {
    fn letter(&mut self, constant: &Key) -> Result<Option<u32>> {
        let character = match constant {
            Key::Number(number) => Characters::of_number(number),
            Key::Text(text) | Key::Symbol(text) => text.parse().ok(),
            _ => None,
        };
        let Some(character) = character else {
            let found = excerpt(&constant.to_string());
            let error = Error::input(format!("a regular expression reads characters, and `{found}` is not one"));
            return Err(error.help("an item is a number from 0 to 35, a truth, or a string or symbol of one character"));
        };
        Ok(Some(self.0.insert_full(character).0 as u32))
    }

    fn numbers(&mut self, bounds: &Bounds) -> Result<Vec<(i64, u32)>> {
        let mut letters = Vec::new();
        for number in (0..i64::from(Characters::BASE)).filter(|&number| bounds.contains(&number.into())) {
            letters.extend(self.letter(&Key::Number(number.into()))?.map(|letter| (number, letter)));
        }
        Ok(letters)
    }
}

/// What is true of all the items together.
pub(super) struct Line {
    pub defined: NodeId,
    /// Whether they were written without unknowns.
    pub is_known: bool,
}

pub(super) fn read(algebra: &mut Algebra, list: &List, alphabet: &mut dyn Alphabet) -> Result<(Vec<Item>, Line)> {
    let mut items = Vec::new();
    let mut defined: Vec<NodeId> = list.defined.into_iter().collect();
    let mut is_known = list.is_fixed();
    for value in &list.values {
        let (item, is_defined) = item(algebra, value, alphabet)?;
        is_known &= value.key(&algebra.build).is_some();
        items.push(item);
        defined.push(is_defined);
    }
    Ok((items, Line { defined: algebra.build.all(defined), is_known }))
}

/// An item, and where it is defined.
fn item(algebra: &mut Algebra, value: &Value, alphabet: &mut dyn Alphabet) -> Result<(Item, NodeId)> {
    if let Some(constant) = value.key(&algebra.build) {
        let letters = alphabet.letter(&numeric(constant))?.map(|letter| (0, letter)).into_iter().collect();
        return Ok((Item { node: NodeId::ZERO, letters }, NodeId::TRUE));
    } else if let Value::Pick(pick) = value {
        return deeper(|| picked(algebra, pick, alphabet));
    }
    let term = algebra.term(value)?;
    let term = algebra.whole(term)?;
    let letters = alphabet.numbers(algebra.build.bounds(term.top))?;
    algebra.step(letters.len())?;
    Ok((Item { node: term.top, letters }, term.defined))
}

fn picked(algebra: &mut Algebra, pick: &Pick, alphabet: &mut dyn Alphabet) -> Result<(Item, NodeId)> {
    algebra.step(pick.options.values.len())?;
    let mut codes = Vec::new();
    let mut defined = Vec::new();
    let mut letters = Vec::new();
    let mut constant_letters = Vec::new();
    for (at, option) in (0..).zip(&pick.options.values) {
        let (option, is_defined) = item(algebra, option, alphabet)?;
        if option.node == NodeId::ZERO {
            constant_letters.extend(option.letter(0).map(|letter| (at, letter)));
        }
        letters.extend(option.letters.iter().map(|&(_, letter)| (code(letter), letter)));
        codes.push(coded(algebra, &option));
        defined.push(is_defined);
    }
    let defined = algebra.select_truth(pick.index, defined);
    let defined = algebra.build.all([pick.defined, defined]);
    if pick.options.values.iter().all(|option| option.key(&algebra.build).is_some()) {
        return Ok((Item { node: pick.index, letters: constant_letters }, defined));
    }
    letters.sort_unstable();
    letters.dedup();
    Ok((Item { node: algebra.build.element(pick.index, codes), letters }, defined))
}

/// A number that stands for a letter. 0 stands for none.
fn code(letter: u32) -> i64 {
    i64::from(letter) + 1
}

fn coded(algebra: &mut Algebra, item: &Item) -> NodeId {
    let mut terms = Vec::new();
    for &(value, letter) in &item.letters {
        terms.push((IBig::from(code(letter)), algebra.build.member(item.node, vec![value])));
    }
    algebra.build.sum(terms)
}
