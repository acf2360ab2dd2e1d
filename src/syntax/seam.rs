//! Decides whether a comment line stands inside a layout or between two.
//!
//! The grammar takes the whole run of rows, bars and comment lines. A comment ends a layout only where the lines above
//! it are a whole layout, and those below it start another.

use super::builder::TreeBuilder;
use super::grammar::{Pair, Rule};
use crate::error::Error;

/// What the lines of a layout have been so far.
#[derive(Default)]
struct Above<'a> {
    rows: Vec<Pair<'a>>,
    /// The number of rows in each section between bars.
    sections: Vec<usize>,
    has_bar: bool,
    is_under_bar: bool,
    /// Which row is `DIVISOR)DIVIDEND`.
    bracket: Option<usize>,
}

impl<'a> Above<'a> {
    fn push(&mut self, line: &Pair<'a>) {
        if line.as_rule() == Rule::bar {
            self.has_bar = true;
            self.is_under_bar = true;
            return;
        }
        match self.sections.last_mut() {
            Some(rows) if !self.is_under_bar => *rows += 1,
            _ => self.sections.push(1),
        }
        if has_bracket(line) {
            self.bracket = Some(self.rows.len());
        }
        self.is_under_bar = false;
        self.rows.push(line.clone());
    }

    fn is_whole(&self) -> bool {
        match self.bracket {
            Some(bracket) => self.has_bar && (self.rows.len() - bracket - 1).is_multiple_of(2),
            None => {
                let ends_with_sign = self.rows.last().is_some_and(|row| part(row, Rule::late_sign).is_some());
                matches!(self.sections[..], [_, .., 1]) && !ends_with_sign
            }
        }
    }

    /// The length of the multiplier, if the one row under the bar could be the first of several partial products.
    fn open_multiplier(&self) -> Option<usize> {
        let [first, second, _] = &self.rows[..] else { return None };
        let sign = part(second, Rule::row_sign).or(part(first, Rule::late_sign)).or(part(second, Rule::late_sign))?;
        let places = part(second, Rule::figure)?.chars().filter(|c| !c.is_whitespace()).count();
        matches!(sign, "×" | "·" | "*" | "x" | "X").then_some(places)
    }
}

fn part<'a>(row: &Pair<'a>, rule: Rule) -> Option<&'a str> {
    row.clone().into_inner().find(|part| part.as_rule() == rule).map(|part| part.as_str())
}

fn has_bracket(row: &Pair) -> bool {
    row.clone().into_inner().filter(|part| part.as_rule() == Rule::figure).count() == 2
}

/// Whether a comment sets a row in small letters apart in a plain layout. It may then be a statement, such as `sudoku`.
pub(super) fn may_hold_a_statement(plain: &Pair) -> bool {
    let is_remark = |line: &Pair| line.as_rule() == Rule::remark;
    let is_name = |line: &Pair| line.as_rule() == Rule::row && line.as_str().starts_with(char::is_lowercase);
    for layout in plain.clone().into_inner().filter(|part| part.as_rule() == Rule::plain_layout) {
        let lines: Vec<Pair> = layout.into_inner().collect();
        if lines.windows(2).any(|pair| pair.iter().any(is_remark) && pair.iter().any(is_name)) {
            return true;
        }
    }
    false
}

impl TreeBuilder<'_> {
    /// The rows and bars of each layout in a run of lines.
    pub(super) fn split_at_comments<'a>(&mut self, run: Pair<'a>) -> Vec<Vec<Pair<'a>>> {
        let lines: Vec<Pair> = run.into_inner().collect();
        let mut layouts = Vec::new();
        let mut current = Vec::new();
        let mut above = Above::default();
        for (at, line) in lines.iter().enumerate() {
            if line.as_rule() != Rule::remark {
                above.push(line);
                current.push(line.clone());
            } else if above.is_whole() && self.starts_another(&above, line, &lines[at + 1..]) {
                layouts.push(std::mem::take(&mut current));
                above = Above::default();
            }
        }
        layouts.push(current);
        layouts
    }

    fn starts_another(&mut self, above: &Above, remark: &Pair, below: &[Pair]) -> bool {
        let is_bar = |line: &&Pair| line.as_rule() == Rule::bar;
        let lines = below.iter().filter(|line| line.as_rule() != Rule::remark).skip_while(is_bar);
        let rows: Vec<&Pair> = lines.clone().take_while(|line| !is_bar(line)).collect();
        if lines.clone().nth(rows.len()).is_none() {
            return false;
        }
        let second_row = lines.filter(|line| !is_bar(line)).nth(1);
        if second_row.is_some_and(has_bracket) {
            return true;
        }
        let has_sign = matches!(part(rows[0], Rule::row_sign), Some("+" | "-" | "×" | "·" | "÷" | "/"));
        if rows.len() == 1 && (has_sign || above.bracket.is_some()) || self.are_partial_products(above, &rows) {
            return false;
        }
        if has_sign || rows.len() == 1 {
            let warning = Error::input("this comment ends the layout above it, and a new one starts below");
            let help = "if they are one, move the comment to the end of a row; if two, leave an empty line";
            self.warnings.push(warning.help(help).at(self.span(remark)));
        }
        true
    }

    /// Partial products are fewer than the multiplier's digits, and step to the left or are padded with zeros.
    fn are_partial_products(&self, above: &Above, rows: &[&Pair]) -> bool {
        if above.open_multiplier().is_none_or(|places| rows.len() >= places) {
            return false;
        }
        let right_edge = |row: &Pair| self.source.screen_column(self.span(row).end as usize);
        let step_left = rows.windows(2).all(|pair| right_edge(pair[1]) < right_edge(pair[0]));
        let are_padded = rows.iter().all(|row| row.as_str().trim_end().ends_with('0'));
        let multiplies = rows.iter().any(|row| matches!(part(row, Rule::row_sign), Some("×" | "·" | "÷" | "/")));
        (step_left || are_padded) && !multiplies
    }
}
