//! What a genre declares about its links, read from its syntax tree without running it.

use super::argument::BLANK;
use super::place::{Place, Side};
use crate::catalog::{self, BuiltIn};
use crate::error::{Error, Result};
use crate::source::{FileId, Source, excerpt};
use crate::syntax;
use crate::syntax::tree::{Argument, Body, Definition, ExprKind, Names, Parameter, StatementKind};

#[derive(Default)]
pub(crate) struct Scheme {
    pub genre: String,
    /// The parameter that takes the grid after a call.
    pub first_parameter: String,
    /// Each parameter with whether it has a default.
    parameters: Vec<(String, bool)>,
    /// Where `clues` first says that each stands.
    places: Vec<(String, Place)>,
    /// Whether some `clues` lists the entries that it allows.
    pub has_legend: bool,
    /// What puzz.link calls it. The first is written.
    pub(super) link_names: Vec<String>,
    /// The letters that a link may have before its size, each with the option that it turns on, if any.
    pub(super) flags: Vec<(char, Option<String>)>,
    /// Those that have a `link`, in order.
    pub(super) declarations: Vec<Declaration>,
}

pub(super) struct Declaration {
    pub parameters: Vec<String>,
    pub place: Place,
    pub has_lists: bool,
    pub layers: Vec<Layer>,
    /// The name of the genre's own, tidied copy of the parameter.
    pub tidied: Option<String>,
}

/// One pass of a link over the places of a declaration.
pub(super) struct Layer {
    pub format: String,
    /// Codes of the format, each with the entry that it stands for.
    pairs: Vec<(String, String)>,
}

impl Layer {
    fn parse(text: &str) -> Layer {
        let mut words = text.split_whitespace();
        let format = words.next().unwrap_or_default().into();
        let pairs = words.filter_map(|pair| pair.split_once('='));
        Layer { format, pairs: pairs.map(|(code, entry)| (code.into(), entry.into())).collect() }
    }

    pub fn entry(&self, code: String) -> String {
        self.pairs.iter().find(|(own, _)| *own == code).map_or(code, |(_, entry)| entry.clone())
    }

    /// `None` for an entry that would be read back as another.
    pub fn code<'a>(&'a self, entry: &'a str) -> Option<&'a str> {
        match self.pairs.iter().find(|(_, own)| own == entry) {
            Some((code, _)) => Some(code),
            None if entry == BLANK || self.pairs.iter().all(|(code, _)| code != entry) => Some(entry),
            None => None,
        }
    }

    pub fn names(&self, entry: &str) -> bool {
        self.pairs.iter().any(|(_, own)| own == entry)
    }
}

/// The arguments of one statement.
struct Written<'a> {
    arguments: &'a [Argument],
    names: &'a Names,
}

impl Written<'_> {
    /// A name, a string or `true`.
    fn word(&self, argument: &Argument) -> Option<String> {
        match &argument.value.kind {
            ExprKind::Name(name) => Some(self.names.text(*name).into()),
            ExprKind::Text(text) => Some(text.to_string()),
            ExprKind::Truth(true) => Some(String::new()),
            _ => None,
        }
    }

    fn positional(&self) -> Vec<String> {
        self.arguments
            .iter()
            .filter(|argument| argument.name.is_none())
            .filter_map(|argument| self.word(argument))
            .collect()
    }

    fn option(&self, name: &str) -> Option<String> {
        let is_named = |argument: &&Argument| argument.name.is_some_and(|binder| self.names.text(binder.name) == name);
        self.word(self.arguments.iter().find(is_named)?)
    }
}

impl Scheme {
    pub fn of(definition: &Definition, names: &Names) -> Scheme {
        let mut scheme = Scheme { genre: names.text(definition.binder.name).into(), ..Scheme::default() };
        let Some(parts) = definition.parts.get() else { return scheme };
        let Body::Genre(body) = &parts.body else { return scheme };
        scheme.first_parameter.extend(parts.parameters.first().map(|first| names.text(first.binder.name)));
        let parameter = |own: &Parameter| (names.text(own.binder.name).into(), own.default.is_some());
        scheme.parameters = parts.parameters.iter().map(parameter).collect();
        for statement in body {
            if let StatementKind::Claim(claim, _) = &statement.kind
                && let ExprKind::Call(callee, arguments) = &claim.kind
                && let ExprKind::Name(callee) = callee.kind
            {
                match names.text(callee) {
                    "clues" => scheme.add_clues(&Written { arguments, names }),
                    "link" => scheme.add_link(&Written { arguments, names }),
                    _ => {}
                }
            }
        }
        scheme
    }

    fn add_clues(&mut self, written: &Written) {
        let at = written.option("at");
        let place = Place::NAMES.iter().find(|(name, _)| Some(*name) == at.as_deref());
        let place = place.map_or(Place::Cells, |&(_, place)| place);
        self.places.extend(written.positional().into_iter().map(|parameter| (parameter, place)));
        let lists_entries = |argument: &Argument| {
            argument.name.is_some_and(|binder| ["numbers", "marks"].contains(&written.names.text(binder.name)))
        };
        self.has_legend |= place != Place::Puzzle && written.arguments.iter().any(lists_entries);
        let Some(layers) = written.option("link") else { return };
        self.declarations.push(Declaration {
            parameters: written.positional(),
            place,
            has_lists: written.option("lists").is_some(),
            layers: layers.split(';').map(Layer::parse).collect(),
            tidied: written.option("tidied"),
        });
    }

    fn add_link(&mut self, written: &Written) {
        self.link_names.extend(written.positional());
        for flag in written.option("flags").unwrap_or_default().split_whitespace() {
            let option = flag.split_once('=').map(|(_, option)| option.into());
            self.flags.extend(flag.chars().next().map(|letter| (letter, option)));
        }
    }

    /// The parameters that hold clues on or around the grid: those that `clues` declares, and any that must be given.
    pub fn clue_parameters(&self) -> impl Iterator<Item = (&str, Place)> {
        self.parameters.iter().filter_map(|(name, has_default)| {
            let declared = self.places.iter().find(|(own, _)| own == name).map(|&(_, place)| place);
            let likely = if Side::of_parameter(name).is_some() { Place::Outside } else { Place::Cells };
            let place = declared.or((!has_default).then_some(likely))?;
            (place != Place::Puzzle).then_some((name.as_str(), place))
        })
    }

    /// The names other than parameters whose values a link is written from.
    pub fn tidied_names(&self) -> impl Iterator<Item = &str> {
        self.declarations.iter().filter_map(|declaration| declaration.tidied.as_deref())
    }

    pub(super) fn of_built_in(genre: &BuiltIn) -> Result<Scheme> {
        let names = &mut Names::default();
        let file =
            syntax::parse_outline(&Source::built_in(genre.name, genre.text), FileId::MAIN, names, genre.appended)?;
        match file.statements.first().map(|statement| &statement.kind) {
            Some(StatementKind::Define(definition)) => Ok(Scheme::of(definition, names)),
            _ => Err(Error::fault("a built-in genre's file does not start with the genre")),
        }
    }

    /// That of the built-in genre which puzz.link calls by this name.
    pub(super) fn linked_as(name: &str) -> Result<Scheme> {
        let quoted = format!("\"{name}\"");
        let likeliest = catalog::genre(&name.replace('-', "_"));
        for genre in likeliest.into_iter().chain(catalog::genres()).filter(|genre| genre.text.contains(&quoted)) {
            let scheme = Scheme::of_built_in(genre)?;
            if scheme.link_names.iter().any(|own| own == name) {
                return Ok(scheme);
            }
        }
        let error = Error::input(format!("puzc does not read links of the genre `{}`", excerpt(name)));
        Err(error.help("`puzc genres` lists the genres that it has"))
    }
}
