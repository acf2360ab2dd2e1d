//! The files of `genres/` and `library/`, which `build.rs` compiles in. None is read until a puzzle names it.

pub(crate) struct BuiltIn {
    /// Of the file, which for a genre is the genre's too.
    pub name: &'static str,
    pub text: &'static str,
    pub is_genre: bool,
}

// `FILES`, and `INDEX`: each name that they define, in order, with the position of its file.
include!(concat!(env!("OUT_DIR"), "/catalog.rs"));

/// In alphabetical order.
pub(crate) fn genres() -> impl DoubleEndedIterator<Item = &'static BuiltIn> {
    FILES.iter().filter(|file| file.is_genre)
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
    defining(name).filter(|file| file.is_genre)
}
