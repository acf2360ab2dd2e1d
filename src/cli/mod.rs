//! The command line: the only place that prints or exits. `docs/commands.md` describes it.

mod arguments;
mod batch;
mod boards;
mod booklet;
mod candidates;
mod check;
mod code;
mod document;
mod draw;
mod explain;
mod export;
mod files;
mod generate;
mod heading;
mod import;
mod job;
mod json;
mod lsp;
mod marks;
mod outlet;
mod printer;
mod reference;
mod report;
mod setter;
mod solve;
mod tally;

use std::process::ExitCode;
use std::time::Duration;

use puzc::{Cancel, Options, Stats};

use arguments::{Arguments, Command, Common};
use batch::Run;
use code::{Code, Result};
use printer::Printer;

/// The search for a slip in a puzzle's text must not hold up the verdict for long.
const TIME_FOR_SLIPS: Duration = Duration::from_secs(3);

/// Runs the command that the process's arguments give.
pub fn run() -> ExitCode {
    let arguments = Arguments::read();
    let mut printer = Printer::new(arguments.common.color);
    std::panic::set_hook(Box::new(|panic| anstream::eprintln!("puzc: {panic}")));
    let stats = arguments.common.stats.then(Stats::start);
    let code = dispatch(arguments, &mut printer, stats.as_ref()).unwrap_or_else(|error| printer.fail(&error));
    if let Some(stats) = stats {
        printer.say(&stats.to_string());
    }
    ExitCode::from(code as u8)
}

fn options(common: &Common, cancel: &Cancel, stats: Option<&Stats>) -> Result<Options<'static>> {
    let mut options = Options::new().cancel_by(cancel).look_for_slips(TIME_FOR_SLIPS);
    if let Some(command) = &common.solver {
        options = options.solver(command)?;
    }
    if let Some(stats) = stats {
        options = options.record(stats);
    }
    if common.no_presolve {
        options = options.without_presolve();
    }
    options.tune(&common.tune)
}

fn dispatch(Arguments { command, common }: Arguments, printer: &mut Printer, stats: Option<&Stats>) -> Result<Code> {
    // After Ctrl-C the main thread ends the output itself, so no search need pay for watching the flag.
    let cancel = Cancel::patient();
    let options = options(&common, &cancel, stats)?;
    let run = Run { common, options, cancel, printer };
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
        Command::Lsp { .. } => lsp::serve(run.options, run.common.timeout),
        Command::Genres { name } => reference::genres(run, name.as_deref()),
        Command::Completions { shell } => reference::completions(run, shell),
        Command::Manual => reference::manual(run),
    }
}
