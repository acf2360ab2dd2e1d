//! The commands that describe puzc itself: `genres`, `completions` and `man`.

use clap::CommandFactory;

use super::Code;
use super::arguments::Arguments;
use super::batch::Run;
use crate::error::{Error, Result};
use crate::ground::library::GENRES;
use crate::ground::nearest;
use crate::render::json;
use crate::source::excerpt;

/// A genre's file opens with a comment that gives its name and then its rules.
fn rules(source: &str) -> String {
    let comment = source.lines().map_while(|line| line.strip_prefix("# ")).collect::<Vec<_>>().join(" ");
    comment.split_once(": ").map_or(comment.as_str(), |(_, rules)| rules).into()
}

pub(super) fn genres(run: Run, name: Option<&str>) -> Result<Code> {
    let chosen: Vec<_> =
        GENRES.into_iter().filter(|(genre, _)| name.is_none_or(|name| name.eq_ignore_ascii_case(genre))).collect();
    if let (Some(name), []) = (name, &chosen[..]) {
        let help = nearest(name, GENRES.map(|(genre, _)| genre)).map(|genre| format!("did you mean `{genre}`?"));
        return Err(Error::input(format!("there is no genre `{}`", excerpt(name)))
            .help(help.unwrap_or("`puzc genres` lists them".into())));
    }
    let entry = |(genre, source): (&str, &str)| match (run.common.json, name) {
        (true, _) => format!(
            "{{\"name\":\"{genre}\",\"rules\":{},\"source\":{}}}\n",
            json::string(&rules(source)),
            json::string(source)
        ),
        (false, Some(_)) => source.into(),
        (false, None) => format!("{genre:14}{}\n", rules(source)),
    };
    let text: String = chosen.into_iter().map(entry).collect();
    run.print(text)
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
