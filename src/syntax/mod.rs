//! From text to a syntax tree. The grammar is `grammar/puz.pest`.

mod builder;
mod complaint;
mod expression;
mod grammar;
mod grid;
mod layout;
mod letter;
mod line;
mod nesting;
mod outline;
mod recover;
mod resume;
mod seam;
pub(crate) mod sketch;
mod statement;
mod table;
mod title;
pub(crate) mod tree;
mod word;

use crate::error::{Error, Result};
use crate::source::{FileId, Source, Span};
use builder::TreeBuilder;
use grammar::{Rule, reach, read};
use recover::Reported;
use tree::{File, Names};

pub(crate) use expression::RESERVED;
pub(crate) use outline::{parse_outline, parts_of};
pub(crate) use recover::{MOST_ERRORS, Salvage};
pub(crate) use word::cell_in;

/// Reads a file as a plain cryptarithm if it is one, and otherwise as a program. An error carries all the others.
pub(crate) fn parse(source: &Source, file: FileId, names: &mut Names) -> Result<File> {
    let depth = nesting::check(source.text(), file)?;
    nesting::with_stack(depth, || match parse_whole(source, file, names) {
        Ok(tree) => Ok(tree),
        Err((first, reported)) => match parse_below_title(source, file, names) {
            Some(tree) => Ok(tree),
            None => Err(first.followed_by(recover::other_errors(source, file, names, reported))),
        },
    })
}

/// What can be read of a program that has syntax errors. `None` if it has none, or if too little can.
pub(crate) fn salvage(source: &Source, file: FileId, names: &mut Names) -> Option<Salvage> {
    let depth = nesting::check(source.text(), file).ok()?;
    nesting::with_stack(depth, || recover::salvage(source, file, names))
}

fn parse_whole(source: &Source, file: FileId, names: &mut Names) -> Result<File, (Error, Reported)> {
    let text = source.text();
    let plain = read(Rule::plain, text);
    if let Ok(plain) = &plain
        && word::reads_as_plain(plain)
    {
        if seam::may_hold_a_statement(plain)
            && let Ok(program) = read(Rule::program, text)
            && let Ok(tree) = TreeBuilder::for_program(source, file, names).file(program)
        {
            return Ok(tree);
        }
        let tree = TreeBuilder::for_plain(source, file, names, text).file(plain.clone());
        return tree.map_err(|error| (error, Reported::Refusal { plain: true }));
    }
    match read(Rule::program, text) {
        Ok(program) => {
            let tree = TreeBuilder::for_program(source, file, names).file(program);
            tree.map_err(|error| (error, Reported::Refusal { plain: false }))
        }
        Err(as_program) => {
            let furthest = plain.err().filter(|as_plain| reach(as_plain) > reach(&as_program)).unwrap_or(as_program);
            Err((complaint::explain(text, file, 0, &furthest), Reported::Mismatch { at: reach(&furthest) }))
        }
    }
}

/// Reads a layout without the lines of prose above it.
fn parse_below_title(source: &Source, file: FileId, names: &mut Names) -> Option<File> {
    let lines = title::opening_lines(source.text());
    let mut text = source.text().to_owned();
    for line in &lines {
        text.replace_range(line.clone(), &" ".repeat(line.len()));
        let Some(plain) = title::layout_first(&text) else { continue };
        if let Ok(mut tree) = TreeBuilder::for_plain(source, file, names, &text).file(plain) {
            let warning = Error::input("this is taken for a title, and left out");
            let span = Span::new(file, lines[0].start..line.end);
            tree.warnings.push(warning.help("start the line of a title with `#`").at(span));
            return Some(tree);
        }
    }
    None
}
