//! `puzc draw`.

use std::path::Path;

use super::Code;
use super::arguments::Draw;
use super::batch::{Output, Run};
use super::document::deliver;
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::render::{View, svg, undrawn_clues, why_no_solution};
use crate::search;
use crate::snippet::{self, Level, Underline};
use crate::source::excerpt;

/// The extensions of pictures and documents that are not SVG.
const OTHER_FORMATS: &str = "ai apng avif bmp doc docx emf eps gif heic heif ico jfif jp2 jpe jpeg jpg jxl odg odt pbm pdf \
    pgm png pnm ppm pptx ps psd rtf svgz tex tga tif tiff webp wmf xps";
/// Of more statements than this, the rest are only counted.
const MOST_UNDERLINED: usize = 30;

pub(super) fn draw(run: Run, Draw { convert, solved }: Draw) -> Result<Code> {
    run.each_puzzle(convert.input.clone().into(), Output::Document, move |job| {
        convert.output.as_deref().map_or(Ok(()), check_name)?;
        let instance = job.compile()?;
        convert.keep_inputs(&instance.sources)?;
        let draw = |solution: Option<&View>| {
            let picture = svg::draw(&instance, solution)?;
            job.outlet.say(&undrawn_warning(&instance).unwrap_or_default());
            deliver(job, convert.output.as_deref(), |out| out.write_all(picture.as_bytes()))
        };
        if !solved {
            return draw(None);
        }
        let mut solutions = search::start(&instance, &job.settings, &mut |_| Ok(()))?;
        let Some(values) = solutions.next()? else {
            job.outlet.say(&Error::input("there is no solution to draw").styled(Level::Error));
            job.outlet.say(&why_no_solution(&instance).unwrap_or_default());
            return Ok(Code::NoSolution);
        };
        // The picture is kept even if time runs out in the search for a second solution.
        let code = draw(Some(&View::new(&instance, &values)))?;
        if solutions.next()?.is_some() {
            job.outlet
                .say(&Error::input("there are several solutions, and one of them is drawn").styled(Level::Warning));
        }
        Ok(code)
    })
}

/// Refuses a name that promises another format.
fn check_name(output: &Path) -> Result<()> {
    let extension = output.extension().unwrap_or_default();
    let Some(format) = OTHER_FORMATS.split(' ').find(|format| extension.eq_ignore_ascii_case(format)) else {
        return Ok(());
    };
    let name = excerpt(&output.display().to_string());
    let error = Error::input(format!("`draw` writes only SVG, but `{name}` names a {} file", format.to_uppercase()));
    Err(error.help("write a `.svg` file, and convert it with a tool such as `rsvg-convert` or Inkscape"))
}

fn undrawn_warning(instance: &Instance) -> Option<String> {
    let clues = undrawn_clues(instance);
    let mut title = match clues.len() {
        0 => return None,
        1 => "the picture leaves out this clue, which has no mark".to_owned(),
        count => format!("the picture leaves out {count} clues that have no mark"),
    };
    if clues.len() > MOST_UNDERLINED {
        title += &format!("; these are the first {MOST_UNDERLINED}");
    }
    let underline = |&span| Underline { span, primary: true, label: "" };
    let underlines: Vec<Underline> = clues.iter().take(MOST_UNDERLINED).map(underline).collect();
    let help =
        "the picture alone may have more solutions: print the rest beside it, or state it in a rule that also draws";
    Some(snippet::render(Level::Warning, &title, Some(&instance.sources), &underlines, Some(help)))
}
