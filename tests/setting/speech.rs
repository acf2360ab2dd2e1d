//! What `speak` says, and that every built-in genre is explained in words.

use std::fs;

use super::{items, puzc};

fn sentences(arguments: &[&str], input: &str) -> Vec<String> {
    let ran = puzc(&[&["explain", "--json"], arguments].concat(), input);
    assert_eq!(ran.err, "", "{arguments:?}");
    items(&ran.json()[0]["steps"]).map(|step| step["text"].as_str().unwrap().to_owned()).collect()
}

/// Whether a sentence has an entry such as `shaded[r1c1]`, some quoted source, or a text of `speak` that is not filled in.
fn is_raw(sentence: &str) -> bool {
    let has_entry = sentence.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphanumeric() && pair[1] == b'[');
    has_entry || sentence.contains(['`', '%', '|', '…'])
}

#[test]
fn every_genre_words_its_first_steps() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/genres")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = names.filter(|name| name.ends_with(".puz")).collect();
    assert!(names.len() > 100);
    for name in names {
        let steps = sentences(&["-n", "8", &format!("examples/{name}")], "");
        assert!(!steps.is_empty(), "{name} has no steps");
        for step in steps {
            // A regular expression is a clue, and has such signs of its own.
            let words = step.split("the pattern ").next().unwrap();
            assert!(!is_raw(words), "{name}: {step}");
        }
    }
}

#[test]
fn an_array_without_words_is_raw() {
    let puzzle = "var lit[r1c1..r1c2] in bool; count(lit) = 2";
    assert!(is_raw(&sentences(&["-"], &format!(r#"{puzzle}, "both""#))[0]));
    assert!(is_raw(&sentences(&["-"], &format!(r#"{puzzle}; speak(lit, "% is|are on", "% is|are off")"#))[0]));
}

#[test]
fn the_last_speak_words_the_places_together() {
    let puzzle = r#"var lit[r1c1..r1c2] in bool
        count(lit) = 0, "the dark"
        speak(lit, "% is|are on", "% is|are off")"#;
    assert_eq!(sentences(&["-"], puzzle), ["r1c1 and r1c2 are off: the dark"]);
    let again = format!(r#"{puzzle}; speak(lit, "a lamp is at %", "no lamp is at %")"#);
    assert_eq!(sentences(&["-"], &again), ["no lamp is at r1c1 or r1c2: the dark"]);
}

#[test]
fn any_constant_names_a_value() {
    let puzzle = r#"var way[r1c1..r1c2] in 0..2
        way[r1c1] > 1, "the first"
        way[r1c2] % 2 = 1, "the second"
        speak(way, "the goal|goals of %", values: ["none", 7, r3c3])"#;
    let steps = sentences(&["-"], puzzle);
    assert!(steps[0].starts_with("the goal of r1c1 is r3c3"), "{steps:?}");
    assert!(steps[1].starts_with("the goal of r1c2 is 7"), "{steps:?}");
}
