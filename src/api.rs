//! The library's public face.

use std::fmt;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::model::key::Key;
use crate::render::{Shape, View};
use crate::search::{self, Enumeration, Settings};
use crate::snippet::Level;
use crate::source::{Label, Sources, Span};
use crate::tuning::Tuning;
use crate::{export, input};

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
/// If the text is not one well-formed puzzle, is past a limit, or has a `use`, which needs [`compile_file`].
pub fn compile(text: &str) -> Result<Puzzle, Error> {
    compile_one(Box::new(Cursor::new(text.to_owned())), Label { name: "<text>".into(), ..Label::default() })
}

/// Compiles a file that holds one puzzle, and reads the files that it uses.
///
/// # Errors
///
/// If a file cannot be read, or as for [`compile`].
pub fn compile_file(path: impl AsRef<Path>) -> Result<Puzzle, Error> {
    let path = path.as_ref();
    let file =
        std::fs::File::open(path).map_err(|error| Error::io(format_args!("read `{}`", path.display()), &error))?;
    compile_one(
        Box::new(file),
        Label { name: path.display().to_string(), folder: path.parent().map(PathBuf::from), ..Label::default() },
    )
}

fn compile_one(reader: Box<dyn Read + Send>, label: Label) -> Result<Puzzle> {
    let mut items = input::read(reader, label, false);
    let item = items.next().unwrap_or_else(|| Err(Error::input("there is no puzzle here")))?;
    match items.next().transpose()? {
        Some(second) => {
            Err(Error::input("this is a second puzzle").at(Span::default()).in_sources(&Sources::new(second.source)))
        }
        None => {
            let instance = Instance::new(&item, &Budget::default())?;
            let warnings = item.warnings.iter().chain(&instance.model().remarks.warnings);
            Ok(Puzzle {
                warnings: warnings.map(|warning| warning.plain(Level::Warning)).collect(),
                instance,
                tuning: Tuning::DEFAULT,
            })
        }
    }
}

/// A compiled puzzle. It is cheap to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Puzzle {
    instance: Instance,
    warnings: Arc<[String]>,
    tuning: Tuning,
}

impl Puzzle {
    /// What the command would warn of, such as rule text that was skipped or a statement that rules nothing out.
    /// With any of these, the puzzle may not be the one that its author meant.
    ///
    /// ```
    /// let puzzle = puzc::compile("sudoku(size: 4); r1c1 != r2c3")?;
    /// assert!(puzzle.warnings()[0].contains("`digit[r1c1]`"));
    /// # Ok::<(), puzc::Error>(())
    /// ```
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Its solutions, found one at a time, in the order that `puzc solve --all` prints them. With `minimize` or
    /// `maximize`, only the best ones.
    ///
    /// ```
    /// use puzc::Value;
    ///
    /// let puzzle = puzc::compile("var x, y in 1..9\nx + y = 10\nmaximize x * y")?;
    /// let best = puzzle.solutions().next().unwrap()?;
    /// assert_eq!(best.get("x"), Some(Value::Number(5)));
    /// assert_eq!(best.objective(), Some(Value::Number(25)));
    /// # Ok::<(), puzc::Error>(())
    /// ```
    pub fn solutions(&self) -> Solutions<'_> {
        Solutions { instance: &self.instance, tuning: self.tuning, state: State::Ready }
    }

    /// The number of solutions, or of best ones.
    ///
    /// ```
    /// assert_eq!(puzc::compile("sudoku(size: 4)")?.count()?, 288);
    /// # Ok::<(), puzc::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle's CNF is past a limit.
    pub fn count(&self) -> Result<u64, Error> {
        self.solutions().try_fold(0, |count, solution| solution.map(|_| count + 1))
    }

    /// The same puzzle, solved and exported under changed settings of `src/tuning.rs`. For puzc's own tests.
    #[doc(hidden)]
    pub fn tuned(&self, changes: &str) -> Result<Puzzle, Error> {
        Ok(Puzzle { tuning: self.tuning.with(changes)?, ..self.clone() })
    }

    /// Writes the puzzle as DIMACS CNF, as `puzc export` does. An objective is left out.
    ///
    /// ```
    /// let mut cnf = Vec::new();
    /// puzc::compile("TO + GO = OUT")?.export(&mut cnf)?;
    /// assert!(String::from_utf8_lossy(&cnf).contains("\np cnf "));
    /// # Ok::<(), puzc::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a constraint is too large to write out, or the writer fails.
    pub fn export(&self, out: impl Write) -> Result<(), Error> {
        export::Export::new(
            &self.instance,
            export::Form::default(),
            &Settings { tuning: self.tuning, ..Settings::default() },
        )?
        .write(out)
        .map_err(|error| Error::io("write the CNF", &error))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Puzzle").field(&self.instance.sources.main().label.name).finish()
    }
}

/// The iterator of [`Puzzle::solutions`]. It ends after an error.
pub struct Solutions<'a> {
    instance: &'a Instance,
    tuning: Tuning,
    state: State<'a>,
}

enum State<'a> {
    Ready,
    Searching(Box<Enumeration<'a>>),
    Finished,
}

impl Solutions<'_> {
    fn advance(&mut self) -> Result<Option<Vec<i64>>> {
        if let State::Ready = self.state {
            self.state = State::Searching(Box::new(search::start(
                self.instance,
                &Settings { tuning: self.tuning, ..Settings::default() },
                &mut |_| Ok(()),
            )?));
        }
        if let State::Searching(enumeration) = &mut self.state { enumeration.next() } else { Ok(None) }
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.advance().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.state = State::Finished;
        }
        next.map(|values| Ok(Solution { instance: self.instance.clone(), values: values? }))
    }
}

/// One solution, checked against the puzzle. Its `Display` form is the filled-in puzzle.
#[derive(Clone)]
pub struct Solution {
    instance: Instance,
    values: Vec<i64>,
}

impl Solution {
    /// The value of a letter or a `var`.
    pub fn get(&self, name: &str) -> Option<Value> {
        let unknown = self.instance.model().display.unknowns.iter().find(|unknown| unknown.name == name)?;
        Some(value_of(self.view().shape(unknown)))
    }

    /// Every name with its value: the letters in alphabetical order, then `blanks`, then each `var` in turn.
    pub fn values(&self) -> Vec<(String, Value)> {
        let (view, unknowns) = (self.view(), &self.instance.model().display.unknowns);
        unknowns.iter().map(|unknown| (unknown.name.clone(), value_of(view.shape(unknown)))).collect()
    }

    /// The value that was minimised or maximised, if the puzzle has one.
    pub fn objective(&self) -> Option<Value> {
        self.view().objective().map(|value| value_of(Shape::One(Key::Number(value.clone()))))
    }

    fn view(&self) -> View<'_> {
        View::new(&self.instance, &self.values)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.view().filled_in())
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.values()).finish()
    }
}

/// The value of an unknown, shaped as in the command's JSON.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// `none`, or a cell for which an array has no entry.
    None,
    /// A `bool`.
    Bool(bool),
    /// A whole number.
    Number(i64),
    /// A whole number that does not fit an `i64`, in decimal.
    BigNumber(String),
    /// A symbol, a string, or a cell such as `r1c2`.
    Text(String),
    /// An array over numbers in index order, or one over cells as a list of rows.
    List(Vec<Value>),
    /// An array over anything else, such as symbols, in index order.
    Map(Vec<(String, Value)>),
}

fn value_of(shape: Shape<Key>) -> Value {
    match shape {
        Shape::Gap | Shape::One(Key::None) => Value::None,
        Shape::One(Key::Truth(truth)) => Value::Bool(truth),
        Shape::One(Key::Number(number)) => {
            i64::try_from(&number).map_or_else(|_| Value::BigNumber(number.to_string()), Value::Number)
        }
        Shape::One(Key::List(keys)) => Value::List(keys.iter().map(|key| value_of(Shape::One(key.clone()))).collect()),
        Shape::One(key) => Value::Text(key.to_string()),
        Shape::List(items) => Value::List(items.into_iter().map(value_of).collect()),
        Shape::Map(items) => Value::Map(items.into_iter().map(|(key, item)| (key, value_of(item))).collect()),
    }
}
