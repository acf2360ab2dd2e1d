//! What a puzzle's kind is called, and its rules in words.

use super::genre::Header;
use crate::instance::Instance;
use crate::model::unknown::Role;
use crate::render::svg::{self, Inset};

pub(crate) struct Rules {
    pub heading: String,
    /// The standing rules, with the names of options and of clues between backticks.
    pub paragraphs: Vec<String>,
    /// What the puzzle says by `words`, where that has no mark.
    pub words: Vec<String>,
    /// The rules that have a mark, each with a sample of it.
    pub(super) keyed: Vec<(String, Inset)>,
}

impl Rules {
    pub fn of(instance: &Instance) -> Rules {
        let mut names = Vec::new();
        let mut paragraphs = Vec::new();
        for Header { title, rules } in Header::all(instance) {
            if !names.contains(&title) {
                names.push(title);
            }
            if !rules.is_empty() && !paragraphs.contains(&rules) {
                paragraphs.push(rules);
            }
        }
        if let Some((name, rules)) = arithmetic(instance) {
            names.push(name.into());
            paragraphs.push(rules);
        }
        let mut words = Vec::new();
        let mut keyed = Vec::new();
        for (text, key) in svg::keyed_rules(instance) {
            match key {
                Some(key) => keyed.push((text, key)),
                None => words.push(text),
            }
        }
        let heading = if names.is_empty() { "Puzzle".into() } else { names.join(" and ") };
        Rules { heading, paragraphs, words, keyed }
    }

    /// All of them, without the samples.
    pub fn in_words(self) -> Vec<String> {
        let keyed = self.keyed.into_iter().map(|(text, _)| text);
        self.paragraphs.into_iter().chain(self.words).chain(keyed).collect()
    }

    /// Whether they say the same. A key is made from one of the puzzle's own clues, so keys are not compared.
    pub fn are_same(&self, other: &Rules) -> bool {
        self.heading == other.heading
            && self.paragraphs == other.paragraphs
            && self.words == other.words
            && self.keyed_texts() == other.keyed_texts()
    }

    /// In an order that does not depend on which clue comes first.
    fn keyed_texts(&self) -> Vec<&str> {
        let mut texts: Vec<&str> = self.keyed.iter().map(|(text, _)| text.as_str()).collect();
        texts.sort_unstable();
        texts
    }
}

/// The name and the rules of a puzzle with hidden digits.
fn arithmetic(instance: &Instance) -> Option<(&'static str, String)> {
    let display = &instance.model().display;
    let has = |role: Role| display.unknowns.iter().any(|unknown| unknown.role == role && !unknown.entries.is_empty());
    let (has_letters, has_blanks) = (has(Role::Letter), has(Role::Blanks));
    if !has_letters && !has_blanks {
        return None;
    }
    let mut sentences = vec!["Find the hidden digits that make the arithmetic right."];
    if has_letters {
        sentences.push("A letter stands for the same digit throughout a puzzle.");
        sentences.push(if display.allows_repeats {
            "Different letters may stand for the same digit."
        } else {
            "Different letters stand for different digits."
        });
    }
    if has_blanks {
        sentences.push("Each blank stands for any one digit.");
    }
    sentences.push(if display.allows_leading_zeros {
        "A number may begin with 0."
    } else {
        "No number of two or more digits begins with 0."
    });
    Some((if has_letters { "Cryptarithm" } else { "Hidden digits" }, sentences.join(" ")))
}
