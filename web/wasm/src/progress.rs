//! Tells the page how a long call is getting on.

use std::cell::Cell;

use puzc::{Options, Progress};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::search;

/// The page hears of progress at most once in this many milliseconds.
const INTERVAL: f64 = 100.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(progress: &str);

    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

thread_local! {
    static LAST_TOLD: Cell<f64> = const { Cell::new(0.0) };
}

pub fn options() -> Options<'static> {
    LAST_TOLD.set(0.0);
    Options::new().progress(&hear)
}

fn hear(progress: Progress) {
    // Stopping ends the worker, so what is worth keeping is always told.
    let is_kept = matches!(progress, Progress::Deduced { .. } | Progress::Made { .. } | Progress::Improved { .. });
    if !is_kept && now() - LAST_TOLD.get() < INTERVAL {
        return;
    }
    if let Some(news) = news(progress) {
        LAST_TOLD.set(now());
        report_progress(&news.to_string());
    }
}

fn news(progress: Progress) -> Option<Json> {
    let words = |words: String| json!({ "words": words });
    Some(match progress {
        Progress::Found { solution, .. } => json!({ "words": "found a solution", "found": search::shown(solution) }),
        Progress::Improved { solution, bound, .. } => {
            let words = format!("best so far: {}, and none is better than {bound}", solution.objective()?);
            json!({ "words": words, "found": search::shown(solution) })
        }
        Progress::Deduced { step, number, .. } => {
            json!({ "words": format!("step {number}"), "step": search::worded(step) })
        }
        Progress::Made { number, .. } => words(format!("{number} made")),
        Progress::Counted { count, .. } => words(format!("at least {count}")),
        Progress::CluesTried { tried, total, .. } => words(format!("{tried} of {total} clues tried")),
        Progress::CandidatesFound { count, .. } => words(format!("{count} candidates found")),
        Progress::DraftsTried { count, .. } => words(format!("{count} boards tried")),
        Progress::PuzzlesRated { rated, total, .. } => words(format!("{rated} of {total} puzzles rated")),
        _ => return None,
    })
}
