//! What is printed around a puzzle: its title and author above, and below it each rule in words beside its key.

use rustc_hash::FxHashMap;

use super::figure::Figure;
use super::font::{BYLINE, RULES, TITLE};
use super::paragraph::{self, Setting};
use super::sample;
use crate::instance::Instance;
use crate::model::display::Words;
use crate::model::picture::Picture;
use crate::render::marks::{self, Visible, chain, is_one_call};
use crate::render::overlap::Boards;
use crate::source::Span;

/// Under a smaller picture the text is still this wide.
const NARROWEST: f64 = 340.0;
/// The room for a key.
const KEY: [f64; 2] = [78.0, 26.0];
const GAP: f64 = 14.0;
const SPACING: f64 = 5.0;

pub(super) struct Rule {
    pub text: String,
    pub key: Option<Figure>,
}

pub(super) fn add(page: &mut Figure, instance: &Instance, boards: &Boards) {
    let display = &instance.model().display;
    let [[left, top], [right, bottom]] = page.corners();
    let width = (right - left).max(NARROWEST);
    let left = ((left + right - width) / 2.0).round();

    let mut heading = Figure::default();
    for (text, size, setting) in [(&display.title, TITLE, Setting::Title), (&display.author, BYLINE, Setting::Byline)] {
        if let Some(text) = text.as_ref().filter(|text| !text.trim().is_empty()) {
            heading.place(&paragraph::set(text, size, width, setting), [0.0, heading.size()[1]]);
        }
    }
    page.annex("heading", &heading, [left, top - GAP - heading.size()[1]]);
    page.annex("rules", &listed(&rules(instance, boards), width), [left, bottom + GAP]);
}

/// Under a wide picture, the rules that have a key are set in columns.
fn listed(rules: &[Rule], width: f64) -> Figure {
    let (plain, keyed) = rules.split_at(rules.partition_point(|rule| rule.key.is_none()));
    let mut list = column(plain, width);
    let top = if plain.is_empty() { 0.0 } else { list.size()[1] + SPACING };
    let count = ((width + GAP) / (NARROWEST + GAP)).floor().max(1.0);
    let pitch = ((width + GAP) / count).floor();
    for (at, rules) in keyed.chunks(keyed.len().div_ceil(count as usize).max(1)).enumerate() {
        list.place(&column(rules, pitch - GAP), [at as f64 * pitch, top]);
    }
    list
}

fn column(rules: &[Rule], width: f64) -> Figure {
    let mut list = Figure::default();
    let mut y = 0.0;
    for Rule { text, key } in rules {
        let indent = if key.is_some() { KEY[0] + 2.0 * SPACING } else { 0.0 };
        let words = paragraph::set(text, RULES, width - indent, Setting::Body);
        let height = words.size()[1].max(if key.is_some() { KEY[1] } else { 0.0 });
        if let Some(key) = key {
            list.fit(key, [KEY[0] / 2.0, y + height / 2.0], KEY);
        }
        list.place(&words, [indent, y + (height - words.size()[1]) / 2.0]);
        y += height + SPACING;
    }
    list
}

/// The rules of the whole grid, and then those that have a mark.
pub(super) fn rules(instance: &Instance, boards: &Boards) -> Vec<Rule> {
    let display = &instance.model().display;
    let said: Vec<&Words> = display.words.iter().filter(|words| !words.text.trim().is_empty()).collect();
    let visible: Vec<Visible> =
        display.pictures.iter().flat_map(|picture| marks::visible(instance, picture, None)).collect();
    let mut made_by: FxHashMap<&[Span], Vec<&Visible>> =
        said.iter().map(|words| (chain(&words.origin), Vec::new())).collect();
    for visible in &visible {
        let calls = chain(&visible.mark.origin);
        for depth in 1..=calls.len() {
            if let Some(marks) = made_by.get_mut(&calls[..depth]) {
                marks.push(visible);
            }
        }
    }

    let mut rules = Vec::new();
    let mut names: Vec<Option<String>> = display.pictures.iter().map(|picture| picture.name.clone()).collect();
    for board in boards.all.iter().filter(|board| board.members.len() > 1) {
        let mut extents = Vec::new();
        for &picture in board.members.keys() {
            names[picture] = board.extent(&display.pictures, picture);
            extents.extend(names[picture].clone());
        }
        if !extents.is_empty() {
            rules.push(Rule {
                text: format!("The rules hold in each of these grids: {}.", extents.join(", ")),
                key: None,
            });
        }
    }
    for sentences in said.chunk_by(|a, b| is_one_call(&a.origin, &b.origin) && a.pictures == b.pictures) {
        let key = sample::draw(&made_by.remove(chain(&sentences[0].origin)).unwrap_or_default());
        let scope = if key.is_none() { scope(sentences[0], &display.pictures, &names) } else { String::new() };
        let text = sentences.iter().map(|words| words.text.as_str()).collect::<Vec<_>>().join(" ");
        rules.push(Rule { text: scope + &text, key });
    }
    rules.sort_by_key(|rule| rule.key.is_some());
    rules
}

/// Names the grids that a rule is for, unless it is for all of them.
fn scope(words: &Words, pictures: &[Picture], names: &[Option<String>]) -> String {
    let drawn = pictures.iter().filter(|picture| !picture.marks.is_empty()).count();
    if words.pictures.is_empty() || words.pictures.len() >= drawn {
        return String::new();
    }
    let name = |&picture: &usize| names[picture].clone().unwrap_or_else(|| format!("grid {}", picture + 1));
    format!("In {}: ", words.pictures.iter().map(name).collect::<Vec<_>>().join(", "))
}
