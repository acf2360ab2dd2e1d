//! The released Rust interface: each public item, with its signature and its traits.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::PathBuf;

use puzc::{Error, Puzzle, Solution, Solutions, Value};

use crate::release;

#[test]
fn the_items_keep_their_signatures_and_traits() {
    fn shared<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
    fn shown<T: Display>() {}
    fn error<T: std::error::Error>() {}
    fn key<T: Eq + Hash>() {}
    fn iterator<T: Iterator<Item = Result<Solution, Error>>>() {}
    shared::<Puzzle>();
    shared::<Solution>();
    shared::<Value>();
    shared::<Error>();
    shown::<Solution>();
    error::<Error>();
    key::<Value>();
    iterator::<Solutions<'static>>();

    let compile: fn(&str) -> Result<Puzzle, Error> = puzc::compile;
    let compile_file: fn(PathBuf) -> Result<Puzzle, Error> = puzc::compile_file;
    let warnings: fn(&Puzzle) -> &[String] = Puzzle::warnings;
    let solutions: for<'a> fn(&'a Puzzle) -> Solutions<'a> = Puzzle::solutions;
    let count: fn(&Puzzle) -> Result<u64, Error> = Puzzle::count;
    let export: fn(&Puzzle, Vec<u8>) -> Result<(), Error> = Puzzle::export;
    let get: fn(&Solution, &str) -> Option<Value> = Solution::get;
    let values: fn(&Solution) -> Vec<(String, Value)> = Solution::values;
    let objective: fn(&Solution) -> Option<Value> = Solution::objective;
    let message: fn(&Error) -> &str = Error::message;
    let position: fn(&Error) -> Option<(usize, usize)> = Error::position;

    let puzzle = compile_file(release().join("examples/send-more-money.puz")).unwrap();
    let solution = solutions(&puzzle).next().unwrap().unwrap();
    assert_eq!((warnings(&puzzle).len(), count(&puzzle).unwrap()), (0, 1));
    assert_eq!((get(&solution, "M"), objective(&solution)), (Some(Value::Number(1)), None));
    assert_eq!(values(&solution).iter().map(|(name, _)| name.as_str()).collect::<String>(), "DEMNORSY");
    assert!(export(&puzzle, Vec::new()).is_ok());
    let refused = compile("var x in 1..9\nx + y = 10").unwrap_err();
    assert!(message(&refused).contains("`y`"));
    assert_eq!(position(&refused), Some((2, 5)));
}

#[test]
fn the_manuals_example_runs() -> Result<(), Error> {
    let puzzle = puzc::compile("SEND + MORE = MONEY")?;
    let solutions = puzzle.solutions().collect::<Result<Vec<_>, _>>()?;
    assert_eq!(solutions.len(), 1);
    assert_eq!(solutions[0].to_string(), "9567 + 1085 = 10652");
    Ok(())
}

#[test]
fn each_kind_of_value_keeps_its_shape() -> Result<(), Error> {
    let text = "
        var lit in bool; var hat in {red, blue}; var row[1..2] in 0..1; var age[{ann}] in 7..7
        var corner[[r1c1, r2c2]] in 3..3; var huge in 2^70..2^70 + 1
        lit; hat = blue; row[1] < row[2]; maximize huge";
    let solution = puzc::compile(text)?.solutions().next().unwrap()?;
    let huge = Value::BigNumber("1180591620717411303425".into());
    let rows = [[Value::Number(3), Value::None], [Value::None, Value::Number(3)]];
    let expected = [
        ("lit", Value::Bool(true)),
        ("hat", Value::Text("blue".into())),
        ("row", Value::List(vec![Value::Number(0), Value::Number(1)])),
        ("age", Value::Map(vec![("ann".into(), Value::Number(7))])),
        ("corner", Value::List(rows.map(|row| Value::List(row.into())).into())),
        ("huge", huge.clone()),
    ];
    assert_eq!(solution.values(), expected.map(|(name, value)| (name.to_owned(), value)));
    assert_eq!(solution.objective(), Some(huge));
    Ok(())
}

#[test]
fn a_puzzle_warns_exports_and_crosses_threads() -> Result<(), Error> {
    let puzzle = puzc::compile("sudoku(size: 4); r1c1 != r2c3")?;
    assert!(puzzle.warnings()[0].contains("`digit[r1c1]`"));
    let mut cnf = Vec::new();
    puzzle.export(&mut cnf)?;
    assert!(String::from_utf8_lossy(&cnf).contains("\np cnf "));
    assert_eq!(std::thread::spawn(move || puzzle.count()).join().unwrap()?, 288);
    Ok(())
}

#[test]
fn only_a_file_follows_use() {
    let folder = tempfile::tempdir().unwrap();
    let text = "use \"part.puz\"\nx > 7";
    std::fs::write(folder.path().join("part.puz"), "var x in 1..9").unwrap();
    std::fs::write(folder.path().join("whole.puz"), text).unwrap();
    assert_eq!(puzc::compile_file(folder.path().join("whole.puz")).unwrap().count().unwrap(), 2);
    assert_eq!(puzc::compile(text).unwrap_err().position(), Some((1, 1)));
}
