//! The `puzc` command.

fn main() -> std::process::ExitCode {
    puzc::run_command_line()
}
