//! `puzc explain`.

use std::num::NonZeroUsize;

use super::Code;
use super::arguments::Explain;
use super::batch::{Output, Run};
use super::examined::{Examined, plural};
use super::report::{Format, Report};
use crate::analyse::{self, Candidates, Step, Technique};
use crate::error::Result;
use crate::render::{View, json};

/// For each technique: its name in JSON, its words in the summary, and the difficulty of a puzzle that needs it.
fn names(technique: Technique) -> [&'static str; 3] {
    match technique {
        Technique::Single => ["single", "by singles", "easy"],
        Technique::OneRule => ["one_rule", "from one rule", "medium"],
        Technique::TwoRules => ["two_rules", "from two rules", "medium"],
        Technique::Group => ["group", "from a group of rules", "hard"],
        Technique::Search => ["search", "by search", "very hard"],
    }
}

pub(super) fn explain(run: Run, Explain { input, most }: Explain) -> Result<Code> {
    let most = most.map_or(usize::MAX, NonZeroUsize::get);
    run.each_puzzle(input.into(), Output::Text, move |job| {
        Ok(Examined::new(job, Report::without_text(&job.heading))?.finish(|examined| tell(examined, most)))
    })
}

fn tell(examined: &mut Examined, most: usize) -> Result<()> {
    let (job, mut steps) = (examined.job, Vec::new());
    let mut candidates = Candidates::among(&examined.instance, &examined.solutions);
    let progress = |count| job.outlet.progress(format!("{count} candidates found"));
    let outcome = match examined.solutions.len() {
        0 => Ok(()),
        _ => candidates.complete(&job.settings, progress).and_then(|()| {
            analyse::explain(&candidates, &job.settings, |step| {
                if job.heading.format != Format::Json {
                    job.outlet.print(format!("{}. {}.\n", steps.len() + 1, step.text));
                }
                steps.push(step);
                steps.len() < most
            })
        }),
    };
    drop(candidates);
    examined.report.more_json += ",\"steps\":";
    if job.heading.format == Format::Json {
        json::list(&mut examined.report.more_json, &steps, write_step);
    }
    match &outcome {
        Ok(()) if examined.solutions.is_empty() => return examined.conflict(),
        Ok(()) if steps.len() < most => summarise(examined, &steps),
        _ => examined.conclude(""),
    }
    outcome
}

fn write_step(out: &mut String, step: &Step) {
    *out += &format!("{{\"name\":{},\"values\":", json::string(&step.name));
    json::list(out, &step.values, json::key);
    *out += ",\"because\":";
    json::list(out, &step.because, |out, reason| *out += &json::string(reason));
    *out += &format!(",\"text\":{},\"technique\":\"{}\"}}", json::string(&step.text), names(step.technique)[0]);
}

fn summarise(examined: &mut Examined, steps: &[Step]) {
    let mut techniques: Vec<Technique> = steps.iter().map(|step| step.technique).collect();
    techniques.sort_unstable();
    let difficulty = names(techniques.last().copied().unwrap_or(Technique::Single))[2];
    examined.report.more_json += &format!(",\"difficulty\":\"{difficulty}\"");
    let mut text = match &examined.solutions[..] {
        [only] => View::new(&examined.instance, only).text(examined.is_styled()) + "\n",
        _ if steps.is_empty() => format!("Nothing is forced: there is more than one {}.\n", examined.noun()),
        _ => format!("Nothing more is forced: there is more than one {}.\n", examined.noun()),
    };
    if !steps.is_empty() {
        let counts = techniques.chunk_by(|a, b| a == b).map(|run| format!("{} {}", run.len(), names(run[0])[1]));
        let (total, counts) = (plural(steps.len(), "step"), counts.collect::<Vec<_>>().join(", "));
        text = format!("\n{text}Difficulty: {difficulty}. {} {total}: {counts}.\n", steps.len());
    }
    examined.conclude(&text);
}
