//! Warns of a slip that explains why a puzzle has no solution or several, by solving it again without the slip.

use std::sync::Arc;
use std::time::Duration;

use crate::budget::Budget;
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::ground::ground;
use crate::instance::Instance;
use crate::model::Doubt;
use crate::search::{self, Settings};
use crate::snippet::Severity;
use crate::source::{FileId, Source, Sources};

/// The fewest doubts whose mending leaves one solution or, failing that, gives some where there were none.
pub(super) fn find(instance: &Instance, found: u64, budget: &Budget, time: Duration) -> Vec<Diagnostic> {
    let doubts = &instance.model().remarks.doubts;
    if found == 1 || doubts.is_empty() {
        return Vec::new();
    }
    let doubts = &doubts[..doubts.len().min(Doubt::MOST)];
    let settings = Settings { budget: budget.within(Some(time)), ..Settings::default() };
    let mut subsets: Vec<u32> = (1..1 << doubts.len()).collect();
    subsets.sort_by_key(|subset| subset.count_ones());
    let mut causes = Vec::new();
    for subset in subsets {
        if settings.budget.check().is_err() {
            break;
        }
        let chosen: Vec<&Doubt> = (0..doubts.len()).filter(|at| subset >> at & 1 == 1).map(|at| &doubts[at]).collect();
        match count_to_two(mended(instance.sources.main(), &chosen), &settings) {
            Ok(1) => {
                causes = chosen;
                break;
            }
            Ok(2) if found == 0 && causes.is_empty() && chosen.iter().all(|doubt| !doubt.is_faint) => causes = chosen,
            // A mended text that is no puzzle shows that the doubt was groundless.
            _ => {}
        }
    }
    let warning = |doubt: &Doubt| doubt.warning.clone().in_sources(&instance.sources).diagnostic(Severity::Warning);
    causes.into_iter().map(warning).collect()
}

fn mended(source: &Source, doubts: &[&Doubt]) -> Source {
    let mut changes = Vec::new();
    for doubt in doubts {
        changes.extend(doubt.places.iter().map(|&place| (place, doubt.meant)));
    }
    changes.sort();
    let mut text = String::new();
    let mut reached = 0;
    for (place, meant) in changes {
        // A change inside a title goes with the title.
        if let Some(kept) = source.text().get(reached..place.range().start) {
            text += kept;
            text += meant;
        }
        reached = reached.max(place.range().end);
    }
    text += &source.text()[reached..];
    Source::new(source.label.clone(), source.first_line, text, None)
}

fn count_to_two(source: Source, settings: &Settings) -> Result<u64> {
    let mut sources = Sources::new(Arc::new(source));
    let model = ground(&mut sources, FileId::MAIN, &settings.budget)?;
    let instance = Instance::of_model(model, sources);
    let mut count = 0;
    search::start(&instance, settings, &mut |_, _| {})?.each(2, |_| count += 1)?;
    Ok(count)
}
