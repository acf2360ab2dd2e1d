//! A list of words, with their letters numbered.

use std::sync::Arc;

use indexmap::IndexSet;
use rand::seq::SliceRandom;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::error::{Error, Result};
use crate::generate::random;
use crate::source::{Label, Source, inert};

/// A letter's weight in a sum of words this long still fits in an `i128`.
const LONGEST_WORD: usize = 30;

pub(super) struct Word {
    pub text: String,
    /// From the units up, each as its position in the list's alphabet.
    pub letters: Vec<usize>,
    /// A bit for each letter. In a large alphabet letters share one, so this never counts too many.
    pub mask: u64,
}

pub(crate) struct WordList {
    pub(super) label: Arc<Label>,
    pub(super) words: Vec<Word>,
}

impl WordList {
    /// Reads words between spaces or commas, and skips comments and whatever is not all letters. Any seed but 0
    /// shuffles them.
    pub fn new(source: &Source, seed: u64) -> Result<WordList> {
        let lines = source.text().lines().filter_map(|line| line.split('#').next());
        let texts = lines.flat_map(|line| line.split(|c: char| c.is_whitespace() || c == ',')).map(str::to_uppercase);
        let is_word = |text: &String| {
            (1..=LONGEST_WORD).contains(&text.chars().count())
                && text.chars().all(|c| c.is_alphabetic() && !c.is_lowercase())
        };
        let texts: IndexSet<String> = texts.filter(is_word).collect();
        let mut alphabet = IndexSet::new();
        let mut words: Vec<Word> = texts.into_iter().map(|text| Word::new(text, &mut alphabet)).collect();
        if words.is_empty() {
            return Err(Error::input(format!("`{}` holds no words", inert(&source.label.name))));
        } else if seed != 0 {
            words.shuffle(&mut random(seed, 0));
        }
        Ok(WordList { label: source.label.clone(), words })
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }
}

impl Word {
    /// As in a puzzle, a letter is one character with the marks that follow it.
    fn new(text: String, alphabet: &mut IndexSet<String>) -> Word {
        let characters: Vec<char> = text.nfc().collect();
        let spellings = characters.chunk_by(|_, &next| is_combining_mark(next)).rev();
        let letters: Vec<usize> = spellings.map(|spelling| alphabet.insert_full(spelling.iter().collect()).0).collect();
        let mask = letters.iter().fold(0, |mask, letter| mask | 1 << (letter % u64::BITS as usize));
        Word { text, letters, mask }
    }

    pub fn len(&self) -> usize {
        self.letters.len()
    }
}
