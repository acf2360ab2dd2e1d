//! Follows `use`: reads and parses the files that a puzzle names.

use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, refuse};
use crate::files::Folder;
use crate::limits::NESTING;
use crate::source::{FileId, Label, Sources, Span, excerpt};
use crate::syntax::tree::{File, Names, StatementKind};
use crate::{input, syntax};

pub(super) struct Loaded {
    pub tree: File,
    /// The positions of the files that it uses, which come before it.
    pub uses: Vec<usize>,
    /// The `use` statements that first led to it, outermost first.
    pub used_at: Vec<Span>,
    path: Option<PathBuf>,
}

/// Parses a file and all that it uses, each once. The file itself comes last.
pub(super) fn load(sources: &mut Sources, file: FileId, names: &mut Names) -> Result<Vec<Loaded>> {
    let label = &sources.get(file).label;
    let path = label.folder.as_ref().and_then(|folder| folder.files.identify(Path::new(&label.name)).ok());
    let mut loader = Loader { sources, names, open: vec![path], used_at: Vec::new(), loaded: Vec::new() };
    loader.parse(file)?;
    Ok(loader.loaded)
}

struct Loader<'a> {
    sources: &'a mut Sources,
    names: &'a mut Names,
    /// The chain of files whose `use` is being followed.
    open: Vec<Option<PathBuf>>,
    used_at: Vec<Span>,
    loaded: Vec<Loaded>,
}

impl Loader<'_> {
    fn parse(&mut self, file: FileId) -> Result<usize> {
        let tree = syntax::parse(self.sources.get(file), file, self.names)?;
        let is_used = self.open.len() > 1;
        let mut uses = Vec::new();
        let mut misplaced = tree.options.span.filter(|_| is_used);
        for statement in &tree.statements {
            match &statement.kind {
                StatementKind::Use(path) => uses.push(self.follow(path, statement.span)?),
                StatementKind::Var(..)
                | StatementKind::Let(..)
                | StatementKind::Define(_)
                | StatementKind::Require(..) => {}
                _ => misplaced = misplaced.or(Some(statement.span).filter(|_| is_used)),
            }
        }
        if let Some(span) = misplaced {
            let error = Error::input("a file that is used holds only declarations").at(span);
            return Err(error.help("put this in a `rule`, and call the rule from the puzzle"));
        }
        self.loaded.push(Loaded { tree, uses, used_at: self.used_at.clone(), path: self.open.pop().flatten() });
        self.used_at.pop();
        Ok(self.loaded.len() - 1)
    }

    fn follow(&mut self, written: &str, span: Span) -> Result<usize> {
        let shown = excerpt(written);
        let Some(folder) = &self.sources.get(span.file).label.folder else {
            refuse!(span, "`use` needs a folder to look in, so compile this puzzle from a file")
        };
        let path = folder.path.join(written);
        let unreadable = |error| Error::io(format_args!("read `{shown}`"), &error).at(span);
        let real = Some(folder.files.identify(&path).map_err(unreadable)?);
        if self.open.contains(&real) {
            refuse!(span, "`{shown}` is already being read, so these files use each other in a cycle");
        } else if let Some(position) = self.loaded.iter().position(|file| file.path == real) {
            return Ok(position);
        }
        let bytes = match folder.files.open(&path) {
            Err(error) if error.kind() == io::ErrorKind::IsADirectory => {
                refuse!(span, "`{shown}` is not an ordinary file")
            }
            opened => opened.map_err(unreadable)?,
        };
        NESTING.check(self.open.len()).map_err(|error| error.at(span))?;
        let label = Label {
            name: path.display().to_string(),
            folder: Some(Folder::of(&path, &folder.files)),
            ..Label::default()
        };
        let source = input::decode(bytes, label)
            .map_err(|error| Error::input(format!("cannot use `{shown}`: {}", error.message())).at(span))?;
        let file = self.sources.add(source);
        self.open.push(real);
        self.used_at.push(span);
        self.parse(file).map_err(|error| error.called_from(span))
    }
}
