//! Sums of words that have exactly one solution.
//!
//! Most choices of words fail by counting: their lengths do not fit, they have too many letters, two letters could
//! swap digits, or no digits bring the two sides level. Only the rest are compiled and solved.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rand::seq::SliceRandom;

use crate::error::{Error, Result};
use crate::search::{self, Settings};
use crate::source::{Label, Source, inert};

const DIGITS: usize = 10;
/// A letter's weight in a sum of words this long still fits in an `i128`.
const LONGEST_WORD: usize = 30;

struct Word {
    letters: Vec<char>,
    /// A bit for each letter. Letters of different scripts may share one, so this never counts too many.
    mask: u128,
}

pub(crate) struct WordList {
    label: Arc<Label>,
    words: Vec<Word>,
    addends: usize,
}

/// The sums with one total and one first addend, by their positions in the list.
#[derive(Clone, Copy)]
pub(crate) struct Family {
    pub total: usize,
    first: usize,
}

impl WordList {
    /// Reads words between spaces or commas, and skips comments and whatever is not all letters. Any seed but 0
    /// shuffles them.
    pub fn new(source: &Source, addends: usize, seed: u64) -> Result<WordList> {
        let lines = source.text().lines().filter_map(|line| line.split('#').next());
        let words = lines.flat_map(|line| line.split(|c: char| c.is_whitespace() || c == ',')).map(str::to_uppercase);
        let is_word = |word: &String| {
            (1..=LONGEST_WORD).contains(&word.chars().count())
                && word.chars().all(|c| c.is_alphabetic() && !c.is_lowercase())
        };
        let word = |text: String| Word {
            letters: text.chars().collect(),
            mask: text.chars().fold(0, |mask, letter| mask | 1 << (u32::from(letter) % u128::BITS)),
        };
        let mut words: Vec<Word> = words.filter(is_word).collect::<IndexSet<_>>().into_iter().map(word).collect();
        if words.is_empty() {
            return Err(Error::input(format!("`{}` holds no words", inert(&source.label.name))));
        } else if seed != 0 {
            words.shuffle(&mut super::random(seed, 0));
        }
        Ok(WordList { label: source.label.clone(), words, addends })
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn families(&self) -> impl Iterator<Item = Family> {
        let all = (0..self.len()).flat_map(|total| (0..self.len()).map(move |first| Family { total, first }));
        all.filter(|family| self.can_join(&[family.total], family.first))
    }

    /// Whether a word can be a further addend. `chosen` holds the total, and then the addends so far.
    fn can_join(&self, chosen: &[usize], next: usize) -> bool {
        let letters = chosen.iter().fold(self.words[next].mask, |mask, &word| mask | self.words[word].mask);
        letters.count_ones() as usize <= DIGITS && self.length(next) <= self.length(chosen[0])
    }

    fn length(&self, word: usize) -> usize {
        self.words[word].letters.len()
    }

    /// Adds the well-posed sums of a family to `found`, until that holds `most`.
    pub fn search(&self, family: Family, most: usize, settings: &Settings, found: &mut Vec<String>) -> Result<()> {
        self.extend(&mut vec![family.total, family.first], most, settings, found)
    }

    fn extend(&self, chosen: &mut Vec<usize>, most: usize, settings: &Settings, found: &mut Vec<String>) -> Result<()> {
        if chosen.len() > self.addends {
            if self.passes_counting(chosen) {
                let text = self.text(chosen);
                found.extend(self.has_one_solution(&text, settings)?.then_some(text));
            }
            return Ok(());
        }
        settings.budget.check()?;
        for next in chosen[chosen.len() - 1]..self.len() {
            if found.len() < most && self.can_join(chosen, next) {
                chosen.push(next);
                self.extend(chosen, most, settings, found)?;
                chosen.pop();
            }
        }
        Ok(())
    }

    fn passes_counting(&self, chosen: &[usize]) -> bool {
        let longest = chosen[1..].iter().map(|&word| self.length(word)).max().unwrap_or(0);
        if self.length(chosen[0]) > longest + (self.addends - 1).ilog10() as usize + 1 {
            return false;
        }
        // For each letter, what a unit of it adds to the addends less the total, and whether it leads a word.
        let mut letters: IndexMap<char, (i128, bool), rustc_hash::FxBuildHasher> = IndexMap::default();
        for (at, &word) in chosen.iter().enumerate() {
            for (place, &letter) in self.words[word].letters.iter().rev().enumerate() {
                let (weight, leads) = letters.entry(letter).or_default();
                *weight += if at == 0 { -1 } else { 1 } * (DIGITS as i128).pow(place as u32);
                *leads |= place > 0 && place + 1 == self.length(word);
            }
        }
        let mut letters: Vec<(i128, bool)> = letters.into_values().collect();
        letters.sort_unstable();
        let can_swap = letters.windows(2).any(|pair| pair[0] == pair[1]);
        let can_reach_zero = |sign: i128| {
            let mut weights: Vec<i128> = letters.iter().map(|(weight, _)| sign * weight).collect();
            weights.resize(DIGITS, 0);
            weights.sort_unstable();
            weights.iter().zip(0..).map(|(weight, digit)| weight * digit).sum::<i128>() >= 0
        };
        letters.len() <= DIGITS && !can_swap && can_reach_zero(1) && can_reach_zero(-1)
    }

    fn text(&self, chosen: &[usize]) -> String {
        let words: Vec<String> = chosen.iter().map(|&word| self.words[word].letters.iter().collect()).collect();
        format!("{} = {}\n", words[1..].join(" + "), words[0])
    }

    fn has_one_solution(&self, text: &str, settings: &Settings) -> Result<bool> {
        let instance = super::compile(&self.label, text.into(), &settings.budget)?;
        let mut solutions = search::start(&instance, settings, &mut |_, _| {})?;
        Ok(solutions.next()?.is_some() && solutions.next()?.is_none())
    }
}
