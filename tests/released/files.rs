//! The released `.puz` files keep their meaning.

use std::fs;

use crate::{assert_answer, records, release};

#[test]
fn each_example_has_its_answer() {
    for record in records("examples.jsonl") {
        assert_answer(&release().join("examples").join(record["example"].as_str().unwrap()), &record["answer"]);
    }
}

/// A user's copy of a genre, as `puzc genres NAME` printed it, takes the place of the built-in one.
#[test]
fn each_genre_works_as_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let mut tried = 0;
    for record in records("examples.jsonl") {
        let name = record["example"].as_str().unwrap();
        let Ok(genre) = fs::read_to_string(release().join("genres").join(name)) else { continue };
        let example = fs::read_to_string(release().join("examples").join(name)).unwrap();
        let file = folder.path().join(name);
        fs::write(&file, genre + &example).unwrap();
        assert_answer(&file, &record["answer"]);
        tried += 1;
    }
    assert_eq!(tried, 16);
}
