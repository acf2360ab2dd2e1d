//! The library's data as lines of JSON, each headed by the place of its puzzle.

use std::io::{self, Write};

use serde::Serialize;

/// Escapes every control character, those that JSON lets through included, since a terminal would act on them.
struct Inert;

impl serde_json::ser::Formatter for Inert {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        let mut rest = fragment;
        while let Some((at, control)) = rest.char_indices().find(|(_, c)| c.is_control()) {
            write!(writer, "{}\\u{:04x}", &rest[..at], u32::from(control))?;
            rest = &rest[at + control.len_utf8()..];
        }
        writer.write_all(rest.as_bytes())
    }
}

pub(super) fn text(data: &impl Serialize) -> String {
    let mut bytes = Vec::with_capacity(512);
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, Inert);
    data.serialize(&mut serializer).expect("the library's data has a JSON form");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// The object for one puzzle, with its line end.
pub(super) fn record(file: &str, line: usize, data: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Record<'a, T> {
        file: &'a str,
        line: usize,
        #[serde(flatten)]
        data: &'a T,
    }
    text(&Record { file, line, data }) + "\n"
}

/// The start of a record whose solutions are written as they are found, up to the first of them.
pub(super) fn before_solutions(file: &str, line: usize) -> String {
    format!("{{\"file\":{},\"line\":{line},\"solutions\":[", text(&file))
}

/// The rest of such a record, after its last solution.
pub(super) fn after_solutions(data: &impl Serialize) -> String {
    let object = text(data);
    let members = object.strip_prefix('{').expect("a verdict is an object");
    format!("],{members}\n")
}
