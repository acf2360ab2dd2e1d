//! From bytes to compiled puzzles, one at a time or in batches.

use std::fmt;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use super::options::Options;
use super::puzzle::Puzzle;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::files::{Disk, Files, Folder};
use crate::input::{self, Arrival, Content, Item};
use crate::instance::{EmptyGrids, Instance};
use crate::names::{self, Name};
use crate::search::Phase;
use crate::snippet::Severity;
use crate::source::{Label, Sources, Span};

/// Compiles the text of one puzzle, in any form that `puzc solve` reads.
///
/// ```
/// let error = puzc::compile("var x in 1..9\nx + y = 10").unwrap_err();
/// assert_eq!(error.message(), "`y` is not declared");
/// assert_eq!(error.position(), Some((2, 5)));
/// ```
///
/// # Errors
///
/// If the text is not one well-formed puzzle, is past a limit, or has a `use`, which needs [`compile_file`] or
/// [`Reader::files`].
pub fn compile(text: &str) -> Result<Puzzle, Error> {
    Reader::new().read("<text>", Cursor::new(text.to_owned())).only()?.compile(&Options::new())
}

/// Compiles a file that holds one puzzle, and reads the files that it uses.
///
/// # Errors
///
/// If a file cannot be read, or as for [`compile`].
pub fn compile_file(path: impl AsRef<Path>) -> Result<Puzzle, Error> {
    let path = path.as_ref();
    let unreadable = |error| Error::io(format_args!("read `{}`", path.display()), &error);
    let file = std::fs::File::open(path).map_err(unreadable)?;
    Reader::new().files(Disk).read(path, file).only()?.compile(&Options::new())
}

/// Finds the puzzles in files of any form that `puzc solve` reads.
///
/// The bare sudoku that one reader and its clones find share their compiled rules, so use one for a whole batch.
#[derive(Clone, Default)]
#[must_use]
pub struct Reader {
    files: Option<Arc<dyn Files>>,
    each_line: bool,
    for_play: bool,
    definitions: Definitions,
    grids: Arc<EmptyGrids>,
}

/// Names, each with the text of its new value.
type Definitions = Arc<[(String, String)]>;

impl Reader {
    /// A reader that refuses `use`.
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Lets `use` read these files.
    pub fn files(self, files: impl Files + 'static) -> Reader {
        Reader { files: Some(Arc::new(files)), ..self }
    }

    /// Whether each line is a puzzle of its own.
    pub fn each_line(self, each_line: bool) -> Reader {
        Reader { each_line, ..self }
    }

    /// Whether the puzzles are to be played on, as by [`Puzzle::explain`]. A saved game then warns only of the
    /// marks that cannot be read. Otherwise it warns that its marks are left out.
    pub fn for_play(self, for_play: bool) -> Reader {
        Reader { for_play, ..self }
    }

    /// Replaces the value of a top-level `let` in each puzzle, as `-D` does. The value is the text of an expression.
    /// Compiling fails if it is not, or if the puzzle's own file has no such `let`.
    ///
    /// ```
    /// let reader = puzc::Reader::new().define("n", "6");
    /// let draft = reader.read("dice", &b"let n = 2; var x in 1..n"[..]).next().unwrap()?;
    /// assert_eq!(draft.compile(&puzc::Options::new())?.count()?, 6);
    /// # Ok::<(), puzc::Error>(())
    /// ```
    pub fn define(self, name: &str, value: &str) -> Reader {
        let definitions = self.definitions.iter().cloned().chain([(name.into(), value.into())]).collect();
        Reader { definitions, ..self }
    }

    /// The puzzles of one file, read as they are asked for. Messages show its name, and `use` looks beside it.
    pub fn read(&self, name: impl AsRef<Path>, bytes: impl Read + Send + 'static) -> Batch {
        let label = self.label(name.as_ref());
        let mut arrivals: Box<dyn Iterator<Item = Arrival> + Send> = if self.each_line {
            Box::new(input::read_each_line(Box::new(bytes), label))
        } else {
            Box::new(input::read(Box::new(bytes), label, false).map(|item| Arrival { item, has_next: true }))
        };
        if self.for_play {
            arrivals = Box::new(arrivals.map(|arrival| Arrival { item: arrival.item.map(Item::for_play), ..arrival }));
        }
        Batch { arrivals, definitions: self.definitions.clone(), grids: self.grids.clone(), may_wait: false }
    }

    /// The names that are in scope at a place in a program, for an editor: the innermost first, and each once.
    ///
    /// `file` names the text, as for [`Reader::read`]. The text may be broken, and none of it is run. `line` and
    /// `column` count as in a [`Position`](crate::Position), and any that are out of range mean the nearest place.
    ///
    /// ```
    /// let names = puzc::Reader::new().names("killer.puz", "sudoku\nca", 2, 3);
    /// let cage = names.iter().find(|name| name.name == "cage").unwrap();
    /// assert_eq!(cage.signature, "cage(total, group...)");
    /// ```
    pub fn names(&self, file: &str, text: &str, line: usize, column: usize) -> Vec<Name> {
        names::in_scope(self.label(Path::new(file)), text, line, column)
    }

    fn label(&self, name: &Path) -> Label {
        let folder = self.files.as_ref().map(|files| Folder::of(name, files));
        Label { name: name.display().to_string(), folder, ..Label::default() }
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Reader").field("each_line", &self.each_line).finish_non_exhaustive()
    }
}

/// The puzzles of one file. An error stands in place of each that cannot be read, and an empty file gives one.
pub struct Batch {
    arrivals: Box<dyn Iterator<Item = Arrival> + Send>,
    definitions: Definitions,
    grids: Arc<EmptyGrids>,
    may_wait: bool,
}

impl Batch {
    /// The one puzzle that is left. It is an error if there are several.
    fn only(mut self) -> Result<Draft, Error> {
        let draft = self.next().unwrap_or_else(|| Err(Error::input("there is no puzzle here")))?;
        let Some(second) = self.next().transpose()? else { return Ok(draft) };
        Err(Error::input("this is a second puzzle").at(Span::default()).in_sources(&Sources::new(second.item.source)))
    }

    /// Under [`Reader::each_line`], whether the next line may be yet to come. Its writer may then be waiting for the
    /// answer to the last one.
    pub fn may_wait(&self) -> bool {
        self.may_wait
    }
}

impl Iterator for Batch {
    type Item = Result<Draft, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let Arrival { item, has_next } = self.arrivals.next()?;
        self.may_wait = !has_next;
        Some(item.map(|item| Draft { item, definitions: self.definitions.clone(), grids: self.grids.clone() }))
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Batch").finish_non_exhaustive()
    }
}

/// A puzzle that has been found in a file. Compiling it is the greater work, which another thread may do.
pub struct Draft {
    item: Item,
    definitions: Definitions,
    grids: Arc<EmptyGrids>,
}

impl Draft {
    /// The line of its file on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        self.item.line
    }

    /// The warnings that reading it gave.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.item.warnings.iter().map(|warning| warning.diagnostic(Severity::Warning)).collect()
    }

    /// Whether it is of a kind that usually takes less time to solve than to hand to another thread.
    pub fn is_quick(&self) -> bool {
        matches!(&self.item.content, Content::Sudoku(sudoku) if sudoku.size <= 9)
    }

    /// Compiles it, and reads the files that it uses.
    ///
    /// # Errors
    ///
    /// If it is not well formed, is past a limit, or is stopped.
    pub fn compile(mut self, options: &Options) -> Result<Puzzle, Error> {
        self.defined()?;
        let settings = options.start();
        let compile = || Instance::new(&self.item, &self.grids, &settings.budget);
        let instance = settings.stats.time(Phase::Compile, compile).map_err(|error| error.in_puzzle_at(self.line()))?;
        Ok(Puzzle::new(self.item, instance))
    }

    /// Its item, once the reader's definitions have been made in it.
    pub(super) fn defined(&mut self) -> Result<&Item, Error> {
        for (name, value) in std::mem::take(&mut self.definitions).iter() {
            input::define(&mut self.item, name, value).map_err(|error| error.in_puzzle_at(self.item.line))?;
        }
        Ok(&self.item)
    }
}

impl fmt::Debug for Draft {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Draft").field("line", &self.line()).finish_non_exhaustive()
    }
}

/// The text of a file as the command decodes it, with `\n` for each line end. Messages show its name.
///
/// ```
/// assert_eq!(puzc::decode_text("sum.txt", b"\xff\xfeA\0=\0B\0")?, "A=B");
/// # Ok::<(), puzc::Error>(())
/// ```
///
/// # Errors
///
/// If it is not text, is too long, or is in an encoding that puzc does not read.
pub fn decode_text(name: &str, bytes: &[u8]) -> Result<String, Error> {
    input::text(bytes, &Arc::new(Label { name: name.into(), ..Label::default() }))
}
