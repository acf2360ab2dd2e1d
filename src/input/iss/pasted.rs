//! Finds ISS's constraints in what was pasted, and takes off spaces and percent-encoding.

use std::ops::Range;

use percent_encoding::percent_decode;

use crate::error::{Error, Result};
use crate::input::glance::lines_of;

const SITE: &str = "interactive-sudoku-solver";

/// The bytes of the constraints, each with its place in the file.
#[derive(Default)]
pub(super) struct Payload {
    pub bytes: Vec<u8>,
    pub places: Vec<Range<usize>>,
}

impl Payload {
    pub fn of_lines(text: &str, lines: &[Range<usize>]) -> Payload {
        let mut payload = Payload::default();
        for at in lines.iter().cloned().flatten() {
            payload.push(text.as_bytes()[at], at..at + 1);
        }
        payload.unwrapped()
    }

    /// The parameter `q` of a link, which may have the end of its Markdown label before it.
    pub fn of_link(text: &str, link: Range<usize>) -> Result<Payload> {
        let mut whole = Payload::default();
        let label = text[link.clone()].rfind("](").map_or(0, |end| end + 2);
        for at in link.skip(label) {
            whole.push(text.as_bytes()[at], at..at + 1);
        }
        // A link that was passed on inside another is encoded from end to end.
        if !whole.bytes.contains(&b'?') {
            whole = whole.decoded();
        }
        let end = whole.bytes.iter().position(|&byte| byte == b'#').unwrap_or(whole.bytes.len());
        let parameter = |name: &[u8]| {
            let is_here = |at: &usize| b"?&;".contains(&whole.bytes[*at]) && whole.bytes[at + 1..end].starts_with(name);
            let start = (0..end).find(is_here)? + 1 + name.len();
            let length = whole.bytes[start..end].iter().position(|&byte| byte == b'&').unwrap_or(end - start);
            (length > 0).then_some(start..start + length)
        };
        let Some(query) = parameter(b"q=") else {
            let help = "load the puzzle in the Interactive Sudoku Solver, and copy a link that has `?q=`";
            let message = match parameter(b"code=") {
                Some(_) => "this link holds a script, and puzc runs no scripts",
                None => "this link holds no puzzle",
            };
            return Err(Error::input(message).help(help));
        };
        let mut payload = Payload::default();
        // In a query, `+` is a space.
        for at in query.filter(|&at| whole.bytes[at] != b'+') {
            payload.push(whole.bytes[at], whole.places[at].clone());
        }
        Ok(payload.decoded().unwrapped())
    }

    fn push(&mut self, byte: u8, place: Range<usize>) {
        if !byte.is_ascii_whitespace() {
            self.bytes.push(byte);
            self.places.push(place);
        }
    }

    /// Names have a percent-encoding of their own, so one more layer comes off only if it hides every `~`.
    fn unwrapped(self) -> Payload {
        let hides_tildes = self.bytes.windows(3).any(|three| three.eq_ignore_ascii_case(b"%7E"));
        if hides_tildes && !self.bytes.contains(&b'~') { self.decoded() } else { self }
    }

    fn decoded(&self) -> Payload {
        let mut decoded = Payload::default();
        let mut at = 0;
        while at < self.bytes.len() {
            let is_escape = |three: &&[u8]| three[0] == b'%' && three[1..].iter().all(u8::is_ascii_hexdigit);
            let written = self.bytes.get(at..at + 3).filter(is_escape).unwrap_or(&self.bytes[at..=at]);
            for byte in percent_decode(written) {
                decoded.push(byte, self.places[at].start..self.places[at + written.len() - 1].end);
            }
            at += written.len();
        }
        decoded
    }
}

/// Whether a line starts as ISS's text does, and as no row of a grid would.
pub(super) fn begins_constraints(line: &str) -> bool {
    let Some(rest) = line.trim_start().strip_prefix('.') else { return false };
    let after = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let class = &rest[..rest.len() - after.len()];
    let argument = ["~", "%7E", "%7e"].iter().find_map(|tilde| after.strip_prefix(tilde));
    let is_capitalised = class.starts_with(char::is_uppercase);
    match argument {
        Some(argument) if class.is_empty() => argument.starts_with(char::is_alphabetic) && argument.contains('_'),
        Some(_) => is_capitalised,
        None => is_capitalised && class.contains(char::is_lowercase),
    }
}

/// Where the links of a text are. A mail program may have broken one into several lines.
pub(super) fn links(text: &str) -> Vec<Range<usize>> {
    let mut links: Vec<Range<usize>> = Vec::new();
    let mut was_broken = false;
    for (start, line) in lines_of(text) {
        let found = links_in(start, line);
        let word = line.trim();
        let is_fragment = found.is_empty() && !word.is_empty() && !word.contains([' ', '#', '/']);
        let goes_on = was_broken || word.contains('~') || word.contains("%7E") || begins_constraints(word);
        was_broken = false;
        if let Some(link) = links.last_mut().filter(|_| is_fragment && goes_on)
            && text[link.end..start].trim_matches([' ', '.']) == "\n"
        {
            link.end = start + without_closers(line.trim_end().trim_end_matches('>')).len();
            was_broken = true;
        }
        links.extend(found);
    }
    links
}

/// Where the links of a line are, without the brackets, quotes or punctuation around them.
fn links_in(start: usize, line: &str) -> Vec<Range<usize>> {
    let mut links = Vec::new();
    if !line.contains(['?', '%']) {
        return links;
    }
    let mut at = start;
    for word in line.split([' ', '\t', '<', '>', '"', '`']) {
        if word.starts_with('#') {
            break;
        }
        // In Markdown, a link's text in square brackets comes before its address.
        let address = word.rsplit_once("](").map_or(word, |(_, address)| address);
        let address = address.trim_start_matches(['(', '[', '\'', '*']);
        if is_link(address) {
            let first = at + word.len() - address.len();
            let start = if word.contains("](") { at } else { first };
            links.push(start..first + without_closers(address).len());
        }
        at += word.len() + 1;
    }
    links
}

/// ISS is known by its name, and a copy of it at another address by its query.
fn is_link(word: &str) -> bool {
    let lower = word.to_ascii_lowercase();
    let Some(end) = lower.find('?').or_else(|| lower.find("%3f")) else { return false };
    let has_constraints = || word[end..].strip_prefix("?q=").is_some_and(begins_constraints);
    lower[..end].replace("%2d", "-").contains(SITE) || lower.starts_with("http") && has_constraints()
}

/// A link ends in a cell or a number, so such signs belong to the sentence. Inside it, they may be part of a name.
fn without_closers(link: &str) -> &str {
    link.trim_end_matches([')', ']', '\'', '*', ',', ';', ':', '!', '.'])
}
