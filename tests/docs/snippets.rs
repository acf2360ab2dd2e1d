//! Runs the blocks of each page, in order.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

use crate::examples::verify;
use crate::page::{Page, pages};
use crate::{assert_none, files, read, root};

fn is_blessing() -> bool {
    env::var_os("BLESS").is_some()
}

/// The folder in which a reader follows one page.
struct Terminal {
    folder: TempDir,
    last_code: i32,
}

impl Terminal {
    fn new() -> Terminal {
        let folder = TempDir::new().unwrap();
        let examples = folder.path().join("examples");
        fs::create_dir(&examples).unwrap();
        for example in files("examples", "puz") {
            fs::copy(&example, examples.join(example.file_name().unwrap())).unwrap();
        }
        Terminal { folder, last_code: 0 }
    }

    /// What a command prints. It sees the exit code of the one before as `$?`.
    fn run(&mut self, command: &str) -> String {
        let binaries = Path::new(env!("CARGO_BIN_EXE_puzc")).parent().unwrap().to_owned();
        let inherited = env::var_os("PATH").unwrap_or_default();
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; (exit {}); {command}", self.last_code)])
            .env("PATH", env::join_paths([binaries].into_iter().chain(env::split_paths(&inherited))).unwrap())
            .env("NO_COLOR", "1")
            .current_dir(&self.folder)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        self.last_code = output.status.code().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    /// A `console` block as it should read.
    fn replay(&mut self, block: &str) -> String {
        let commands = block.lines().filter_map(|line| line.strip_prefix("$ "));
        let transcript: String = commands.map(|command| format!("$ {command}\n{}", self.run(command))).collect();
        transcript.lines().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    fn compile(&self, block: &str) -> Result<(), String> {
        let (first, rest) = block.split_once('\n').unwrap_or_default();
        let name = first.strip_prefix("# ").filter(|name| name.ends_with(".puz") && !name.contains(' '));
        if let Some(example) = name.filter(|name| name.starts_with("examples/")) {
            return read(example).contains(rest).then_some(()).ok_or(format!("this is not what {example} says"));
        }
        let path = self.folder.path().join(name.unwrap_or("snippet.puz"));
        fs::write(&path, block).unwrap();
        // A file of declarations is no puzzle by itself. The blocks that use it check the rest.
        verify(&path).or_else(|problem| {
            if name.is_some() && problem.contains("states no puzzle") { Ok(()) } else { Err(problem) }
        })
    }
}

fn follow(page: &Page) -> Vec<String> {
    let (mut terminal, mut problems, mut changes) = (Terminal::new(), Vec::new(), Vec::new());
    for block in page.blocks() {
        let outcome = match block.language {
            "puz" => terminal.compile(block.body),
            "console" => match terminal.replay(block.body) {
                actual if actual == block.body => Ok(()),
                actual if is_blessing() => {
                    changes.push((block.range, actual));
                    Ok(())
                }
                actual => Err(format!("the page shows\n{}but the output is\n{actual}", block.body)),
            },
            "rust" if block.body != include_str!("library.rs") => Err("this differs from library.rs".into()),
            _ => Ok(()),
        };
        problems.extend(outcome.err().map(|problem| format!("{}: {problem}", block.place)));
    }
    if !changes.is_empty() {
        let mut text = page.text.clone();
        changes.into_iter().rev().for_each(|(range, actual)| text.replace_range(range, &actual));
        fs::write(&page.path, text).unwrap();
    }
    problems
}

#[test]
fn each_block_does_what_its_page_shows() {
    assert_none(pages().iter().flat_map(follow));
}

#[test]
fn the_picture_is_what_draw_makes() {
    const PICTURE: &str = "docs/variant-sudoku.svg";
    let drawn = Terminal::new().run("puzc draw examples/variant-sudoku.puz");
    assert!(drawn.contains("<svg"), "{drawn}");
    if is_blessing() {
        fs::write(root().join(PICTURE), &drawn).unwrap();
    }
    assert!(read(PICTURE) == drawn, "{PICTURE} is out of date");
}

#[test]
fn the_library_example_runs() {
    mod library {
        include!("library.rs");

        pub fn run() {
            main().unwrap();
        }
    }
    library::run();
}
