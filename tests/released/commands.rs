//! The released commands keep their flags, their exit codes and their JSON.

use std::process::Command;

use crate::records;

#[test]
fn each_command_keeps_its_flags() {
    for record in records("flags.jsonl") {
        let command = record["command"].as_str().unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_puzc")).args([command, "--help"]).output().unwrap();
        assert!(output.status.success(), "`{command}` is gone");
        let help = String::from_utf8(output.stdout).unwrap();
        for flag in record["flags"].as_array().unwrap() {
            assert!(help.split([' ', ',', '\n']).any(|word| word == flag), "`{command}` has lost {flag}");
        }
    }
}

#[cfg(unix)]
mod manual {
    use std::path::Path;
    use std::process::{Command, Output, Stdio};
    use std::{env, fs};

    use serde_json::Value;

    use crate::{assert_answer, records, release};

    /// Keys whose words, or whose choice among right answers, the release left open. Only their type is kept.
    const OPEN: [&str; 4] = ["text", "message", "steps", "puzzle"];

    /// Whether an answer has all that the released one had. It may have further keys.
    fn keeps(answer: &Value, released: &Value) -> bool {
        match (answer, released) {
            (Value::Object(answer), Value::Object(released)) => released.iter().all(|(key, value)| {
                answer.get(key).is_some_and(|own| match OPEN.contains(&key.as_str()) {
                    true => std::mem::discriminant(own) == std::mem::discriminant(value),
                    false => keeps(own, value),
                })
            }),
            (Value::Array(answer), Value::Array(released)) => {
                answer.len() == released.len() && answer.iter().zip(released).all(|(own, value)| keeps(own, value))
            }
            _ => answer == released,
        }
    }

    /// Runs a line of the manual, which sees the exit code of the one before as `$?`.
    fn run(line: &str, last_code: i32, folder: &Path) -> Output {
        let binaries = Path::new(env!("CARGO_BIN_EXE_puzc")).parent().unwrap().to_owned();
        let inherited = env::var_os("PATH").unwrap_or_default();
        Command::new("sh")
            .args(["-c", &format!("(exit {last_code}); {line}")])
            .env("PATH", env::join_paths([binaries].into_iter().chain(env::split_paths(&inherited))).unwrap())
            .current_dir(folder)
            .stdin(Stdio::null())
            .output()
            .unwrap()
    }

    fn follow(page: &[Value]) {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("examples")).unwrap();
        for example in fs::read_dir(release().join("examples")).unwrap().map(Result::unwrap) {
            fs::copy(example.path(), folder.path().join("examples").join(example.file_name())).unwrap();
        }
        let mut last_code = 0;
        for snippet in page {
            let Some(line) = snippet["command"].as_str() else {
                let file = folder.path().join(snippet["file"].as_str().unwrap());
                fs::write(&file, snippet["text"].as_str().unwrap()).unwrap();
                if let Some(answer) = snippet.get("answer") {
                    assert_answer(&file, answer);
                }
                continue;
            };
            let output = run(line, last_code, folder.path());
            let printed = String::from_utf8(output.stdout).unwrap();
            last_code = output.status.code().unwrap();
            assert_eq!(snippet["code"], last_code, "{line}");
            if let Some(released) = snippet.get("output") {
                assert_eq!(*released, printed, "{line}");
            }
            if let Some(released) = snippet.get("json") {
                assert!(keeps(&serde_json::from_str(&printed).unwrap(), released), "{line} printed {printed}");
            }
        }
    }

    #[test]
    fn each_snippet_has_its_answer() {
        for page in records("manual.jsonl").chunk_by(|a, b| a["page"] == b["page"]) {
            follow(page);
        }
    }
}
