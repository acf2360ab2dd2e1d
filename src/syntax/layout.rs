//! Works out which arithmetic a column layout shows, and how its rows line up.

use std::rc::Rc;

use super::builder::TreeBuilder;
use super::grammar::{Pair, Rule, next};
use super::tree::{Layout, Partial, Place, Subtraction, Word};
use crate::error::{Error, Result, refuse};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Plus,
    Minus,
    Times,
    Over,
}

struct Row {
    sign: Option<Sign>,
    /// A sign written after the word.
    late_sign: Option<Sign>,
    word: Rc<Word>,
    /// The word before the bracket of a long division.
    divisor: Option<Rc<Word>>,
}

fn sign(text: &str) -> Option<Sign> {
    match text {
        "=" => None,
        "+" => Some(Sign::Plus),
        "-" => Some(Sign::Minus),
        "÷" | "/" => Some(Sign::Over),
        _ => Some(Sign::Times),
    }
}

impl TreeBuilder<'_> {
    pub(super) fn layout(&mut self, lines: &[Pair]) -> Result<Layout> {
        let stars = lines.iter().map(|line| line.as_str().matches('*').count()).sum::<usize>();
        let is_spaced = |row: &Pair| {
            let mut figures = row.clone().into_inner().filter(|part| part.as_rule() == Rule::figure);
            figures.any(|figure| figure.as_str().contains([' ', '\t']))
        };
        let spaced = lines.iter().any(is_spaced);
        let mut sections: Vec<Vec<Row>> = vec![Vec::new()];
        let mut bars: Vec<Span> = Vec::new();
        for line in lines {
            if line.as_rule() == Rule::bar {
                bars.push(self.span(line));
                sections.push(Vec::new());
            } else {
                let is_second = bars.is_empty() && sections[0].len() == 1;
                let row = self.row(line.clone(), is_second, stars == 1, spaced)?;
                sections[bars.len()].push(row);
            }
        }
        // A double bar is one bar, and a bar under the result only closes the layout.
        let last_bar = bars[bars.len() - 1];
        let opens_with_bar = sections[0].is_empty();
        sections.retain(|rows| !rows.is_empty());
        for rows in &mut sections {
            move_late_signs(rows)?;
        }
        if sections.iter().flatten().any(|row| row.divisor.is_some()) {
            return self.long_division(sections.into_iter().flatten().collect(), last_bar);
        } else if sections.len() < 2 && opens_with_bar {
            refuse!(bars[0], "there are no rows above this line");
        } else if sections.len() < 2 {
            refuse!(last_bar, "the result is missing below this line");
        }
        match sections[0].get(1).and_then(|row| row.sign) {
            Some(Sign::Times | Sign::Over) => self.product(&sections),
            _ => sums(&sections),
        }
    }

    fn row(&mut self, pair: Pair, is_second: bool, only_star: bool, spaced: bool) -> Result<Row> {
        let whole = self.span(&pair);
        let mut parts = pair.into_inner();
        let mut first = next(&mut parts);
        let mut row_sign = None;
        let mut span = self.span(&first);
        if first.as_rule() == Rule::row_sign {
            let written = first.as_str();
            first = next(&mut parts);
            let touches = span.end == self.span(&first).start;
            let rest = first.as_str();
            let lower_case = rest.starts_with(char::is_lowercase);
            let is_place = match written {
                "*" => !(only_star && is_second),
                "X" => touches || spaced || !is_second,
                "x" => lower_case && (touches || (spaced && !is_second)),
                _ => false,
            };
            if is_place && !touches && !spaced && rest.chars().count() > 1 {
                let error = Error::input(format!("`{written}` is a place of the word here, so no space can follow it"));
                return Err(error.at(span).help("for times, write `×` before the second row"));
            }
            (row_sign, span) = if is_place { (None, whole) } else { (sign(written), self.span(&first)) };
        }
        if !self.plain && self.source.text()[span.range()].contains(char::is_lowercase) {
            let error = Error::input("in a program, the rows of a layout are written in capitals").at(span);
            return Err(error.help("if this is a statement, leave a blank line between it and the layout"));
        }
        let word = self.word(span)?;
        Ok(match parts.next() {
            Some(part) if part.as_rule() == Rule::figure => {
                Row { sign: None, late_sign: None, word: self.word(self.span(&part))?, divisor: Some(word) }
            }
            part => Row { sign: row_sign, late_sign: part.and_then(|part| sign(part.as_str())), word, divisor: None },
        })
    }

    /// The screen column of one of a word's places, counted from the units.
    fn column(&self, word: &Word, place: usize) -> usize {
        self.source.screen_column(word.places[word.places.len() - 1 - place].1.start as usize)
    }

    /// How many places a row's right edge stands left of the units of `anchor`.
    fn shift(&self, row: &Word, anchor: &Word, what: &str) -> Result<usize> {
        let wide = [anchor, row].into_iter().find(|word| word.places.len() > 1);
        let pitch = wide.map_or(1, |word| self.column(word, 0) - self.column(word, 1)).max(1);
        match self.column(anchor, 0).checked_sub(self.column(row, 0)) {
            Some(distance) if distance % pitch == 0 => Ok(distance / pitch),
            Some(_) => refuse!(row.span, "this row does not line up with the columns of the {what}"),
            None => refuse!(row.span, "this row does not line up: it ends to the right of the {what}"),
        }
    }

    fn product(&self, sections: &[Vec<Row>]) -> Result<Layout> {
        let top = &sections[0];
        let below = &sections[1..];
        if let Some(row) = top.get(2) {
            refuse!(row.word.span, "a multiplication or a division has two rows above its line");
        }
        let others = below.iter().flatten().chain(&top[..1]);
        if let Some(row) = others.into_iter().find(|row| row.sign.is_some_and(|sign| sign != Sign::Plus)) {
            refuse!(row.word.span, "only the second row of a multiplication or a division has a sign");
        }
        let factors = [top[0].word.clone(), top[1].word.clone()];
        let divides = top[1].sign == Some(Sign::Over);
        let (rows, last) = match below {
            [rows, _, ..] if !divides => (&rows[..], &below[1..]),
            _ => (&[][..], below),
        };
        if let Some(row) = last.iter().flatten().nth(1) {
            refuse!(row.word.span, "the result is one row, with a line above it");
        }
        let result = last[0][0].word.clone();
        if divides {
            let [dividend, divisor] = factors;
            return Ok(Layout::Quotient { dividend, divisor, result });
        }
        Ok(Layout::Product { partials: self.partials(rows, &factors[1], &result)?, factors, result })
    }

    fn partials(&self, rows: &[Row], multiplier: &Word, result: &Word) -> Result<Vec<Partial>> {
        let mut partials: Vec<Partial> = Vec::new();
        for row in rows.iter().map(|row| &row.word) {
            let mut shift = self.shift(row, result, "result")?;
            let least = partials.last().map_or(0, |above| above.shift + 1);
            let zeros = row.places[1..].iter().rev().take_while(|(place, _)| *place == Place::Digit(0)).count();
            let padded = shift == 0 && least > 0 && zeros >= least && rows.len() == multiplier.places.len();
            if padded {
                shift = least;
            } else if shift < least {
                refuse!(row.span, "this row does not line up: it must end further left than the row above");
            } else if shift >= multiplier.places.len() {
                refuse!(row.span, "this row does not line up with any digit of the multiplier");
            }
            partials.push(Partial { row: row.clone(), shift, padded });
        }
        match partials.last() {
            Some(last) if last.shift + 1 < multiplier.places.len() => {
                refuse!(last.row.span, "the last row does not line up with the multiplier's first digit")
            }
            _ => Ok(partials),
        }
    }

    fn long_division(&self, rows: Vec<Row>, last_bar: Span) -> Result<Layout> {
        let (quotient, divisor, dividend, below) = match &rows[..] {
            [Row { divisor: None, word: quotient, .. }, Row { divisor: Some(divisor), word, .. }, below @ ..] => {
                (quotient.clone(), divisor.clone(), word.clone(), below)
            }
            _ => refuse!(rows[0].word.span, "a long division starts with its quotient, then `DIVISOR)DIVIDEND`"),
        };
        let has_sign = |row: &Row| matches!(row.sign, Some(Sign::Plus | Sign::Times | Sign::Over));
        if let Some(row) = below.iter().find(|row| row.divisor.is_some() || has_sign(row)) {
            refuse!(row.word.span, "below its dividend, a long division has only subtractions");
        } else if below.is_empty() {
            return Ok(Layout::Quotient { dividend, divisor, result: quotient });
        } else if below.len() % 2 == 1 {
            let error =
                Error::input("a long division has pairs of rows below its dividend, and ends with the remainder");
            let help = "a line under a subtraction has three or more dashes, and a shorter one ends the layout";
            return Err(error.at(below.last().map_or(last_bar, |row| row.word.span)).help(help));
        }
        let mut steps: Vec<Subtraction> = Vec::new();
        for pair in below.chunks(2) {
            let placed = |row: &Row| Ok::<_, Error>((row.word.clone(), self.shift(&row.word, &dividend, "dividend")?));
            let taken = placed(&pair[0])?;
            let left = placed(&pair[1])?;
            let above = steps.last();
            if taken.1 >= quotient.places.len() || taken.1 + taken.0.places.len() > dividend.places.len() {
                refuse!(taken.0.span, "this row does not line up with the dividend and a digit of the quotient");
            } else if above.is_none() && taken.1 + 1 != quotient.places.len() {
                refuse!(taken.0.span, "this row does not line up with the quotient's first digit");
            } else if above.is_some_and(|above| above.left.1 != taken.1 || above.taken.1 == taken.1) {
                refuse!(taken.0.span, "this row does not line up: it must end under a digit just brought down");
            } else if left.1 > taken.1 {
                refuse!(left.0.span, "this row does not line up: it ends to the left of the row above");
            }
            steps.push(Subtraction { taken, left });
        }
        Ok(Layout::LongDivision { dividend, divisor, quotient, steps })
    }
}

/// A sign after a word belongs to the next row, or to its own if that is the last before the line.
fn move_late_signs(rows: &mut [Row]) -> Result<()> {
    for at in 0..rows.len() {
        let Some(sign) = rows[at].late_sign else { continue };
        let span = rows[at].word.span;
        let target = &mut rows[(at + 1).min(rows.len() - 1)];
        if target.sign.replace(sign).is_some_and(|earlier| earlier != Sign::Plus || sign != Sign::Plus) {
            refuse!(span, "it is not clear which row this sign belongs to: write it in front of that row");
        }
    }
    Ok(())
}

fn sums(sections: &[Vec<Row>]) -> Result<Layout> {
    if let Some(row) = sections.iter().flatten().find(|row| matches!(row.sign, Some(Sign::Times | Sign::Over))) {
        refuse!(row.word.span, "a times or division sign stands before the second of two rows");
    } else if let Some(row) = sections[sections.len() - 1].get(1) {
        refuse!(row.word.span, "the result is one row, but this is a second one below the line");
    }
    let mut stages = Vec::new();
    for pair in sections.windows(2) {
        let mut rows: Vec<_> = pair[0].iter().map(|row| (row.sign == Some(Sign::Minus), row.word.clone())).collect();
        if pair[1][0].sign == Some(Sign::Minus) {
            for (subtracted, _) in &mut rows {
                *subtracted = !*subtracted;
            }
        }
        stages.push((rows, pair[1][0].word.clone()));
    }
    Ok(Layout::Sums(stages))
}
