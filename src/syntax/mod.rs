//! From text to a syntax tree. The grammar is `grammar/puz.pest`.

mod complaint;
mod expression;
mod grid;
mod layout;
mod nesting;
mod statement;
pub(crate) mod tree;
mod word;

use std::rc::Rc;

use pest::Parser as _;

use crate::error::Result;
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
    depth: usize,
    options: Options,
    words: Vec<Rc<Word>>,
}

/// Reads a file as a plain cryptarithm if it is one, and otherwise as a program.
pub(crate) fn parse(source: &Source, file: FileId, names: &mut Names) -> Result<File> {
    let text = source.text();
    let depth = nesting::check(text, file)?;
    stacker::maybe_grow((depth + 8) * nesting::STACK_A_LEVEL, (depth + 16) * nesting::STACK_A_LEVEL, || {
        let mut build = |pairs: pest::iterators::Pairs<Rule>, plain| {
            let (options, words) = Default::default();
            Builder { source, file, names, plain, spaced: false, depth: 0, options, words }.file(pairs)
        };
        let plain = Grammar::parse(Rule::plain, text);
        if let Ok(pairs) = &plain
            && word::reads_as_plain(pairs.clone())
        {
            return build(pairs.clone(), true);
        }
        match Grammar::parse(Rule::program, text) {
            Ok(pairs) => build(pairs, false),
            Err(failure) => Err(complaint::explain(text, file, &failure, plain.err().as_ref())),
        }
    })
}

impl Builder<'_> {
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
