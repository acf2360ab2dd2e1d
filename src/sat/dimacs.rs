//! DIMACS CNF, and what solvers answer to it.

use std::io::{self, Write};

use super::{Assignment, Cnf, Lit};

/// Writes the header and the clauses, with `units` as further clauses.
///
/// An empty clause is written as two units that clash, because drat-trim exits with a failure on a formula that has one.
pub(crate) fn write(out: &mut impl Write, cnf: &Cnf, units: &[Lit]) -> io::Result<()> {
    let empty = cnf.clauses(0).filter(|clause| clause.is_empty()).count();
    let vars = cnf.vars().max(usize::from(empty > 0));
    writeln!(out, "p cnf {vars} {}", cnf.len() + empty + units.len())?;
    for clause in cnf.clauses(0).chain(units.chunks(1)) {
        if clause.is_empty() {
            out.write_all(b"1 0\n-1 ")?;
        }
        clause.iter().try_for_each(|lit| write!(out, "{} ", lit.dimacs()))?;
        out.write_all(b"0\n")?;
    }
    Ok(())
}

pub(crate) enum Answer {
    /// A variable that the solver left out is false.
    Satisfiable(Assignment),
    Unsatisfiable,
    /// The solver said that it does not know.
    Unknown,
    /// There is no verdict, or a claim of a model with no literals.
    Missing,
}

/// What is wrong with an answer, and the range of the text where.
pub(crate) type Flaw = (String, std::ops::Range<usize>);

/// Whether a text is only literals and a closing 0, as the result file of Glucose is.
fn is_bare_model(text: &str) -> bool {
    text.split_whitespace().next_back() == Some("0") && text.split_whitespace().all(|word| word.parse::<i64>().is_ok())
}

/// Reads competition output (`s` and `v` lines), or the result file of MiniSat or Glucose.
pub(crate) fn read_answer(text: &str, vars: usize) -> Result<Answer, Flaw> {
    let mut values: Vec<Option<bool>> = vec![None; vars + 1];
    let mut verdict = None;
    let mut in_result_file = is_bare_model(text);
    let mut has_model = false;
    let place = |part: &str| {
        let start = part.as_ptr() as usize - text.as_ptr() as usize;
        start..start + part.len()
    };
    for line in text.lines().map(str::trim) {
        let said = match line.strip_prefix("s ").map_or(line, str::trim) {
            "SAT" | "SATISFIABLE" => Some(Some(true)),
            "UNSAT" | "UNSATISFIABLE" => Some(Some(false)),
            "INDET" | "INDETERMINATE" | "UNKNOWN" => Some(None),
            _ => None,
        };
        if said.is_some() && verdict.is_some_and(|earlier| Some(earlier) != said) {
            return Err(("this contradicts the verdict above".into(), place(line)));
        }
        (verdict, in_result_file) = (said.or(verdict), in_result_file || line == "SAT");
        let literals = match line.strip_prefix('v').filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t'])) {
            Some(literals) => literals,
            None if in_result_file && said.is_none() && !line.starts_with('c') => line,
            None => continue,
        };
        for word in literals.split_whitespace() {
            let flaw = |problem: String| (problem, place(word));
            let number: i64 = word.parse().map_err(|_| flaw("this is not a literal".into()))?;
            let slot = usize::try_from(number.unsigned_abs()).ok().and_then(|var| values.get_mut(var));
            let slot = slot.ok_or_else(|| flaw(format!("the formula has only {vars} variables")))?;
            if slot.replace(number >= 0) == Some(number < 0) {
                return Err(flaw("this variable is both true and false".into()));
            }
            has_model = true;
        }
    }
    values[0] = Some(true);
    Ok(match verdict {
        Some(Some(false)) => Answer::Unsatisfiable,
        Some(None) => Answer::Unknown,
        _ if has_model || (verdict.is_some() && vars == 0) => {
            Answer::Satisfiable(Assignment(values.into_iter().map(|value| value == Some(true)).collect()))
        }
        _ => Answer::Missing,
    })
}
