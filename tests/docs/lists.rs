//! The manual's lists of genres and of the library, which are made from their files.

use puzc::Genre;

use crate::{files, read, root};

/// Compares the end of a page, after a heading, with what it should be.
fn assert_ends_with(page: &str, heading: &str, made: &str) {
    let text = read(page);
    let (start, listed) = text.split_once(heading).unwrap_or_else(|| panic!("{page} has no {heading:?}"));
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(root().join(page), format!("{start}{heading}{made}")).unwrap();
    } else {
        assert!(listed == made, "{page} is out of date: run `BLESS=1 cargo test --test docs`");
    }
}

/// What stands in a line between `start` and the brace or the `=` of its body.
fn signature<'a>(line: &'a str, start: &str) -> Option<&'a str> {
    line.strip_prefix(start)?.split(" {").next()?.split(" =").next().filter(|name| !name.starts_with('_'))
}

pub fn without_setter(source: &str) -> &str {
    source.split("\ngenre set_").next().unwrap()
}

fn unknowns(source: &str) -> Vec<String> {
    let declared =
        without_setter(source).lines().filter_map(|line| line.strip_prefix("  var ")?.split(['[', ' ']).next());
    let is_latin_square = without_setter(source).contains("\n  latin_square(");
    declared.chain(is_latin_square.then_some("digit")).map(|name| format!("`{name}`")).collect()
}

fn row(genre: &Genre) -> String {
    let Genre { name, rules, source, .. } = genre;
    let call = source.lines().find_map(|line| signature(line, "genre ")).unwrap();
    let others: String = genre.other_names.iter().map(|other| format!(", `{other}`")).collect();
    let has_link = if source.contains("\n  link(") { "yes" } else { "" };
    let unknowns = unknowns(source).join(", ");
    format!(
        "| [`{call}`](../examples/{name}.puz){others} | {} | {unknowns} | {has_link} |\n",
        rules.replace('|', "\\|")
    )
}

#[test]
fn the_list_of_genres_is_current() {
    let mut genres = Genre::all();
    genres.sort_by_key(|genre| genre.group);
    let mut list = format!("\nThere are {} genres.\n", genres.len());
    for group in genres.chunk_by(|a, b| a.group == b.group) {
        let (first, rest) = group[0].group.split_at(1);
        list += &format!("\n### {}{rest}\n\n", first.to_uppercase());
        list += "| call and other names | rules | unknowns | puzz.link |\n|---|---|---|---|\n";
        list.extend(group.iter().map(row));
    }
    assert_ends_with("docs/pencil-puzzles.md", "## The list\n", &list);
}

#[test]
fn each_genre_has_rules_and_a_known_group() {
    for genre in Genre::all() {
        assert!(["loops", "numbers", "objects", "paths", "pieces", "shading"].contains(&genre.group), "{}", genre.name);
        assert!(
            genre.rules.ends_with('.') && genre.source.contains(&format!("\ngenre {}(", genre.name)),
            "{}",
            genre.name
        );
    }
    assert!(read("README.md").contains(&format!("{} genres", Genre::all().len())), "the README's count is out of date");
}

#[test]
fn the_list_of_the_library_is_current() {
    let mut list = "\n| call | meaning |\n|---|---|\n".to_owned();
    for text in files("library", "puz").iter().map(read) {
        let mut comment = Vec::new();
        for line in text.lines() {
            if let Some(call) = signature(line, "let ").or_else(|| signature(line, "rule ")) {
                assert!(!comment.is_empty(), "`{call}` has no comment");
                list += &format!(
                    "| `{call}` | {}{} |\n",
                    if line.starts_with("rule") { "Rule. " } else { "" },
                    comment.join(" ")
                );
            }
            match line.strip_prefix("# ") {
                Some(words) => comment.push(words),
                None => comment.clear(),
            }
        }
    }
    assert_ends_with("docs/writing-a-genre.md", "Each is found by its name, with no `use`.\n", &list);
}
