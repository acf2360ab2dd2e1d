//! Decides choices of words in waves, each pattern once, and reports the puzzles in the order of the list.

use std::ops::ControlFlow;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::list::WordList;
use super::pattern::Pattern;
use super::{Operation, choices, columns};
use crate::error::Result;
use crate::generate::compile;
use crate::search::{self, Settings};

/// Waves start with this many choices a thread, so that the first puzzles come at once, and then double.
const FIRST_WAVE: usize = 4;
const LARGEST_WAVE: usize = 2_048;
/// Verdicts are forgotten at this many, which take some 100 MB.
const MOST_VERDICTS: usize = 1_500_000;

pub(crate) enum Found {
    /// One line with exactly one solution.
    Puzzle(String),
    /// So many words have been tried as the result.
    Tried(usize),
}

struct Judge<'a> {
    list: &'a WordList,
    operation: Operation,
    settings: &'a Settings,
    /// Whether each pattern has exactly one solution.
    verdicts: FxHashMap<Pattern, bool>,
    /// The choices that wait for their turn, each with its pattern's position in `open` if that has no verdict yet.
    wave: Vec<(Vec<usize>, Option<usize>)>,
    /// The patterns of the wave that have no verdict, each with the position of a choice that has it.
    open: IndexMap<Pattern, usize, FxBuildHasher>,
    wave_a_thread: usize,
    /// How many more puzzles are wanted.
    missing: usize,
    tell: &'a mut dyn FnMut(Found),
}

/// Tells of the first `most` puzzles of a list.
pub(crate) fn search(
    list: &WordList,
    operation: Operation,
    most: usize,
    settings: &Settings,
    tell: &mut dyn FnMut(Found),
) -> Result<()> {
    let mut judge = Judge {
        list,
        operation,
        settings,
        verdicts: FxHashMap::default(),
        wave: Vec::new(),
        open: IndexMap::default(),
        wave_a_thread: FIRST_WAVE,
        missing: most,
        tell,
    };
    for result in 0..list.len() {
        if judge.missing == 0 {
            break;
        }
        settings.budget.check()?;
        (judge.tell)(Found::Tried(result));
        if choices::each(&list.words, result, operation, &settings.budget, &mut |chosen| judge.add(chosen))?
            .is_continue()
        {
            judge.decide_wave()?;
        }
    }
    Ok(())
}

impl Judge<'_> {
    fn add(&mut self, chosen: &[usize]) -> Result<ControlFlow<()>> {
        let Some(pattern) = Pattern::of(&self.list.words, chosen, self.operation) else {
            return Ok(ControlFlow::Continue(()));
        };
        let position = match self.verdicts.get(&pattern) {
            Some(false) => return Ok(ControlFlow::Continue(())),
            Some(true) => None,
            None => {
                let entry = self.open.entry(pattern);
                let position = entry.index();
                entry.or_insert(self.wave.len());
                Some(position)
            }
        };
        self.wave.push((chosen.to_vec(), position));
        if self.wave.len() >= self.wave_a_thread * self.settings.threads.count() {
            self.decide_wave()?;
            self.wave_a_thread = LARGEST_WAVE.min(2 * self.wave_a_thread);
        }
        Ok(if self.missing == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn decide_wave(&mut self) -> Result<()> {
        let Judge { list, operation, settings, .. } = *self;
        let wave = std::mem::take(&mut self.wave);
        let one_thread = Settings { threads: Default::default(), ..settings.clone() };
        let decide = |(pattern, &first): (&Pattern, &usize)| {
            one_thread.budget.check()?;
            Ok(columns::may_have_one_solution(pattern, operation)
                && has_one_solution(list, text(list, &wave[first].0, operation), &one_thread)?)
        };
        let mut outcomes = settings.map(self.open.iter().collect(), decide).into_iter();
        let mut verdicts: Vec<bool> = Vec::new();
        for (chosen, position) in &wave {
            if self.missing == 0 {
                break;
            }
            // Patterns are numbered as they first appear, so an error hides no puzzle that comes before it.
            if *position == Some(verdicts.len()) {
                let outcome: Result<bool> = outcomes.next().expect("each open pattern has an outcome");
                verdicts.push(outcome?);
            }
            if position.is_none_or(|position| verdicts[position]) {
                (self.tell)(Found::Puzzle(text(list, chosen, operation)));
                self.missing -= 1;
            }
        }
        if self.verdicts.len() >= MOST_VERDICTS {
            self.verdicts.clear();
        }
        self.verdicts.extend(self.open.drain(..).map(|(pattern, _)| pattern).zip(verdicts));
        Ok(())
    }
}

fn text(list: &WordList, chosen: &[usize], operation: Operation) -> String {
    let words: Vec<&str> = chosen.iter().map(|&word| list.words[word].text.as_str()).collect();
    let sign = if operation == Operation::Product { " * " } else { " + " };
    format!("{} = {}\n", words[..operation.operands()].join(sign), words[operation.operands()])
}

fn has_one_solution(list: &WordList, text: String, settings: &Settings) -> Result<bool> {
    let instance = compile(&list.label, text, &settings.budget)?;
    let mut solutions = search::start(&instance, settings, &mut |_, _| {})?;
    Ok(solutions.next()?.is_some() && solutions.next()?.is_none())
}
