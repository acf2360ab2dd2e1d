//! The built-in genres.

use serde::Serialize;

use crate::catalog::{self, BuiltIn};
use crate::error::Error;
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
    /// What it is like, such as `shading` or `loops`.
    pub group: &'static str,
    /// What else a puzzle may call it by.
    pub other_names: Vec<&'static str>,
}

impl Genre {
    /// Every one, in alphabetical order.
    pub fn all() -> Vec<Genre> {
        catalog::genres().map(Genre::of).collect()
    }

    /// The one with this name, in either case.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn named(name: &str) -> Result<Genre, Error> {
        let plain = name.to_ascii_lowercase().replace([' ', '-'], "_");
        if let Some(file) = catalog::genre(&plain) {
            return Ok(Genre::of(file));
        }
        let help = match nearest(&plain, catalog::names().filter(|name| catalog::genre(name).is_some())) {
            Some(genre) => format!("did you mean `{genre}`?"),
            None => "`puzc genres` lists them".into(),
        };
        Err(Error::input(format!("there is no genre `{}`", excerpt(name))).help(help))
    }

    /// A genre's file opens with a comment that gives its title and its rules, and then one with its group.
    fn of(file: &BuiltIn) -> Genre {
        let filing = file.text.lines().find_map(|line| line.strip_prefix("# Group: ")).unwrap_or_default();
        let group = filing.split('.').next().unwrap_or_default();
        let is_other =
            |name: &&str| *name != file.name && catalog::genre(name).is_some_and(|own| own.name == file.name);
        Genre {
            name: file.name,
            rules: file.rules(),
            source: file.text,
            group,
            other_names: catalog::names().filter(is_other).collect(),
        }
    }
}
