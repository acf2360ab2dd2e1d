//! Game IDs of Simon Tatham's Portable Puzzle Collection: `PARAMETERS:DESCRIPTION`, after the game's name or address.

mod description;
mod latin;
mod pencil;

use percent_encoding::percent_decode_str;

use crate::error::{Error, Result};
use crate::source::excerpt;
use description::Id;

type Game = fn(&Id) -> Result<String>;

const GAMES: [(&str, Game); 21] = [
    ("bridges", pencil::bridges),
    ("dominosa", pencil::dominosa),
    ("filling", pencil::filling),
    ("galaxies", pencil::galaxies),
    ("keen", latin::keen),
    ("lightup", pencil::lightup),
    ("loopy", pencil::loopy),
    ("magnets", pencil::magnets),
    ("mosaic", pencil::mosaic),
    ("palisade", pencil::palisade),
    ("pattern", pencil::pattern),
    ("pearl", pencil::pearl),
    ("range", pencil::range),
    ("rect", pencil::rect),
    ("singles", pencil::singles),
    ("slant", pencil::slant),
    ("solo", latin::solo),
    ("tents", pencil::tents),
    ("towers", latin::towers),
    ("unequal", latin::unequal),
    ("unruly", pencil::unruly),
];

#[rustfmt::skip]
const OTHER_GAMES: [&str; 19] = [
    "blackbox", "cube", "fifteen", "flip", "flood", "guess", "inertia", "map", "mines", "net", "netslide", "pegs",
    "samegame", "signpost", "sixteen", "tracks", "twiddle", "undead", "untangle",
];

/// The game and the ID in a word such as `loopy:7x7t0:…` or `…/js/loopy.html#7x7t0:…`.
pub(crate) fn game_and_id(word: &str) -> Option<(String, &str)> {
    let is_game = |name: &str| OTHER_GAMES.contains(&name) || GAMES.iter().any(|(game, _)| *game == name);
    let (name, id) = match word.split_once(".html#") {
        Some((address, id)) => (address.rsplit_once('/')?.1, id),
        None => word.split_once(':').filter(|(_, id)| id.contains([':', '#']))?,
    };
    let name = name.to_ascii_lowercase();
    (is_game(&name) && id.starts_with(|first: char| first.is_ascii_digit())).then_some((name, id))
}

/// Whether a word looks like an ID that does not name its game.
pub(crate) fn is_bare_id(word: &str) -> bool {
    word.split_once(':').is_some_and(|(parameters, description)| {
        parameters.starts_with(|first: char| first.is_ascii_digit())
            && parameters.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && description.len() >= 4
            && description.bytes().all(|byte| byte.is_ascii_alphanumeric() || b",./_*[]".contains(&byte))
    })
}

pub(crate) fn unnamed() -> Error {
    let games: Vec<&str> = GAMES.iter().map(|&(game, _)| game).collect();
    Error::input("this looks like an ID of one of Simon Tatham's puzzles: which game is it?")
        .help(format!("put its name and a colon before it, as in `loopy:7x7t0:…`; puzc reads {}", games.join(", ")))
}

/// The puzzle as .puz text.
pub(crate) fn read(game: &str, id: &str) -> Result<String> {
    let Some((_, read)) = GAMES.iter().find(|(name, _)| *name == game) else {
        return Err(Error::input(format!("puzc does not read the game `{}`", excerpt(game))));
    };
    let id = percent_decode_str(id).decode_utf8_lossy();
    let Some((parameters, description)) = id.split_once(':') else {
        let error = Error::input("this is a random seed or a size, from which only the game itself can make a puzzle");
        return Err(error.help("copy the link `by game ID`, which has a colon after the size"));
    };
    read(&Id::new(parameters, description)?)
}
