//! Takes the rules of a built-in genre that a puzzle never names out of its text, before that is parsed.
//!
//! Parsing all of sudoku's variant rules takes longer than solving most sudoku. A rule can only be reached through
//! its name, so one that no file mentions, directly or through another such rule, never runs. A public one keeps its
//! name, for messages to suggest. The genres are laid out with each rule of a genre indented by two spaces.

use rustc_hash::FxHashSet;

const RULE: &str = "  rule ";
const LET: &str = "  let ";

fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

/// The name of the rule or the private function whose definition starts on a line.
fn defined(line: &str) -> Option<&str> {
    match line.strip_prefix(LET) {
        Some(rest) => names_in(rest).next().filter(|name| name.starts_with('_') && rest[name.len()..].starts_with('(')),
        None => names_in(line.strip_prefix(RULE)?).next(),
    }
}

/// The source without its lines of comment, in pieces, each with its name if it is one whole definition.
fn pieces(source: &str) -> Vec<(Option<&str>, String)> {
    let mut pieces: Vec<(Option<&str>, String)> = Vec::new();
    for line in source.split_inclusive('\n').filter(|line| !matches!(line.trim_start().as_bytes(), [] | [b'#', ..])) {
        match pieces.last_mut() {
            Some((_, piece)) if line.starts_with("   ") || line.starts_with("  }") => *piece += line,
            _ => pieces.push((defined(line), line.into())),
        }
    }
    pieces
}

/// `users` are the texts that may call the genre's rules.
pub(super) fn without_unused_rules<'a>(source: &str, users: impl Iterator<Item = &'a str>) -> String {
    let pieces = pieces(source);
    let mut unused: FxHashSet<&str> = pieces.iter().filter_map(|(name, _)| *name).collect();
    users.flat_map(names_in).for_each(|name| _ = unused.remove(name));
    let is_kept = |name: &Option<&str>, unused: &FxHashSet<&str>| name.is_none_or(|name| !unused.contains(name));
    let mut unread: Vec<_> = pieces.iter().collect();
    while let Some(at) = unread.iter().rposition(|(name, _)| is_kept(name, &unused)) {
        names_in(&unread.swap_remove(at).1).for_each(|name| _ = unused.remove(name));
    }
    let text = |(name, piece): &(Option<&str>, String)| match name.filter(|name| unused.contains(name)) {
        Some(name) if name.starts_with('_') => String::new(),
        Some(name) => format!("{RULE}{name} {{}}\n"),
        None => piece.clone(),
    };
    pieces.iter().map(text).collect()
}

#[cfg(test)]
mod tests {
    use super::without_unused_rules;

    #[test]
    fn keeps_what_is_named_directly_or_through_another_rule() {
        let source = "genre g {\n  rule a {\n    b\n  }\n  rule b { 1 = 1 }\n  rule c(n) {\n    a\n  }\n}\n";
        let pruned = |user| without_unused_rules(source, std::iter::once(user));
        assert_eq!(pruned("g; a"), "genre g {\n  rule a {\n    b\n  }\n  rule b { 1 = 1 }\n  rule c {}\n}\n");
        assert_eq!(pruned("g; ab"), "genre g {\n  rule a {}\n  rule b {}\n  rule c {}\n}\n");
        assert_eq!(pruned("g; c(1)"), source);
    }

    #[test]
    fn drops_unused_private_definitions_whole() {
        let source = "genre g {\n  let _n = 1\n  let _f(a) = a\n  rule _r {\n    # why\n\n    _f(1) = 1\n  }\n}\n";
        assert_eq!(without_unused_rules(source, std::iter::empty()), "genre g {\n  let _n = 1\n}\n");
    }
}
