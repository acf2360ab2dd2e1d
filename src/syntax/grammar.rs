//! The parser that pest generates from `grammar/puz.pest`.

use pest::Parser as _;
use pest::error::InputLocation;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/puz.pest"]
struct Grammar;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub(super) type Pairs<'a> = pest::iterators::Pairs<'a, Rule>;
pub(super) type Mismatch = pest::error::Error<Rule>;

/// Matches a rule at the start of a text.
pub(super) fn read(rule: Rule, text: &str) -> Result<Pair<'_>, Mismatch> {
    Ok(next(&mut Grammar::parse(rule, text)?))
}

/// How far into its text a failed match got.
pub(super) fn reach(mismatch: &Mismatch) -> usize {
    match mismatch.location {
        InputLocation::Pos(at) | InputLocation::Span((at, _)) => at,
    }
}

/// The next pair of a rule whose shape the grammar guarantees.
pub(super) fn next<'a>(pairs: &mut impl Iterator<Item = Pair<'a>>) -> Pair<'a> {
    pairs.next().expect("the grammar gives this rule another part")
}

/// The next pair, if it is of this rule.
pub(super) fn next_if<'a>(pairs: &mut Pairs<'a>, rule: Rule) -> Option<Pair<'a>> {
    if pairs.peek()?.as_rule() == rule { pairs.next() } else { None }
}
