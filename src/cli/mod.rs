//! The command line: the only place that prints or exits. `docs/commands.md` describes it.

mod arguments;
mod batch;
mod candidates;
mod check;
mod document;
mod doubts;
mod draw;
mod examined;
mod explain;
mod export;
mod files;
mod generate;
mod import;
mod outlet;
mod printer;
mod reference;
mod report;
mod solve;

use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;

use crate::error::{Error, ErrorKind, Result};
use crate::sat::External;
use crate::search::{Settings, Stats};
use crate::tuning::Tuning;
use arguments::{Arguments, Command};
use batch::Run;
use printer::Printer;

/// An exit code. A batch exits with the highest of its puzzles'.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Code {
    #[default]
    Success = 0,
    NoSolution = 1,
    BadInput = 2,
    Undecided = 3,
    Fault = 4,
}

impl Code {
    fn of(error: &Error) -> Code {
        match error.kind() {
            ErrorKind::Input => Code::BadInput,
            ErrorKind::Undecided => Code::Undecided,
            ErrorKind::Fault | ErrorKind::Postponed => Code::Fault,
        }
    }
}

/// Runs the command that the process's arguments give.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let mut printer = Printer::new(arguments.common.color);
    std::panic::set_hook(Box::new(|panic| anstream::eprintln!("puzc: {panic}")));
    let stats = Arc::new(if arguments.common.stats { Stats::recording() } else { Stats::default() });
    let code = dispatch(arguments, &mut printer, stats.clone()).unwrap_or_else(|error| printer.fail(&error));
    printer.say(&stats.to_string());
    ExitCode::from(code as u8)
}

fn dispatch(Arguments { command, common }: Arguments, printer: &mut Printer, stats: Arc<Stats>) -> Result<Code> {
    let external = common.solver.as_deref().map(External::new).transpose()?;
    let tuning = if common.no_presolve { Tuning::DEFAULT.faithful() } else { Tuning::DEFAULT }.with(&common.tune)?;
    let settings = Settings { external, stats, tuning, ..Settings::default() };
    let run = Run { common, settings, printer };
    match command {
        Command::Solve(options) => solve::solve(run, options),
        Command::Count(options) => solve::count(run, options),
        Command::Check(inputs) => check::check(run, inputs),
        Command::Candidates(input) => candidates::candidates(run, input),
        Command::Explain(options) => explain::explain(run, options),
        Command::Generate(options) => generate::generate(run, options),
        Command::Export(options) => export::export(run, options),
        Command::Decode(options) => export::decode(run, options),
        Command::Draw(options) => draw::draw(run, options),
        Command::Import(options) => import::import(run, options),
        Command::Genres { name } => reference::genres(run, name.as_deref()),
        Command::Completions { shell } => reference::completions(run, shell),
        Command::Manual => reference::manual(run),
    }
}
