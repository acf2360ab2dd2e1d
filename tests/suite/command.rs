//! Runs the `puzc` binary in a folder of its own.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const SEND_MORE: &str = "SEND + MORE = MONEY";
/// Far too hard for any solver: twenty unknowns differ, with nineteen values, in a way that presolve cannot see.
pub const ENDLESS: &str = "var on[1..20, 1..19] in bool
for i in 1..20 { any(on[i, j] for j in 1..19) }
for j in 1..19, a in 1..20, b in 1..a - 1 { not (on[a, j] and on[b, j]) }";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Folder {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command's temporary files go into this folder too, where a test can see any that are left.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzc"));
        command.args(arguments).current_dir(self.0.path()).env("TMPDIR", self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        std::thread::scope(|scope| {
            // The command may refuse its input before it has read all of it.
            scope.spawn(move || stdin.write_all(input).ok());
            Ran::wait_for(child)
        })
    }
}

pub fn run(arguments: &[&str]) -> Ran {
    Folder::new().run(arguments)
}

pub fn pipe(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    Folder::new().pipe(arguments, input)
}

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn wait_for(child: Child) -> Ran {
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, out: &str) -> Ran {
        assert_eq!(self.out, out, "\n{}", self.err);
        self
    }

    #[track_caller]
    pub fn says(self, err: &str) -> Ran {
        assert_eq!(self.err, err);
        self
    }

    #[track_caller]
    pub fn mentions(self, words: &str) -> Ran {
        assert!(self.err.contains(words), "`{words}` is not in\n{}", self.err);
        self
    }

    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn object(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// One key of each JSON object.
    pub fn column(&self, key: &str) -> Value {
        self.objects().iter().map(|object| object[key].clone()).collect()
    }

    /// The keys `status`, `count` and `complete`.
    #[track_caller]
    pub fn verdict(&self) -> Value {
        let object = self.object();
        ["status", "count", "complete"].iter().map(|key| object[key].clone()).collect()
    }
}
