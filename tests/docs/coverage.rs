//! The manual leaves out nothing that the program has, and its links lead somewhere.

use std::process::Command;

use crate::lists::without_setter;
use crate::page::{Page, pages};
use crate::{assert_none, read};

/// What stands between each `before` and the next `after`.
fn between<'a>(text: &'a str, before: &'a str, after: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(before).skip(1).filter_map(move |rest| Some(rest.split_once(after)?.0))
}

fn leading_name(text: &str) -> &str {
    text.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '-')).next().unwrap_or_default()
}

#[test]
fn each_limit_is_listed_with_its_number() {
    let (source, page) = (read("src/limits.rs"), read("docs/limits.md"));
    let number = |text: &str| text.trim().replace(['_', ','], "").parse::<u64>().ok();
    let limit = |fields: &str| {
        let most = between(fields, "most:", ",").next().unwrap();
        let (value, shift) = most.split_once("<<").unwrap_or((most, "0"));
        (number(value).unwrap() << number(shift).unwrap(), between(fields, "what: \"", "\"").next().unwrap().to_owned())
    };
    let row = |line: &str| {
        let mut columns = line.split('|').skip(1);
        Some((number(columns.next()?)?, columns.next()?.trim().to_owned()))
    };
    let constants = between(&source, ": Limit =", "};");
    let (mut limits, mut rows): (Vec<_>, Vec<_>) =
        (constants.map(limit).collect(), page.lines().filter_map(row).collect());
    limits.sort();
    rows.sort();
    assert_eq!(rows, limits);
}

#[test]
fn each_built_in_is_listed_with_its_options() {
    let (source, manual) = (
        read("src/ground/builtin/mod.rs"),
        read("docs/language.md") + &read("docs/writing-a-genre.md") + &read("docs/setters.md"),
    );
    let usages: Vec<_> = ["function(\"", "placed(\"", "statement(\"", "CLUES: &str = \""]
        .iter()
        .flat_map(|kind| between(&source, kind, "\""))
        .collect();
    assert!(usages.contains(&"sum(items)"), "the table of built-ins was not found");
    assert_none(usages.into_iter().filter_map(|usage| {
        let call = format!("`{}(", leading_name(usage));
        let options = || usage.split([' ', '(']).filter(|word| word.ends_with(':'));
        let is_listed = between(&manual, &call, "`").any(|shown| options().all(|option| shown.contains(option)));
        (!is_listed).then(|| format!("`{usage}` is not in the manual"))
    }));
}

#[test]
fn each_genre_is_listed_with_its_public_names() {
    let page = read("docs/genres.md") + &read("docs/pencil-puzzles.md");
    let listed: Vec<_> = page.split('`').skip(1).map(leading_name).collect();
    let sources: String = puzc::Genre::all().iter().map(|genre| without_setter(genre.source)).collect();
    let declarations = ["\ngenre ", "\n  rule ", "\n  var ", "\n  let "];
    let names = declarations.iter().flat_map(|start| sources.split(start).skip(1).map(leading_name));
    let missing = names.filter(|name| !name.starts_with('_') && !listed.contains(name));
    assert_none(missing.map(|name| format!("`{name}` is not in the manual")));
}

#[test]
fn each_command_and_flag_is_listed() {
    let help = |command: &[&str]| {
        let output = Command::new(env!("CARGO_BIN_EXE_puzc")).args(command).arg("--help").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let (overview, manual) = (help(&[]), read("docs/commands.md"));
    let table = between(&overview, "Commands:\n", "\n\n").next().unwrap();
    let commands = table.lines().map(|line| leading_name(line.trim_start())).filter(|&command| command != "help");
    let mentions = commands.flat_map(|command| {
        let text = help(&[command]);
        let flags = text.split(" --").skip(1).map(|flag| format!("--{}", leading_name(flag)));
        flags.chain([format!("`puzc {command}")]).collect::<Vec<_>>()
    });
    assert_none(mentions.filter(|mention| !manual.contains(mention)).map(|mention| format!("{mention} is not listed")));
}

fn has_heading(page: &Page, anchor: &str) -> bool {
    let slug =
        |title: &str| title.to_lowercase().replace(' ', "-").replace(|c: char| c != '-' && !c.is_alphanumeric(), "");
    page.prose().filter(|line| line.starts_with('#')).any(|line| slug(line.trim_start_matches(['#', ' '])) == anchor)
}

#[test]
fn each_link_leads_somewhere() {
    let pages = pages();
    let leads_somewhere = |from: &Page, link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { from.path.clone() } else { from.path.with_file_name(file) };
        let Ok(target) = target.canonicalize() else { return false };
        anchor.is_empty()
            || pages.iter().any(|page| page.path.canonicalize().unwrap() == target && has_heading(page, anchor))
    };
    assert_none(pages.iter().flat_map(|page| {
        let links = page.prose().flat_map(|line| between(line, "](", ")")).filter(|link| !link.contains("://"));
        let broken = links.filter(|link| !leads_somewhere(page, link));
        broken.map(|link| format!("{}: {link} leads nowhere", page.path.display())).collect::<Vec<_>>()
    }));
}
