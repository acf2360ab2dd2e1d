//! Totals for the cages and sums of a sudoku that are written without one.

use std::ops::Range;
use std::sync::Arc;

use super::genre::random_solution;
use super::{compile, random};
use crate::error::Result;
use crate::search::Settings;
use crate::source::{FileId, Source};
use crate::syntax;
use crate::syntax::tree::{ExprKind, Names, Statement, StatementKind};

/// Sudoku's rules that take a total first.
const RULES: [&str; 6] = ["cage", "sum_cage", "sandwich", "lunchbox", "littlekiller", "xsum"];
/// No line of a 25×25 grid adds up to more.
const MOST: usize = 625;
const UNKNOWN: &str = "_total_wanted_";

/// A call that lacks its total.
struct Gap {
    statement: usize,
    /// What stands in its place, or else the empty range before the first cell.
    place: Range<usize>,
}

pub(crate) struct Totals {
    source: Arc<Source>,
    gaps: Vec<Gap>,
}

fn gap_in(statement: &Statement, names: &Names, text: &str) -> Option<Gap> {
    let StatementKind::Claim(claim, _) = &statement.kind else { return None };
    let ExprKind::Call(callee, arguments) = &claim.kind else { return None };
    matches!(callee.kind, ExprKind::Name(name) if RULES.contains(&names.text(name))).then_some(())?;
    let start = arguments.first()?.value.span.range().start;
    let first = text[arguments[0].value.span.range()].trim_end();
    let is_cell = first.strip_prefix('r').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let length = if ["none", "?", "\"?\""].contains(&first) { first.len() } else { is_cell.then_some(0)? };
    Some(Gap { statement: statement.span.range().start, place: start..start + length })
}

impl Totals {
    /// `None` if no total is missing, or the file has a rule of its own with one of those names.
    pub fn missing_in(source: &Arc<Source>) -> Option<Totals> {
        let names = &mut Names::default();
        let statements = syntax::parse(source, FileId::MAIN, names).ok()?.statements;
        let is_own = |statement: &Statement| match &statement.kind {
            StatementKind::Define(own) => RULES.contains(&names.text(own.binder.name)),
            _ => false,
        };
        let gaps: Vec<Gap> = statements.iter().filter_map(|own| gap_in(own, names, source.text())).collect();
        let is_wanted = !gaps.is_empty() && !statements.iter().any(|statement| is_own(statement));
        is_wanted.then(|| Totals { source: source.clone(), gaps })
    }

    /// The file with `before` ahead of each call, and `total` as its first argument.
    fn text(&self, before: impl Fn(usize) -> String, total: impl Fn(usize) -> String) -> String {
        let mut text = self.source.text().to_owned();
        for (at, Gap { statement, place }) in self.gaps.iter().enumerate().rev() {
            text.replace_range(place.clone(), &(total(at) + if place.is_empty() { ", " } else { "" }));
            text.insert_str(*statement, &before(at));
        }
        text
    }

    /// The file with the totals of a random solution. `None` if it has none.
    pub fn filled(&self, seed: u64, number: u64, settings: &Settings) -> Result<Option<Arc<Source>>> {
        let open = self.text(|at| format!("var {UNKNOWN}{at} in 0..{MOST}; "), |at| format!("{UNKNOWN}{at}"));
        let mut model = compile(&self.source.label, open, &settings.budget)?.model().clone();
        // The totals follow from the digits, and are not drawn themselves.
        let totals: Vec<_> = model.display.unknowns.extract_if(.., |own| own.name.starts_with(UNKNOWN)).collect();
        let Some(solution) = random_solution(&model, &mut random(!seed, number), settings)? else { return Ok(None) };
        let total = |at: usize| model.var_of(totals[at].entries[0]).map_or(0, |var| solution[var.index()]).to_string();
        let text = self.text(|_| String::new(), total);
        Ok(Some(Source::new(self.source.label.clone(), self.source.first_line, text, None).into()))
    }
}
