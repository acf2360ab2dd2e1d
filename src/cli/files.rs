//! Opens the inputs, and replaces output files whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::arguments::Inputs;
use crate::error::{Error, Result};
use crate::input::{self, Arrival, Item};
use crate::source::Label;

/// One puzzle to work on, or the error that stands in its place.
pub(super) struct Task {
    pub file: Arc<str>,
    pub item: Result<Item>,
    /// Whether its file holds other puzzles too.
    pub in_batch: bool,
    /// Whether its writer may be waiting for the answer, so that the next puzzle must not be waited for.
    pub is_awaited: bool,
}

pub(super) fn open(path: &Path) -> Result<(Box<dyn Read + Send>, Label)> {
    let name = path.display().to_string();
    if name == "-" {
        return Ok((Box::new(io::stdin()), Label { name, folder: Some(PathBuf::new()), ..Label::default() }));
    } else if path.is_dir() {
        return Err(Error::input(format!("`{name}` is a directory, not a file")));
    }
    let file = File::open(path).map_err(|error| Error::io(format_args!("read `{name}`"), &error))?;
    Ok((Box::new(file), Label { name, folder: path.parent().map(PathBuf::from), ..Label::default() }))
}

/// The puzzles of all inputs, each read when it is needed.
pub(super) fn tasks(inputs: Inputs, each_line: bool) -> impl Iterator<Item = Task> + Send {
    let typed = inputs.text.map(|text| {
        let label = Label { name: "-e".into(), folder: Some(PathBuf::new()), ..Label::default() };
        (label.name.clone(), Ok((Box::new(Cursor::new(text)) as Box<dyn Read + Send>, label)))
    });
    let opened = inputs.files.into_iter().map(|path| (path.display().to_string(), open(&path)));
    typed.into_iter().chain(opened).flat_map(move |(name, opened)| {
        let file = Arc::<str>::from(name);
        let mut items = match opened {
            Ok((reader, label)) if each_line => {
                let task = move |Arrival { item, has_next }| Task {
                    file: file.clone(),
                    item,
                    in_batch: true,
                    is_awaited: !has_next,
                };
                return Box::new(input::read_each_line(reader, label).map(task))
                    as Box<dyn Iterator<Item = Task> + Send>;
            }
            Ok((reader, label)) => input::read(reader, label, false),
            Err(error) => Box::new(std::iter::once(Err(error))),
        };
        let first: Vec<Result<Item>> = items.by_ref().take(2).collect();
        let in_batch = each_line || first.len() > 1;
        let task = move |item| Task { file: file.clone(), item, in_batch, is_awaited: each_line };
        Box::new(first.into_iter().chain(items).map(task))
    })
}

/// Whether some input is a pipe or a terminal, whose lines may be yet to come.
pub(super) fn are_live(inputs: &Inputs) -> bool {
    inputs.files.iter().any(|path| path == Path::new("-") || path.metadata().is_ok_and(|file| !file.is_file()))
}

/// Refuses an output that is one of the inputs, under whatever name.
pub(super) fn keep_inputs<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    let identity = |path: &Path| {
        let path = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
        path.is_file().then_some(())?;
        #[cfg(unix)]
        return path
            .metadata()
            .ok()
            .map(|file| (std::os::unix::fs::MetadataExt::dev(&file), std::os::unix::fs::MetadataExt::ino(&file)));
        #[cfg(not(unix))]
        path.canonicalize().ok()
    };
    match identity(output).filter(|output| inputs.into_iter().any(|input| identity(input).as_ref() == Some(output))) {
        Some(_) => Err(Error::input(format!("`{}` is an input, so it is not overwritten", output.display()))),
        None => Ok(()),
    }
}

/// Writes beside the file and then renames. A device or a pipe cannot be replaced, so it is written directly.
pub(super) fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let failed = |error: io::Error| unwritable(path, &error);
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        write(&mut buffered).and_then(|()| buffered.flush().map_err(failed))
    };
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        return fill(&File::create(path).map_err(failed)?);
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    // tempfile adds the draft's name to an error, which would mean nothing to the user.
    let mut cause = None;
    let create = |name: &Path| {
        let file = File::options().write(true).create_new(true).open(name);
        file.inspect_err(|error| cause = error.raw_os_error())
    };
    let draft = tempfile::Builder::new().prefix(".puzc").make_in(target.parent().unwrap_or(&target), create);
    let draft = draft.map_err(|error| failed(cause.map_or(error, io::Error::from_raw_os_error)))?;
    fill(draft.as_file())?;
    existing.map_or(Ok(()), |file| draft.as_file().set_permissions(file.permissions())).map_err(failed)?;
    draft.persist(target).map(drop).map_err(|error| failed(error.error))
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::io(format_args!("write `{}`", path.display()), error)
}
