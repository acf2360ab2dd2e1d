//! Reads a stream as decoded lines, holding no more than one line and one block of it.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::sync::Arc;

use super::encoding::{self, Encoding};
use super::place::place_at_line;
use crate::error::{Error, Result};
use crate::limits::FILE_BYTES;
use crate::source::{Label, Source};

const BLOCK: usize = 16 << 10;
const UNICODE_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];
/// DOS ends a text file with Ctrl-Z.
const END_OF_FILE: char = '\x1a';

/// A line as it was written, without its line end.
pub(super) struct Line {
    pub number: usize,
    pub text: String,
    /// What to read in place of the cleaned line, where the lines around it showed markup or labels in it.
    pub read_as: Option<String>,
}

impl Line {
    /// The lines of a text that has been read already.
    pub fn all_of(source: Arc<Source>) -> impl Iterator<Item = Result<Line>> {
        let mut numbers = source.first_line..;
        let mut written_at = 0;
        let mut read_at = 0;
        std::iter::from_fn(move || {
            let written = source.written().get(written_at..)?.lines().next()?;
            let read = source.text().get(read_at..)?.split('\n').next()?;
            written_at += written.len() + 1;
            read_at += read.len() + 1;
            let read_as = (read != written).then(|| read.to_owned());
            Some(Ok(Line { number: numbers.next()?, text: written.to_owned(), read_as }))
        })
    }
}

/// An iterator that ends after its first error.
pub(super) struct Lines<R> {
    input: R,
    pub label: Arc<Label>,
    /// For a file whose start shows its encoding.
    encoding: Option<Encoding>,
    /// The start of a character whose other bytes are yet to come.
    undecoded: Vec<u8>,
    /// What has been read, and decoded if there is an `encoding`. The bytes before `start` are used up.
    buffer: Vec<u8>,
    start: usize,
    /// Lines that were split off at a Unicode line end.
    waiting: VecDeque<String>,
    number: usize,
    started: bool,
    exhausted: bool,
    ended: bool,
    after_return: bool,
    last_line_is_open: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R, label: Arc<Label>) -> Lines<R> {
        Lines {
            input,
            label,
            encoding: None,
            undecoded: Vec::new(),
            buffer: Vec::new(),
            start: 0,
            waiting: VecDeque::new(),
            number: 0,
            started: false,
            exhausted: false,
            ended: false,
            after_return: false,
            last_line_is_open: false,
        }
    }

    /// Appends lines to `text`, up to the first that is `enough`. Returns whether there was such a line.
    pub fn append_until(&mut self, text: &mut String, mut enough: impl FnMut(&str) -> bool) -> Result<bool> {
        while let Some(line) = self.next().transpose()? {
            *text += &line.text;
            if !self.last_line_is_open || !self.waiting.is_empty() {
                text.push('\n');
            }
            FILE_BYTES.check(text.len()).map_err(|error| place_at_line(error, &self.label, 1))?;
            if enough(&line.text) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a whole line that passes a test has been read from the input, and not yet given out.
    pub fn holds_line(&self, test: impl Fn(&[u8]) -> bool) -> bool {
        let mut lines = self.buffer[self.start..].split_inclusive(is_line_end);
        lines.any(|line| line.last().is_some_and(is_line_end) && test(line))
    }

    /// Ends the iteration, however much input is left.
    pub fn abandon(&mut self) {
        self.ended = true;
    }

    fn next_text(&mut self) -> Result<Option<String>> {
        if let Some(text) = self.waiting.pop_front() {
            return Ok(Some(text));
        }
        if !std::mem::replace(&mut self.started, true) {
            self.begin()?;
        }
        let Some(length) = self.find_line()? else { return Ok(None) };
        let mut text = encoding::decode_line(&self.buffer[self.start..self.start + length])?;
        let end = self.buffer.get(self.start + length);
        (self.after_return, self.last_line_is_open) = (end == Some(&b'\r'), end.is_none());
        self.start += length + usize::from(end.is_some());
        text.truncate(text.trim_end_matches(END_OF_FILE).len());
        if !text.is_ascii() && text.contains(UNICODE_LINE_ENDS) {
            self.waiting.extend(text.split(UNICODE_LINE_ENDS).map(str::to_owned));
            return Ok(self.waiting.pop_front());
        }
        Ok(Some(text))
    }

    /// Reads enough to tell the encoding, but waits for no more than one line.
    fn begin(&mut self) -> Result<()> {
        const ENOUGH: usize = 64;
        while !self.exhausted && self.buffer.len() < ENOUGH && !self.buffer.iter().any(is_line_end) {
            self.fill()?;
        }
        if let Some(encoding) = encoding::sniff(&self.buffer)? {
            self.encoding = Some(encoding);
            let head = std::mem::take(&mut self.buffer);
            self.store(head.strip_prefix(encoding.byte_order_mark()).unwrap_or(&head));
        }
        Ok(())
    }

    /// Reads until the buffer holds a whole line at `start`, and gives its length.
    fn find_line(&mut self) -> Result<Option<usize>> {
        let mut searched = 0;
        loop {
            if self.start < self.buffer.len() && std::mem::take(&mut self.after_return) {
                self.start += usize::from(self.buffer[self.start] == b'\n');
            }
            let unread = &self.buffer[self.start..];
            let end = unread[searched..].iter().position(is_line_end);
            let length = end.map_or(unread.len(), |end| searched + end);
            if end.is_none() && unread[searched..].contains(&0) {
                return Ok(Some(length));
            }
            FILE_BYTES.check(length)?;
            if end.is_some() || self.exhausted {
                return Ok((!unread.is_empty()).then_some(length));
            }
            searched = length;
            self.fill()?;
        }
    }

    fn fill(&mut self) -> Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let mut block = [0; BLOCK];
        let length = loop {
            match self.input.read(&mut block) {
                Ok(length) => break length,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io(format_args!("read {}", self.label.name), &error)),
            }
        };
        self.exhausted = length == 0;
        self.store(&block[..length]);
        Ok(())
    }

    fn store(&mut self, bytes: &[u8]) {
        let Some(encoding) = self.encoding else { return self.buffer.extend_from_slice(bytes) };
        self.undecoded.extend_from_slice(bytes);
        let text = encoding.drain(&mut self.undecoded, self.exhausted);
        self.buffer.extend_from_slice(text.as_bytes());
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        if self.ended {
            return None;
        }
        let text = self.next_text().transpose()?;
        self.number += 1;
        self.ended = text.is_err();
        let number = self.number;
        Some(
            text.map(|text| Line { number, text, read_as: None })
                .map_err(|error| place_at_line(error, &self.label, number)),
        )
    }
}
