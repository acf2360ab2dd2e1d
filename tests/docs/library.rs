use std::time::Duration;

use puzc::{Options, Status, Value, Wanted};

fn main() -> Result<(), puzc::Error> {
    let puzzle = puzc::compile("SEND + MORE = MONEY")?;
    let options = Options::new().time_limit(Duration::from_secs(60));
    let solved = puzzle.solve(Wanted::Verdict, &options);
    assert_eq!(solved.verdict.status, Status::Unique);
    assert_eq!(solved.solutions[0].to_string(), "9567 + 1085 = 10652");
    assert_eq!(solved.solutions[0].get("M"), Some(Value::Number(1)));
    Ok(())
}
