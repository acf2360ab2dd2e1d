//! Judges the text beside a grid: may it be skipped, or would that change the puzzle?

use crate::error::Error;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::input) enum Heading {
    /// Numbers, and words that only label or rate a puzzle.
    Label,
    /// The same, over a saved solution.
    Solution,
    /// Other prose.
    Unknown,
    /// Prose that names a rule or another genre.
    Rule,
    Statement,
}

#[rustfmt::skip]
const LABELS: &[&str] = &[
    "a", "advanced", "beginner", "board", "classic", "clue", "clues", "count", "csv", "daily", "date", "diabolical",
    "difficult", "difficulty", "easy", "ed", "ep", "er", "evil", "example", "expert", "extreme", "fiendish", "game",
    "gentle", "givens", "grid", "hard", "id", "input", "intermediate", "level", "medium", "moderate", "no", "normal",
    "number", "of", "problem", "puzzle", "puzzles", "quiz", "quizzes", "rating", "score", "se", "sep", "simple", "size",
    "source", "sudoku", "sudokus", "text", "the", "to", "tough", "txt", "unique", "very",
];
const SOLUTIONS: &[&str] = &["answer", "answers", "solution", "solutions", "solved"];

/// Words that are never innocent beside a grid, also with `anti` before them or `s` after.
#[rustfmt::skip]
const RULES: &[&str] = &[
    "akari", "arrow", "binairo", "cage", "consecutive", "diagonal", "disjoint", "futoshiki", "hashi", "hitori", "hyper",
    "hypersudoku", "irregular", "jigsaw", "kakuro", "kenken", "killer", "king", "knight", "kropki", "littlekiller",
    "masyu", "nonconsecutive", "nonogram", "nurikabe", "palindrome", "regionsum", "renban", "sandwich", "shikaku",
    "skyscraper", "slitherlink", "starbattle", "sudokux", "thermo", "thermometer", "whisper", "windoku", "xsudoku",
    "xsum", "xv",
];

#[rustfmt::skip]
pub(super) const KEYWORDS: &[&str] = &[
    "allow", "base", "for", "genre", "if", "let", "maximise", "maximize", "minimise", "minimize", "not", "require",
    "rule", "use", "var",
];

pub(super) const COMPARISONS: [char; 6] = ['=', '<', '>', '≠', '≤', '≥'];

impl Heading {
    /// A line of its own. There, a lone lower-case name is a call of a rule, perhaps misspelt.
    pub fn of_line(line: &str) -> Heading {
        let name = line.trim().trim_end_matches(';');
        let is_name = name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
        match Heading::of(line) {
            Heading::Unknown | Heading::Rule if is_name => Heading::Statement,
            // The names of a table's columns.
            Heading::Solution if line.split([',', ';', '\t']).filter(|name| !name.trim().is_empty()).count() > 1 => {
                Heading::Label
            }
            heading => heading,
        }
    }

    pub fn of(text: &str) -> Heading {
        let text = text.trim();
        if !text.contains(|c: char| c.is_alphabetic() || COMPARISONS.contains(&c) || c == '{') {
            return Heading::Label;
        }
        if is_address(text) {
            return Heading::Unknown;
        }
        if text.chars().nth(1).is_none() && text.starts_with(char::is_alphabetic) {
            return Heading::Unknown;
        }
        let lower = text.to_lowercase();
        let tokens = || lower.split(|c: char| !c.is_alphanumeric()).filter(|token| !token.is_empty());
        if is_code(text) || tokens().any(is_cell_name) {
            return Heading::Statement;
        }
        let is_hash = |token: &&str| token.len() >= 6 && token.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_dimensions = |token: &&str| token.len() > 2 && token.trim_matches(char::is_numeric) == "x";
        let words = tokens().filter(|token| !is_hash(token) && !is_dimensions(token));
        let words: Vec<_> = words.map(|word| word.trim_matches(char::is_numeric)).filter(|w| !w.is_empty()).collect();
        if words.windows(2).any(|pair| matches!(pair, ["sudoku", "x"] | ["x", "sudoku"])) {
            return Heading::Rule;
        }
        words.into_iter().map(Heading::of_word).max().unwrap_or(Heading::Label)
    }

    fn of_word(word: &str) -> Heading {
        let stem = word.strip_prefix("anti").unwrap_or(word);
        match word {
            _ if LABELS.contains(&word) => Heading::Label,
            _ if SOLUTIONS.contains(&word) => Heading::Solution,
            _ if RULES.contains(&stem.strip_suffix('s').unwrap_or(stem)) => Heading::Rule,
            _ => Heading::Unknown,
        }
    }

    /// The error, if such text cannot be skipped.
    pub fn refusal(self) -> Option<Error> {
        let message = match self {
            Heading::Rule => "this names a rule, which a bare grid cannot have: write the grid as `sudoku { ... }`",
            Heading::Statement => "a statement cannot stand beside a bare grid: write the grid as `sudoku { ... }`",
            _ => return None,
        };
        let help = "`puzc import` rewrites a grid, and rules go after its closing brace; a title needs `#` before it";
        Some(Error::input(message).help(help))
    }
}

pub(super) fn skipped() -> Error {
    let help =
        "if it states a rule, write the grid as `sudoku { ... }` with the rule after it; if not, put `#` before it";
    Error::input("this text is skipped, and the grid is read as an ordinary sudoku").help(help)
}

pub(super) fn is_address(text: &str) -> bool {
    (text.starts_with("http://") || text.starts_with("https://")) && !text.contains(' ')
}

fn is_cell_name(token: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    token.strip_prefix('r').and_then(|rest| rest.split_once('c')).is_some_and(|(r, c)| is_number(r) && is_number(c))
}

fn is_code(text: &str) -> bool {
    // The ornaments of `== Easy ==` compare nothing.
    let text = if text.starts_with("==") { text.trim_matches(['=', ' ']) } else { text };
    let is_call = |piece: &str| {
        let name =
            piece.strip_suffix(['(', '[']).and_then(|before| before.rsplit(|c: char| !c.is_alphanumeric()).next());
        name.is_some_and(|name| name.starts_with(char::is_lowercase))
    };
    // `ED=1.2` and `Level = 3` are ratings.
    let is_comparison = |piece: &str| {
        piece.strip_suffix(COMPARISONS).is_some_and(|before| {
            let key = before.trim_end().rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
            !(piece.ends_with('=') && key.len() > 1 && LABELS.iter().any(|label| label.eq_ignore_ascii_case(key)))
        })
    };
    text.contains(['{', '}'])
        || text.split_once(' ').is_some_and(|(first, _)| KEYWORDS.contains(&first))
        || text.split_inclusive(['(', '[']).any(is_call)
        || text.split_inclusive(COMPARISONS).any(is_comparison)
}
