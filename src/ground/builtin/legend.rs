//! The entries that a declaration of clues allows.

use std::sync::Arc;

use super::arguments::Arguments;
use crate::error::Result;
use crate::ground::algebra::Algebra;
use crate::ground::value::Value;
use crate::syntax::tree::Entry;

/// In a mark, this stands for a number or `?`.
const SLOT: char = '%';

#[derive(Default)]
pub(super) struct Legend {
    /// Ranges, each with both of its ends. `None` if the declaration does not mention numbers.
    numbers: Option<Vec<(i64, i64)>>,
    marks: Vec<Arc<str>>,
}

impl Legend {
    pub fn new(arguments: &Arguments, algebra: &mut Algebra) -> Result<Legend> {
        let mut legend = Legend::default();
        if let Some(given) = arguments.option("numbers") {
            let end = |term| algebra.constant(term).and_then(|end| i64::try_from(end).ok());
            let range = if let Value::Range(low, high) = given.value { end(low).zip(end(high)) } else { None };
            let single = |value: &Value| if let Value::Int(number) = *value { Some((number, number)) } else { None };
            let ranges = match range {
                Some(range) => Some(vec![range]),
                None => given.items(algebra)?.values.iter().map(single).collect(),
            };
            legend.numbers = Some(ranges.ok_or_else(|| given.expected("constant, whole numbers"))?);
        }
        if let Some(given) = arguments.option("marks") {
            for mark in &given.items(algebra)?.values {
                let Value::Text(mark) = mark else { return Err(given.expected("a list of strings")) };
                legend.marks.push(mark.clone());
            }
        }
        Ok(legend)
    }

    /// Whether it allows anything.
    pub fn is_open(&self) -> bool {
        self.numbers.is_none() && self.marks.is_empty()
    }

    fn has_number(&self, number: i64) -> bool {
        self.numbers.iter().flatten().any(|&(low, high)| (low..=high).contains(&number))
    }

    fn has_bare_numbers(&self) -> bool {
        self.marks.iter().any(|mark| &**mark == "%") || !self.marks.iter().any(|mark| mark.contains(SLOT))
    }

    /// What people write for no clue, other than `.`.
    pub fn blanks(&self) -> Vec<Entry> {
        let is_zero_free = !(self.is_open() || self.has_number(0));
        let zero = is_zero_free.then_some(Entry::Number(0));
        ["-", "_", "·"].map(Entry::of).into_iter().chain(zero).collect()
    }

    /// An entry with its letters in the declared case, if it is allowed.
    pub fn tidied(&self, entry: &Entry) -> Option<Entry> {
        match entry {
            _ if self.is_open() => Some(entry.clone()),
            Entry::Number(number) => (self.has_number(*number) && self.has_bare_numbers()).then(|| entry.clone()),
            Entry::Text(text) if self.marks.contains(text) && !text.contains(SLOT) => Some(entry.clone()),
            Entry::Text(text) => {
                self.marks.iter().find_map(|mark| self.filled(mark, text)).map(|text| Entry::of(&text))
            }
        }
    }

    /// A mark with the numbers of a text in its slots, if the text has its form.
    fn filled(&self, mark: &str, mut text: &str) -> Option<String> {
        let mut filled = String::new();
        for wanted in mark.chars() {
            let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
            if wanted == SLOT && digits > 0 {
                filled += &text[..digits].parse().ok().filter(|&number| self.has_number(number))?.to_string();
                text = &text[digits..];
            } else {
                let wanted = if wanted == SLOT { '?' } else { wanted };
                text = text.strip_prefix(|found: char| found.eq_ignore_ascii_case(&wanted))?;
                filled.push(wanted);
            }
        }
        text.is_empty().then_some(filled)
    }

    /// Each entry that it allows, with numbers up to `most`. A mark with several numbers is left out.
    pub fn entries(&self, most: i64) -> Vec<String> {
        let numbers =
            || self.numbers.iter().flatten().flat_map(|&(low, high)| low.max(-most)..=high.min(most.max(low)));
        let mut entries: Vec<String> = numbers().filter(|_| self.has_bare_numbers()).map(|n| n.to_string()).collect();
        for mark in self.marks.iter().filter(|mark| !["?", "%"].contains(&&***mark)) {
            match mark.matches(SLOT).count() {
                0 => entries.push(mark.to_string()),
                1 => entries.extend(numbers().map(|number| mark.replace(SLOT, &number.to_string()))),
                _ => {}
            }
        }
        entries
    }

    /// As in "`.`, `#` or 0 to 4".
    pub fn in_words(&self, blank: &str) -> String {
        /// From here on, the end of a range is there only because a range needs one.
        const UNBOUNDED: i64 = 1_000_000;
        let range = |&(low, high): &(i64, i64)| match high {
            _ if low == high => low.to_string(),
            UNBOUNDED.. => format!("a number from {low}"),
            _ => format!("{low} to {high}"),
        };
        let numbers: Vec<String> = self.numbers.iter().flatten().map(range).collect();
        let mut choices: Vec<String> = Some(blank.to_owned()).filter(|blank| !blank.is_empty()).into_iter().collect();
        choices.extend(self.marks.iter().map(|mark| format!("`{}`", mark.replace(SLOT, "N"))));
        let has_slots = self.marks.iter().any(|mark| mark.contains(SLOT));
        let slots = if has_slots { format!(", where N is `?` or {}", numbers.join(", ")) } else { String::new() };
        choices.extend(numbers.into_iter().filter(|_| !has_slots));
        let last = choices.pop().unwrap_or_default();
        if choices.is_empty() { last + &slots } else { format!("{} or {last}{slots}", choices.join(", ")) }
    }
}
