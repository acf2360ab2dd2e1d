//! Opens the inputs, and replaces output files whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use puzc::{Disk, Draft, Error, Puzzle, Reader};

use super::arguments::{Common, Inputs};
use super::code::{Result, refusal};

/// One puzzle to work on, or the error that stands in its place.
pub(super) struct Task {
    pub file: Arc<str>,
    pub draft: Result<Draft>,
    /// Whether its file holds other puzzles too.
    pub in_batch: bool,
    /// Whether its writer may be waiting for the answer, so that the next puzzle must not be waited for.
    pub is_awaited: bool,
}

type Bytes = Box<dyn Read + Send>;
type Tasks = Box<dyn Iterator<Item = Task> + Send>;

pub(super) fn open(path: &Path) -> Result<Bytes> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    } else if path.is_dir() {
        return Err(refusal(format!("`{}` is a directory, not a file", path.display())));
    }
    let file = File::open(path).map_err(|error| Error::io(format_args!("read `{}`", path.display()), &error))?;
    Ok(Box::new(file))
}

/// The puzzles of all inputs, each read when it is needed.
pub(super) fn tasks(inputs: Inputs, common: &Common) -> impl Iterator<Item = Task> + Send + use<> {
    let each_line = common.each_line;
    let mut reader = Reader::new().files(Disk).each_line(each_line).for_play(common.for_play);
    for (name, value) in &common.definitions {
        reader = reader.define(name, value);
    }
    let typed = inputs.text.map(|text| (Ok(Box::new(Cursor::new(text)) as Bytes), PathBuf::from("-e")));
    let opened = inputs.files.into_iter().map(|path| (open(&path), path));
    typed.into_iter().chain(opened).flat_map(move |(bytes, path)| tasks_of(&reader, &path, bytes, each_line))
}

fn tasks_of(reader: &Reader, path: &Path, bytes: Result<Bytes>, each_line: bool) -> Tasks {
    let file = Arc::<str>::from(path.display().to_string());
    let task = move |draft, in_batch, is_awaited| Task { file: file.clone(), draft, in_batch, is_awaited };
    let mut batch = match bytes {
        Ok(bytes) => reader.read(path, bytes),
        Err(error) => return Box::new(std::iter::once(task(Err(error), each_line, each_line))),
    };
    if each_line {
        return Box::new(std::iter::from_fn(move || Some(task(batch.next()?, true, batch.may_wait()))));
    }
    let first: Vec<Result<Draft>> = batch.by_ref().take(2).collect();
    let in_batch = first.len() > 1;
    Box::new(first.into_iter().chain(batch).map(move |draft| task(draft, in_batch, false)))
}

/// Whether some input is a pipe or a terminal, whose lines may be yet to come.
pub(super) fn are_live(inputs: &Inputs) -> bool {
    inputs.files.iter().any(|path| path == Path::new("-") || path.metadata().is_ok_and(|file| !file.is_file()))
}

/// Refuses an output that is the puzzle or a file that it uses.
pub(super) fn keep_inputs(output: &Path, puzzle: &Puzzle) -> Result<()> {
    keep_files(output, puzzle.files().map(Path::new))
}

/// Refuses an output that is one of the inputs, under whatever name.
pub(super) fn keep_files<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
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
        Some(_) => Err(refusal(format!("`{}` is an input, so it is not overwritten", output.display()))),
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
