//! `puzc lsp`, a language server on standard input and output. `docs/editors.md` describes it.
//!
//! This thread reads messages and answers those about names, which take no search. Each document is reviewed on a
//! thread of its own, which the next edit cancels.

mod buffers;
mod cursor;
mod lines;
mod names;
mod review;
mod verdict;

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, TextDocumentSyncKind,
};
use puzc::{Cancel, Error, Options};
use serde_json::{Value as Json, from_value, json};

use super::code::{Code, Result};
use buffers::{Buffers, Document};
use names::Question;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

struct Server {
    buffers: Buffers,
    /// Stops the review of each document, by its address.
    reviews: HashMap<String, Cancel>,
    options: Options<'static>,
    time: Duration,
    is_shut_down: bool,
}

pub(super) fn serve(options: Options<'static>, time: Option<Duration>) -> Result<Code> {
    let time = time.unwrap_or(DEFAULT_TIME);
    let mut server =
        Server { buffers: Buffers::default(), reviews: HashMap::new(), options, time, is_shut_down: false };
    loop {
        match Message::read(&mut io::stdin().lock()) {
            Ok(Some(Message::Request(request))) => {
                let response = Message::from(server.answer(request));
                response.write(&mut io::stdout().lock()).map_err(|error| Error::io("answer the editor", &error))?;
            }
            Ok(Some(Message::Notification(notification))) if notification.method == "exit" => break,
            Ok(Some(Message::Notification(notification))) => _ = server.hear(notification),
            Ok(Some(Message::Response(_))) => {}
            Ok(None) => break,
            // One message that is no JSON, as from a buffer of broken UTF-8, leaves the next ones readable.
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                anstream::eprintln!("puzc: a message from the editor could not be read");
            }
            Err(error) => return Err(Error::io("hear the editor", &error)),
        }
    }
    // The protocol asks for 1 after an exit without a shutdown.
    Ok(if server.is_shut_down { Code::Success } else { Code::NoSolution })
}

fn introduction() -> Json {
    json!({
        "serverInfo": { "name": "puzc", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": TextDocumentSyncKind::FULL,
            "completionProvider": {},
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
            "hoverProvider": true,
            "definitionProvider": true,
        },
    })
}

impl Server {
    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let refusal = |code: ErrorCode, message: &str| Response::new_err(id.clone(), code as i32, message.into());
        let answer: fn(&Question) -> Json = match method.as_str() {
            _ if self.is_shut_down => return refusal(ErrorCode::InvalidRequest, "the server has been shut down"),
            "initialize" => return Response::new_ok(id, introduction()),
            "shutdown" => {
                self.is_shut_down = true;
                self.reviews.values().for_each(Cancel::cancel);
                return Response::new_ok(id, ());
            }
            "textDocument/completion" => |question| json!(question.completions()),
            "textDocument/signatureHelp" => |question| json!(question.signature()),
            "textDocument/hover" => |question| json!(question.hover()),
            "textDocument/definition" => |question| json!(question.definition()),
            _ => return refusal(ErrorCode::MethodNotFound, "puzc has no such method"),
        };
        let place = match from_value(params) {
            Ok(place) => place,
            Err(error) => return refusal(ErrorCode::InvalidParams, &error.to_string()),
        };
        match catch_unwind(AssertUnwindSafe(|| Question::at(&place, &self.buffers).as_ref().map(answer))) {
            Ok(answer) => Response::new_ok(id, answer),
            Err(_) => refusal(ErrorCode::InternalError, "this is a fault in puzc"),
        }
    }

    fn hear(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        let uri = match method.as_str() {
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document: opened } = from_value(params)?;
                self.buffers.put(Document::new(opened.uri.clone(), opened.text));
                opened.uri
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, mut content_changes } = from_value(params)?;
                let Some(whole) = content_changes.pop() else { return Ok(()) };
                self.buffers.put(Document::new(text_document.uri.clone(), whole.text));
                text_document.uri
            }
            "textDocument/didClose" => {
                let DidCloseTextDocumentParams { text_document } = from_value(params)?;
                self.buffers.remove(&text_document.uri);
                self.reviews.remove(text_document.uri.as_str()).iter().for_each(Cancel::cancel);
                review::publish(&text_document.uri, Vec::new(), &Cancel::new());
                text_document.uri
            }
            _ => return Ok(()),
        };
        for document in self.buffers.all() {
            if document.uri == uri || document.may_use_files() {
                let cancel = Cancel::new();
                self.reviews.insert(document.uri.to_string(), cancel.clone()).iter().for_each(Cancel::cancel);
                review::start(document, self.buffers.reader(), &self.options, self.time, cancel);
            }
        }
        Ok(())
    }
}
