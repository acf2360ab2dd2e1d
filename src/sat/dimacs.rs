//! DIMACS CNF, and what solvers answer to it.

use std::io::{self, Write};

use super::cnf::Cnf;
use super::lit::{Assignment, Lit};

/// The header of a formula and some `more` clauses.
pub(crate) fn write_header(out: &mut impl Write, cnf: &Cnf, more: usize) -> io::Result<()> {
    let empty = cnf.clauses(0).filter(|clause| clause.is_empty()).count();
    let vars = cnf.vars().max(usize::from(empty > 0));
    writeln!(out, "p cnf {vars} {}", cnf.len() + empty + more)
}

/// An empty clause is written as two units that clash, because drat-trim exits with a failure on a formula that has
/// one.
pub(crate) fn write_clause(out: &mut impl Write, prefix: &str, clause: &[Lit]) -> io::Result<()> {
    if clause.is_empty() {
        return writeln!(out, "{prefix}1 0\n{prefix}-1 0");
    }
    out.write_all(prefix.as_bytes())?;
    for lit in clause {
        write!(out, "{} ", lit.dimacs())?;
    }
    out.write_all(b"0\n")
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

fn verdict_in(line: &str) -> Option<Verdict> {
    match line.strip_prefix("s ").map_or(line, str::trim) {
        "SAT" | "SATISFIABLE" | "OPTIMUM FOUND" => Some(Verdict::Satisfiable),
        "UNSAT" | "UNSATISFIABLE" => Some(Verdict::Unsatisfiable),
        "INDET" | "INDETERMINATE" | "UNKNOWN" => Some(Verdict::Unknown),
        _ => None,
    }
}

fn flaw(text: &str, part: &str, problem: impl Into<String>) -> Flaw {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    (problem.into(), start..start + part.len())
}

/// Reads competition output (`s` and `v` lines) of a SAT or MaxSAT solver, or the result file of MiniSat or Glucose.
pub(crate) fn read_answer(text: &str, vars: usize) -> Result<Answer, Flaw> {
    let mut verdict = None;
    let mut in_result_file = is_bare_model(text);
    let mut model_lines = Vec::new();
    for line in text.lines().map(str::trim) {
        if let Some(said) = verdict_in(line) {
            if verdict.replace(said).is_some_and(|earlier| earlier != said) {
                return Err(flaw(text, line, "this contradicts the verdict above"));
            }
            in_result_file |= line == "SAT";
        } else if let Some(rest) = line.strip_prefix('v').filter(|rest| rest.starts_with([' ', '\t'])) {
            model_lines.push(rest.trim_start());
        } else if in_result_file && !line.is_empty() && line != "v" && !line.starts_with('c') {
            model_lines.push(line);
        }
    }
    let model = match model_lines[..] {
        [bits] if bits.len() > 1 && bits.bytes().all(|byte| matches!(byte, b'0' | b'1')) => {
            read_bits(text, bits, vars)?
        }
        _ => read_literals(text, &model_lines, vars)?,
    };
    Ok(match verdict {
        Some(Verdict::Unsatisfiable) => Answer::Unsatisfiable,
        Some(Verdict::Unknown) => Answer::Unknown,
        _ if !model_lines.is_empty() || (verdict.is_some() && vars == 0) => Answer::Satisfiable(model),
        _ => Answer::Missing,
    })
}

/// MaxSAT solvers give one character for each variable.
fn read_bits(text: &str, bits: &str, vars: usize) -> Result<Assignment, Flaw> {
    if bits.len() > vars {
        return Err(flaw(text, &bits[vars..], format!("the formula has only {vars} variables")));
    }
    let mut values = vec![true];
    values.extend(bits.bytes().map(|bit| bit == b'1'));
    values.resize(vars + 1, false);
    Ok(Assignment(values))
}

fn read_literals(text: &str, lines: &[&str], vars: usize) -> Result<Assignment, Flaw> {
    let mut values: Vec<Option<bool>> = vec![None; vars + 1];
    for word in lines.iter().flat_map(|line| line.split_whitespace()) {
        let number: i64 = word.parse().map_err(|_| flaw(text, word, "this is not a literal"))?;
        let slot = usize::try_from(number.unsigned_abs()).ok().and_then(|var| values.get_mut(var));
        let slot = slot.ok_or_else(|| flaw(text, word, format!("the formula has only {vars} variables")))?;
        if slot.replace(number >= 0) == Some(number < 0) {
            return Err(flaw(text, word, "this variable is both true and false"));
        }
    }
    values[0] = Some(true);
    Ok(Assignment(values.into_iter().map(|value| value == Some(true)).collect()))
}
