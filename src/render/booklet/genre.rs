//! A genre's title and rules for a player, from the comment that heads it: `# Title: rules.`

use crate::instance::Instance;
use crate::model::display::{GenreOption, PlayedGenre};
use crate::model::key::Key;
use crate::source::Sources;

/// The parameters whose numbers are drawn around the grid.
const SIDES: [&str; 4] = ["top", "bottom", "left", "right"];

pub(super) struct Header {
    pub title: String,
    /// Empty if the genre has no such comment, or says its rules by `words`.
    pub rules: String,
}

impl Header {
    /// Those of the genres that a puzzle calls. One with no such rules has those of the genres that it calls.
    pub fn all(instance: &Instance) -> Vec<Header> {
        let mut headers = Vec::new();
        for calls in instance.model().display.genres.split_inclusive(|genre| !genre.is_nested) {
            let Some((genre, nested)) = calls.split_last() else { continue };
            let mut header = Header::of(genre, &instance.sources);
            if header.rules.is_empty() {
                let mut rules: Vec<String> =
                    nested.iter().map(|genre| Header::of(genre, &instance.sources).rules).collect();
                rules.dedup();
                header.rules = rules.join(" ").trim().into();
            }
            headers.push(header);
        }
        headers
    }

    fn of(genre: &PlayedGenre, sources: &Sources) -> Header {
        let text = sources.get(genre.definition.file).text();
        let is_built_in = sources.is_built_in(genre.definition);
        let mut comments = text[..genre.definition.start as usize].lines().map(|line| line.strip_prefix("# "));
        while let Some(comment) = comments.next() {
            // A user's file may have notes that are not for the player, so its title must be the genre's name.
            if let Some((title, opening)) = comment.and_then(|comment| comment.split_once(": "))
                && (is_built_in || letters(title) == letters(&genre.name))
            {
                let lines: Vec<&str> =
                    [opening].into_iter().chain(comments.map_while(|line| line)).map(str::trim).collect();
                let rules = if genre.has_words { String::new() } else { for_player(&lines.join(" "), &genre.options) };
                return Header { title: title.into(), rules };
            }
        }
        Header { title: capitalised(&genre.name.replace('_', " ")), rules: String::new() }
    }
}

fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// The rules as they hold in one puzzle. A sentence that starts "With `option`," stays only if that is on, and the
/// values of the other options follow.
fn for_player(rules: &str, options: &[GenreOption]) -> String {
    let mut sentences: Vec<String> = rules.split_inclusive(". ").map(|sentence| sentence.trim().into()).collect();
    let mut values = Vec::new();
    for option in options {
        if let Key::Truth(is_on) = option.value
            && let Some((at, variant)) = variant_of(&option.name, &sentences)
        {
            if is_on {
                sentences[at] = format!("In this variant, {variant}");
            } else {
                sentences.remove(at);
            }
        } else {
            values.extend(stated(option, rules));
        }
    }
    if !values.is_empty() {
        sentences.push(format!("Here {}.", values.join(", and ")));
    }
    capitalised(&sentences.join(" "))
}

/// Which sentence is for an option alone, and what it says.
fn variant_of(option: &str, sentences: &[String]) -> Option<(usize, String)> {
    let openings = [format!("With `{option}`, "), format!("With `{option}: true`, ")];
    sentences.iter().enumerate().find_map(|(at, sentence)| {
        openings.iter().find_map(|opening| Some((at, sentence.strip_prefix(opening)?.into())))
    })
}

/// A clause with an option's value, if the player needs it.
fn stated(GenreOption { name, value, is_given }: &GenreOption, rules: &str) -> Option<String> {
    let is_named = rules.contains(&format!("`{name}`"));
    let value = match value {
        Key::Number(number) => number.to_string(),
        Key::Truth(is_on) if is_named || *is_given => (if *is_on { "on" } else { "off" }).into(),
        Key::Text(text) | Key::Symbol(text) if is_named || *is_given => text.to_string(),
        Key::List(items) if is_named && !SIDES.contains(&name.as_str()) => {
            let number = |item: &Key| matches!(item, Key::Number(_)).then(|| item.to_string());
            items.iter().map(number).collect::<Option<Vec<_>>>()?.join(", ")
        }
        _ => return None,
    };
    Some(format!("`{name}` is {value}"))
}
