//! Takes a puzzle out of Markdown's fences and quotes. The markup becomes spaces, so that nothing moves.

use std::ops::Range;

use super::glance::{depth_after, is_blank_or_comment, lines_of, parses};
use crate::source::Source;

/// Any other word in capitals after a fence is the first row of a sum.
const CAPITAL_TAGS: [&str; 6] = ["CSV", "JSON", "PUZ", "TEXT", "TXT", "XML"];

/// How the markup divided a text.
#[derive(Default)]
pub(super) struct Outline {
    /// The lines that hold something and are neither fenced nor quoted.
    pub outside: Vec<Range<usize>>,
    /// The lines that open a fence.
    pub fences: Vec<Range<usize>>,
}

/// A source without its markup. A program may have a `>` or `~~~` of its own at the start of a line, and keeps it.
pub(super) fn unwrapped(source: Source) -> (Source, Outline) {
    match without_markup(source.text()) {
        Some((text, outline)) if !parses(&source) => (source.read_as(text), outline),
        _ => (source, Outline::default()),
    }
}

/// `None` if there is no markup.
pub(super) fn without_markup(text: &str) -> Option<(String, Outline)> {
    if !text.contains('>') && !text.contains('`') && !text.contains('~') {
        return None;
    }
    let mut reader = Reader::default();
    let mut outline = Outline::default();
    let mut plain = String::with_capacity(text.len() + 1);
    for (start, line) in lines_of(text) {
        let was_fenced = reader.fence.is_some();
        let content = reader.content(line);
        let range = start..start + line.trim_end().len();
        if !was_fenced && reader.fence.is_some() {
            outline.fences.push(range);
        } else if !was_fenced && content.len() == line.len() && !is_blank_or_comment(line) {
            outline.outside.push(range);
        }
        plain.extend(std::iter::repeat_n(' ', content.start));
        plain += &line[content.clone()];
        plain.extend(std::iter::repeat_n(' ', line.len() - content.end));
        plain.push('\n');
    }
    plain.pop();
    (plain != text).then_some((plain, outline))
}

#[derive(Default)]
struct Reader<'a> {
    /// The backticks or tildes that opened the fence.
    fence: Option<&'a str>,
    brackets: usize,
    /// How deeply the current statement is quoted. Inside its brackets, one more `>` is a sign.
    quotes: usize,
}

impl<'a> Reader<'a> {
    /// The part of a line that is not markup.
    fn content(&mut self, line: &'a str) -> Range<usize> {
        let mut rest = line;
        let mut quotes = 0;
        while (self.brackets == 0 || quotes < self.quotes)
            && let Some(after) = rest.trim_start().strip_prefix('>')
        {
            rest = after;
            quotes += 1;
        }
        if self.brackets == 0 {
            self.quotes = quotes;
        }
        if self.brackets == 0
            && let Some(item) = rest.trim_start().strip_prefix(['-', '*', '+'])
            && item.starts_with(" `")
        {
            rest = item;
        }
        let trimmed = rest.trim();
        if self.closes_fence(trimmed) || self.opens_fence(trimmed) {
            return 0..0;
        }
        // Chat programs let backticks touch the text.
        if self.brackets == 0 && trimmed.starts_with('`') {
            rest = rest.trim_start().trim_start_matches('`');
        }
        let start = line.len() - rest.len();
        self.brackets = depth_after(rest, self.brackets);
        if self.brackets == 0 && trimmed.ends_with('`') && !rest.contains('#') {
            rest = rest.trim_end().trim_end_matches('`');
        }
        start..start + rest.len()
    }

    fn closes_fence(&mut self, line: &str) -> bool {
        let Some(fence) = self.fence else { return false };
        // A row of tildes in braces may be water.
        let is_free = self.brackets == 0 || fence.starts_with('`');
        let closes = is_free && line.starts_with(fence) && line.chars().all(|c| fence.starts_with(c));
        if closes {
            *self = Reader::default();
        }
        closes
    }

    fn opens_fence(&mut self, line: &'a str) -> bool {
        let Some(mark) = line.chars().next().filter(|c| matches!(c, '`' | '~')) else { return false };
        let tag = line.trim_start_matches(mark);
        let fence = &line[..line.len() - tag.len()];
        let opens = self.fence.is_none() && self.brackets == 0 && fence.len() >= 3 && is_tag(tag.trim());
        if opens {
            self.fence = Some(fence);
        }
        opens
    }
}

/// Whether the text after a fence names a language, and is not the start of the puzzle.
fn is_tag(text: &str) -> bool {
    let name = text.trim_start_matches(['{', '.']).trim_end_matches('}');
    let is_name = name.starts_with(char::is_alphabetic)
        && name.contains(char::is_lowercase)
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '+' | '_' | '#'));
    text.is_empty() || is_name || CAPITAL_TAGS.contains(&name)
}
