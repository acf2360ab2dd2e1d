//! The commands that describe puzc itself: `genres`, `completions` and `man`.

use clap::CommandFactory;
use puzc::{Error, Genre};

use super::arguments::Arguments;
use super::batch::Run;
use super::code::{Code, Result};
use super::json;

pub(super) fn genres(run: Run, name: Option<&str>) -> Result<Code> {
    let chosen = match name {
        Some(name) => vec![Genre::named(name)?],
        None => Genre::all(),
    };
    let text = match (run.common.json, name) {
        (true, _) => chosen.iter().map(|genre| json::text(genre) + "\n").collect(),
        (false, Some(_)) => chosen[0].source.into(),
        (false, None) => in_groups(chosen),
    };
    run.print(text)
}

/// A line for each genre, with its other names and its rules.
fn in_groups(mut genres: Vec<Genre>) -> String {
    genres.sort_by_key(|genre| genre.group);
    let mut text = String::new();
    for group in genres.chunk_by(|a, b| a.group == b.group) {
        text += &format!("{}:\n", group[0].group);
        for Genre { name, other_names, rules, .. } in group {
            let others = if other_names.is_empty() { String::new() } else { format!(" ({})", other_names.join(", ")) };
            text += &format!("  {name}{others}: {rules}\n");
        }
        text.push('\n');
    }
    text + "`puzc genres NAME` prints one in full.\n"
}

pub(super) fn completions(run: Run, shell: clap_complete::Shell) -> Result<Code> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "puzc", &mut script);
    run.print(script)
}

/// One page, with a section for each command.
pub(super) fn manual(run: Run) -> Result<Code> {
    let render = || {
        let (command, mut page) = (Arguments::command().disable_help_subcommand(true), Vec::new());
        let main = clap_mangen::Man::new(command.clone());
        main.render_title(&mut page)?;
        main.render_name_section(&mut page)?;
        main.render_synopsis_section(&mut page)?;
        main.render_options_section(&mut page)?;
        for subcommand in command.get_subcommands() {
            let help = subcommand
                .clone()
                .bin_name(format!("puzc {}", subcommand.get_name()))
                .disable_help_flag(true)
                .render_help()
                .to_string();
            let lines: String = help
                .lines()
                .map(|line| format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq")))
                .collect();
            page.extend(format!(".SH \"PUZC {}\"\n.nf\n{lines}.fi\n", subcommand.get_name().to_uppercase()).bytes());
        }
        main.render_extra_section(&mut page).map(|()| page)
    };
    run.print(render().map_err(|error| Error::io("write the page", &error))?)
}
