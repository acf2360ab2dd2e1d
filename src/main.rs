//! The `puzc` command. It is a crate apart from the library, so it can use only what the library makes public.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
