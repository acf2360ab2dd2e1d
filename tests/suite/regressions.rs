//! Inputs that once made puzc panic, hang or fill the memory, each shrunk and kept with its right answer.

fn assert_past(limit: &str, text: &str) {
    let error = puzc::compile(text).expect_err("this is past a limit");
    assert!(error.message().starts_with("this is past the limit of ") && error.message().contains(limit), "{error}");
}

/// `a0` is `first`, and each further name is `step` with the name before it for `@`. So is `last`.
fn chain(first: &str, step: &str, length: usize, last: &str) -> String {
    let after = |text: &str, at: usize| text.replace('@', &format!("a{at}"));
    let lets: String = (0..length).map(|at| format!("let a{} = {}\n", at + 1, after(step, at))).collect();
    format!("var x in 1..2\nlet a0 = {first}\n{lets}{}", after(last, length))
}

#[test]
fn an_array_with_too_many_dimensions() {
    assert_past("levels of nesting", &format!("var a[{}] in 1..2", vec!["1..1"; 300].join(", ")));
}

#[test]
fn an_array_that_is_vast_only_when_it_is_shown() {
    assert_past("items in a list", "var a[1..30000, 1..30000, []] in 1..2");
    assert_past("items in a list", "var a[1..10000, [r1c1, r1000c1000]] in 1..2");
    assert_past("steps", &format!("var a[1..1000, 1..300] in {{\"{}\"}}", "a".repeat(1000)));
}

#[test]
fn a_word_with_too_many_places() {
    assert_past("bits in a number", &format!("{} = 1", "?".repeat(200_000)));
}

#[test]
fn very_many_short_statements() {
    assert_past("words, numbers and signs", &format!("var x in 1..2\n{}", "x=1\n".repeat(700_000)));
}

#[test]
fn a_very_long_string_name_or_entry() {
    let long = "a".repeat(1001);
    for text in [format!("let s = \"{long}\""), format!("var {long} in bool"), format!("let g = grid {{ {long} b }}")] {
        assert_past("bytes in a name", &text);
    }
}

#[test]
fn choices_that_share_their_options() {
    let text = chain("[1]", "if x = 1 then @ else @", 60, "sum(@) = 1");
    assert_past("steps", &text);
}

#[test]
fn windows_that_are_many_and_large() {
    assert_past("steps", "len(windows(block(r1c1, r200c200), 100, 100)) = 1");
}

#[test]
fn constant_lists_that_share_their_parts() {
    assert_past("steps", &chain("[1, 1]", "[@, @]", 11, "var y[[[i, @] for i in 1..100000]] in bool"));
}

#[test]
fn a_picture_with_one_very_wide_cell_is_left_out_of_the_text() {
    let text =
        format!("var p in 1..1; outline([r1c1, r900c900], style: \"grid\"); write(r1c1, \"{}\")", "a".repeat(1000));
    assert_eq!(puzc::compile(&text).unwrap().solutions().next().unwrap().unwrap().to_string(), "p = 1");
}

#[test]
fn a_comment_ends_no_layout_that_has_had_no_bar() {
    let error = puzc::compile("T)E\n#\nE\nN\n---").unwrap_err();
    assert_eq!(error.message(), "a long division starts with its quotient, then `DIVISOR)DIVIDEND`");
}
