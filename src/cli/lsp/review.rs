//! Reviews one state of a document: first its errors and warnings, and then the verdict on each of its puzzles.

use std::io::{self, Cursor};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use lsp_server::{Message, Notification};
use lsp_types::{Diagnostic, DiagnosticSeverity, PublishDiagnosticsParams, Range, Uri};
use puzc::{Cancel, Draft, Error, Options, Progress, Puzzle, Reader};

use super::buffers::Document;
use super::lines::Lines;
use super::verdict::{Marker, remark};

/// The review waits this long for the next keystroke.
const PAUSE: Duration = Duration::from_millis(120);
const MOST_PUZZLES: usize = 50;
/// As the main thread has, for which the limits on nesting are set.
const STACK_BYTES: usize = 8 << 20;

/// Sends nothing once `cancel` is raised.
pub(super) fn publish(uri: &Uri, diagnostics: Vec<Diagnostic>, cancel: &Cancel) {
    let params = PublishDiagnosticsParams::new(uri.clone(), diagnostics, None);
    let message = Message::from(Notification::new("textDocument/publishDiagnostics".into(), params));
    // Under the lock, no later review can come between the test and the message.
    let mut out = io::stdout().lock();
    if !cancel.is_cancelled() {
        // If the editor has gone, the main thread finds its input closed.
        _ = message.write(&mut out);
    }
}

pub(super) fn start(
    document: Arc<Document>,
    reader: Reader,
    options: &Options<'static>,
    time: Duration,
    cancel: Cancel,
) {
    let options = options.clone().cancel_by(&cancel);
    let work = move || {
        thread::sleep(PAUSE);
        if cancel.is_cancelled() {
            return;
        }
        let review = Review { document: &document, lines: Lines::of(&document.text), cancel: &cancel };
        if catch_unwind(AssertUnwindSafe(|| review.run(&reader, &options, time))).is_err() {
            let message = "this text could not be reviewed, which is a fault in puzc".into();
            review.publish(vec![remark(Range::default(), DiagnosticSeverity::ERROR, message)]);
        }
    };
    if let Err(error) = thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
        anstream::eprintln!("puzc: cannot start a review: {error}");
    }
}

struct Review<'a> {
    document: &'a Document,
    lines: Lines<'a>,
    cancel: &'a Cancel,
}

/// What is known of one puzzle of the document.
struct Standing<'a> {
    marker: Marker<'a>,
    puzzle: Option<Puzzle>,
    remarks: Vec<Diagnostic>,
}

impl Review<'_> {
    fn publish(&self, diagnostics: Vec<Diagnostic>) {
        publish(&self.document.uri, diagnostics, self.cancel);
    }

    fn run(&self, reader: &Reader, options: &Options, time: Duration) {
        let compiling = within(options, time);
        let mut drafts = reader.read(&self.document.path, Cursor::new(self.document.text.clone()));
        let mut standings: Vec<Standing> =
            drafts.by_ref().take(MOST_PUZZLES).map(|draft| self.compile(draft, &compiling)).collect();
        if let Some(next) = drafts.next() {
            let marker = Marker::new(&self.lines, next.map_or(1, |draft| draft.line()));
            let remarks = vec![marker.note(format!("Only the first {MOST_PUZZLES} puzzles of a file are reviewed."))];
            standings.push(Standing { marker, puzzle: None, remarks });
        }
        self.publish(remarks_with(&standings, None));

        let searching = within(options, time);
        for at in 0..standings.len() {
            let Some(puzzle) = standings[at].puzzle.take() else { continue };
            let marker = standings[at].marker;
            // Finding the clues may take much longer than the verdict.
            let searched = OnceLock::new();
            let listener = |progress: Progress| {
                if let Progress::Searched { verdict, .. } = progress {
                    self.publish(remarks_with(
                        &standings,
                        Some(marker.verdict(searched.get_or_init(|| verdict.clone()))),
                    ));
                }
            };
            let check = puzzle.check(&searching.clone().progress(&listener));
            standings[at].remarks = marker.check(&check, searched.get());
            self.publish(remarks_with(&standings, None));
        }
    }

    fn compile(&self, draft: Result<Draft, Error>, options: &Options) -> Standing<'_> {
        let marker = Marker::new(&self.lines, draft.as_ref().map_or(1, Draft::line));
        let mut warnings = draft.as_ref().map(Draft::diagnostics).unwrap_or_default();
        match draft.and_then(|draft| draft.compile(options)) {
            Ok(puzzle) => Standing { marker, remarks: marker.all(puzzle.diagnostics()), puzzle: Some(puzzle) },
            Err(error) => {
                warnings.extend(error.diagnostics().into_iter().filter(|error| !is_only_unfinished(error)));
                Standing { marker, remarks: marker.all(&warnings), puzzle: None }
            }
        }
    }
}

fn within<'a>(options: &Options<'a>, time: Duration) -> Options<'a> {
    match Instant::now().checked_add(time) {
        Some(deadline) => options.clone().deadline(deadline),
        None => options.clone(),
    }
}

/// A new file, or one of rules for others to use, cannot be solved, but nothing is wrong with it.
fn is_only_unfinished(error: &puzc::Diagnostic) -> bool {
    error.message == "this file states no puzzle" || error.message.starts_with("there is no puzzle here")
}

fn remarks_with(standings: &[Standing], more: Option<Diagnostic>) -> Vec<Diagnostic> {
    standings.iter().flat_map(|standing| &standing.remarks).cloned().chain(more).collect()
}
