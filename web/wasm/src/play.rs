//! A puzzle in progress. Each value goes out as its own JSON text, which the page hands back unread.

use puzc::{Fact, Field, Mistake, Puzzle, Value};
use serde_json::{Map, Value as Json, json};

use crate::Answer;
use crate::progress::options;
use crate::search;

/// With no marks, the board starts from those of a saved game.
pub fn board(puzzle: &Puzzle, marks: Option<&str>) -> Answer {
    let marks = marks.map_or_else(|| puzzle.saved_marks(), |marks| puzzle.marks(marks))?;
    let board = marks.board();
    let mut left = Map::new();
    for (name, values) in json!(marks).as_object().into_iter().flatten() {
        left.insert(name.clone(), values.as_array().into_iter().flatten().map(Json::to_string).collect());
    }
    let fields: Json = board.fields.iter().map(field).collect();
    Ok(json!({ "svg": board.svg, "fields": fields, "rules": board.rules, "marks": left }))
}

fn field(field: &Field) -> Json {
    json!({
        "name": field.name,
        "values": field.values.iter().map(Value::to_string).collect::<Json>(),
        "blank": field.blank.as_ref().map(Value::to_string),
        "isWritten": field.is_written,
        "isGiven": field.is_given,
    })
}

pub fn finished(puzzle: &Puzzle, marks: &str) -> Answer {
    Ok(puzzle.is_solved(&puzzle.marks(marks)?, &options())?.into())
}

pub fn mistakes(puzzle: &Puzzle, marks: &str) -> Answer {
    Ok(listed(&puzzle.mistakes(&puzzle.marks(marks)?, &options())?))
}

fn listed(mistakes: &[Mistake]) -> Json {
    let mistake = |mark: &Mistake| json!({ "name": mark.name, "text": mark.text, "together": mark.together });
    mistakes.iter().map(mistake).collect()
}

pub fn hint(puzzle: &Puzzle, marks: &str) -> Answer {
    let explanation = puzzle.explain_from(&puzzle.marks(marks)?, Some(1), &options());
    let step = explanation.steps.iter().flatten().next().map(|step| {
        let conclusions: Json = step.conclusions.iter().map(fact).collect();
        json!({ "step": search::worded(step), "position": search::position(step), "conclusions": conclusions })
    });
    let verdict = search::ended(&explanation.solved.verdict)?;
    Ok(json!({ "verdict": verdict, "mistakes": listed(&explanation.mistakes), "next": step }))
}

fn fact(fact: &Fact) -> Json {
    json!({ "name": fact.name, "values": fact.values.iter().map(Value::to_string).collect::<Json>() })
}
