//! Steps in words.

use indexmap::IndexSet;

use super::{Explainer, Finding};
use crate::analyse::Entry;
use crate::model::VarId;
use crate::model::display::Meaning;
use crate::model::number::place_name;
use crate::render::pencil::{alternatives, phrase};

const COUNTS: [&str; 10] = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

impl Explainer<'_> {
    fn constraint(&self, constraint: usize) -> String {
        self.instance.describe_as_called(&self.instance.model().constraints[constraint].origin)
    }

    fn place(&self, place: usize) -> String {
        place_name(place, self.instance.model().base)
    }

    /// Some columns of one constraint. The constraint is named unless it is the only sum.
    fn columns(&self, constraint: usize, places: &[usize]) -> String {
        let names: Vec<String> = places.iter().map(|&place| self.place(place)).collect();
        let columns = format!("the {} column{}", phrase(&names, "and"), if places.len() > 1 { "s" } else { "" });
        if self.reasons.iter().all(|reason| reason.column.is_none() || reason.constraint == constraint) {
            return columns;
        }
        format!("{columns} of {}", self.constraint(constraint))
    }

    fn describe(&self, reason: usize) -> String {
        let reason = &self.reasons[reason];
        match reason.column {
            Some((place, _)) => self.columns(reason.constraint, &[place]),
            None => self.constraint(reason.constraint),
        }
    }

    /// Each description once.
    pub(super) fn descriptions<'r>(&self, reasons: impl IntoIterator<Item = &'r usize>) -> Vec<String> {
        reasons.into_iter().map(|&reason| self.describe(reason)).collect::<IndexSet<_>>().into_iter().collect()
    }

    /// A number in the puzzle's one grid goes by its cell alone.
    fn is_cell(&self, entry: &Entry) -> bool {
        let is_alone = self.instance.model().display.unknowns.len() == 1;
        is_alone && entry.point().is_some() && !matches!(entry.unknown.meaning, Meaning::Truth)
    }

    pub(super) fn subject(&self, entry: &Entry) -> String {
        entry.point().filter(|_| self.is_cell(entry)).map_or_else(|| entry.label(), |cell| cell.to_string())
    }

    /// What a finding says, with what it rules out where that is the shorter list.
    pub(super) fn claim(&self, Finding { var, values }: &Finding) -> String {
        let entry = self.entry(*var);
        let listed = |values: &[i64]| alternatives(&entry.keys(values.iter().map(|&value| value.into())));
        let lost: Vec<i64> =
            self.listed(*var).iter().flat_map(|left| left.values()).filter(|v| !values.contains(v)).collect();
        match (1..values.len()).contains(&lost.len()) {
            true => format!("{} is not {}, which leaves {}", self.subject(entry), listed(&lost), listed(values)),
            false => format!("{} is {}", self.subject(entry), listed(values)),
        }
    }

    /// Why the strikes of some reasons leave what they do.
    pub(super) fn elimination(&self, var: VarId, reasons: &[usize]) -> String {
        let (names, struck) = (phrase(&self.descriptions(reasons), "and"), self.marks.strikes(var).len());
        let is_whole = self.marks.stated(var) == Some(&self.plan.domains[var.index()]);
        let are_houses = reasons.iter().all(|&reason| self.marks.is_full_house(var, reason));
        if !(self.is_cell(self.entry(var)) && is_whole && are_houses) {
            return format!(", by elimination: {names}");
        }
        let count = COUNTS.get(struck).map_or_else(|| struck.to_string(), |&count| count.into());
        format!(": {names} hold{} the other {count}", if reasons.len() == 1 { "s" } else { "" })
    }

    pub(super) fn only_place(&self, var: VarId, value: i64, house: usize) -> String {
        let (entry, house) = (self.entry(var), self.describe(house));
        let value = entry.unknown.meaning.key(&value.into());
        match entry.point() {
            Some(_) => format!(": the only place for {value} in {house}"),
            None => format!(": every value is used, and nothing else can be {value} ({house})"),
        }
    }

    /// A group of reasons, the carries that it settles, and the further reasons whose strikes it rests on.
    pub(super) fn grounds(&self, group: &[usize], carries: &[(usize, i64)], cited: &[usize]) -> String {
        let (columns, rules): (Vec<usize>, Vec<usize>) =
            group.iter().partition(|&&at| self.reasons[at].column.is_some());
        let sums: Vec<_> =
            columns.chunk_by(|&a, &b| self.reasons[a].constraint == self.reasons[b].constraint).collect();
        let names = sums.iter().map(|sum| {
            let places: Vec<usize> = sum.iter().filter_map(|&at| Some(self.reasons[at].column?.0)).collect();
            self.columns(self.reasons[sum[0]].constraint, &places)
        });
        let carry = |&(place, value): &(usize, i64)| match value {
            0 => format!("nothing into the {}", self.place(place)),
            _ => format!("{value} into the {}", self.place(place)),
        };
        let mut sums = phrase(&names.collect::<Vec<_>>(), "and");
        if !carries.is_empty()
            && columns.iter().all(|&at| self.reasons[at].constraint == self.reasons[columns[0]].constraint)
        {
            sums += &format!(", carrying {}", phrase(&carries.iter().map(carry).collect::<Vec<_>>(), "and"));
        }
        let (rules, cited) = (phrase(&self.descriptions(&rules), "and"), phrase(&self.descriptions(cited), "and"));
        let main: Vec<String> = [sums, rules].into_iter().filter(|part| !part.is_empty()).collect();
        format!(": {}{}", main.join("; "), if cited.is_empty() { cited } else { format!(" (also {cited})") })
    }
}
