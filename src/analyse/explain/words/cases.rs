//! A case: what is supposed, what follows, and what goes wrong.

use super::Speaker;
use crate::analyse::explain::deduction::{Basis, Case, Claim, Conclusion, End, Link};
use crate::model::key::Point;
use crate::render::pencil::phrase;

/// A clash of up to this many rules names them side by side.
const MOST_CLASHING: usize = 3;

impl Speaker<'_> {
    /// `refuting` are the conclusions that it is the reason for.
    pub(super) fn case(&self, case: &Case, refuting: &[Conclusion], near: Option<Point>) -> String {
        let Case { supposed, links, end } = case;
        if let (End::Rules(rules), []) = (end, &links[..]) {
            let descriptions = self.rules(rules);
            return self.shortcut(refuting, rules).unwrap_or_else(|| match descriptions.len() {
                2..=MOST_CLASHING => format!("otherwise these clash: {}", phrase(&descriptions, "and")),
                _ => self.main_and_further(rules),
            });
        }
        let mut parts = vec![format!("suppose {}", self.phrasebook().claims(&[self.shorter(supposed)], near))];
        for (at, link) in links.iter().enumerate() {
            parts.push(format!("{}{}", if at == 0 { "then " } else { "" }, self.link(link)));
        }
        parts.push(format!("{}then {}", if links.is_empty() { "" } else { "and " }, self.end(end)));
        parts.join("; ")
    }

    /// In the terms of the reader's marks: what is left of them, or what is ruled out if that is fewer.
    fn shorter(&self, Conclusion { var, claim }: &Conclusion) -> Conclusion {
        let (left, lost): (Vec<i64>, Vec<i64>) = self.marks.left(*var).values().partition(|&value| claim.allows(value));
        let claim = match claim {
            Claim::Not(_) if left.len() > 1 && left.len() < lost.len() => Claim::Among(left),
            Claim::Not(_) if !lost.is_empty() => Claim::Not(lost),
            _ => claim.clone(),
        };
        Conclusion { var: *var, claim }
    }

    fn link(&self, Link { conclusions, basis }: &Link) -> String {
        let near = if let Basis::Rules(rules) = basis { self.cell_of(rules[0]) } else { None };
        let said: Vec<Conclusion> = conclusions.iter().map(|conclusion| self.shorter(conclusion)).collect();
        let claims = self.phrasebook().claims(&said, near);
        match basis {
            Basis::LastValue => format!("{claims} (its last value)"),
            Basis::OnlyPlace { house } => format!("{claims} (the only place in {})", self.rule(*house)),
            Basis::Rules(rules) if let Some(point) = self.vertex_of(rules) => {
                format!("{claims} (or it would end or branch at {point})")
            }
            Basis::Rules(rules) => {
                format!("{claims} ({})", self.shortcut(conclusions, rules).unwrap_or_else(|| self.main(rules)))
            }
            Basis::Case(inner) => format!("{claims} [{}]", self.case(inner, conclusions, None).replace("; ", ", ")),
        }
    }

    fn end(&self, end: &End) -> String {
        match *end {
            End::NoValue(var) => format!("no value is left for {}", self.subject(var)),
            End::NoPlace { house, var, value } => {
                format!("there is no place for {} in {}", self.value(var, value), self.rule(house))
            }
            End::Twice { house, vars: [a, b], value } => {
                let [a, b] = [a.min(b), a.max(b)];
                let value = self.value(a, value);
                format!("{} and {} are both {value} ({})", self.subject(a), self.subject(b), self.rule(house))
            }
            End::Rules(ref rules) if let Some(point) = self.vertex_of(rules) => {
                format!("the line would end or branch at {point}")
            }
            End::Rules(ref rules) => format!("this cannot be met: {}", self.main_and_further(rules)),
        }
    }
}
