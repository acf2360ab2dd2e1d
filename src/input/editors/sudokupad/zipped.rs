//! Expands the shortened JSON of SudokuPad's own links.
//!
//! It has single quotes, short keys without quotes, nothing for an empty object in a list, `t` and `f` for the
//! truths, and colours without quotes.

const KEYS: [(&str, &str); 25] = [
    ("a", "arrows"),
    ("c", "color"),
    ("c1", "borderColor"),
    ("c2", "backgroundColor"),
    ("ca", "cages"),
    ("ce", "cells"),
    ("cs", "cellSize"),
    ("ct", "center"),
    ("d", "duration"),
    ("d2", "d"),
    ("fs", "fontSize"),
    ("h", "height"),
    ("hl", "headLength"),
    ("l", "lines"),
    ("o", "overlays"),
    ("r", "rounded"),
    ("re", "regions"),
    ("t", "title"),
    ("te", "text"),
    ("th", "thickness"),
    ("u", "underlays"),
    ("v", "value"),
    ("vd", "videos"),
    ("w", "width"),
    ("wp", "wayPoints"),
];

/// The text as JSON. What is not of this form is passed on, for the parser to refuse.
pub(in crate::input::editors) fn unzip(zipped: &str) -> String {
    const SIGNS: [char; 8] = ['{', '}', '[', ']', ',', ':', '\'', '"'];
    let mut json = String::new();
    let mut rest = zipped.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' | '"' => add_string(&mut json, rest, first),
            _ if SIGNS.contains(&first) => {
                if matches!(first, ',' | ']') && json.ends_with(['[', ',']) {
                    json += "{}";
                }
                json.push(first);
                1
            }
            _ => {
                let length = rest.find(SIGNS).unwrap_or(rest.len());
                add_word(&mut json, rest[..length].trim_end(), rest[length..].starts_with(':'));
                length
            }
        };
        rest = rest[length..].trim_start();
    }
    json
}

/// Adds the string at the start of a text, and returns its length there.
fn add_string(json: &mut String, text: &str, quote: char) -> usize {
    json.push('"');
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some((_, '\'')) => json.push('\''),
                Some((_, escaped)) => json.extend(['\\', escaped]),
                None => {}
            },
            '"' if quote != '"' => *json += "\\\"",
            _ if character == quote => {
                json.push('"');
                return at + 1;
            }
            _ => json.push(character),
        }
    }
    text.len()
}

fn add_word(json: &mut String, word: &str, is_key: bool) {
    let is_colour = json.ends_with(':') && word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    match word {
        _ if is_key => {
            let key = KEYS.iter().find(|(short, _)| *short == word).map_or(word, |(_, long)| long);
            json.extend(["\"", key, "\""]);
        }
        "t" => *json += "true",
        "f" => *json += "false",
        "#0" => *json += "\"#000000\"",
        "#F" => *json += "\"#FFFFFF\"",
        _ if is_colour => json.extend(["\"#", word, "\""]),
        _ => *json += word,
    }
}
