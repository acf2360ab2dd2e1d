//! The signature and the words of a name.

use std::ops::Range;

use super::documents;
use super::name::{Name, NameKind};
use crate::catalog::{self, SETTER};
use crate::ground;
use crate::syntax::RESERVED;
use crate::syntax::sketch::{Declared, Declarer};

/// A comment is looked for in so many bytes above a declaration.
const LONGEST_COMMENT: usize = 2_000;

// `MANUAL`: the built-in functions in the manual's tables, each with the first sentence of its row.
include!(concat!(env!("OUT_DIR"), "/manual.rs"));

/// A name without its range.
pub(super) fn declared(text: &str, declared: &Declared) -> Name {
    let kind = match declared.by {
        Declarer::Genre => NameKind::Genre,
        Declarer::Rule => NameKind::Rule,
        Declarer::Function => NameKind::Function,
        Declarer::Var => NameKind::Unknown,
        Declarer::Let => NameKind::Constant,
        Declarer::Local => NameKind::Parameter,
    };
    let parameters = declared.parameters.iter().map(|parameter| in_one_line(&text[parameter.clone()])).collect();
    let words = said(text, &declared.words).or_else(|| comment_above(text, declared.statement?));
    new_name(&text[declared.name.clone()], kind, parameters, words)
}

/// What every file sees: the built-in functions, the library, the genres and the keywords.
pub(super) fn built_in_names() -> Vec<Name> {
    let mut names: Vec<Name> = ground::built_in_names().map(primitive).collect();
    let mut genres = Vec::new();
    for name in catalog::names() {
        let Some((document, definition)) = documents::built_in(name) else { continue };
        let Name { kind, parameters, words, .. } = declared(document.text, definition);
        match catalog::genre(name) {
            _ if kind != NameKind::Genre => names.push(new_name(name, kind, parameters, words)),
            Some(file) => genres.push(new_name(name, kind, parameters, Some(file.rules()))),
            None => debug_assert!(name.starts_with(SETTER), "only a setter is left out"),
        }
    }
    names.append(&mut genres);
    names.extend(RESERVED.iter().map(|keyword| new_name(keyword, NameKind::Keyword, Vec::new(), None)));
    names
}

fn primitive(name: &str) -> Name {
    let words = MANUAL.iter().find(|(listed, _)| *listed == name).map(|(_, words)| (*words).to_owned());
    let Some(usage) = ground::usage_of(name) else { return new_name(name, NameKind::Constant, Vec::new(), words) };
    let kind = if usage.is_statement { NameKind::Rule } else { NameKind::Function };
    new_name(name, kind, usage.parameters.split(", ").map(String::from).collect(), words)
}

fn new_name(name: &str, kind: NameKind, parameters: Vec<String>, words: Option<String>) -> Name {
    let has_brackets = kind == NameKind::Function || !parameters.is_empty();
    let signature = if has_brackets { format!("{name}({})", parameters.join(", ")) } else { name.to_owned() };
    Name { name: name.to_owned(), kind, signature, parameters, words, range: None }
}

fn in_one_line(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// The arguments of `words`, joined, with `…` for each that would have to be worked out.
fn said(text: &str, arguments: &[Range<usize>]) -> Option<String> {
    let mut words = String::new();
    let mut has_string = false;
    for argument in arguments {
        let inner = text[argument.clone()].strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let string = inner.filter(|inner| !inner.contains('"'));
        has_string |= string.is_some();
        words += string.unwrap_or("…");
    }
    has_string.then_some(words)
}

/// The comment lines right above a statement that starts its line.
fn comment_above(text: &str, statement: usize) -> Option<String> {
    let from = text.ceil_char_boundary(statement.saturating_sub(LONGEST_COMMENT));
    let above = text[from..statement].trim_end_matches([' ', '\t']).strip_suffix('\n')?;
    let mut lines = Vec::new();
    for line in above.rsplit('\n') {
        let Some(comment) = line.trim_start().strip_prefix('#') else { break };
        lines.push(comment.trim());
    }
    lines.retain(|line| !line.is_empty());
    lines.reverse();
    (!lines.is_empty()).then(|| lines.join(" "))
}
