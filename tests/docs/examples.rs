//! Puzzles that state their result in comments.

use std::path::Path;

use crate::{assert_none, files, read, root};

fn stated<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix("# ")?.strip_prefix(key)?.strip_prefix(": "))
}

/// Compiles a file, and compares it with any result that it states.
pub fn verify(path: &Path) -> Result<(), String> {
    let (text, puzzle) = (read(path), puzc::compile_file(path).map_err(|error| error.to_string())?);
    if let Some(expected) = stated(&text, "solutions") {
        let count = puzzle.count().map_err(|error| error.to_string())?;
        if expected.parse() != Ok(count) {
            return Err(format!("it has {count} solutions, not {expected}"));
        }
    }
    if let Some(expected) = stated(&text, "objective") {
        let best = puzzle.solutions().next().and_then(|solution| solution.ok()?.objective());
        if best != Some(puzc::Value::Number(expected.parse().unwrap())) {
            return Err(format!("its objective is {best:?}, not {expected}"));
        }
    }
    Ok(())
}

#[test]
fn each_example_has_the_result_that_it_states() {
    assert_none(files("examples", "puz").iter().filter_map(|path| {
        let outcome = stated(&read(path), "solutions").map(drop).ok_or("it has no `# solutions:` line".into());
        outcome.and_then(|()| verify(path)).err().map(|problem| format!("{}: {problem}", path.display()))
    }));
}

#[test]
fn each_genre_has_an_example_with_one_solution() {
    assert_none(files("genres", "puz").iter().filter_map(|genre| {
        let example = root().join("examples").join(genre.file_name()?);
        let is_unique = example.exists() && stated(&read(&example), "solutions") == Some("1");
        (!is_unique).then(|| format!("{} is missing or not unique", example.display()))
    }));
}
