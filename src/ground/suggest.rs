//! What a person most likely meant by a name that is not declared.

use crate::catalog;
use crate::error::Error;
use crate::source::excerpt;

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

/// What a name that is in scope stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Known {
    Value,
    BuiltIn,
    /// A function, a rule or a genre that is written in the language.
    Defined,
}

/// What there is to go by at the place of a name.
pub(super) struct Surroundings<'a> {
    /// The names in scope, the innermost first.
    pub names: Vec<(&'a str, Known)>,
    /// The puzzle's text, if it has words with letters.
    pub text_with_words: Option<&'a str>,
}

pub(super) fn undeclared(name: &str, wanted: Wanted, around: &Surroundings) -> Error {
    Error::input(format!("`{}` is not declared", excerpt(name))).help(suggestion(name, wanted, around))
}

fn suggestion(name: &str, wanted: Wanted, around: &Surroundings) -> String {
    let capitals = name.to_uppercase();
    if let Some((_, help)) = HABITS.iter().find(|(names, _)| names.contains(&name)) {
        (*help).into()
    } else if around.text_with_words.is_some() && matches!(name, "even" | "odd") {
        "an even number has `AB % 2 = 0`, and an odd one `AB % 2 = 1`".into()
    } else if capitals != name && around.text_with_words.is_some_and(|text| text.contains(&capitals)) {
        format!("in a program, a word is written in capitals: `{}`", excerpt(&capitals))
    } else if let Some(genre) = genre_with_rule(name) {
        format!("`{name}` is a rule of `{genre}`: call `{genre}` above it")
    } else if let Some(nearest) = nearest(name, fitting_names(wanted, around)) {
        format!("did you mean `{nearest}`?")
    } else if let Some(rule) = sharing_a_stem(name, around).filter(|_| wanted != Wanted::Value) {
        format!("did you mean `{rule}`? If not, {}", wanted.advice(&excerpt(name)))
    } else if let Some(built_in) = nearest(name, catalog::names()).filter(|_| wanted != Wanted::Value) {
        format!("did you mean `{built_in}`? If not, {}", wanted.advice(&excerpt(name)))
    } else {
        wanted.advice(&excerpt(name))
    }
}

fn genre_with_rule(name: &str) -> Option<&'static str> {
    let declares = |text: &str| ["(", " {"].iter().any(|after| text.contains(&format!("rule {name}{after}")));
    let likeliest = catalog::genre("sudoku").into_iter().chain(catalog::genres());
    likeliest.filter(|_| !name.starts_with('_')).find(|genre| declares(genre.text)).map(|genre| genre.name)
}

fn fitting_names<'a>(wanted: Wanted, around: &Surroundings<'a>) -> Vec<&'a str> {
    let is_called = matches!(wanted, Wanted::Function | Wanted::Rule);
    let mut fitting = Vec::new();
    for &(name, known) in &around.names {
        if !is_called || known != Known::Value {
            fitting.push(name);
        }
    }
    if !is_called {
        fitting.extend(["true", "false", "none", "bool"]);
    }
    fitting
}

/// The longest name of a rule that is part of a text, or has it as a part: `thermo` for `thermometer`.
fn sharing_a_stem<'a>(text: &str, around: &Surroundings<'a>) -> Option<&'a str> {
    const SHORTEST_STEM: usize = 4;
    let is_related =
        |name: &&str| name.len().min(text.len()) >= SHORTEST_STEM && (text.contains(name) || name.contains(text));
    let rules = around.names.iter().filter(|(_, known)| *known == Known::Defined).map(|&(name, _)| name);
    rules.filter(|name| !name.starts_with('_')).filter(is_related).max_by_key(|name| name.len())
}

/// The known name that a slip of the fingers most likely came from.
pub(crate) fn nearest<'a>(text: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let allowed = ((text.chars().count() + 1) / 3).min(text.chars().count().saturating_sub(1));
    let comparable = known.into_iter().filter(|name| !name.starts_with('_') && name.len().max(text.len()) <= LONGEST);
    let scored = comparable.map(|name| (strsim::damerau_levenshtein(text, name), name));
    scored.min_by_key(|&(distance, _)| distance).filter(|&(distance, _)| distance <= allowed).map(|(_, name)| name)
}
