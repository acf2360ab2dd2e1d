//! `puzc generate`.

use std::num::NonZeroUsize;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::arguments::{Generate, Inputs};
use super::batch::{Job, Output, Run};
use super::examined::{Examined, plural};
use super::outlet::Outlet;
use super::report::{Format, Heading, Report};
use super::{Code, files};
use crate::error::{Error, Result};
use crate::generate::{Generator, Template, WordList};
use crate::input;
use crate::render::json;
use crate::search::Settings;
use crate::snippet::Level;
use crate::source::inert;

/// Rules may allow only a few puzzles, so the search ends after drawing old ones this many times in a row.
const MOST_REPEATS: usize = 500;
/// How many pieces of work each thread is given between two rounds of printing.
const WAVE_A_THREAD: usize = 8;

pub(super) fn generate(run: Run, options: Generate) -> Result<Code> {
    let one_line = run.common.one_line;
    if let Some(path) = options.words.clone() {
        return run.single_task(path.display().to_string(), move |heading, settings, outlet| {
            sums(&path, &options, one_line, heading, settings, outlet)
        });
    }
    let inputs = Inputs { files: options.file.iter().cloned().collect(), text: options.text.clone() };
    run.each_puzzle(inputs, Output::Text, move |job| {
        let mut examined = Examined::new(job, Report::silent(&job.heading))?;
        if examined.solutions.is_empty() {
            return Ok(examined.finish(report_conflict));
        }
        job.outlet.print_then("", Some(job.heading.ending()));
        add_givens(job, &examined, &options, one_line).map_err(|error| error.in_sources(&examined.instance.sources))
    })
}

/// Says why the rules have no solution. Standard output is for puzzles, so a text goes to standard error.
fn report_conflict(examined: &mut Examined) -> Result<()> {
    let outcome = examined.conflict();
    if examined.job.heading.format != Format::Json {
        let words = examined.report.conclusion.replace(String::new());
        examined.job.outlet.say(&words.unwrap_or_default());
    }
    outcome
}

fn add_givens(job: &Job, examined: &Examined, options: &Generate, one_line: bool) -> Result<Code> {
    let (Examined { instance, solutions, .. }, Job { settings, outlet, heading, .. }) = (examined, job);
    let generator = Generator::new(instance, &solutions[0], options.symmetry, settings)?;
    let template = Template::new(job.item, instance, &solutions[0], &settings.budget)?;
    let wanted = options.most.map_or(1, NonZeroUsize::get);
    let (mut made, mut drawn, mut repeats) = (FxHashSet::default(), 0, 0);
    while made.len() < wanted && repeats < MOST_REPEATS {
        outlet.progress(format!("{} of {wanted} puzzles made", made.len()));
        let wave = (wanted - made.len()).min(WAVE_A_THREAD * settings.threads.count()) as u64;
        for givens in settings.map((drawn..drawn + wave).collect(), |number| generator.puzzle(options.seed, number)) {
            let givens = givens?;
            let line = one_line.then(|| template.one_line(&givens)).flatten();
            let (is_line, text) = (line.is_some(), line.unwrap_or_else(|| template.text(&givens)));
            if repeats >= MOST_REPEATS || !made.insert(text.clone()) {
                repeats += 1;
                continue;
            }
            repeats = 0;
            print(heading, outlet, &text, (made.len() > 1 || !heading.is_alone) && !is_line);
        }
        drawn += wave;
    }
    if made.len() < wanted {
        let warning = format!("only {} different {} turned up", made.len(), plural(made.len(), "puzzle"));
        outlet.say(&Error::input(warning).styled(Level::Warning));
    }
    Ok(Code::Success)
}

fn sums(
    path: &Path,
    options: &Generate,
    one_line: bool,
    heading: &Heading,
    settings: &Settings,
    outlet: &Outlet,
) -> Result<Code> {
    let (reader, label) = files::open(path)?;
    let list = WordList::new(&input::decode(reader, label)?, options.addends.into(), options.seed)?;
    let (wanted, mut made) = (options.most.map_or(usize::MAX, NonZeroUsize::get), 0);
    let (mut families, alone) = (list.families(), Settings { threads: Default::default(), ..settings.clone() });
    while made < wanted {
        let wave: Vec<_> = families.by_ref().take(WAVE_A_THREAD * settings.threads.count()).collect();
        let Some(first) = wave.first() else { break };
        outlet.progress(format!("{made} found, {} of {} words tried as the total", first.total, list.len()));
        let search = |family| {
            let mut found = Vec::new();
            (list.search(family, wanted - made, &alone, &mut found), found)
        };
        for (outcome, found) in settings.map(wave, search) {
            for text in found.iter().take(wanted - made) {
                // Without `-n` the output is a list to choose from.
                print(heading, outlet, text, made > 0 && options.most.is_some() && !one_line);
                made += 1;
            }
            outcome.or_else(|error| if made == wanted { Ok(()) } else { Err(error) })?;
        }
    }
    if made == 0 {
        let warning = Error::input(format!("no sum of {} of these words has exactly one solution", options.addends));
        outlet.say(&warning.styled(Level::Warning));
    }
    Ok(if made == 0 { Code::NoSolution } else { Code::Success })
}

fn print(heading: &Heading, outlet: &Outlet, puzzle: &str, is_set_apart: bool) {
    if heading.format == Format::Json {
        return outlet.print(format!(
            "{},\"status\":\"unique\",\"puzzle\":{}}}\n",
            heading.json(),
            json::string(puzzle)
        ));
    }
    // Tabs stay, since they may line up a layout.
    let line = |line: &str| line.split('\t').map(inert).collect::<Vec<_>>().join("\t") + "\n";
    outlet.print(
        is_set_apart.then_some(input::SEPARATOR).into_iter().chain(puzzle.lines()).map(line).collect::<String>(),
    );
}
