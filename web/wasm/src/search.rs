//! The calls that search. Numbers go out as text, since those of JavaScript end at 53 bits.

use std::cell::RefCell;
use std::time::Duration;

use puzc::{Conflict, Error, Options, Place, Puzzle, Solution, Step, Verdict, Wanted};
use serde_json::{Value as Json, json};

use crate::Answer;
use crate::progress::options;
use crate::text::Text;

/// When steps must be found again for a picture, this many more are found with it.
const STEPS_AHEAD: usize = 20;

thread_local! {
    /// The last explanation, whose pictures are drawn one at a time.
    static STEPS: RefCell<Option<(Text, Vec<Step>)>> = const { RefCell::new(None) };
}

pub fn shown(solution: &Solution) -> Json {
    json!({
        "text": solution.text(false),
        "svg": solution.draw().ok().map(|drawing| drawing.svg),
        "key": json!(solution.values().iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>()).to_string(),
    })
}

pub fn worded(step: &Step) -> Json {
    json!({ "text": step.text, "pattern": step.pattern })
}

fn outcome(verdict: &Verdict) -> Json {
    json!({
        "status": verdict.status,
        "count": verdict.count.to_string(),
        "complete": verdict.complete,
        "objective": verdict.objective.as_ref().map(ToString::to_string),
        "diagnostics": verdict.diagnostics,
    })
}

/// A call that failed has no answer.
pub fn ended(verdict: &Verdict) -> Result<Json, Error> {
    verdict.error.clone().map_or_else(|| Ok(outcome(verdict)), Err)
}

pub fn solve(puzzle: &Puzzle, most: Option<u64>) -> Json {
    let solved = puzzle.solve(most.map_or(Wanted::Verdict, Wanted::UpTo), &options());
    json!({ "verdict": outcome(&solved.verdict), "solutions": solved.solutions.iter().map(shown).collect::<Json>() })
}

/// The warnings, with those of slips that explain a verdict. There is no clock to limit the search for them.
pub fn slips(puzzle: &Puzzle) -> Json {
    json!(puzzle.solve(Wanted::Verdict, &Options::new().look_for_slips(Duration::MAX)).verdict.diagnostics)
}

pub fn count(puzzle: &Puzzle) -> Answer {
    ended(&puzzle.count_with(None, &options()))
}

pub fn candidates(puzzle: &Puzzle) -> Answer {
    let candidates = puzzle.candidates(&options());
    let verdict = &candidates.solved.verdict;
    let marks = candidates.marks.filter(|_| verdict.count != 0).map(|marks| {
        let svg = marks.draw().ok().map(|drawing| drawing.svg);
        json!({ "text": marks.text(false), "svg": svg, "settled": marks.settled(), "entries": marks.entries() })
    });
    Ok(json!({ "verdict": ended(verdict)?, "marks": marks }))
}

pub fn check(puzzle: &Puzzle) -> Answer {
    let check = puzzle.check(&options());
    let differences: Vec<String> = check.differences.iter().flatten().map(ToString::to_string).collect();
    Ok(json!({
        "verdict": ended(&check.solved.verdict)?,
        "svg": check.draw(),
        "spare": places(check.redundant.as_deref().unwrap_or_default()),
        "differences": differences,
        "conflict": check.conflict.as_ref().map(clash),
    }))
}

fn clash(conflict: &Conflict) -> Json {
    let reason = conflict.contradiction.as_ref().map(|note| &note.message);
    json!({ "clues": places(&conflict.clues), "rules": conflict.rules, "reason": reason })
}

fn places(places: &[Place]) -> Json {
    places.iter().map(|place| json!({ "range": place.range, "text": place.text })).collect()
}

pub fn explain(text: Text) -> Answer {
    let explanation = text.puzzle()?.explain(None, &options());
    let steps = explanation.steps.unwrap_or_default();
    let answer = json!({
        "verdict": ended(&explanation.solved.verdict)?,
        "steps": steps.iter().map(worded).collect::<Json>(),
        "difficulty": explanation.difficulty,
    });
    STEPS.set(Some((text, steps)));
    Ok(answer)
}

/// The position at one step.
pub fn step(text: Text, index: usize) -> Answer {
    let steps = match STEPS.take() {
        Some((known, steps)) if known == text && index < steps.len() => steps,
        _ => text.puzzle()?.explain(Some(index + STEPS_AHEAD), &Options::new()).steps.unwrap_or_default(),
    };
    let answer = json!(steps.get(index).map(position));
    STEPS.set(Some((text, steps)));
    Ok(answer)
}

pub fn position(step: &Step) -> Json {
    json!({ "text": step.board(false), "svg": step.draw().ok().map(|drawing| drawing.svg) })
}
