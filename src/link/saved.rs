//! puzz.link's saved files, which start with `pzprv3`. One is turned into the link of the same puzzle.
//!
//! After its header, a file has any options, any rooms, and a word for each cell with the outside clues around them.
//! The player's marks follow, and are no part of the link. Some genres mix them with the clues.

use super::argument::BLANK;
use super::board::Board;
use super::format::Format;
use super::place::{Place, Side};
use super::scheme::{Declaration, Scheme};
use super::word::UNKNOWN;
use super::{kakuro, rooms};
use crate::error::{Error, Result};
use crate::limits::LINK_CELLS;
use crate::source::excerpt;

/// Stands for a bit in a layer of `bits`.
const BIT: &str = "bit";

/// Genres, and the words of their files that are not a link's codes. The pair `*=.` drops every other word that is no
/// number, and `N=.` every number.
const DIALECTS: [(&str, &str); 17] = [
    (
        "aqre araf balance canal castle cave cbanana chocona cocktail country creek detour dotchi factors fillomino \
         geradeweg gokigen hakoiri hanare hashikake heyawake ayeheya hitori juosan kakuro koburin kurochute kurodoko \
         kurotto lits mashu midloop mines mochikoro moonsun nanro norinori numlin nuribou nurimisaki paintarea putteria \
         shikaku shimaguni starbattle sudoku sukoro tentaisho usoone wblink yajilin-regions yinyang \
         lookair myopia nagenawa nothree onsen slither view yajikazu",
        "",
    ),
    ("lightup nurikabe tapa tasquare", "#=. +=."),
    ("aquarium box coral cts nonogram tilepaint", "#=. +=."),
    ("doppelblock easyasabc japanesesums skyscrapers", "*=. N=. -=."),
    ("cojun meander ripple suguru", "#=bit"),
    ("doubleback simpleloop", "*=bit"),
    ("curving", "1=bit"),
    ("bosanowa", ".=bit 0=."),
    ("nondango", "#=0 %=0 o=0 +=."),
    ("fivecells fourcells nawabari", "*=7"),
    ("shakashaka shugaku", "5=? -=. *=."),
    ("magnets", "#=bit *=."),
    ("makaro", "t=n b=s l=w r=e"),
    ("pipelink", "a=nsew b=ns c=ew d=ne e=nw f=sw g=se"),
    ("tatamibari", "a=1 b=2 c=3"),
    ("tents", "A=. -=."),
    ("yajilin", "#=+"),
];

pub(crate) fn is_saved(text: &str) -> bool {
    let mut lines = text.trim_start().split(['\n', '/']).skip_while(|line| line.starts_with("v:"));
    lines.next().and_then(|first| first.trim_end().strip_prefix("pzprv3")).is_some_and(|version| {
        version.is_empty() || version.strip_prefix('.').is_some_and(|number| number.parse::<u8>().is_ok())
    })
}

fn damaged() -> Error {
    Error::input("this pzprv3 file does not fit its size, or has a kind of clue that puzc's genre lacks")
}

struct File<'a> {
    lines: std::iter::Peekable<std::str::Split<'a, [char; 2]>>,
    dialect: &'static str,
    height: usize,
    width: usize,
}

/// A file whose clues have been read.
pub(crate) struct Saved<'a> {
    /// What follows the `?` in its link.
    pub query: String,
    /// puzz.link's name for its genre.
    pub name: &'a str,
    pub height: usize,
    pub width: usize,
    /// The words of the clues inside the grid, in reading order.
    pub cells: Vec<&'a str>,
    /// The lines after the clues.
    pub rest: Vec<&'a str>,
}

pub(crate) fn read(text: &str) -> Result<Saved<'_>> {
    let mut lines = text.trim_start().split(['\n', '/']).peekable();
    let variant = lines.next_if(|line| line.starts_with("v:")).map_or("", |_| "v:/");
    let name = lines.nth(1).unwrap_or_default().trim();
    let scheme = Scheme::linked_as(name)?;
    let Some((_, dialect)) = DIALECTS.iter().find(|(names, _)| names.split(' ').any(|own| own == name)) else {
        let error = Error::input(format!("puzc does not read pzprv3 files of `{}`", excerpt(name)));
        return Err(error.help("open it in puzz.link, and give puzc its link"));
    };
    let mut length =
        || lines.next().and_then(|line| line.trim().parse().ok()).filter(|&length| length > 0).ok_or_else(damaged);
    let height: usize = length()?;
    let width = if name == "sudoku" { height } else { length()? };
    LINK_CELLS.check(height.saturating_mul(width))?;

    // Borders that are given in a fillomino stand among the player's own.
    if name == "fillomino" && lines.clone().take_while(|line| !line.contains('{')).any(|line| line.contains('X')) {
        return Err(damaged());
    }

    let mut flags = String::new();
    let is_option = |line: &&str| line.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    while let Some(line) = lines.next_if(is_option) {
        flags += match line {
            // How a pipelink is drawn.
            "circle" | "ice" => "",
            "country_empty" => "e",
            _ if line.len() <= 1 => line,
            _ => return Err(damaged()),
        };
    }
    let mut file = File { lines, dialect, height, width };
    let (data, sheet) = file.data(&scheme)?;
    let query = format!("{name}/{variant}{flags}{}{width}/{height}/{data}", if flags.is_empty() { "" } else { "/" });
    let cells = sheet.iter().flat_map(Sheet::inside).collect();
    Ok(Saved { query, name, height, width, cells, rest: file.lines.collect() })
}

impl<'a> File<'a> {
    fn words(&mut self, rows: usize, columns: usize) -> Result<Vec<&'a str>> {
        let words: Vec<&str> = self.lines.by_ref().take(rows).flat_map(str::split_whitespace).collect();
        if words.len() == rows * columns { Ok(words) } else { Err(damaged()) }
    }

    /// A count and a grid of labels, or else a bit for each side.
    fn rooms(&mut self) -> Result<Vec<usize>> {
        let File { height, width, .. } = *self;
        let second_line = self.lines.clone().nth(1).unwrap_or_default();
        if self
            .lines
            .next_if(|line| line.trim().parse::<u32>().is_ok() && second_line.split_whitespace().count() == width)
            .is_some()
        {
            let labels = self.words(height, width)?;
            return Ok(crate::graph::grid_pieces(labels.len(), width, |a, b| labels[a] == labels[b]));
        }
        let mut bits = String::new();
        for (rows, columns) in [(height, width - 1), (height - 1, width)] {
            let codes: Vec<&str> =
                self.words(rows, columns)?.iter().map(|&bit| if bit == "1" { bit } else { BLANK }).collect();
            bits += &Format::BITS.write(&codes).map_err(|_| damaged())?;
        }
        rooms::read(&mut super::stream::Stream::new(&bits), height, width)
    }

    fn data(&mut self, scheme: &Scheme) -> Result<(String, Option<Sheet<'a>>)> {
        let at = |place| scheme.declarations.iter().find(|declaration| declaration.place == place);
        let count = at(Place::Puzzle).and_then(|_| self.lines.next()).unwrap_or_default().trim();
        let rooms = at(Place::Borders).map(|_| self.rooms()).transpose()?.unwrap_or_default();
        let mut sheet = None;
        let mut data = String::new();
        for declaration in &scheme.declarations {
            match declaration.place {
                Place::Puzzle => data += &format!("{count}/"),
                Place::Borders => data += &rooms::write(&rooms, self.width),
                _ => {
                    let sheet = match &mut sheet {
                        Some(sheet) => sheet,
                        None => sheet.insert(self.sheet(declaration, at(Place::Outside))?),
                    };
                    data += &self.layers(declaration, sheet, &rooms)?;
                }
            }
        }
        Ok((data, sheet))
    }

    fn sheet(&mut self, declaration: &Declaration, outside: Option<&Declaration>) -> Result<Sheet<'a>> {
        let place = if declaration.format() == "kakuro" { Place::Corners } else { declaration.place };
        let mut margins = [0; 4];
        for parameter in outside.iter().flat_map(|outside| &outside.parameters) {
            let side = Side::of_parameter(parameter).ok_or_else(damaged)?;
            margins[side as usize] = Board::new(self.height, self.width).lines(outside.ok_or_else(damaged)?, side).1;
        }
        let [top, bottom, left, right] = margins;
        let rows = top + place.entries_along(self.height) + bottom;
        let columns = left + place.entries_along(self.width) + right;
        let words = if place == Place::Points {
            let signs = |line: &'a str| line.trim().matches(|_| true);
            Some(self.lines.by_ref().take(rows).flat_map(signs).collect::<Vec<_>>())
                .filter(|words| words.len() == rows * columns)
        } else {
            self.words(rows, columns).ok()
        };
        Ok(Sheet { words: words.ok_or_else(damaged)?, columns, margins })
    }

    /// The part of a link for one declaration.
    fn layers(&self, declaration: &Declaration, sheet: &Sheet, rooms: &[usize]) -> Result<String> {
        let format = declaration.format();
        let mut codes: Vec<String> = match declaration.place {
            Place::Outside => {
                let sides = declaration.parameters.iter().filter_map(|parameter| Side::of_parameter(parameter));
                sides.flat_map(|side| sheet.outside(side)).map(outside_code).collect()
            }
            _ if format == "kakuro" => {
                let entries: Vec<String> =
                    sheet.words.iter().enumerate().map(|(at, word)| sums(at, word, sheet.columns)).collect();
                return kakuro::write(&entries.iter().map(String::as_str).collect::<Vec<_>>(), sheet.columns)
                    .map_err(|_| damaged());
            }
            _ => sheet.inside().map(|word| self.code(word, format)).collect::<Option<_>>().ok_or_else(damaged)?,
        };
        if declaration.place == Place::Rooms {
            let mut by_room = vec![BLANK.to_owned(); rooms.iter().max().map_or(0, |last| last + 1)];
            for (&room, code) in rooms.iter().zip(codes).filter(|(_, code)| code != BLANK) {
                by_room[room] = code;
            }
            codes = by_room;
        } else if format == "tilepaint" && sheet.inside().any(|word| word != BLANK) {
            return Err(damaged());
        }
        let mut data = String::new();
        for layer in &declaration.layers {
            let is_shared = declaration.layers.iter().filter(|layer| layer.format != "slash").count() > 1;
            let mut own: Vec<&str> = Vec::new();
            for code in &codes {
                own.push(match (layer.format == "bits", code == BIT) {
                    (true, true) => "1",
                    (true, false) | (false, true) if is_shared => BLANK,
                    _ => code,
                });
            }
            data += &Board::new(self.height, self.width).write_layer(layer, &own, |_| damaged())?;
        }
        Ok(data)
    }

    /// What a word in a cell is in a link.
    fn code(&self, word: &str, format: &str) -> Option<String> {
        let paired = |word: &str| self.dialect.split(' ').find_map(|pair| pair.strip_prefix(word)?.strip_prefix('='));
        let class = if word.parse::<u32>().is_ok() { "N" } else { "*" };
        if let Some(given) = word.strip_prefix('q') {
            return Some(given.into());
        } else if let Some(code) = paired(word).or_else(|| paired(class).filter(|&code| code == BLANK && word != BLANK))
        {
            return Some(code.into());
        }
        let number = |number: &str| if number.starts_with('-') { UNKNOWN.to_owned() } else { number.to_owned() };
        let arrow = |direction: &str, count: &str| {
            Some(number(count) + ["", "n", "s", "w", "e"].get(direction.parse::<usize>().ok()?)?)
        };
        match (format, &word.split(',').collect::<Vec<_>>()[..]) {
            ("arrows", [direction, count]) => arrow(direction, count),
            ("castle", [_, "-1", _]) => Some(BLANK.into()),
            ("castle", [direction, count, colour]) => {
                Some(format!("{}{}", ["g", "w", "b"].get(colour.parse::<usize>().ok()? % 4)?, arrow(direction, count)?))
            }
            ("pearls", [colour, count]) => {
                Some(format!("{}{}", ["w", "b"].get(colour.parse::<usize>().ok()?)?, number(count)))
            }
            ("tapa", lengths) => Some(lengths.iter().map(|length| number(length)).collect::<Vec<_>>().join("_")),
            (_, [single]) => Some(number(single)),
            _ => None,
        }
    }
}

/// A `c` marks a clue that the player has ticked off.
fn outside_code(word: &str) -> String {
    match word.trim_start_matches('c') {
        "-1" => BLANK.into(),
        "-2" => UNKNOWN.into(),
        number => number.into(),
    }
}

/// A kakuro's entry. The top row and the left column have one sum, and other blocks have two: across, then down.
fn sums(at: usize, word: &str, columns: usize) -> String {
    let sum = |sum: &str| if sum.parse::<u32>().is_ok_and(|sum| sum > 0) { sum.to_owned() } else { String::new() };
    match word.split_once(',') {
        Some((across, down)) => kakuro::block(&sum(down), &sum(across)),
        None if at < columns => kakuro::block(&sum(word), ""),
        None if at.is_multiple_of(columns) => kakuro::block("", &sum(word)),
        None => word.into(),
    }
}

/// The words of the cells and of the margins around them.
struct Sheet<'a> {
    words: Vec<&'a str>,
    columns: usize,
    /// How deep each `Side` is.
    margins: [usize; 4],
}

impl<'a> Sheet<'a> {
    fn inner_rows(&self) -> std::ops::Range<usize> {
        self.margins[Side::Top as usize]..self.words.len() / self.columns - self.margins[Side::Bottom as usize]
    }

    fn inner_columns(&self) -> std::ops::Range<usize> {
        self.margins[Side::Left as usize]..self.columns - self.margins[Side::Right as usize]
    }

    fn inside(&self) -> impl Iterator<Item = &'a str> {
        self.inner_rows()
            .flat_map(move |row| self.inner_columns().map(move |column| self.words[row * self.columns + column]))
    }

    /// Line by line, from the grid outwards.
    fn outside(&self, side: Side) -> Vec<&'a str> {
        let (rows, columns) = (self.inner_rows(), self.inner_columns());
        let mut words = Vec::new();
        for line in if side.has_columns() { columns.clone() } else { rows.clone() } {
            for step in 0..self.margins[side as usize] {
                let (row, column) = match side {
                    Side::Top => (rows.start - 1 - step, line),
                    Side::Bottom => (rows.end + step, line),
                    Side::Left => (line, columns.start - 1 - step),
                    Side::Right => (line, columns.end + step),
                };
                words.push(self.words[row * self.columns + column]);
            }
        }
        words
    }
}
