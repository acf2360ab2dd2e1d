//! The plain digit search that the `products` row sets beside puzc. Build it with `rustc -O`.
//!
//! Letters get their digits from the units column leftwards. Once a column's letters all have one, the two sides must
//! agree modulo the next power of ten. It takes an equation such as `TWO * TWO = SQUARE` as its argument, and prints
//! every solution and then the seconds that it took.

use std::time::Instant;

/// Two numbers of this many digits multiply within 64 bits.
const LONGEST_WORD: usize = 9;

struct Search {
    /// In the order in which they get their digits.
    letters: Vec<char>,
    leading: Vec<bool>,
    /// Each word is its letters' indices, from the units up.
    sides: [Vec<Vec<usize>>; 2],
    /// For each letter, how many columns are complete once it has its digit, or 0 if it completes none.
    completes: Vec<usize>,
    digits: Vec<u64>,
    solutions: Vec<Vec<u64>>,
}

impl Search {
    fn new(equation: &str) -> Search {
        let (left, right) = equation.split_once('=').expect("an equation");
        let sides = [left, right].map(|side| side.split('*').map(str::trim).collect::<Vec<_>>());
        let words = sides.concat();
        for word in &words {
            assert!((1..=LONGEST_WORD).contains(&word.len()), "{word:?} is empty or too long");
            assert!(word.chars().all(|letter| letter.is_ascii_uppercase()), "{word:?} is not a word");
        }

        let mut letters = Vec::new();
        let mut completes = Vec::new();
        let columns = words.iter().map(|word| word.len()).max().expect("a word");
        for column in 0..columns {
            for letter in words.iter().filter_map(|word| word.chars().rev().nth(column)) {
                if !letters.contains(&letter) {
                    letters.push(letter);
                    completes.push(0);
                }
            }
            completes[letters.len() - 1] = column + 1;
        }

        let index = |letter| letters.iter().position(|&known| known == letter).expect("every letter is listed");
        let leads = |&letter: &char| words.iter().any(|word| word.len() > 1 && word.starts_with(letter));
        Search {
            leading: letters.iter().map(leads).collect(),
            sides: sides.map(|side| side.iter().map(|word| word.chars().rev().map(index).collect()).collect()),
            completes,
            digits: vec![0; letters.len()],
            solutions: Vec::new(),
            letters,
        }
    }

    fn value(&self, word: &[usize], columns: usize) -> u64 {
        word.iter().take(columns).rev().fold(0, |value, &letter| 10 * value + self.digits[letter])
    }

    fn low_columns_agree(&self, columns: usize) -> bool {
        let modulus = 10u64.pow(columns as u32);
        let residue =
            |side: &[Vec<usize>]| side.iter().fold(1, |so_far, word| so_far * self.value(word, columns) % modulus);
        residue(&self.sides[0]) == residue(&self.sides[1])
    }

    fn product(&self, side: &[Vec<usize>]) -> u128 {
        let mut product = 1u128;
        for word in side {
            product = product.checked_mul(self.value(word, LONGEST_WORD).into()).expect("a product within 128 bits");
        }
        product
    }

    /// `taken` has a bit for each digit in use.
    fn assign(&mut self, letter: usize, taken: u16) {
        if letter == self.letters.len() {
            if self.product(&self.sides[0]) == self.product(&self.sides[1]) {
                self.solutions.push(self.digits.clone());
            }
            return;
        }
        let columns = self.completes[letter];
        for digit in u64::from(self.leading[letter])..10 {
            if taken & (1 << digit) == 0 {
                self.digits[letter] = digit;
                if columns == 0 || self.low_columns_agree(columns) {
                    self.assign(letter + 1, taken | (1 << digit));
                }
            }
        }
    }
}

fn main() {
    let equation = std::env::args().nth(1).expect("an equation as the argument");
    let start = Instant::now();
    let mut search = Search::new(&equation);
    search.assign(0, 0);
    let seconds = start.elapsed().as_secs_f64();
    for digits in &search.solutions {
        let mut pairs: Vec<_> =
            search.letters.iter().zip(digits).map(|(letter, digit)| format!("{letter}={digit}")).collect();
        pairs.sort();
        println!("{}", pairs.join(" "));
    }
    println!("{seconds}");
}
