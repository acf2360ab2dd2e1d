//! Which spellings are one letter.

use unicode_normalization::UnicodeNormalization;

/// Whether a text spells with `ı` or `İ` outside its comments. Its alphabet then pairs `i` with `İ`, and `ı` with `I`.
pub(super) fn has_two_is(text: &str) -> bool {
    !text.is_ascii() && text.lines().any(|line| line.split('#').next().unwrap_or_default().contains(['ı', 'İ']))
}

/// The name of a letter, which is one character with its marks: its capital, if that is one letter too.
pub(super) fn capital(letter: &str, has_two_is: bool) -> String {
    match letter {
        "i" if has_two_is => return "İ".into(),
        // The capital of `ß` is `SS`, so `ẞ` joins the small letter.
        "ẞ" => return "ß".into(),
        _ if letter.is_ascii() => return letter.to_ascii_uppercase(),
        _ => {}
    }
    let mut parts: Vec<char> = letter.nfd().collect();
    let mut capitals = parts[0].to_uppercase();
    if let (Some(capital), None) = (capitals.next(), capitals.next()) {
        parts[0] = capital;
    }
    parts.into_iter().nfc().collect()
}
