//! What the targets in `fuzz/` run. Each takes any bytes, and panics only if puzc is at fault.

use std::hint::black_box;
use std::io::Cursor;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::input::{self, Content};
use crate::source::{FileId, Label, Sources};
use crate::syntax::{self, tree::Names};
use crate::{Draft, Error, ErrorKind, Form, Options, Puzzle, Reader, Solved, Wanted};

const TIME_A_PUZZLE: Duration = Duration::from_millis(200);
const MOST_PUZZLES: usize = 4;

/// Parses the bytes as a .puz file, and lists the names at a place in it.
pub fn parser(bytes: &[u8]) {
    let [line, column] = [bytes.len() % 7, bytes.len() % 31].map(|place| place + 1);
    black_box(Reader::new().names("fuzz", &String::from_utf8_lossy(bytes), line, column));
    judge(input::decode(bytes, Label::default()).and_then(|source| {
        let sources = Sources::new(source.into());
        let tree = syntax::parse(sources.main(), FileId::MAIN, &mut Names::default());
        tree.map(drop).map_err(|error| error.in_sources(&sources))
    }));
}

/// Compiles the bytes, searches briefly, and shows what was found in every form.
pub fn compiler(bytes: &[u8]) {
    static READER: LazyLock<Reader> = LazyLock::new(Reader::new);
    if let Some(draft) = READER.read("fuzz", Cursor::new(bytes.to_vec())).next() {
        judge(draft.and_then(solve));
    }
}

/// Reads the bytes as a whole and line by line, and writes each puzzle as .puz text.
pub fn importers(bytes: &[u8]) {
    let items = |each_line| input::read(Box::new(Cursor::new(bytes.to_vec())), Label::default(), each_line);
    for item in items(false).take(MOST_PUZZLES).chain(items(true).take(MOST_PUZZLES)) {
        judge(item.and_then(|item| {
            for warning in &item.warnings {
                show(warning);
            }
            let text = input::to_puz(&item)?;
            if !matches!(item.content, Content::Program) {
                parser(text.as_bytes());
            }
            Ok(())
        }));
    }
}

/// Packs the bytes as each sudoku editor does, reads those links, and exports the first that is a puzzle.
pub fn packed(bytes: &[u8]) {
    const STARTS: [&str; 3] = ["f-puzzles.com/?load=", "sudokumaker.app/?puzzle=", "sudokupad.app/scl"];
    let text = lz_str::compress_to_base64(&*String::from_utf8_lossy(bytes));
    let links = STARTS.map(|start| format!("https://{start}{text}"));
    for link in &links {
        importers(link.as_bytes());
    }
    let options = Options::new().deadline(Instant::now() + TIME_A_PUZZLE);
    if let Some(draft) = links.into_iter().find_map(|link| Reader::new().read("fuzz", Cursor::new(link)).next()?.ok()) {
        judge(
            draft
                .compile(&options)
                .and_then(|puzzle| puzzle.link(&options))
                .map(|link| importers(link.link.as_bytes())),
        );
    }
}

/// Reads the bytes as a solver's answer to each puzzle of `fuzz/decode.txt`.
pub fn decode(bytes: &[u8]) {
    static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let drafts = Reader::new().each_line(true).read("decode.txt", &include_bytes!("../fuzz/decode.txt")[..]);
        drafts.map(|draft| draft?.compile(&Options::new())).collect::<Result<_>>().expect("these puzzles compile")
    });
    for puzzle in PUZZLES.iter() {
        judge(puzzle.decode("fuzz", bytes, &Options::new()).and_then(render));
    }
}

/// Reads the bytes as a player's marks on a sum and on puzzles of digits, shading and lines, and draws them.
pub fn marks(bytes: &[u8]) {
    const TEXTS: [&str; 5] =
        ["TO + GO = OUT", "sudoku(size: 4)", "nurikabe { 2 .\n. . }", "slitherlink { 3 3 }", "hashi { 2 . 2 }"];
    static PUZZLES: LazyLock<[Puzzle; 5]> =
        LazyLock::new(|| TEXTS.map(|text| crate::compile(text).expect("these puzzles compile")));
    for puzzle in PUZZLES.iter() {
        judge(puzzle.read_marks("fuzz", bytes).and_then(|marks| {
            black_box(marks.board());
            puzzle.mistakes(&marks, &Options::new()).map(drop)
        }));
    }
}

fn solve(draft: Draft) -> Result<()> {
    let options = Options::new().deadline(Instant::now() + TIME_A_PUZZLE);
    let puzzle = draft.compile(&options)?;
    judge(puzzle.draw().map(drop));
    render(puzzle.solve(Wanted::UpTo(2), &options))?;
    black_box(puzzle.contradiction().map(|note| note.to_string()));
    let formula = puzzle.formula(Form::default(), &options)?;
    formula.write(std::io::sink()).map_err(|error| Error::io("write the CNF", &error))
}

fn render(solved: Solved) -> Result<()> {
    black_box(serde_json::to_string(&solved).expect("an answer has a JSON form"));
    for solution in &solved.solutions {
        black_box([solution.text(true), solution.one_line()]);
        judge(solution.draw().map(drop));
    }
    solved.verdict.error.map_or(Ok(()), Err)
}

fn show(error: &Error) {
    black_box((error.to_string(), error.position(), error.range()));
}

fn judge(outcome: Result<()>) {
    if let Err(error) = outcome {
        assert!(matches!(error.kind(), ErrorKind::Input | ErrorKind::Undecided), "{error}");
        show(&error);
    }
}
