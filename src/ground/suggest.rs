//! What a person most likely meant by a name that is not declared.

use super::Grounder;
use super::library::GENRES;
use super::scope::Scope;
use super::value::Value;
use crate::error::Error;
use crate::source::excerpt;
use crate::syntax::tree::Name;

/// Names from other languages and other puzzle programs.
const HABITS: [(&[&str], &str); 7] = [
    (&["alldifferent", "all_different", "alldiff", "unique"], "that all differ is written `distinct(…)`"),
    (&["int", "integer"], "a domain is a range such as `1..9`, a set, or `bool`"),
    (&["range"], "a range is written `1..9`, and includes both ends"),
    (&["killer"], "a killer cage is written `cage(total, cells…)`"),
    (&["print", "output", "solve"], "`puzc solve` shows every unknown, so a file only states the puzzle"),
    (&["forall", "exists"], "write `all(… for i in …)` or `any(… for i in …)`"),
    (&["mod"], "a remainder is written `a % b`"),
];

/// What the place of a name calls for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Value,
    Function,
    Rule,
    /// The name is a whole statement.
    RuleOrTruth,
}

impl Wanted {
    fn advice(self, name: &str) -> String {
        match self {
            Wanted::Value => "declare it with `var` or `let`, or as a symbol in a set whose names are all new: `let colours = {red, blue}`".into(),
            Wanted::Function => format!("there is no such function: write one with `let {name}(…) = …`"),
            Wanted::Rule => format!("there is no such rule: write one with `rule {name}(…) {{ … }}`"),
            Wanted::RuleOrTruth => format!("write a rule with `rule {name} {{ … }}`, or declare `var {name} in bool`"),
        }
    }
}

impl Grounder<'_> {
    pub(super) fn unknown_name(&self, name: Name, wanted: Wanted, scope: &Scope) -> Error {
        let text = self.names.text(name);
        Error::input(format!("`{}` is not declared", excerpt(text))).help(self.suggestion(text, wanted, scope))
    }

    fn suggestion(&self, text: &str, wanted: Wanted, scope: &Scope) -> String {
        let is_called = matches!(wanted, Wanted::Function | Wanted::Rule);
        let mut known = Vec::new();
        let mut rules = Vec::new();
        for binding in scope.visible().into_iter().filter_map(|name| scope.find(name)) {
            let name = self.names.text(binding.name);
            if !is_called || matches!(binding.value, Value::Closure(_) | Value::Builtin(_)) {
                known.push(name);
            }
            if wanted != Wanted::Value && matches!(binding.value, Value::Closure(_)) {
                rules.push(name);
            }
        }
        known.extend(GENRES.map(|(genre, _)| genre));
        if !is_called {
            known.extend(["true", "false", "none", "bool"]);
        }
        let declares = |source: &str| ["(", " {"].iter().any(|after| source.contains(&format!("rule {text}{after}")));
        let genre = GENRES.iter().rev().find(|(_, source)| !text.starts_with('_') && declares(source));
        let (has_words, capitals) = (self.words.any_letter(), text.to_uppercase());
        if let Some((_, help)) = HABITS.iter().find(|(names, _)| names.contains(&text)) {
            (*help).into()
        } else if has_words && matches!(text, "even" | "odd") {
            "an even number has `AB % 2 = 0`, and an odd one `AB % 2 = 1`".into()
        } else if has_words && self.sources.main().text().contains(&capitals) && capitals != text {
            format!("in a program, a word is written in capitals: `{}`", excerpt(&capitals))
        } else if let Some((genre, _)) = genre {
            format!("`{text}` is a rule of `{genre}`: call `{genre}` above it")
        } else if let Some(nearest) = nearest(text, known) {
            format!("did you mean `{nearest}`?")
        } else if let Some(rule) = sharing_a_stem(text, &rules) {
            format!("did you mean `{rule}`? If not, {}", wanted.advice(&excerpt(text)))
        } else {
            wanted.advice(&excerpt(text))
        }
    }
}

/// The longest name that is part of a text, or has it as a part: `thermo` for `thermometer`.
fn sharing_a_stem<'a>(text: &str, names: &[&'a str]) -> Option<&'a str> {
    const SHORTEST_STEM: usize = 4;
    let is_related =
        |name: &&str| name.len().min(text.len()) >= SHORTEST_STEM && (text.contains(name) || name.contains(text));
    names.iter().copied().filter(|name| !name.starts_with('_')).filter(is_related).max_by_key(|name| name.len())
}

/// The known name that a slip of the fingers most likely came from.
pub(crate) fn nearest<'a>(text: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let allowed = ((text.chars().count() + 1) / 3).min(text.chars().count().saturating_sub(1));
    let comparable = known.into_iter().filter(|name| !name.starts_with('_') && name.len().max(text.len()) <= LONGEST);
    let scored = comparable.map(|name| (strsim::damerau_levenshtein(text, name), name));
    scored.min_by_key(|&(distance, _)| distance).filter(|&(distance, _)| distance <= allowed).map(|(_, name)| name)
}
