//! What the targets in `fuzz/` run. Each takes any bytes, and panics only if puzc is at fault.

use std::io::Cursor;
use std::sync::LazyLock;
use std::time::Duration;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::export::Export;
use crate::input::{self, Item};
use crate::instance::Instance;
use crate::render::{View, svg, why_no_solution};
use crate::search::{self, Settings};
use crate::source::{FileId, Label, Source, Sources};
use crate::syntax::{self, tree::Names};

const TIME_A_PUZZLE: Duration = Duration::from_millis(200);
const MOST_PUZZLES: usize = 4;
const MOST_SOLUTIONS: usize = 2;

/// Parses the bytes as a .puz file.
pub fn parser(bytes: &[u8]) {
    judge(input::decode(bytes, Label::default()).and_then(|source| {
        let sources = Sources::new(source.into());
        let tree = syntax::parse(sources.main(), FileId::MAIN, &mut Names::default());
        tree.map(drop).map_err(|error| error.in_sources(&sources))
    }));
}

/// Compiles the bytes, searches briefly, and shows what was found in every form.
pub fn compiler(bytes: &[u8]) {
    puzzles(bytes, false).take(1).for_each(|item| judge(item.and_then(|item| solve(&item))));
}

/// Reads the bytes as a whole and line by line, and writes each puzzle as .puz text.
pub fn importers(bytes: &[u8]) {
    for item in puzzles(bytes, false).chain(puzzles(bytes, true)) {
        judge(item.and_then(|item| {
            item.warnings.iter().for_each(show);
            let text = input::to_puz(&item)?;
            if !matches!(item.content, input::Content::Program) {
                parser(text.as_bytes());
            }
            Ok(())
        }));
    }
}

/// Reads the bytes as a solver's answer to each puzzle of `fuzz/decode.txt`.
pub fn decode(bytes: &[u8]) {
    static PUZZLES: LazyLock<Vec<Instance>> = LazyLock::new(|| {
        let compile = |item: Result<Item>| Instance::new(&item?, &Budget::default());
        let instances = puzzles(include_bytes!("../fuzz/decode.txt"), true).map(compile);
        instances.collect::<Result<_>>().expect("these puzzles compile")
    });
    for instance in PUZZLES.iter() {
        let answer = Source::new(Label::default().into(), 1, String::from_utf8_lossy(bytes).into(), None);
        let solution = crate::export::decode(instance, answer, &Settings::default());
        judge(solution.map(|solution| solution.iter().for_each(|values| render(instance, values))));
    }
}

/// The label has no folder, so `use` reads no file.
fn puzzles(bytes: &[u8], each_line: bool) -> impl Iterator<Item = Result<Item>> {
    input::read(Box::new(Cursor::new(bytes.to_vec())), Label::default(), each_line).take(MOST_PUZZLES)
}

fn solve(item: &Item) -> Result<()> {
    let settings = Settings { budget: Budget::default().within(Some(TIME_A_PUZZLE)), ..Settings::default() };
    let instance = Instance::new(item, &settings.budget)?;
    judge(svg::draw(&instance, None).map(drop));
    let mut solutions = search::start(&instance, &settings, &mut |_| Ok(()))?;
    for _ in 0..MOST_SOLUTIONS {
        let Some(values) = solutions.next()? else { break };
        render(&instance, &values);
    }
    why_no_solution(&instance);
    Export::new(&instance, Default::default(), &settings)?
        .write(std::io::sink())
        .map_err(|error| Error::io("write the CNF", &error))
}

fn render(instance: &Instance, values: &[i64]) {
    let view = View::new(instance, values);
    std::hint::black_box([view.text(true), view.one_line(), view.json()]);
    judge(svg::draw(instance, Some(&view)).map(drop));
}

fn show(error: &Error) {
    std::hint::black_box((error.to_string(), error.position()));
}

fn judge(outcome: Result<()>) {
    if let Err(error) = outcome {
        assert!(matches!(error.kind(), ErrorKind::Input | ErrorKind::Undecided), "{error}");
        show(&error);
    }
}
