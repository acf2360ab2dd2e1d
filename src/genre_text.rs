//! Which of a puzzle's text defines genres. What a genre states is described and drawn in one way, whether it is
//! built in, brought in by `use`, or written in the puzzle's own file.

use crate::source::{FileId, Sources, Span};
use crate::syntax;
use crate::syntax::tree::{Names, StatementKind};

struct Genre {
    name: String,
    span: Span,
}

/// The genres that are defined at the top level of a puzzle's files.
pub(crate) struct GenreText(Vec<Genre>);

impl GenreText {
    pub fn of(sources: &Sources) -> GenreText {
        let mut genres = Vec::new();
        for (file, text) in (0..).map(FileId).zip(sources.texts()) {
            if sources.get(file).label.built_in {
                genres.extend(built_in_genre(file, text));
                continue;
            } else if !text.contains("genre") {
                continue;
            }
            let mut names = Names::default();
            // A bare grid is no program.
            let Ok(tree) = syntax::parse(sources.get(file), file, &mut names) else { continue };
            for statement in &tree.statements {
                if let StatementKind::Define(definition) = &statement.kind
                    && first_word(sources.text(statement.span)) == "genre"
                {
                    genres.push(Genre { name: names.text(definition.binder.name).into(), span: statement.span });
                }
            }
        }
        GenreText(genres)
    }

    pub fn contains(&self, span: Span) -> bool {
        let surrounds = |outer: Span| outer.file == span.file && outer.start <= span.start && span.end <= outer.end;
        self.0.iter().any(|genre| surrounds(genre.span))
    }

    /// Whether the text of a call is that of a genre, and not of a rule.
    pub fn is_called_by(&self, call: &str) -> bool {
        self.0.iter().any(|genre| genre.name == first_word(call))
    }
}

/// A built-in file has at most one genre, which starts and ends in the first column. To parse it would take longer
/// than to solve most puzzles.
fn built_in_genre(file: FileId, text: &str) -> Option<Genre> {
    let start = text.find("\ngenre ")? + 1;
    let end = start + text[start..].find("\n}")? + "\n}".len();
    Some(Genre { name: first_word(&text[start + "genre ".len()..]).into(), span: Span::new(file, start..end) })
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(text)
}
