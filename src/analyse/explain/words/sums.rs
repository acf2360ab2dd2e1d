//! A group of rules that a solver has tried, with the columns and the carries of its sums.

use indexmap::IndexMap;

use super::Speaker;
use crate::analyse::explain::deduction::Carry;
use crate::model::number::place_name;
use crate::render::pencil::phrase;

impl Speaker<'_> {
    /// The `cited` rules have struck out values that the others would allow.
    pub(super) fn argument(&self, group: &[usize], carries: &[Carry], cited: &[usize]) -> String {
        let mut rules = Vec::new();
        let mut places_of = IndexMap::<usize, Vec<usize>>::new();
        for &at in group {
            let reason = &self.position.reasons[at];
            match reason.column {
                Some(column) => places_of.entry(reason.constraint).or_default().push(column.place),
                None => rules.push(at),
            }
        }
        let sums: Vec<String> = places_of.iter().map(|(&sum, places)| self.columns(sum, places)).collect();
        let mut arithmetic = phrase(&sums, "and");
        // Carries are named only where it is clear which sum they belong to.
        if !carries.is_empty() && sums.len() <= 1 {
            let carries: Vec<String> = carries.iter().map(|&carry| self.carry(carry)).collect();
            arithmetic += &format!(", carrying {}", phrase(&carries, "and"));
        }
        let mut parts = vec![arithmetic, phrase(&self.rules(&rules), "and")];
        parts.retain(|part| !part.is_empty());
        let cited = self.rules(cited);
        let aside = if cited.is_empty() { String::new() } else { format!(" (also {})", phrase(&cited, "and")) };
        parts.join("; ") + &aside
    }

    /// Some columns of a constraint, counted from the units. It is named unless it is the only sum.
    pub(super) fn columns(&self, constraint: usize, places: &[usize]) -> String {
        let instance = self.position.instance;
        let names: Vec<String> = places.iter().map(|&place| place_name(place, instance.model().base)).collect();
        let columns = format!("the {} {}", phrase(&names, "and"), if names.len() == 1 { "column" } else { "columns" });
        if self.position.reasons.iter().any(|reason| reason.column.is_some() && reason.constraint != constraint) {
            format!("{columns} of {}", instance.describe_as_called(&instance.model().constraints[constraint].origin))
        } else {
            columns
        }
    }

    fn carry(&self, Carry { place, value }: Carry) -> String {
        let place = place_name(place, self.position.instance.model().base);
        if value == 0 { format!("nothing into the {place}") } else { format!("{value} into the {place}") }
    }
}
