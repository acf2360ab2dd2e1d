//! Standard output, standard error, and the progress line on a terminal.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
use puzc::Error;

use super::code::Code;

/// Work that ends sooner than this shows no progress.
pub(super) const QUIET_FOR: Duration = Duration::from_millis(700);

pub(super) struct Printer {
    errors: AutoStream<io::Stderr>,
    /// Whether results may hold bold type.
    pub styled: bool,
    pub has_terminal: bool,
    started: Instant,
    progress: Option<ProgressBar>,
}

impl Printer {
    pub fn new(color: clap::ColorChoice) -> Printer {
        match color {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        }
        .write_global();
        let (errors, styled) = (anstream::stderr(), AutoStream::choice(&io::stdout()) != ColorChoice::Never);
        Printer { errors, styled, has_terminal: io::stderr().is_terminal(), started: Instant::now(), progress: None }
    }

    fn around_progress<T>(progress: Option<&ProgressBar>, print: impl FnOnce() -> T) -> T {
        match progress {
            Some(progress) => progress.suspend(print),
            None => print(),
        }
    }

    /// Writes results. An error is the code to exit with at once: a closed pipe ends the run quietly.
    pub fn print(&mut self, bytes: &[u8]) -> Result<(), Code> {
        let write = || io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        match Printer::around_progress(self.progress.as_ref().filter(|_| !bytes.is_empty()), write) {
            Ok(()) => Ok(()),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Code::Success),
            Err(error) => Err(self.fail(&Error::io("write the output", &error))),
        }
    }

    /// Writes a message. There is nowhere to report a failure to do so.
    pub fn say(&mut self, message: &str) {
        if !message.is_empty() {
            let _ = Printer::around_progress(self.progress.as_ref(), || self.errors.write_all(message.as_bytes()));
        }
    }

    pub fn fail(&mut self, error: &Error) -> Code {
        for diagnostic in error.diagnostics() {
            self.say(&(diagnostic.styled() + "\n"));
        }
        Code::of(error)
    }

    pub fn show_progress(&mut self, message: impl FnOnce() -> String) {
        if self.has_terminal && self.started.elapsed() >= QUIET_FOR {
            let style = || {
                ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")
                    .unwrap_or_else(|_| ProgressStyle::default_spinner())
            };
            self.progress.get_or_insert_with(|| ProgressBar::new_spinner().with_style(style())).set_message(message());
        }
    }

    pub fn end_progress(&mut self) {
        self.progress.take().inspect(ProgressBar::finish_and_clear);
    }
}
