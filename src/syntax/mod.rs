//! From text to a syntax tree. The grammar is `grammar/puz.pest`.

mod complaint;
mod expression;
mod grid;
mod layout;
mod letter;
mod nesting;
mod seam;
mod statement;
mod table;
mod title;
pub(crate) mod tree;
mod word;

use std::rc::Rc;

use pest::Parser as _;

use crate::error::{Error, Result};
use crate::limits::TEXT_BYTES;
use crate::source::{FileId, Source, Span};
use tree::{File, Names, Options, Word};

pub(crate) use word::cell_in;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/puz.pest"]
struct Grammar;

type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// Builds the tree of one file from pest's pairs.
struct Builder<'a> {
    source: &'a Source,
    file: FileId,
    names: &'a mut Names,
    /// Whether the file is a plain cryptarithm, which has no keywords and ignores case.
    plain: bool,
    /// Whether the current statement spaces out the letters of some word.
    spaced: bool,
    /// Whether the file's alphabet has both a dotted and a dotless `i`.
    has_two_is: bool,
    depth: usize,
    warnings: Vec<Error>,
    options: Options,
    words: Vec<Rc<Word>>,
}

/// Reads a file as a plain cryptarithm if it is one, and otherwise as a program.
pub(crate) fn parse(source: &Source, file: FileId, names: &mut Names) -> Result<File> {
    let text = source.text();
    let depth = nesting::check(text, file)?;
    stacker::maybe_grow((depth + 8) * nesting::STACK_A_LEVEL, (depth + 16) * nesting::STACK_A_LEVEL, || {
        parse_whole(source, file, names).or_else(|error| parse_below_title(source, file, names).ok_or(error))
    })
}

fn parse_whole(source: &Source, file: FileId, names: &mut Names) -> Result<File> {
    let text = source.text();
    let plain = Grammar::parse(Rule::plain, text);
    if let Ok(pairs) = &plain
        && word::reads_as_plain(pairs.clone())
    {
        if seam::may_hold_a_statement(&next(&mut pairs.clone()))
            && let Ok(program) = Grammar::parse(Rule::program, text)
            && let Ok(tree) = Builder::new(source, file, names, None).file(program)
        {
            return Ok(tree);
        }
        return Builder::new(source, file, names, Some(text)).file(pairs.clone());
    }
    match Grammar::parse(Rule::program, text) {
        Ok(pairs) => Builder::new(source, file, names, None).file(pairs),
        Err(failure) => Err(complaint::explain(text, file, &failure, plain.err().as_ref())),
    }
}

/// Reads a layout without the lines of prose above it.
fn parse_below_title(source: &Source, file: FileId, names: &mut Names) -> Option<File> {
    let lines = title::opening_lines(source.text());
    let mut text = source.text().to_owned();
    for line in &lines {
        text.replace_range(line.clone(), &" ".repeat(line.len()));
        let Some(pairs) = title::layout_first(&text) else { continue };
        if let Ok(mut tree) = Builder::new(source, file, names, Some(&text)).file(pairs) {
            let warning = Error::input("this is taken for a title, and left out");
            let span = Span::new(file, lines[0].start..line.end);
            tree.warnings.push(warning.help("start the line of a title with `#`").at(span));
            return Some(tree);
        }
    }
    None
}

impl<'a> Builder<'a> {
    /// `plain_text` is what was parsed, if that is a plain cryptarithm.
    fn new(source: &'a Source, file: FileId, names: &'a mut Names, plain_text: Option<&str>) -> Builder<'a> {
        Builder {
            source,
            file,
            names,
            plain: plain_text.is_some(),
            spaced: false,
            has_two_is: plain_text.is_some_and(letter::has_two_is),
            depth: 0,
            warnings: Vec::new(),
            options: Options::default(),
            words: Vec::new(),
        }
    }

    /// The text of a name, a string or an entry. It is compared and shown many times over, so it must be short.
    fn short_text(text: &str, span: Span) -> Result<&str> {
        TEXT_BYTES.check(text.len()).map(|()| text).map_err(|error| error.at(span))
    }

    /// A pair's span, without the white space that pest may leave at its end.
    fn span(&self, pair: &Pair) -> Span {
        let start = pair.as_span().start();
        Span::new(self.file, start..start + pair.as_str().trim_end().len())
    }
}

/// The next pair of a rule whose shape the grammar guarantees.
fn next<'a>(pairs: &mut impl Iterator<Item = Pair<'a>>) -> Pair<'a> {
    pairs.next().expect("the grammar gives this rule another part")
}
