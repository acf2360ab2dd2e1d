//! Compiles `genres/` and `library/` into the crate, with an index of the names that they define.
//!
//! A genre with many rules keeps them by subject in a folder of its name. Those files go inside its closing brace.
//!
//! It also takes a line on each built-in function from the manual's tables, for editors to show.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "puz"));
    paths.sort();
    Ok(paths)
}

fn read(path: &Path) -> io::Result<String> {
    Ok(fs::read_to_string(path)?.replace("\r\n", "\n"))
}

/// The keyword and the name of a top-level definition that starts on this line.
fn defined_by(line: &str) -> Option<(&str, &str)> {
    let (keyword @ ("genre" | "rule" | "let"), rest) = line.split_once(' ')? else { return None };
    Some((keyword, rest.split(['(', ' ']).next()?))
}

/// The names of a file's top-level definitions, and the other names that its header gives.
fn names_in(text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for line in text.lines() {
        if let Some((_, name)) = defined_by(line) {
            names.extend(Some(name).filter(|name| !name.starts_with('_')));
        } else if let Some((_, others)) = line.strip_prefix("# Group: ").and_then(|line| line.split_once("names: ")) {
            names.extend(others.trim_end_matches('.').split(", "));
        }
    }
    names
}

/// Puts the files of a folder into a genre's text, and lists their definitions as Rust.
fn append_subjects(text: &mut String, folder: &Path) -> io::Result<Vec<String>> {
    text.truncate(text.trim_end().len() - "}".len());
    let mut definitions = Vec::new();
    for path in files_in(folder)? {
        text.push('\n');
        for line in read(&path)?.lines() {
            if !line.is_empty() {
                text.push_str("  ");
            }
            if let Some((keyword, name)) = defined_by(line) {
                definitions.push((name.to_owned(), keyword == "let", text.len()..text.len()));
            }
            text.push_str(line);
            let is_code = !line.is_empty() && !line.starts_with('#');
            if is_code && let Some((.., range)) = definitions.last_mut() {
                range.end = text.len();
            }
            text.push('\n');
        }
    }
    text.push_str("}\n");
    let as_rust = |(name, is_function, range)| {
        format!("Appended {{ name: {name:?}, is_function: {is_function}, range: {range:?} }}")
    };
    Ok(definitions.into_iter().map(as_rust).collect())
}

/// The first sentence of a table's cell, with each link as its bare text.
fn first_sentence(cell: &str) -> String {
    let mut text = cell.trim_start_matches("Statement. ").to_owned();
    while let Some((before, rest)) = text.split_once("](")
        && let Some((before, label)) = before.rsplit_once('[')
        && let Some((_, after)) = rest.split_once(')')
    {
        text = format!("{before}{label}{after}");
    }
    text.split(". ").next().unwrap_or_default().trim_end_matches('.').to_owned()
}

/// The calls in the first column of a page's tables, each with a sentence from the second.
fn described_in(page: &str) -> Vec<(String, String)> {
    let mut described = Vec::new();
    let mut heading = None;
    for line in page.lines().take_while(|&line| line != "## The library") {
        let row = line.strip_prefix("| ").and_then(|row| row.strip_suffix(" |")?.split_once(" | "));
        let Some((calls, meaning)) = row else {
            heading = heading.filter(|_| line.starts_with('|'));
            continue;
        };
        let sentence = match *heading.get_or_insert((calls, meaning)) {
            ("statement", verb @ ("draws" | "says")) => format!("{verb} {}.", first_sentence(meaning)),
            ("function" | "statement" | "call" | "name", _) => first_sentence(meaning) + ".",
            _ => continue,
        };
        let (initial, rest) = sentence.split_at(sentence.ceil_char_boundary(1));
        for call in calls.split('`').skip(1).step_by(2) {
            let name = call.split('(').next().unwrap_or_default();
            if !name.contains(' ') {
                described.push((name.to_owned(), initial.to_uppercase() + rest));
            }
        }
    }
    described
}

fn write_manual(root: &Path, out: &Path) -> io::Result<()> {
    let mut described = Vec::new();
    for page in ["docs/language.md", "docs/writing-a-genre.md", "docs/setters.md"] {
        println!("cargo::rerun-if-changed={page}");
        described.extend(described_in(&read(&root.join(page))?));
    }
    fs::write(out.join("manual.rs"), format!("static MANUAL: &[(&str, &str)] = &{described:?};\n"))
}

fn main() -> io::Result<()> {
    let root = env::current_dir()?;
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    write_manual(&root, &out)?;
    let mut files = Vec::new();
    let mut index = Vec::new();
    for folder in ["genres", "library"] {
        println!("cargo::rerun-if-changed={folder}");
        for path in files_in(&root.join(folder))? {
            let mut text = read(&path)?;
            let name = path.file_stem().unwrap_or_default();
            index.extend(names_in(&text).into_iter().map(|name| (name.to_owned(), files.len())));
            let subjects = path.with_extension("");
            let appended = if subjects.is_dir() { append_subjects(&mut text, &subjects)? } else { Vec::new() };
            let appended = appended.join(", ");
            let is_genre = folder == "genres";
            files.push(format!(
                "BuiltIn {{ name: {name:?}, text: {text:?}, is_genre: {is_genre}, appended: &[{appended}] }}"
            ));
        }
    }
    index.sort();
    index.dedup();
    if let Some([(name, _), _]) = index.array_windows().find(|[a, b]| a.0 == b.0) {
        println!("cargo::error=two built-in files define `{name}`");
    }
    let code =
        format!("static FILES: &[BuiltIn] = &[{}];\nstatic INDEX: &[(&str, usize)] = &{index:?};\n", files.join(",\n"));
    fs::write(out.join("catalog.rs"), code)
}
