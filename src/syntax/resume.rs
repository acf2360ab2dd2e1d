//! Finds the end of a statement that cannot be parsed, from its brackets and its lines.
//!
//! Where in doubt it skips more: an error that is missed shows in the next run, but one that is invented misleads.

/// Where reading goes on.
pub(super) enum Resume {
    /// After the statement.
    After(usize),
    /// After the `{` of a block whose head is broken.
    InBlock(usize),
}

/// Whether a text starts with a keyword that a block follows.
pub(super) fn opens_a_block(text: &str) -> bool {
    let keyword = text.split(|c: char| !c.is_alphanumeric() && c != '_').next();
    matches!(keyword, Some("for" | "if" | "else" | "rule" | "genre"))
}

/// `text` runs from the start of the statement, which is indented by `indent`, to the end of the file.
pub(super) fn after_statement(text: &str, indent: usize) -> Resume {
    let has_block = opens_a_block(text);
    let mut has_open_bracket = false;
    let mut code_end = 0;
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        let rest = &text.as_bytes()[at..];
        let length = match byte {
            b'{' if has_block && !starts_a_set(&text[..code_end]) => return Resume::InBlock(at + 1),
            b';' | b'}' if at > 0 => return Resume::After(at),
            b'\n' if !goes_on(&text[..code_end], &text[at..], has_open_bracket.then_some(indent)) => {
                return Resume::After(at);
            }
            b'\n' => text.len() - at - next_code(&text[at..]).len(),
            b'#' | b'"' => token_length(rest),
            b'{' => rest.iter().position(|&byte| byte == b'}').map_or(rest.len(), |close| close + 1),
            b'(' | b'[' if !has_open_bracket => {
                let length = bracketed_length(rest);
                has_open_bracket = length.is_none();
                length.unwrap_or(1)
            }
            _ => text.ceil_char_boundary(at + 1) - at,
        };
        at += length;
        if byte != b'#' && !byte.is_ascii_whitespace() {
            code_end = at;
        }
    }
    Resume::After(text.len())
}

/// The length of a comment or a string, either of which ends with its line at the latest.
fn token_length(rest: &[u8]) -> usize {
    let is_string = rest[0] == b'"';
    match rest[1..].iter().position(|&byte| byte == b'\n' || (is_string && byte == b'"')) {
        Some(end) if rest[end + 1] == b'"' => end + 2,
        Some(end) => end + 1,
        None => rest.len(),
    }
}

/// The length of what a bracket encloses, with both ends. `None` if it is never closed.
fn bracketed_length(text: &[u8]) -> Option<usize> {
    let mut open = Vec::new();
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        at += if matches!(byte, b'#' | b'"') { token_length(&text[at..]) } else { 1 };
        match byte {
            b'(' | b'[' | b'{' => open.push(byte),
            b')' | b']' | b'}' if (open.pop()? == b'{') != (byte == b'}') => return None,
            _ => {}
        }
        if open.is_empty() {
            return Some(at);
        }
    }
    None
}

fn starts_a_set(before: &str) -> bool {
    before.ends_with([',', ':', '(', '[']) || before.ends_with(" in")
}

/// The text from its first character that is neither white space nor in a comment.
fn next_code(mut text: &str) -> &str {
    text = text.trim_start();
    while text.starts_with('#') {
        text = text[token_length(text.as_bytes())..].trim_start();
    }
    text
}

/// Whether a statement goes on past a line end. `open_at` is its indentation, if it has a bracket that is never closed.
fn goes_on(before: &str, after: &str, open_at: Option<usize>) -> bool {
    const JOINING_WORDS: [&str; 9] = [" and", " or", " xor", " not", " div", " in", " if", " then", " else"];
    let next = next_code(after);
    let next_indent = after[..after.len() - next.len()].rsplit('\n').next().map_or(0, str::len);
    let starts_anew = ["var ", "let ", "rule ", "genre ", "require ", "use "].iter().any(|word| next.starts_with(word));
    let ends_open = before.ends_with(['+', '-', '*', '/', '=', '<', '>', ',', '(', '[', '^', '%'])
        || JOINING_WORDS.iter().any(|word| before.ends_with(word));
    let is_continued = next.starts_with(['{', ')', ']']) || open_at.is_some_and(|indent| next_indent > indent);
    !starts_anew && (ends_open || is_continued)
}
