//! ISS's syntax: `.Class~argument~…`, where `.Or`, `.And` and `.Replicate` hold all that comes before their `.End`.

use std::collections::BTreeSet;

use super::pasted::Payload;
use crate::error::{Error, Result};
use crate::input::place::span;
use crate::limits::{NESTING, TOKENS};
use crate::source::{Span, excerpt};

/// The clues that may stand at both ends of a row or a column: `.XSum~R1~first~last`.
pub(super) const TWO_ENDED: [&str; 5] = ["XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank"];

pub(super) struct Constraint {
    pub class: String,
    pub arguments: Vec<String>,
    pub children: Vec<Constraint>,
    pub span: Span,
}

impl Constraint {
    /// An error at this constraint, which goes on from its name.
    pub fn error(&self, problem: impl std::fmt::Display) -> Error {
        Error::input(format!("`{}` {problem}", excerpt(&self.class))).at(self.span)
    }
}

/// The constraints that count, and a warning if some others do not.
pub(super) fn parse(payload: &Payload) -> Result<(Vec<Constraint>, Option<Error>)> {
    if payload.bytes.first() != Some(&b'.') {
        let help = "load the puzzle in the Interactive Sudoku Solver, and copy its link again";
        return Err(Error::input("ISS constraints begin with `.`, as in `.~R1C1_5`").help(help));
    }
    TOKENS.check(payload.bytes.iter().filter(|byte| b".~".contains(byte)).count())?;
    let mut open: Vec<Constraint> = Vec::new();
    let mut top = Vec::new();
    let mut warning = None;
    let mut start = 0;
    for written in payload.bytes[1..].split(|&byte| byte == b'.') {
        let place = span(payload.places[start].start..payload.places[start + written.len()].end);
        start += written.len() + 1;
        let mut constraint = read(&String::from_utf8_lossy(written), place);
        match constraint.class.as_str() {
            "Or" | "And" | "Replicate" | "Container" => {
                NESTING.check(open.len() + 1).map_err(|error| error.at(place))?;
                open.push(constraint);
                continue;
            }
            "End" => {
                constraint = open.pop().ok_or_else(|| constraint.error("has nothing to end"))?;
                if constraint.class != "Or" {
                    drop_replaced(&mut constraint.children, &mut warning);
                }
            }
            _ => {}
        }
        match open.last_mut() {
            Some(parent) if parent.class != "Container" || constraint.class != "Container" => {
                parent.children.push(constraint);
            }
            Some(parent) => parent.children.append(&mut constraint.children),
            None if constraint.class == "Container" => top.append(&mut constraint.children),
            None => top.push(constraint),
        }
    }
    if let Some(unended) = open.last() {
        return Err(unended.error("has no `.End`").help("the text may be cut short: copy all of it again"));
    }
    drop_replaced(&mut top, &mut warning);
    Ok((top, warning))
}

fn read(text: &str, span: Span) -> Constraint {
    let mut words = text.split('~');
    let class = words.next().filter(|class| !class.is_empty()).unwrap_or("Given").to_owned();
    Constraint { class, arguments: words.map(str::to_owned).collect(), children: Vec::new(), span }
}

/// Of two clues of one class in one place, ISS keeps only the later.
fn drop_replaced(constraints: &mut Vec<Constraint>, warning: &mut Option<Error>) {
    let mut taken = BTreeSet::new();
    let mut kept = Vec::new();
    for mut constraint in std::mem::take(constraints).into_iter().rev() {
        let class = constraint.class.clone();
        let mut is_free = |place: Option<&String>, end: usize| taken.insert((class.clone(), place.cloned(), end));
        let arguments = &mut constraint.arguments;
        let mut lost_an_end = false;
        let is_kept = match class.as_str() {
            "Quad" | "Var" => is_free(arguments.first(), 0),
            "Sandwich" | "LittleKiller" => is_free(arguments.get(1), 0),
            "RegionSize" | "FullRankTies" => is_free(None, 0),
            class if TWO_ENDED.contains(&class) => {
                for end in 1..arguments.len().min(3) {
                    if !arguments[end].is_empty() && !is_free(arguments.first(), end) {
                        arguments[end].clear();
                        lost_an_end = true;
                    }
                }
                true
            }
            _ => true,
        };
        if lost_an_end || !is_kept {
            *warning = Some(constraint.error("is given again for the same place, and only the later one counts"));
        }
        if is_kept {
            kept.push(constraint);
        }
    }
    constraints.extend(kept.into_iter().rev());
}
