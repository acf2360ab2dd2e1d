fn main() -> Result<(), puzc::Error> {
    let puzzle = puzc::compile("SEND + MORE = MONEY")?;
    for solution in puzzle.solutions() {
        let solution = solution?;
        assert_eq!(solution.to_string(), "9567 + 1085 = 10652");
        assert_eq!(solution.get("M"), Some(puzc::Value::Number(1)));
    }
    Ok(())
}
