//! Tokens that are words, numbers or cells, and runs of tokens with only spaces between them.

use std::rc::Rc;

use dashu_int::IBig;
use unicode_normalization::char::is_combining_mark;

use super::builder::TreeBuilder;
use super::grammar::{Pair, Pairs, Rule};
use super::letter::capital;
use super::tree::{Expr, ExprKind, Place, Word};
use crate::error::{Error, Result, refuse};
use crate::limits::{COORDINATE, NUMBER_BITS};
use crate::source::{Span, excerpt};

/// The row and the column of a token such as `r2c3` or `R2C3`. One too large to hold is `usize::MAX`.
pub(crate) fn cell_in(token: &str) -> Option<(usize, usize)> {
    let (row, column) = token.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let number = |digits: &str| is_number(digits).then(|| digits.parse().unwrap_or(usize::MAX));
    number(row).zip(number(column))
}

fn is_number(token: &str) -> bool {
    !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_one_place(token: &str) -> bool {
    token.chars().skip(1).all(is_combining_mark)
}

/// Splits a run at each `x` that means times. A piece of several tokens is one spaced word.
fn factors<'a, 'b>(run: &'b [Pair<'a>], spaced: bool) -> Vec<&'b [Pair<'a>]> {
    let is_x = |token: &Pair| matches!(token.as_str(), "x" | "X");
    let alternates = run.len() % 2 == 1 && run.iter().skip(1).step_by(2).all(is_x);
    if alternates && !(spaced && run.iter().all(|token| is_one_place(token.as_str()))) {
        return run.chunks(2).map(|pair| &pair[..1]).collect();
    }
    let lower_case = run.iter().any(|token| !is_x(token) && token.as_str().starts_with(char::is_lowercase));
    run.split(|token| token.as_str() == "x" && !lower_case).collect()
}

fn is_spaced_word(piece: &[Pair]) -> bool {
    piece.len() > 1 && piece.iter().all(|token| is_one_place(token.as_str()))
}

fn runs<'a>(pairs: Pairs<'a>) -> impl Iterator<Item = Vec<Pair<'a>>> {
    let is_run = |pair: &Pair| matches!(pair.as_rule(), Rule::capitals | Rule::any_tokens);
    let several = |pair: &Pair| pair.as_str().contains([' ', '\t']);
    pairs.flatten().filter(move |pair| is_run(pair) && several(pair)).map(|run| run.into_inner().collect())
}

/// Whether a statement has a word with spaces between its letters, among which `X` is then a letter.
pub(super) fn spaces_its_letters(statement: &Pair) -> bool {
    let has_letters = |piece: &[Pair]| !piece.iter().all(|token| is_number(token.as_str()));
    runs(statement.clone().into_inner())
        .any(|run| factors(&run, false).into_iter().any(|piece| is_spaced_word(piece) && has_letters(piece)))
}

/// The plain grammar takes any run of tokens. One like `let n` shows that the file is a program after all.
pub(super) fn reads_as_plain(plain: &Pair) -> bool {
    runs(plain.clone().into_inner())
        .all(|run| factors(&run, false).into_iter().all(|piece| piece.len() == 1 || is_spaced_word(piece)))
}

impl TreeBuilder<'_> {
    /// The operands of a run, which are to be multiplied.
    pub(super) fn run(&mut self, pair: Pair) -> Result<Vec<Expr>> {
        let span = self.span(&pair);
        let run: Vec<Pair> = pair.into_inner().collect();
        let mut operands = Vec::new();
        for piece in factors(&run, self.spaced) {
            let (Some(first), Some(last)) = (piece.first(), piece.last()) else {
                refuse!(span, "`x` means times here, so it needs a word on each side")
            };
            let only_digits = piece.iter().all(|token| is_number(token.as_str()));
            if piece.len() > 1 && (!is_spaced_word(piece) || (only_digits && !self.spaced)) {
                let before = excerpt(first.as_str());
                let after = excerpt(piece[1].as_str());
                if after == "?" {
                    let error = Error::input(format!("this `?` stands apart from `{before}`")).at(self.span(&piece[1]));
                    return Err(error.help("`?` is a hidden digit: if it ends a question, take it out"));
                }
                refuse!(self.span(&piece[1]), "expected a sign, such as `+`, between `{before}` and `{after}`");
            }
            operands.push(self.operand(self.span(first).to(self.span(last)), only_digits)?);
        }
        Ok(operands)
    }

    fn operand(&mut self, span: Span, only_digits: bool) -> Result<Expr> {
        let text = &self.source.text()[span.range()];
        let kind = if only_digits {
            NUMBER_BITS.check(text.len() * 3).map_err(|error| error.at(span))?;
            ExprKind::Number(text.replace([' ', '\t'], "").parse::<IBig>().unwrap_or_default())
        } else if let Some(cell) = self.cell(text, span)?.filter(|_| !self.plain) {
            cell
        } else if !self.plain && text.chars().any(char::is_lowercase) {
            let error = Error::input(format!("`{}` is neither a word nor a name", excerpt(text))).at(span);
            return Err(error.help("in a program, a word is all capitals and a name starts with a small letter"));
        } else {
            ExprKind::Word(self.word(span)?)
        };
        Ok(Expr { kind, span })
    }

    pub(super) fn cell(&self, text: &str, span: Span) -> Result<Option<ExprKind>> {
        let Some((row, column)) = cell_in(text).filter(|_| !self.plain) else { return Ok(None) };
        COORDINATE.check(row.max(column)).map_err(|error| error.at(span))?;
        Ok(Some(ExprKind::Cell(row as i32, column as i32)))
    }

    /// Reads the places in a span, and records the word.
    pub(super) fn word(&mut self, span: Span) -> Result<Rc<Word>> {
        let text = &self.source.text()[span.range()];
        let mut places = Vec::with_capacity(text.len());
        let mut chars = text.char_indices().peekable();
        let mut letter = String::new();
        while let Some((from, c)) = chars.next() {
            letter.clear();
            letter.push(c);
            letter.extend(std::iter::from_fn(|| chars.next_if(|&(_, c)| is_combining_mark(c))).map(|(_, mark)| mark));
            let to = chars.peek().map_or(text.len(), |&(to, _)| to);
            let at = Span::new(span.file, span.start as usize + from..span.start as usize + to);
            let place = match c {
                ' ' | '\t' if letter.len() == 1 => continue,
                ' ' | '\t' => refuse!(at, "this mark is set apart from its letter by a space"),
                '0'..='9' if letter.len() == 1 => Place::Digit(c as u8 - b'0'),
                '?' | '*' | '.' | '□' if to - from == c.len_utf8() => Place::Blank,
                _ if c.is_alphabetic() => Place::Letter(self.names.intern(&capital(&letter, self.has_two_is))),
                _ => refuse!(at, "a word holds letters, digits and `?`, but not `{}`", excerpt(&letter)),
            };
            places.push((place, at));
            NUMBER_BITS.check(places.len()).map_err(|error| error.at(span))?;
        }
        let word = Rc::new(Word { places, span });
        self.words.push(word.clone());
        Ok(word)
    }
}
