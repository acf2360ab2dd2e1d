//! The library as the page calls it: a request goes in as JSON, and its answer comes out as JSON.
//! `web/src/engine/protocol.ts` has the same shapes for TypeScript.

mod export;
mod play;
mod progress;
mod search;
mod text;

use puzc::{Error, ErrorKind, Genre};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use text::Text;

type Answer = Result<Json, Error>;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Genres {},
    Read { text: Text },
    Names { text: Text, line: usize, column: usize },
    Solve { text: Text, most: Option<u64> },
    Slips { text: Text },
    Count { text: Text },
    Candidates { text: Text },
    Check { text: Text },
    Explain { text: Text },
    Step { text: Text, index: usize },
    Board { text: Text, marks: Option<String> },
    Finished { text: Text, marks: String },
    Mistakes { text: Text, marks: String },
    Hint { text: Text, marks: String },
    Import { text: Text },
    Link { text: Text },
    Dimacs { text: Text },
    Booklet { text: Text, letter: bool },
    Generate(export::Order),
}

/// Answers a request with `{"answer": …}`, or with `{"errors": […]}`.
#[wasm_bindgen]
pub fn call(request: &str) -> String {
    let request = serde_json::from_str(request).map_err(|error| Error::new(ErrorKind::Input, error.to_string()));
    reply(request.and_then(answer))
}

/// As `call`, for the text of a file.
#[wasm_bindgen]
pub fn decode(name: &str, bytes: &[u8]) -> String {
    reply(puzc::decode_text(name, bytes).map(Json::from))
}

fn reply(answer: Answer) -> String {
    match answer {
        Ok(answer) => json!({ "answer": answer }).to_string(),
        Err(error) => json!({ "errors": error.diagnostics() }).to_string(),
    }
}

fn answer(request: Request) -> Answer {
    match request {
        Request::Genres {} => Ok(Genre::all().iter().map(genre).collect()),
        Request::Read { text } => Ok(text.describe()),
        Request::Names { text, line, column } => Ok(text.names(line, column)),
        Request::Solve { text, most } => Ok(search::solve(&text.puzzle()?, most)),
        Request::Slips { text } => Ok(search::slips(&text.puzzle()?)),
        Request::Count { text } => search::count(&text.puzzle()?),
        Request::Candidates { text } => search::candidates(&text.puzzle()?),
        Request::Check { text } => search::check(&text.puzzle()?),
        Request::Explain { text } => search::explain(text),
        Request::Step { text, index } => search::step(text, index),
        Request::Board { text, marks } => play::board(&text.puzzle()?, marks.as_deref()),
        Request::Finished { text, marks } => play::finished(&text.puzzle()?, &marks),
        Request::Mistakes { text, marks } => play::mistakes(&text.puzzle()?, &marks),
        Request::Hint { text, marks } => play::hint(&text.puzzle()?, &marks),
        Request::Import { text } => Ok(json!(text.puzzle()?.import()?)),
        Request::Link { text } => Ok(json!(text.puzzle()?.link(&progress::options())?)),
        Request::Dimacs { text } => export::dimacs(&text.puzzle()?),
        Request::Booklet { text, letter } => export::booklet(&text, letter),
        Request::Generate(order) => export::generate(&order),
    }
}

fn genre(genre: &Genre) -> Json {
    json!({ "name": genre.name, "rules": genre.rules, "group": genre.group, "otherNames": genre.other_names })
}
