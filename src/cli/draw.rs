//! `puzc draw`.

use super::Code;
use super::arguments::Draw;
use super::batch::{Output, Run};
use super::document::deliver;
use crate::error::{Error, Result};
use crate::render::{View, svg, why_no_solution};
use crate::search;
use crate::snippet::Level;

pub(super) fn draw(run: Run, Draw { convert, solved }: Draw) -> Result<Code> {
    run.each_puzzle(convert.input.clone().into(), Output::Document, move |job| {
        let instance = job.compile()?;
        convert.keep_inputs(&instance.sources)?;
        let draw = |solution: Option<&View>| {
            let picture = svg::draw(&instance, solution)?;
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
