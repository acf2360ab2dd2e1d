//! Many puzzles as one HTML file for print, with the answers at the back.
//!
//! The rows and the sizes of the pictures are chosen here. The browser, which alone knows how tall a text is in its
//! fonts, breaks the pages between rows.

mod entry;
mod genre;
mod layout;
mod rules;

use std::fmt::Write;

use super::svg::escaped;
use layout::{ANSWER_COLUMNS, Placed};

pub(crate) use entry::{Entry, Standing};
pub use layout::Paper;
pub(crate) use rules::Rules;

const STYLE: &str = include_str!("style.css");
/// How many marks the hardest puzzles have.
const MOST_MARKS: usize = 4;

pub(crate) fn html(entries: &[Entry], title: Option<&str>, paper: Paper) -> String {
    let title = escaped(title.filter(|title| !title.trim().is_empty()).unwrap_or("Puzzles"));
    let count = if entries.len() == 1 { "1 puzzle".into() } else { format!("{} puzzles", entries.len()) };
    let mut page = format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
@page {{ size: {size}; }}
{STYLE}</style>
</head>
<body>
<header><h1 dir="auto">{title}</h1><p>{count} · answers at the back</p></header>
"#,
        size = paper.css_size()
    );
    let numbered: Vec<(usize, &Entry)> = (1..).zip(entries).collect();
    for run in numbered.chunk_by(|(_, a), (_, b)| a.rules.are_same(&b.rules)) {
        add_run(&mut page, run, paper);
    }
    add_answers(&mut page, &numbered, paper);
    page + "</body>\n</html>\n"
}

/// Puzzles that share their rules. These are kept on one page with the first row.
fn add_run(page: &mut String, run: &[(usize, &Entry)], paper: Paper) {
    let (first, last) = (run[0].0, run[run.len() - 1].0);
    let rules = &run[0].1.rules;
    let numbers = if first == last { first.to_string() } else { format!("{first}–{last}") };
    let heading = format!("<h2><span>{}</span><small>{numbers}</small></h2>", escaped(&rules.heading));
    if let Some(placed) = layout::beside_rules(run, paper) {
        _ = writeln!(page, "<section class=\"opening\">{heading}\n<div class=\"beside\">");
        add_rules(page, rules);
        add_puzzle(page, &placed);
        *page += "</div></section>\n";
        return;
    }
    for (at, row) in layout::puzzle_rows(run, paper).iter().enumerate() {
        if at == 0 {
            _ = writeln!(page, "<section class=\"opening\">{heading}");
            add_rules(page, rules);
        }
        _ = writeln!(page, "<div class=\"row across-{}\">", row.across);
        for placed in &row.puzzles {
            add_puzzle(page, placed);
        }
        *page += if at == 0 { "</div></section>\n" } else { "</div>\n" };
    }
}

fn add_rules(page: &mut String, rules: &Rules) {
    *page += "<div class=\"rules\">\n";
    for paragraph in &rules.paragraphs {
        _ = writeln!(page, "<p dir=\"auto\">{}</p>", with_terms(paragraph));
    }
    for words in &rules.words {
        _ = writeln!(page, "<p dir=\"auto\">{}</p>", escaped(words));
    }
    if !rules.keyed.is_empty() {
        *page += "<ul>\n";
        for (text, key) in &rules.keyed {
            let key = key.element(layout::key_scale(key));
            _ = writeln!(page, "<li><span>{key}</span><p dir=\"auto\">{}</p></li>", escaped(text));
        }
        *page += "</ul>\n";
    }
    *page += "</div>\n";
}

/// A text in which what stands between backticks is set apart.
fn with_terms(text: &str) -> String {
    let parts: Vec<&str> = text.split('`').collect();
    if parts.len().is_multiple_of(2) {
        return escaped(text);
    }
    let set =
        |(at, part): (usize, &&str)| if at % 2 == 1 { format!("<i>{}</i>", escaped(part)) } else { escaped(part) };
    parts.iter().enumerate().map(set).collect()
}

fn add_puzzle(page: &mut String, placed: &Placed) {
    let &Placed { number, entry, scale, .. } = placed;
    let width = placed.figure_width();
    _ = write!(page, "<figure id=\"puzzle-{number}\" style=\"width: {width:.1}mm\"><figcaption><b>{number}</b>");
    *page += "<span class=\"credit\">";
    if let Some(title) = &entry.title {
        _ = write!(page, "<cite dir=\"auto\">{}</cite> ", escaped(title));
    } else {
        // Its heading may be on an earlier page.
        _ = write!(page, "<span class=\"kind\">{}</span> ", escaped(&entry.rules.heading));
    }
    if let Some(author) = &entry.author {
        _ = write!(page, "<bdi>{}</bdi>", escaped(author));
    }
    let standing = match &entry.standing {
        Standing::Rated { name, marks } => {
            let marks = "<i class=\"on\"></i>".repeat(*marks) + &"<i></i>".repeat(MOST_MARKS.saturating_sub(*marks));
            format!("<span class=\"level\">{name}{marks}</span>")
        }
        standing => flag(standing),
    };
    _ = writeln!(page, "</span>{standing}</figcaption>\n{}</figure>", entry.picture.element(scale));
}

/// What is amiss with a puzzle, if anything.
fn flag(standing: &Standing) -> String {
    let text = match standing {
        Standing::Rated { .. } | Standing::Unrated => return String::new(),
        Standing::Unchecked => "not checked",
        Standing::NoSolution => "no solution",
        Standing::SeveralSolutions => "several solutions",
    };
    format!("<span class=\"flag\">{text}</span>")
}

fn add_answers(page: &mut String, entries: &[(usize, &Entry)], paper: Paper) {
    *page += "<section class=\"answers\">\n<header><h1>Answers</h1></header>\n";
    for row in layout::answer_rows(entries, paper) {
        _ = writeln!(page, "<div class=\"row across-{ANSWER_COLUMNS}\">");
        for (Placed { number, entry, scale, .. }, columns) in row {
            let picture = entry.answer.as_ref().map(|answer| answer.element(scale)).unwrap_or_default();
            _ = write!(page, "<figure id=\"answer-{number}\" style=\"grid-column: span {columns}\">");
            _ = write!(page, "<figcaption><b>{number}</b><span class=\"credit\" dir=\"auto\">");
            *page += &escaped(entry.title.as_ref().unwrap_or(&entry.rules.heading));
            _ = writeln!(page, "</span>{}</figcaption>\n{picture}</figure>", flag(&entry.standing));
        }
        *page += "</div>\n";
    }
    *page += "</section>\n";
}
