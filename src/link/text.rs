//! Writes a call of a genre as .puz text.

use super::argument::Argument;

const LONGEST_LINE: usize = 100;

/// The argument of `first_parameter` follows the call, if it is a grid. Other grids get a `let` above it.
pub(crate) fn call(genre: &str, first_parameter: &str, arguments: &[(String, Argument)]) -> String {
    let mut text = String::new();
    let mut options = Vec::new();
    let mut board = String::new();
    for (name, argument) in arguments {
        match argument {
            Argument::Grid { width, entries } if name == first_parameter => board = grid(*width, entries),
            Argument::Grid { width, entries } => {
                text += &format!("let {name} = grid{}\n\n", grid(*width, entries));
                options.push(format!("{name}: {name}"));
            }
            _ => options.push(format!("{name}: {}", expression(argument))),
        }
    }
    text + genre + &arguments_in_brackets(&options) + &board + "\n"
}

pub(crate) fn arguments_in_brackets(options: &[String]) -> String {
    match options.iter().map(String::len).sum::<usize>() {
        0 => String::new(),
        1..=LONGEST_LINE => format!("({})", options.join(", ")),
        _ => format!("(\n  {}\n)", options.join(",\n  ")),
    }
}

/// The same for a genre whose first parameter is `board`.
pub(super) fn call_with(genre: &str, arguments: Vec<(&str, Argument)>) -> String {
    call(genre, "board", &arguments.into_iter().map(|(name, argument)| (name.into(), argument)).collect::<Vec<_>>())
}

pub(crate) fn grid(width: usize, entries: &[String]) -> String {
    let longest = entries.iter().map(String::len).max().unwrap_or(1);
    // A long entry that is alone in its row would be read as one for each character.
    let end = if width == 1 && longest > 1 { ",\n" } else { "\n" };
    let mut text = " {\n".to_owned();
    for row in entries.chunks(width) {
        text.push(' ');
        for entry in row {
            text += &format!(" {entry:>longest$}");
        }
        text += end;
    }
    text + "}"
}

pub(crate) fn expression(argument: &Argument) -> String {
    match argument {
        Argument::None | Argument::Grid { .. } => "none".into(),
        Argument::Truth(truth) => truth.to_string(),
        Argument::Entry(entry) if entry.parse::<i64>().is_ok() => entry.clone(),
        Argument::Entry(mark) => format!("\"{mark}\""),
        Argument::Cell(row, column) => format!("r{row}c{column}"),
        Argument::List(items) => format!("[{}]", items.iter().map(expression).collect::<Vec<_>>().join(", ")),
        Argument::Expression(text) => (*text).into(),
    }
}
