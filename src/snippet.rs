//! Messages that quote the source and underline places in it.

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};
use serde::Serialize;

use crate::source::{FileId, Source, Sources, Span, inert};

/// Of a longer line, only a window around the first underline is shown.
const LONGEST_LINE: usize = 400;
const WINDOW: usize = 50;

/// How much a [`Diagnostic`](crate::Diagnostic) matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// The work could not be done.
    Error,
    /// The puzzle may not be the one that its author meant.
    Warning,
    /// It shows part of an answer, such as the clues that clash.
    Note,
}

#[derive(Clone)]
pub(crate) struct Underline {
    pub span: Span,
    pub primary: bool,
    pub label: &'static str,
}

pub(crate) fn render(
    severity: Severity,
    title: &str,
    sources: Option<&Sources>,
    underlines: &[Underline],
    help: Option<&str>,
    styled: bool,
) -> String {
    let level = match severity {
        Severity::Error => annotate_snippets::Level::ERROR,
        Severity::Warning => annotate_snippets::Level::WARNING,
        Severity::Note => annotate_snippets::Level::NOTE,
    };
    let mut group = Group::with_title(level.primary_title(inert(title)));
    let mut files: Vec<FileId> = Vec::new();
    for underline in underlines {
        let file = underline.span.file;
        if let Some(sources) = sources.filter(|_| !files.contains(&file)) {
            files.push(file);
            let in_file: Vec<_> = underlines.iter().filter(|underline| underline.span.file == file).collect();
            group = quote(group, sources.get(file), &in_file);
        }
    }
    if let Some(help) = help {
        group = group.element(annotate_snippets::Level::HELP.message(inert(help)));
    }
    let renderer = if styled { Renderer::styled() } else { Renderer::plain() };
    renderer.term_width(140).render(&[group])
}

/// Adds the underlined lines of one file. An underline ends with its first line.
fn quote<'a>(group: Group<'a>, source: &Source, underlines: &[&Underline]) -> Group<'a> {
    let written = source.written();
    let mut places: Vec<_> = underlines
        .iter()
        .map(|&underline| {
            let start = source.written_offset(underline.span.start as usize);
            let (number, line) = source.line_around(start);
            let end = source.written_offset(underline.span.end as usize).clamp(start, line.end);
            (number, line, start..end, underline)
        })
        .collect();
    places.sort_by_key(|(_, _, range, _)| range.start);
    let first = places[0].0;
    let (mut text, mut annotations, mut line_number, mut windowed) = (String::new(), Vec::new(), first, false);
    for on_line in places.chunk_by(|a, b| a.0 == b.0) {
        let (number, line, range, _) = &on_line[0];
        // The renderer folds longer gaps away, but shows a single line that lies between two quoted ones.
        if number - line_number == 2 {
            let between = &written[source.line_around(line.start - 1).1];
            text += "\n";
            text += &inert(&between[..between.floor_char_boundary(LONGEST_LINE)]);
            line_number += 1;
        }
        text.extend(std::iter::repeat_n('\n', number - line_number));
        line_number = *number;
        let mut shown = line.clone();
        if line.len() > LONGEST_LINE {
            windowed = true;
            shown.start = written.floor_char_boundary(range.start.saturating_sub(WINDOW)).max(line.start);
            shown.end = written.floor_char_boundary(range.start + WINDOW).min(line.end);
        }
        text += if shown.start > line.start { "…" } else { "" };
        let base = text.len();
        let moved = |at: usize| base + inert(&written[shown.start..at.min(shown.end)]).len();
        for (_, _, range, underline) in on_line {
            let kind = if underline.primary { AnnotationKind::Primary } else { AnnotationKind::Context };
            let label = Some(underline.label).filter(|label| !label.is_empty());
            annotations.push(kind.span(moved(range.start)..moved(range.end)).label(label));
        }
        text += &inert(&written[shown.clone()]);
        text += if shown.end < line.end { "…" } else { "" };
    }
    let name = inert(&source.label.name);
    let snippet = Snippet::source(text).line_start(first).fold(true).annotations(annotations);
    if windowed {
        let (line, column) = source.position(underlines[0].span.start as usize);
        group.element(annotate_snippets::Origin::path(name).line(line).char_column(column)).element(snippet)
    } else {
        group.element(snippet.path(name))
    }
}
