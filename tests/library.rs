//! The library's public calls, with their time limit, cancelling and progress.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use puzc::{
    Cancel, Difficulty, Error, ErrorKind, Files, Form, Genre, Options, Progress, Puzzle, Range, Reader, Recipe,
    Severity, Stats, Status, Symmetry, Value, Verdict, Wanted, compile,
};
use serde_json::json;

const PAIRS: &str = "var x, y in 1..3; x + y = 4";
const CLASH: &str = "var x in 1..9\nx > 5\nx < 3\nx != 7";
const SUDOKU: &str = "1.3.....2.4....1";

/// Twenty-one pigeons in twenty holes, stated so that only the SAT solver can refute it, and not in our lifetime.
const ENDLESS: &str = "
    var sits[1..21, 1..20] in bool
    for p in 1..21 { any(sits[p, h] for h in 1..20) }
    for h in 1..20 { for p in 1..21 { for q in p + 1..21 { not (sits[p, h] and sits[q, h]) } } }";

fn puzzle(text: &str) -> Puzzle {
    compile(text).unwrap()
}

fn to_json(data: &impl serde::Serialize) -> serde_json::Value {
    serde_json::to_value(data).unwrap()
}

fn corners(range: &Range) -> [usize; 4] {
    [range.start.line, range.start.column, range.end.line, range.end.column]
}

/// What a call returns, and what `note` makes of its progress.
fn listening<T, N: Send>(note: impl Fn(Progress) -> Option<N> + Sync, call: impl FnOnce(&Options) -> T) -> (T, Vec<N>) {
    let notes = Mutex::new(Vec::new());
    let listener = |progress: Progress| notes.lock().unwrap().extend(note(progress));
    let result = call(&Options::new().progress(&listener));
    (result, notes.into_inner().unwrap())
}

#[track_caller]
fn assert_stopped(verdict: &Verdict, message: &str) {
    let error = verdict.error.as_ref().unwrap();
    assert_eq!((verdict.status, verdict.complete), (Status::Unknown, false));
    assert_eq!((error.kind(), error.message()), (ErrorKind::Undecided, message));
}

#[test]
fn solve_gives_each_status() {
    for (text, wanted, status, count, complete) in [
        (CLASH, Wanted::Verdict, Status::None, 0, true),
        ("TO + GO = OUT", Wanted::Verdict, Status::Unique, 1, true),
        (PAIRS, Wanted::Verdict, Status::Multiple, 2, false),
        (PAIRS, Wanted::All, Status::Multiple, 3, true),
        (PAIRS, Wanted::UpTo(1), Status::Solved, 1, false),
        (PAIRS, Wanted::UpTo(0), Status::Solved, 1, false),
        ("var x, y in 1..3; x + y = 4; maximize x * y", Wanted::Verdict, Status::Optimal, 1, true),
    ] {
        let solved = puzzle(text).solve(wanted, &Options::new());
        assert_eq!((solved.verdict.status, solved.verdict.complete), (status, complete), "{text}");
        assert_eq!((solved.solutions.len() as u64, solved.verdict.count.to_u64()), (count, Some(count)), "{text}");
    }
}

#[test]
fn an_answer_serialises_with_the_commands_keys_and_numbers_of_any_length() {
    let solved = puzzle("var x in 2^130..2^130 + 1; minimize x").solve(Wanted::Verdict, &Options::new());
    let expected = r#"{"solutions":[{"values":{"x":N},"text":"x = N"}],"status":"optimal","count":1,"complete":true,"objective":N,"diagnostics":[]}"#;
    assert_eq!(
        serde_json::to_string(&solved).unwrap(),
        expected.replace('N', "1361129467683753853853498429727072845824")
    );
}

#[test]
fn solutions_stream_in_one_order_on_any_number_of_threads() {
    let grids = puzzle("sudoku(size: 4)");
    let listed: Vec<String> = grids.solutions().map(|solution| solution.unwrap().one_line()).collect();
    for threads in [1, 3] {
        let mut streamed = Vec::new();
        let options = Options::new().threads(threads);
        let verdict = grids.solve_each(Wanted::All, &options, |solution| streamed.push(solution.one_line()));
        assert_eq!(verdict.count, 288);
        assert_eq!(streamed, listed);
    }
}

#[test]
fn count_reports_its_progress_and_stops_where_it_is_told() {
    let counted = |progress: Progress| match progress {
        Progress::Counted { count, .. } => count.to_u64(),
        _ => None,
    };
    let (verdict, counts) = listening(counted, |options| puzzle(PAIRS).count_with(None, options));
    assert_eq!((verdict.count.to_u64(), verdict.complete, counts), (Some(3), true, vec![1, 2, 3]));
    let verdict = puzzle(PAIRS).count_with(Some(2), &Options::new());
    assert_eq!((verdict.count.to_u64(), verdict.complete), (Some(2), false));
}

#[test]
fn optimisation_reports_each_better_solution() {
    let improved = |progress: Progress| match progress {
        Progress::Improved { solution, .. } => match solution.objective() {
            Some(Value::Number(value)) => Some(value),
            other => panic!("{other:?} is no objective"),
        },
        _ => None,
    };
    let product = puzzle("var x, y in 1..20; x + y = 21; maximize x * y");
    let (solved, values) = listening(improved, |options| product.solve(Wanted::Verdict, options));
    assert!(values.is_sorted() && values[0] < 110, "{values:?}");
    assert_eq!((values.last(), solved.verdict.objective), (Some(&110), Some(Value::Number(110))));
}

#[test]
fn check_finds_spare_clues_differences_and_clashes() {
    let unique = puzzle("var x in 1..9\nx > 7\nx < 9\nx != 2").check(&Options::new());
    let [spare] = &unique.redundant.unwrap()[..] else { panic!("one clue could go") };
    assert_eq!((spare.text.as_str(), corners(&spare.range)), ("x != 2", [4, 1, 4, 7]));

    let several = puzzle("var x, y in 1..2; y = 2").check(&Options::new());
    let [difference] = &several.differences.unwrap()[..] else { panic!("one entry differs") };
    assert_eq!(difference.name, "x");
    assert!([1, 2].iter().all(|&value| difference.values.contains(&Value::Number(value))));

    let none = puzzle(CLASH).check(&Options::new());
    let clues = json!([{"line": 2, "column": 1, "text": "x > 5"}, {"line": 3, "column": 1, "text": "x < 3"}]);
    assert_eq!((none.solved.verdict.status, &to_json(&none)["conflict"]), (Status::None, &clues));
}

#[test]
fn candidates_lists_the_values_of_each_unknown() {
    let candidates = puzzle("var x, y in 1..4; var z in 1..2; x + y = 7; z = 2").candidates(&Options::new());
    assert_eq!(to_json(&candidates)["candidates"], json!({"x": [3, 4], "y": [3, 4], "z": [2]}));
    let marks = candidates.marks.unwrap();
    assert_eq!((marks.settled(), marks.entries()), (1, 3));
}

#[test]
fn explain_tells_each_step_as_it_is_made() {
    let deduced = |progress: Progress| match progress {
        Progress::Deduced { step, .. } => Some(step.text.clone()),
        _ => None,
    };
    let almost_full = puzzle("..34341221434321");
    let (explanation, told) = listening(deduced, |options| almost_full.explain(None, options));
    let steps = explanation.steps.unwrap();
    assert_eq!(explanation.difficulty, Some(Difficulty::Easy));
    assert_eq!(told, Vec::from_iter(steps.iter().map(|step| step.text.clone())));
    let mut found: Vec<String> = steps.iter().map(|step| format!("{} = {}", step.name, step.values[0])).collect();
    found.sort();
    assert_eq!(found, ["digit[r1c1] = 1", "digit[r1c2] = 2"]);

    let hint = almost_full.explain(Some(1), &Options::new());
    assert_eq!((hint.steps.unwrap().len(), hint.difficulty), (1, None));
}

#[test]
fn generate_makes_puzzles_with_one_solution() {
    let mut recipe = Recipe::default();
    recipe.most = Some(2);
    recipe.symmetry = Symmetry::Rotate;
    let made = |progress: Progress| match progress {
        Progress::Made { number, .. } => Some(number),
        _ => None,
    };
    let (generation, numbers) = listening(made, |options| puzzle("sudoku(size: 4)").generate(&recipe, options));
    assert_eq!(numbers, [1, 2]);
    assert_eq!(Vec::from_iter(generation.puzzles.iter().map(|made| puzzle(&made.puzzle).count().unwrap())), [1, 1]);

    let refused = puzzle(CLASH).generate(&recipe, &Options::new());
    assert_eq!((refused.failure.unwrap().status, refused.conflict.unwrap().clues.len()), (Status::None, 2));
}

#[test]
fn sums_are_found_among_words() {
    let sums = |recipe: &Recipe| puzc::generate_sums("words", &b"to go out"[..], recipe, &Options::new());
    let mut recipe = Recipe::default();
    assert!(sums(&recipe).puzzles.iter().any(|made| made.puzzle == "TO + GO = OUT\n"));
    recipe.addends = 1;
    assert_eq!(sums(&recipe).failure.unwrap().status, Status::Error);
}

#[test]
fn a_puzzle_is_drawn_and_imported() -> Result<(), Error> {
    let sum = puzzle("TO + GO = OUT");
    assert!(!sum.draw()?.svg.contains("21 + 81"));
    assert!(sum.solutions().next().unwrap()?.draw()?.svg.contains("21 + 81 = 102"));
    assert_eq!(puzzle(PAIRS).draw().unwrap_err().message(), "this puzzle has nothing to draw");

    let imported = puzzle(SUDOKU).import()?.puzzle;
    assert!(imported.starts_with("sudoku"), "{imported}");
    assert_eq!(puzzle(&imported).count()?, puzzle(SUDOKU).count()?);
    Ok(())
}

#[test]
fn another_solvers_answer_to_a_formula_is_decoded() -> Result<(), Error> {
    let sum = puzzle("TO + GO = OUT");
    let mut cnf = Vec::new();
    sum.formula(Form::default(), &Options::new())?.write(&mut cnf).unwrap();
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(&cnf[..]).unwrap();
    assert!(solver.solve().unwrap());
    let literals: String = solver.model().unwrap().iter().map(|lit| format!("{} ", lit.to_dimacs())).collect();

    let decode = |answer: &str| sum.decode("answer", answer.as_bytes(), &Options::new());
    let solved = decode(&format!("s SATISFIABLE\nv {literals}0\n"))?;
    assert_eq!((solved.verdict.status, solved.solutions[0].to_string()), (Status::Solved, "21 + 81 = 102".into()));
    assert_eq!(decode("s UNSATISFIABLE\n")?.verdict.status, Status::None);
    assert_eq!(decode("s UNKNOWN\n").unwrap_err().kind(), ErrorKind::Undecided);
    Ok(())
}

#[test]
fn only_a_complete_list_of_solutions_has_a_proof() -> Result<(), Error> {
    let options = Options::new();
    let pairs = puzzle(PAIRS);
    let all = pairs.solve(Wanted::All, &options).solutions;
    assert!(pairs.formula_without(&all, &options)?.refute(io::sink(), &options)?);
    assert!(!pairs.formula_without(&all[1..], &options)?.refute(io::sink(), &options)?);
    let foreign = puzzle(CLASH).formula_without(&all, &options).unwrap_err();
    assert_eq!(foreign.message(), "this solution is of another puzzle");
    Ok(())
}

#[test]
fn every_call_that_searches_obeys_a_time_limit_a_deadline_and_a_flag() {
    let cancel = Cancel::patient();
    cancel.cancel();
    for (options, message) in [
        (Options::new().time_limit(Duration::ZERO), "out of time"),
        (Options::new().deadline(Instant::now()), "out of time"),
        (Options::new().cancel_by(&cancel), "interrupted"),
    ] {
        let grids = puzzle("sudoku(size: 4)");
        assert_stopped(&grids.solve(Wanted::All, &options).verdict, message);
        assert_stopped(&grids.count_with(None, &options), message);
        assert_stopped(&grids.check(&options).solved.verdict, message);
        assert_stopped(&grids.candidates(&options).solved.verdict, message);
        assert_stopped(&grids.explain(None, &options).solved.verdict, message);
        assert_stopped(&grids.generate(&Recipe::default(), &options).failure.unwrap(), message);
        let sums = puzc::generate_sums("words", &b"to go out"[..], &Recipe::default(), &options);
        assert_stopped(&sums.failure.unwrap(), message);
        assert_eq!(grids.formula(Form::default(), &options).unwrap_err().message(), message);
        let long =
            Reader::new().read("long", &b"var x in 1..9; x < sum(1 for i in 1..1000000)"[..]).next().unwrap().unwrap();
        assert_eq!(long.compile(&options).unwrap_err().message(), message);
    }
}

#[test]
fn a_time_limit_or_a_flag_ends_a_search_that_would_not_end() {
    const WELL_INTO_THE_SEARCH: Duration = Duration::from_millis(700);
    let endless = puzzle(ENDLESS);
    let options = Options::new().time_limit(WELL_INTO_THE_SEARCH);
    assert_stopped(&endless.solve(Wanted::Verdict, &options).verdict, "out of time");

    let cancel = Cancel::new();
    std::thread::scope(|scope| {
        let search = scope.spawn(|| endless.solve(Wanted::Verdict, &Options::new().cancel_by(&cancel)));
        std::thread::sleep(WELL_INTO_THE_SEARCH);
        cancel.cancel();
        assert_stopped(&search.join().unwrap().verdict, "interrupted");
    });
}

#[test]
fn a_cancelled_call_keeps_what_it_found() {
    let cancel = Cancel::new();
    let cancel_at_first = |progress: Progress| {
        if let Progress::Found { .. } | Progress::Improved { .. } = progress {
            cancel.cancel();
        }
    };
    let options = Options::new().cancel_by(&cancel).progress(&cancel_at_first);
    let solved = puzzle(PAIRS).solve(Wanted::All, &options);
    assert_stopped(&solved.verdict, "interrupted");
    assert_eq!((solved.solutions.len(), solved.verdict.count.to_u64()), (1, Some(1)));
}

#[test]
fn errors_and_warnings_are_data() {
    let error = compile("var width in 1..9\nwidht = 3").unwrap_err();
    assert_eq!((error.kind(), corners(&error.range().unwrap())), (ErrorKind::Input, [2, 1, 2, 6]));
    assert_eq!(error.help_text(), Some("did you mean `width`?"));
    let expected = json!([{
        "severity": "error",
        "message": "`widht` is not declared",
        "range": {"start": {"line": 2, "column": 1}, "end": {"line": 2, "column": 6}},
        "help": "did you mean `width`?",
    }]);
    assert_eq!(to_json(&error.diagnostics()), expected);

    let doubtful = puzzle("sudoku(size: 4); r1c1 != r2c3");
    let [warning] = &doubtful.count_with(Some(1), &Options::new()).diagnostics[..] else { panic!("one warning") };
    assert_eq!((warning.severity, corners(warning.range.as_ref().unwrap())), (Severity::Warning, [1, 18, 1, 30]));
    assert_eq!(doubtful.warnings(), [warning.to_string()]);
}

#[test]
fn slips_are_looked_for_only_on_request() {
    let slipped = puzzle("T0 + GO = OUT");
    let warnings = |options: Options| slipped.solve(Wanted::Verdict, &options).verdict.diagnostics.len();
    assert_eq!(warnings(Options::new().look_for_slips(Duration::MAX)), warnings(Options::new()) + 1);
}

#[test]
fn use_reads_the_files_that_the_caller_gives() -> Result<(), Error> {
    struct OneFile;
    impl Files for OneFile {
        fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
            if path != Path::new("shelf/part.puz") {
                return Err(io::ErrorKind::NotFound.into());
            }
            Ok(Box::new(&b"var x in 1..9"[..]))
        }
    }
    let reader = Reader::new().files(OneFile);
    let compile =
        |text: &'static str| reader.read("shelf/whole.puz", text.as_bytes()).next().unwrap()?.compile(&Options::new());
    let whole = compile("use \"part.puz\"\nx > 7")?;
    assert_eq!((whole.count()?, whole.files().count()), (2, 2));
    assert!(compile("use \"../Cargo.toml\"").unwrap_err().message().starts_with("cannot read `../Cargo.toml`"));
    Ok(())
}

#[test]
fn a_batch_gives_each_puzzle_or_its_error() {
    let text = format!("{SUDOKU}\nvar x in\n\n{PAIRS}\n");
    let mut outcomes = Vec::new();
    for draft in Reader::new().each_line(true).read("batch", Cursor::new(text)) {
        let draft = draft.unwrap();
        outcomes.push((draft.line(), draft.is_quick(), draft.compile(&Options::new()).is_ok()));
    }
    assert_eq!(outcomes, [(1, true, true), (2, false, false), (4, false, true)]);
}

#[test]
fn genres_are_listed_and_statistics_recorded() {
    assert!(Genre::all().contains(&Genre::named("Sudoku").unwrap()));
    assert_eq!(Genre::named("sudoko").unwrap_err().help_text(), Some("did you mean `sudoku`?"));

    let stats = Stats::start();
    let untouched = stats.to_string();
    assert_eq!(puzzle("sudoku(size: 4)").count_with(Some(2), &Options::new().record(&stats)).count, 2);
    let clauses = |text: &str| text.lines().find(|line| line.starts_with("clauses")).unwrap().to_owned();
    assert_ne!(clauses(&stats.to_string()), clauses(&untouched));
}
