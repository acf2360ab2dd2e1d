//! A name as an editor shows it.

use serde::Serialize;

use crate::diagnostic::Range;

/// A name that is in scope, from [`Reader::names`](crate::Reader::names).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Name {
    /// What a program writes.
    pub name: String,
    /// What it stands for.
    pub kind: NameKind,
    /// The name with any parameters, as in `whisper(path..., difference: 5)`.
    pub signature: String,
    /// Each parameter as it stands in the signature.
    pub parameters: Vec<String>,
    /// What it means, in one line: a rule's `words`, the comment above a definition, or the manual's description.
    pub words: Option<String>,
    /// The name in its declaration. `None` if it is built in.
    pub range: Option<Range>,
}

/// What a [`Name`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum NameKind {
    /// A reserved word, such as `for` or `true`.
    Keyword,
    /// A genre, by any of its names.
    Genre,
    /// A rule, or a built-in statement such as `connected`.
    Rule,
    /// A function, which gives a value.
    Function,
    /// What a `var` declares.
    Unknown,
    /// A `let` without parameters, whatever its value depends on; a symbol; `letters` or `blanks`.
    Constant,
    /// A parameter, or a name of a loop or a generator.
    Parameter,
}
