//! All the English of the analyses. It is given names and values, and knows nothing of how they were found.

use crate::model::key::Key;
use crate::model::number::place_name;
use crate::render::pencil::{alternatives, phrase};

pub(super) const WHOLE_PUZZLE: &str = "the puzzle as a whole";
const COUNTS: [&str; 10] = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// What a step says of one unknown.
pub(super) struct Claim<'a> {
    pub subject: String,
    pub left: &'a [Key],
    /// Empty if the unknown had too many values to list.
    pub lost: &'a [Key],
}

/// Why a claim holds. Rules and houses come as their descriptions.
pub(super) enum Because {
    RuledOut {
        rules: Vec<String>,
    },
    /// A cell's other values, `count` of them, are placed in its houses.
    HeldElsewhere {
        houses: Vec<String>,
        count: usize,
    },
    OnlyPlace {
        value: Key,
        house: String,
    },
    /// The same for an unknown that is not on a grid.
    OnlyTaker {
        value: Key,
        house: String,
    },
    /// The `cited` rules have struck out values that the others would allow.
    Argued {
        sums: Vec<Columns>,
        carries: Vec<Carry>,
        rules: Vec<String>,
        cited: Vec<String>,
    },
    Searched,
}

/// Some columns of one sum.
pub(super) struct Columns {
    /// From the units.
    pub places: Vec<usize>,
    /// `None` where the puzzle has only one.
    pub sum: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Carry {
    /// The place that it goes into.
    pub place: usize,
    pub value: i64,
}

pub(super) fn sentence(claim: &Claim, because: &Because, base: u32) -> String {
    let claim = claim.text();
    match because {
        Because::RuledOut { rules } => format!("{claim}, by elimination: {}", phrase(rules, "and")),
        Because::HeldElsewhere { houses, count } => {
            let verb = if houses.len() == 1 { "holds" } else { "hold" };
            let count = COUNTS.get(*count).map_or_else(|| count.to_string(), |&word| word.into());
            format!("{claim}: {} {verb} the other {count}", phrase(houses, "and"))
        }
        Because::OnlyPlace { value, house } => format!("{claim}: the only place for {value} in {house}"),
        Because::OnlyTaker { value, house } => {
            format!("{claim}: every value is used, and nothing else can be {value} ({house})")
        }
        Because::Argued { sums, carries, rules, cited } => {
            let mut parts = vec![arithmetic(sums, carries, base), phrase(rules, "and")];
            parts.retain(|part| !part.is_empty());
            let aside = if cited.is_empty() { String::new() } else { format!(" (also {})", phrase(cited, "and")) };
            format!("{claim}: {}{aside}", parts.join("; "))
        }
        Because::Searched => format!("{claim}: no short argument was found, but a search of the whole puzzle shows it"),
    }
}

impl Claim<'_> {
    /// With what it rules out, where that is the shorter list.
    fn text(&self) -> String {
        let Claim { subject, left, lost } = self;
        if (1..left.len()).contains(&lost.len()) {
            format!("{subject} is not {}, which leaves {}", alternatives(lost), alternatives(left))
        } else {
            format!("{subject} is {}", alternatives(left))
        }
    }
}

impl Columns {
    pub fn text(&self, base: u32) -> String {
        let places: Vec<String> = self.places.iter().map(|&place| place_name(place, base)).collect();
        let noun = if places.len() == 1 { "column" } else { "columns" };
        let columns = format!("the {} {noun}", phrase(&places, "and"));
        match &self.sum {
            Some(sum) => format!("{columns} of {sum}"),
            None => columns,
        }
    }
}

impl Carry {
    fn text(&self, base: u32) -> String {
        let place = place_name(self.place, base);
        match self.value {
            0 => format!("nothing into the {place}"),
            value => format!("{value} into the {place}"),
        }
    }
}

/// Carries are named only where it is clear which sum they belong to.
fn arithmetic(sums: &[Columns], carries: &[Carry], base: u32) -> String {
    let columns: Vec<String> = sums.iter().map(|columns| columns.text(base)).collect();
    let columns = phrase(&columns, "and");
    if carries.is_empty() || sums.len() > 1 {
        return columns;
    }
    let carries: Vec<String> = carries.iter().map(|carry| carry.text(base)).collect();
    format!("{columns}, carrying {}", phrase(&carries, "and"))
}

pub(super) fn too_many_candidates(entry: &str) -> String {
    format!("`{entry}` takes more values than that, so narrow its domain")
}

pub(super) fn broken_without_a_clue(constraint: &str) -> String {
    format!("without a clue, the search broke {constraint}")
}
