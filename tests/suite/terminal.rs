//! Colour is puzc's to choose: no control sequence in a user's text reaches the terminal.

use crate::command::{Folder, Ran, run};

const SUDOKU: &str = "1.3..4.2.1.34.2.";

fn has_controls(text: &str) -> bool {
    text.chars().any(|sign| sign.is_control() && !matches!(sign, '\n' | '\t'))
}

#[test]
fn givens_are_bold_only_where_colour_is_wanted() {
    let [always, never, piped] = ["always", "never", "auto"].map(|when| run(&["solve", "--color", when, "-e", SUDOKU]));
    assert_eq!(always.out.matches("\x1b[1m").count(), SUDOKU.matches(char::is_numeric).count());
    assert!(!has_controls(&never.out));
    assert_eq!(piped, never);
    let folder = Folder::new();
    let child = folder.command(&["solve", "-e", SUDOKU]).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1").spawn();
    assert_eq!(Ran::wait_for(child.unwrap()), never);
}

#[test]
fn control_sequences_in_a_puzzle_or_its_name_stay_text() {
    for sequence in ["\x1b[2J", "\x1b]0;title\x07", "\u{9b}2J", "\x08"] {
        let texts = [
            format!("A + {sequence} = B"),
            format!("A = 1 # {sequence}\nA = lost(A) # {sequence}"),
            format!("require false, \"{sequence}\""),
            format!("var x[[\"{sequence}\"]] in 1..1"),
            format!("var x in {{\"{sequence}\", \"b\"}}"),
            format!("akari {{\n. {sequence}\n. .\n}}"),
            format!("use \"{sequence}\""),
        ];
        let name = format!("a{sequence}.puz");
        for text in texts {
            let folder = Folder::new().with(&name, &text);
            for command in [&["solve", "--color", "always"][..], &["solve", "--json"], &["export"]] {
                let ran = folder.run(&[command, &[&name]].concat());
                assert!(matches!(ran.code, Some(0 | 2)), "{ran:?}");
                assert!(!ran.out.contains(sequence) && !ran.err.contains(sequence), "{command:?} {text:?}: {ran:?}");
            }
        }
    }
}
