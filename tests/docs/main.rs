//! Checks the examples and the manual against the program.
//!
//! In `README.md` and `docs/*.md`:
//!
//! - A `puz` block must compile. Comments `# solutions: N` and `# objective: N` in it are checked, as they are in
//!   `examples/`. A first line `# NAME.puz` saves it for the rest of the page, and `# examples/NAME.puz` says that it
//!   is an extract of that file.
//! - In a `console` block, each `$` line is run by `sh`, in a folder with `examples/` and the saved blocks. The lines
//!   below it are its standard output and standard error together.
//! - An `sh` block is not run.
//!
//! After an intended change of output, `BLESS=1 cargo test --test docs` rewrites the `console` blocks, the picture and the
//! lists that are made from `genres/` and `library/`.

#![cfg(unix)]

mod coverage;
mod examples;
mod lists;
mod page;
mod snippets;

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: impl AsRef<Path>) -> String {
    let path = root().join(path);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The files of one of the project's folders that have an extension, in order.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = entries.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    assert!(!paths.is_empty(), "{folder} has no .{extension} files");
    paths.sort();
    paths
}

/// Fails with every problem at once.
#[track_caller]
fn assert_none(problems: impl IntoIterator<Item = String>) {
    let problems: Vec<_> = problems.into_iter().collect();
    assert!(problems.is_empty(), "\n{}\n", problems.join("\n"));
}
