//! The entry that a mark is made in, and the values that can be written there.

use crate::error::{Error, Result};
use crate::limits::CANDIDATES;
use crate::model::key::Key;
use crate::model::unknown::{Meaning, Unknown};
use crate::model::{Domain, Model, PlayerMark, VarId};
use crate::source::excerpt;

pub(super) struct Target<'a> {
    unknown: &'a Unknown,
    at: usize,
    pub var: VarId,
    pub domain: &'a Domain,
}

impl<'a> Target<'a> {
    pub fn new(model: &'a Model, unknown: &'a Unknown, at: usize) -> Result<Target<'a>> {
        let Some(var) = model.var_of(unknown.entries[at]) else {
            return Err(Error::input(format!("`{}` is too large a number to mark", excerpt(&unknown.entry_name(at)))));
        };
        Ok(Target { unknown, at, var, domain: &model.vars[var.index()].domain })
    }

    pub fn is_truth(&self) -> bool {
        matches!(self.unknown.meaning, Meaning::Truth)
    }

    /// The value that a word stands for, if the entry can have it.
    pub fn value(&self, word: &str) -> Option<i64> {
        let value = match &self.unknown.meaning {
            Meaning::Number => word.parse().ok().filter(|_| !word.starts_with('+'))?,
            Meaning::Truth => word.parse::<bool>().ok()?.into(),
            Meaning::Choice(options) => {
                let exact = options.iter().position(|option| option.source() == word);
                exact.or_else(|| options.iter().position(|option| option.to_string() == word))? as i64
            }
        };
        self.domain.contains(value).then_some(value)
    }

    pub fn required_value(&self, word: &str) -> Result<i64> {
        self.value(word).ok_or_else(|| self.cannot_be(word))
    }

    /// Whether values can stand side by side with nothing between them.
    pub fn has_short_values(&self) -> bool {
        match &self.unknown.meaning {
            Meaning::Number => self.domain.ends().0 >= 0 && self.domain.ends().1 <= 9,
            Meaning::Truth => false,
            Meaning::Choice(options) => options.iter().all(|option| option.to_string().chars().count() == 1),
        }
    }

    pub fn cannot_be(&self, word: &str) -> Error {
        const MOST_LISTED: usize = 12;
        let help = match (&self.unknown.meaning, self.domain) {
            (Meaning::Number, Domain::Range(low, high)) => format!("its values are {low} to {high}"),
            _ => {
                let values: Vec<String> =
                    self.domain.values().take(MOST_LISTED).map(|value| self.key(value).source()).collect();
                let more = if self.domain.size() > MOST_LISTED as u64 { ", …" } else { "" };
                format!("its values are {}{more}", excerpt(&values.join(", ")))
            }
        };
        Error::input(format!("`{}` is not a value of `{}`", excerpt(word), self.name())).help(help)
    }

    pub fn key(&self, value: i64) -> Key {
        self.unknown.meaning.key(&value.into())
    }

    fn name(&self) -> String {
        excerpt(&self.unknown.entry_name(self.at))
    }

    /// The mark that leaves some values of the domain.
    pub fn leaving(&self, mut values: Vec<i64>, position: Option<(usize, usize)>) -> Result<PlayerMark> {
        values.sort_unstable();
        values.dedup();
        if values.is_empty() {
            return Err(Error::input(format!("this leaves no value for `{}`", self.name())));
        }
        let keys = values.iter().map(|&value| self.key(value)).collect();
        Ok(PlayerMark {
            var: self.var,
            name: self.unknown.entry_name(self.at),
            values,
            keys,
            in_pencil: false,
            position,
        })
    }

    /// The mark that leaves all other values.
    pub fn crossing_out(&self, values: &[i64], position: Option<(usize, usize)>) -> Result<PlayerMark> {
        let size = usize::try_from(self.domain.size()).unwrap_or(usize::MAX);
        CANDIDATES.check(size).map_err(|error| error.help("list the values that are left"))?;
        self.leaving(self.domain.values().filter(|value| !values.contains(value)).collect(), position)
    }
}
