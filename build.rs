//! Compiles `genres/` and `library/` into the crate, with an index of the names that they define.

use std::path::Path;
use std::{env, fs, io};

/// The names of a file's top-level definitions, and the other names that its header gives.
fn names_in(text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for line in text.lines() {
        if let Some(("genre" | "rule" | "let", rest)) = line.split_once(' ') {
            names.extend(rest.split(['(', ' ']).next().filter(|name| !name.starts_with('_')));
        } else if let Some((_, others)) = line.strip_prefix("# Group: ").and_then(|line| line.split_once("names: ")) {
            names.extend(others.trim_end_matches('.').split(", "));
        }
    }
    names
}

fn main() -> io::Result<()> {
    let root = env::current_dir()?;
    let mut files = Vec::new();
    let mut index = Vec::new();
    for folder in ["genres", "library"] {
        println!("cargo::rerun-if-changed={folder}");
        let mut paths = Vec::new();
        for entry in fs::read_dir(root.join(folder))? {
            paths.push(entry?.path());
        }
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "puz"));
        paths.sort();
        for path in paths {
            let text = fs::read_to_string(&path)?.replace("\r\n", "\n");
            let name = path.file_stem().unwrap_or_default();
            index.extend(names_in(&text).into_iter().map(|name| (name.to_owned(), files.len())));
            files.push(format!("BuiltIn {{ name: {name:?}, text: {text:?}, is_genre: {} }}", folder == "genres"));
        }
    }
    index.sort();
    index.dedup();
    if let Some([(name, _), _]) = index.array_windows().find(|[a, b]| a.0 == b.0) {
        println!("cargo::error=two built-in files define `{name}`");
    }
    let code =
        format!("static FILES: &[BuiltIn] = &[{}];\nstatic INDEX: &[(&str, usize)] = &{index:?};\n", files.join(",\n"));
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("catalog.rs"), code)
}
