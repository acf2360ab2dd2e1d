//! Reads a stream as decoded lines, holding no more than one line and one block of it.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::sync::Arc;

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::{encoding, place_at_line};
use crate::error::{Error, Result};
use crate::limits::FILE_BYTES;
use crate::source::Label;

const BLOCK: usize = 16 << 10;
const UNICODE_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];
/// DOS ends a text file with Ctrl-Z.
const END_OF_FILE: char = '\x1a';

/// A line as it was written, without its line end.
pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

/// An iterator that ends after its first error.
pub(super) struct Lines<R> {
    input: R,
    pub label: Arc<Label>,
    declared: Option<&'static Encoding>,
    utf16: Option<Decoder>,
    /// What has been read, with UTF-16 already turned into UTF-8. The bytes before `start` are used up.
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
            declared: None,
            utf16: None,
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
        let mut text = encoding::decode_line(&self.buffer[self.start..self.start + length], self.declared)?;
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

    /// Reads enough to tell the encoding.
    fn begin(&mut self) -> Result<()> {
        const ENOUGH: usize = 64;
        while !self.exhausted && self.buffer.len() < ENOUGH && !self.buffer.iter().skip(3).any(|&byte| byte == b'\n') {
            self.fill()?;
        }
        if let Some((encoding, mark)) = encoding::sniff(&self.buffer)? {
            self.declared = Some(encoding);
            self.utf16 = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
            let head = std::mem::take(&mut self.buffer);
            self.store(&head[mark..]);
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
            let end = unread[searched..].iter().position(|&byte| matches!(byte, b'\n' | b'\r'));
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
        let Some(decoder) = &mut self.utf16 else { return self.buffer.extend_from_slice(bytes) };
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        // A broken surrogate becomes U+FFFD, which is refused later wherever it matters.
        let _ = decoder.decode_to_string(bytes, &mut text, self.exhausted);
        self.buffer.extend_from_slice(text.as_bytes());
    }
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
        Some(text.map(|text| Line { number, text }).map_err(|error| place_at_line(error, &self.label, number)))
    }
}
