//! Turns a pest failure into a message in a puzzler's words. No grammar rule's name reaches the user.

use std::ops::Range;

use pest::error::ErrorVariant;

use super::grammar::{Mismatch, Rule, reach};
use crate::error::Error;
use crate::source::{FileId, Span, excerpt};

/// The token or the single character at the start of a text.
fn first_token(text: &str) -> &str {
    let length = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    &text[..length.max(text.ceil_char_boundary(1))]
}

/// The offsets of the brackets that are still open at the end of a text, and the end of its last token.
fn scan(text: &str) -> (Vec<usize>, usize) {
    let mut open = Vec::new();
    let mut last = 0;
    let mut in_comment = false;
    let mut in_string = false;
    for (at, c) in text.char_indices() {
        match c {
            '\n' => (in_comment, in_string) = (false, false),
            _ if in_comment => {}
            '"' => in_string = !in_string,
            _ if in_string => {}
            '#' => in_comment = true,
            '(' | '[' | '{' => open.push(at),
            ')' | ']' | '}' => drop(open.pop()),
            _ => {}
        }
        if !in_comment && !c.is_whitespace() {
            last = at + c.len_utf8();
        }
    }
    (open, last)
}

/// How the statement that starts a line is written.
fn form_of(keyword: &str) -> Option<&'static str> {
    Some(match keyword {
        "var" => "var x, y in 1..9",
        "let" => "let n = 8",
        "for" => "for i in 1..9 { … }",
        "if" => "if x > 1 { … }",
        "rule" => "rule near(a, b) { … }",
        "genre" => "genre latin(board) { … }",
        "require" => "require n > 0, \"n must be positive\"",
        "allow" => "allow leading_zeros",
        "use" => "use \"rules.puz\"",
        _ => return None,
    })
}

/// Explains why the grammar does not match a text that starts at `offset` in its file.
pub(super) fn explain(text: &str, file: FileId, offset: usize, mismatch: &Mismatch) -> Error {
    let span = |range: Range<usize>| Span::new(file, offset + range.start..offset + range.end);
    let wants_operand = match &mismatch.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.iter().any(|rule| {
            matches!(
                rule,
                Rule::token | Rule::inner | Rule::expression | Rule::capitals | Rule::any_tokens | Rule::sign
            )
        }),
        ErrorVariant::CustomError { .. } => false,
    };
    let at = text.len() - text[reach(mismatch)..].trim_start_matches([' ', '\t']).len();
    let (open, last) = scan(&text[..at]);
    let found = first_token(&text[at..]);
    let here = span(at..at + found.len());
    let previous = text[..last].rsplit(char::is_whitespace).next().unwrap_or_default();
    let after_previous = span(text.floor_char_boundary(last.saturating_sub(1))..last);
    let new_line = text[last..at].contains('\n') || last == 0;
    let at_end = matches!(found, "" | "\n" | "#" | ";");
    let unclosed = open.last().filter(|&&bracket| scan(text).0.contains(&bracket));
    let previous = excerpt(previous);
    let shown = excerpt(found);

    let line_start = text[..last].rfind('\n').map_or(0, |end| end + 1);
    let opener = last - text[line_start..last].trim_start().len();
    let error = if at_end && open.is_empty() && text[opener..].starts_with(['=', '*', '/']) {
        let error = Error::input(format!("a statement cannot start with `{}`", &text[opener..=opener]));
        error.at(span(opener..opener + 1)).help("a line goes on when it ends with the sign")
    } else if text[at..].starts_with('{') && !text[at..].contains('}') {
        Error::input("this `{` is never closed").at(here)
    } else if found == "\"" && !text[at + 1..].lines().next().is_some_and(|rest| rest.contains('"')) {
        Error::input("this string is never closed").at(here)
    } else if let Some(&bracket) = unclosed.filter(|_| at_end || new_line || matches!(found, ")" | "]" | "}")) {
        Error::input(format!("this `{}` is never closed", &text[bracket..=bracket])).at(span(bracket..bracket + 1))
    } else if at_end && wants_operand {
        Error::input(format!("expected a word, a number or a name after `{previous}`")).at(after_previous)
    } else if at_end {
        Error::input(format!("the statement is not finished after `{previous}`")).at(after_previous)
    } else if matches!(found, ")" | "]" | "}") && open.is_empty() {
        Error::input(format!("this `{shown}` closes nothing")).at(here)
    } else if !found.starts_with(|c: char| c.is_alphanumeric() || c.is_ascii_punctuation()) {
        let code = found.chars().next().map_or(0, u32::from);
        Error::input(format!("the character `{shown}` (U+{code:04X}) has no meaning here")).at(here)
    } else if new_line && open.is_empty() {
        Error::input(format!("a statement cannot start with `{shown}`")).at(here)
    } else if wants_operand && !text[..last].ends_with(|c: char| c.is_alphanumeric() || matches!(c, ')' | ']')) {
        Error::input(format!("expected a word, a number or a name, but found `{shown}`")).at(here)
    } else {
        Error::input(format!("`{shown}` cannot follow `{previous}`")).at(here)
    };

    with_advice(error, text, Found { token: found, at, last, new_line, is_in_brackets: !open.is_empty() }, &previous)
}

/// The token at which the grammar stopped.
struct Found<'a> {
    token: &'a str,
    at: usize,
    /// The end of the token before it.
    last: usize,
    new_line: bool,
    is_in_brackets: bool,
}

/// Adds help for the habits of other languages, and for a statement that starts with a keyword.
fn with_advice(error: Error, text: &str, found: Found, previous: &str) -> Error {
    let Found { token: found, at, last, new_line, is_in_brackets } = found;
    let line = text[..last].rsplit(['\n', ';']).next().unwrap_or_default().trim_start();
    match (found, form_of(first_token(line))) {
        ("&" | "|" | "!", _) => error.help("logic is written with `and`, `or` and `not`"),
        ("." | ",", _) if text[at + 1..].starts_with(|c: char| c.is_ascii_digit()) => {
            error.help("numbers are whole and have no separators: write a fraction as `3/2`")
        }
        ("'", _) => error.help("a string is written in double quotes"),
        ("/", _) if text[at..].starts_with("//") || previous.ends_with('/') => {
            error.help("a comment starts with `#`, and division that rounds down is `div`")
        }
        (">", _) if previous.ends_with('<') => error.help("“differs from” is written `!=`"),
        ("{", _) if previous.ends_with("grid") => error.help("name the grid first: `let cages = grid { … }`"),
        ("mod", _) => error.help("a remainder is written `a % b`"),
        (",", None) if !is_in_brackets => error.help("statements are separated by `;` or a line end"),
        (_, None) if matches!(first_token(line), "solve" | "constraint" | "assert") => {
            error.help("a constraint is written alone, with no word before it")
        }
        ("(", _) => error.help("times is written with `*`, and a call has no space before its `(`"),
        ("=" | "*" | "/" | "<" | ">", _) if new_line => error.help("a line goes on when it ends with the sign"),
        (_, Some(form)) if !new_line => error.help(format!("it is written like `{form}`")),
        _ => error,
    }
}
