//! The files of `genres/` and `library/`, which `build.rs` compiles in. None is read until a puzzle names it.

use std::ops::Range;

/// Before a genre's name, it makes that of its setter, which stands in the same file.
pub(crate) const SETTER: &str = "set_";

pub(crate) struct BuiltIn {
    /// Of the file, which for a genre is the genre's too.
    pub name: &'static str,
    pub text: &'static str,
    pub is_genre: bool,
    /// The definitions that end a genre's text, and come from the files in its folder.
    pub appended: &'static [Appended],
}

impl BuiltIn {
    /// A genre's rules, from the comment that opens its file, without the title.
    pub fn rules(&self) -> String {
        let comment = self.text.lines().map_while(|line| line.strip_prefix("# ")).collect::<Vec<_>>().join(" ");
        comment.split_once(": ").map_or(comment.as_str(), |(_, rules)| rules).into()
    }
}

pub(crate) struct Appended {
    pub name: &'static str,
    pub is_function: bool,
    pub range: Range<usize>,
}

impl Appended {
    /// Sudoku's rules of format version 1 take the place of a name that another file brought. Later ones give way.
    pub fn gives_way(&self) -> bool {
        #[rustfmt::skip]
        const OF_VERSION_1: [&str; 30] = [
            "antidiagonal", "antiking", "antiknight", "arrow", "between", "black", "cage", "diagonal", "different",
            "disjoint", "even", "greater", "littlekiller", "nonconsecutive", "odd", "palindrome", "quad", "regionsum",
            "renban", "sandwich", "skyscraper", "strict_kropki", "strict_xv", "thermo", "v", "whisper", "white",
            "windoku", "x", "xsum",
        ];
        OF_VERSION_1.binary_search(&self.name).is_err()
    }
}

// `FILES`, and `INDEX`: each name that they define, in order, with the position of its file.
include!(concat!(env!("OUT_DIR"), "/catalog.rs"));

pub(crate) fn files() -> &'static [BuiltIn] {
    FILES
}

/// In alphabetical order.
pub(crate) fn genres() -> impl DoubleEndedIterator<Item = &'static BuiltIn> {
    files().iter().filter(|file| file.is_genre)
}

/// Those of the genres, their other names, and those of the library's functions and rules.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    INDEX.iter().map(|&(name, _)| name)
}

pub(crate) fn defining(name: &str) -> Option<&'static BuiltIn> {
    let at = INDEX.binary_search_by_key(&name, |&(name, _)| name).ok()?;
    Some(&FILES[INDEX[at].1])
}

/// By any of its names.
pub(crate) fn genre(name: &str) -> Option<&'static BuiltIn> {
    defining(name).filter(|file| file.is_genre && !name.starts_with(SETTER))
}
