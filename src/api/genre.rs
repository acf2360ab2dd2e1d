//! The built-in genres.

use serde::Serialize;

use crate::error::Error;
use crate::ground::library::GENRES;
use crate::ground::nearest;
use crate::source::excerpt;

/// A built-in genre.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Genre {
    /// What a puzzle calls it by.
    pub name: &'static str,
    /// Its rules in words.
    pub rules: String,
    /// Its .puz file.
    pub source: &'static str,
}

impl Genre {
    /// Every one, in alphabetical order.
    pub fn all() -> Vec<Genre> {
        GENRES.iter().map(|&(name, source)| Genre { name, rules: rules(source), source }).collect()
    }

    /// The one with this name, in either case.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn named(name: &str) -> Result<Genre, Error> {
        if let Some(genre) = Genre::all().into_iter().find(|genre| name.eq_ignore_ascii_case(genre.name)) {
            return Ok(genre);
        }
        let help = match nearest(name, GENRES.iter().map(|&(genre, _)| genre)) {
            Some(genre) => format!("did you mean `{genre}`?"),
            None => "`puzc genres` lists them".into(),
        };
        Err(Error::input(format!("there is no genre `{}`", excerpt(name))).help(help))
    }
}

/// A genre's file opens with a comment that gives its name and then its rules.
fn rules(source: &str) -> String {
    let comment = source.lines().map_while(|line| line.strip_prefix("# ")).collect::<Vec<_>>().join(" ");
    comment.split_once(": ").map_or(comment.as_str(), |(_, rules)| rules).into()
}
