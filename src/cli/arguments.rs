//! The commands and their flags.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice, CommandFactory, Parser, Subcommand, ValueEnum};

/// A puzzle compiler: cryptarithms, sudoku, pencil puzzles and your own rules, solved by SAT
#[derive(Parser)]
#[command(
    name = "puzc",
    version,
    after_help = "\
Example:
  puzc solve -e 'SEND + MORE = MONEY'

Exit codes: 0 solved, 1 no solution, 2 bad input, 3 undecided, 4 a fault in puzc"
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

impl Arguments {
    /// Those of the process. Where `-D` stands both before and after the command, clap alone keeps only the latter.
    pub fn read() -> Arguments {
        let mut arguments = Arguments::parse();
        if !arguments.common.definitions.is_empty() {
            let outermost = Arguments::command().mut_arg("definitions", |flag| flag.global(false));
            let matches = outermost.ignore_errors(true).get_matches();
            arguments.common.definitions.splice(0..0, matches.get_many("definitions").into_iter().flatten().cloned());
        }
        arguments
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Common options")]
pub(super) struct Common {
    /// Whether the command goes on from the marks of a saved game.
    #[arg(skip)]
    pub for_play: bool,
    /// Print one JSON object a puzzle
    #[arg(long, global = true)]
    pub json: bool,
    /// Give up on a puzzle after this long, and keep what was found
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Use this many threads [default: every core]
    #[arg(long, global = true, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Search with another DIMACS solver, such as 'cadical -q'; {} places the formula's path
    #[arg(long, global = true, value_name = "COMMAND")]
    pub solver: Option<String>,
    /// Read every line of the input as a puzzle of its own
    #[arg(long, global = true)]
    pub each_line: bool,
    /// Replace the value of a top-level `let`, as in -D n=6
    #[arg(short = 'D', long = "define", global = true, value_name = "NAME=VALUE", value_parser = definition)]
    pub definitions: Vec<(String, String)>,
    /// Print a solution as one line, as in a batch
    #[arg(long, global = true)]
    pub one_line: bool,
    /// Print variables, clauses and the time of each phase on standard error
    #[arg(long, global = true)]
    pub stats: bool,
    /// Leave everything to the SAT solver: derive nothing, and narrow no domain first
    #[arg(long, global = true)]
    pub no_presolve: bool,
    /// For tests and benchmarks: change settings of src/tuning.rs, as in probe=false,most_unary=4
    #[arg(long, global = true, hide = true, value_name = "CHANGES", default_value = "")]
    pub tune: String,
    /// When to use colour and bold type
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}

fn definition(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name, `=` and a value, such as n=6")?;
    Ok((name.trim().into(), value.into()))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.parse().ok().filter(|seconds: &f64| *seconds >= 0.0).ok_or("expected a number of seconds, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find a solution, and say whether it is the only one
    #[command(after_help = "Example:\n  puzc solve -e 'SEND + MORE = MONEY'")]
    Solve(Solve),
    /// Count the solutions
    #[command(after_help = "Example:\n  puzc count -e 'sudoku(size: 4)'")]
    Count(Count),
    /// Say whether the puzzle is well posed: the clues that could go, where solutions differ, or what clashes
    #[command(after_help = "Example:\n  puzc check -e 'SEND + MORE = MONEY; M = 1'")]
    Check(Inputs),
    /// List the values that each unknown takes in some solution
    #[command(after_help = "Example:\n  puzc candidates -e 'TWO + TWO = FOUR'")]
    Candidates(Input),
    /// Show the solution as a chain of small deductions, easiest first
    #[command(after_help = "Example:\n  puzc explain -e 'FORTY + TEN + TEN = SIXTY'")]
    Explain(Explain),
    /// Make puzzles with exactly one solution: of a genre, from some rules, or among words
    #[command(after_help = "Example:\n  puzc generate --genre slitherlink --size 7x7 --difficulty medium --seed 7")]
    Generate(Generate),
    /// Write the puzzle as DIMACS CNF, for any SAT solver
    #[command(after_help = "Example:\n  puzc export -e 'SEND + MORE = MONEY' -o money.cnf")]
    Export(Export),
    /// Check and show another solver's answer to the exported CNF
    #[command(after_help = "Example:\n  cadical money.cnf | puzc decode -e 'SEND + MORE = MONEY' -")]
    Decode(Decode),
    /// Draw a puzzle as SVG, or many as an HTML booklet, for print
    #[command(after_help = "Example:\n  puzc draw -e 'SEND + MORE = MONEY' --solved -o money.svg")]
    Draw(Draw),
    /// Write a sudoku from another program, or any link, as .puz text
    #[command(after_help = "Example:\n  puzc import -e '1.3.....2.4....1'")]
    Import(Convert),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    #[command(after_help = "Example:\n  puzc lsp --timeout 5")]
    Lsp {
        /// Changes nothing. Some editors pass it to every server
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// List the built-in genres, or show one's rules and source
    #[command(after_help = "Example:\n  puzc genres slitherlink")]
    Genres {
        /// The genre to show
        name: Option<String>,
    },
    /// Print completions for a shell
    #[command(after_help = "Example:\n  puzc completions bash > ~/.local/share/bash-completion/completions/puzc")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(name = "man", after_help = "Example:\n  puzc man | man -l -")]
    Manual,
}

#[derive(Args, Clone)]
#[group(required = true, multiple = false)]
pub(super) struct Inputs {
    /// The puzzles, or - for standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The puzzle's text, in place of a file
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true)]
    pub text: Option<String>,
}

#[derive(Args, Clone)]
#[group(required = true, multiple = false)]
pub(super) struct Input {
    /// The puzzle, or - for standard input
    pub file: Option<PathBuf>,
    /// The puzzle's text, in place of a file
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true)]
    pub text: Option<String>,
}

impl From<Input> for Inputs {
    fn from(Input { file, text }: Input) -> Inputs {
        Inputs { files: file.into_iter().collect(), text }
    }
}

#[derive(Args)]
pub(super) struct Solve {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Show every solution, or every best one
    #[arg(long)]
    pub all: bool,
    /// Stop after N solutions; -n 1 skips the proof that there is no other
    #[arg(short = 'n', value_name = "N")]
    pub most: Option<NonZeroU64>,
    /// Write a DRAT proof that there is no other solution to FILE, and its formula to FILE.cnf
    #[arg(long, value_name = "FILE")]
    pub proof: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Count {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Stop at N
    #[arg(short = 'n', value_name = "N")]
    pub most: Option<NonZeroU64>,
}

#[derive(Args)]
pub(super) struct Explain {
    #[command(flatten)]
    pub input: Input,
    /// Stop after N steps; -n 1 is a hint
    #[arg(short = 'n', value_name = "N")]
    pub most: Option<NonZeroUsize>,
    /// Show the position after each step, with its premises and conclusions marked
    #[arg(long)]
    pub board: bool,
    /// Draw each step as DIR/001.svg, DIR/002.svg and so on; takes one puzzle
    #[arg(long, value_name = "DIR")]
    pub svg: Option<PathBuf>,
    /// Start from a player's marks: a grid, statements, JSON or a saved game; - for standard input
    #[arg(long, value_name = "MARKS")]
    pub marks: Option<PathBuf>,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("source").required(true).multiple(true))]
pub(super) struct Generate {
    /// The rules, or - for standard input
    #[arg(group = "source", conflicts_with_all = ["text", "words"])]
    pub file: Option<PathBuf>,
    /// The text of the rules, in place of a file
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true, group = "source", conflicts_with = "words")]
    pub text: Option<String>,
    /// Make a puzzle of this genre from nothing: a built-in one, killer, jigsaw, or one that FILE declares
    #[arg(long, value_name = "NAME", group = "source", conflicts_with = "words")]
    pub genre: Option<String>,
    /// With --genre, the columns and the rows, as in 10x7, or one number for a square [default: 9 for sudoku, mostly 7]
    #[arg(long, value_name = "WxH", requires = "genre", value_parser = size)]
    pub size: Option<(usize, usize)>,
    /// How hard each puzzle is, as explain rates it
    #[arg(long, value_name = "LEVEL", conflicts_with = "words")]
    pub difficulty: Option<Difficulty>,
    /// Find sums of the words in this file, or - for standard input
    #[arg(long, value_name = "LIST", group = "source")]
    pub words: Option<PathBuf>,
    /// Make N puzzles [default: one, or with --words all that there are]
    #[arg(short = 'n', value_name = "N")]
    pub most: Option<NonZeroUsize>,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// The pattern of the givens in a grid
    #[arg(long, default_value = "none", conflicts_with = "words")]
    pub symmetry: Symmetry,
    /// With --words, how many words are added up
    #[arg(long, value_name = "N", default_value_t = 2, conflicts_with_all = ["file", "text", "genre"])]
    #[arg(value_parser = clap::value_parser!(u8).range(2..=50))]
    pub addends: u8,
    /// With --words, find products of two words in place of sums
    #[arg(long, conflicts_with_all = ["file", "text", "genre", "addends"])]
    pub products: bool,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    width.trim().parse().ok().zip(height.trim().parse().ok()).ok_or("expected a size such as 7 or 10x7")
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl From<Difficulty> for puzc::Difficulty {
    fn from(difficulty: Difficulty) -> puzc::Difficulty {
        match difficulty {
            Difficulty::Easy => puzc::Difficulty::Easy,
            Difficulty::Medium => puzc::Difficulty::Medium,
            Difficulty::Hard => puzc::Difficulty::Hard,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Symmetry {
    None,
    /// The same after half a turn
    Rotate,
    /// The same from left to right
    Mirror,
}

impl From<Symmetry> for puzc::Symmetry {
    fn from(symmetry: Symmetry) -> puzc::Symmetry {
        match symmetry {
            Symmetry::None => puzc::Symmetry::None,
            Symmetry::Rotate => puzc::Symmetry::Rotate,
            Symmetry::Mirror => puzc::Symmetry::Mirror,
        }
    }
}

#[derive(Args)]
pub(super) struct Convert {
    #[command(flatten)]
    pub input: Input,
    /// Write to this file, whole or not at all
    #[arg(short, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Export {
    #[command(flatten)]
    pub convert: Convert,
    /// The comment lines that tell a model counter which variables make a solution
    #[arg(long, value_name = "LINES", default_value = "both")]
    pub projection: Projection,
    /// The format
    #[arg(long, value_name = "FORMAT", default_value = "cnf")]
    pub to: Format,
    /// Name every variable, and head each group of clauses with its source
    #[arg(long)]
    pub annotate: bool,
    /// Add what presolve derives, which makes some puzzles much easier for a solver
    #[arg(long)]
    pub derived: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// DIMACS, for SAT solvers and model counters
    Cnf,
    /// With the objective, for MaxSAT solvers
    Wcnf,
    /// A link that plays the puzzle: to SudokuPad for a sudoku, and otherwise to puzz.link
    Link,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Projection {
    /// `c p show` and `c ind`
    Both,
    /// `c p show` alone, for Ganak and ApproxMC
    Show,
    /// `c ind` alone
    Ind,
}

impl From<Projection> for puzc::Projection {
    fn from(projection: Projection) -> puzc::Projection {
        match projection {
            Projection::Both => puzc::Projection::Both,
            Projection::Show => puzc::Projection::Show,
            Projection::Ind => puzc::Projection::Ind,
        }
    }
}

#[derive(Args)]
pub(super) struct Draw {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Write to this file, whole or not at all; a name that ends in .html makes a booklet of all the puzzles
    #[arg(short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Fill in the solution
    #[arg(long)]
    pub solved: bool,
    /// A booklet's paper [default: a layout that fits both]
    #[arg(long, value_name = "SIZE", ignore_case = true)]
    pub paper: Option<Paper>,
    /// A booklet's title
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Paper {
    A4,
    Letter,
}

impl From<Paper> for puzc::Paper {
    fn from(paper: Paper) -> puzc::Paper {
        match paper {
            Paper::A4 => puzc::Paper::A4,
            Paper::Letter => puzc::Paper::Letter,
        }
    }
}

#[derive(Args)]
#[command(override_usage = "puzc decode [OPTIONS] <FILE|-e <TEXT>> <MODEL>")]
pub(super) struct Decode {
    /// The puzzle, unless -e gives it, and then the solver's output; - is standard input
    #[arg(value_name = "FILE", required = true, num_args = 1..=2)]
    pub files: Vec<PathBuf>,
    /// The puzzle's text, in place of a file
    #[arg(short = 'e', value_name = "TEXT", allow_hyphen_values = true)]
    pub text: Option<String>,
}
