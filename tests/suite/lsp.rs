//! The language server, as an editor speaks to it. `tests/neovim.lua` has a real one.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::command::Folder;

const ENDLESS: &str = "var y in 2..10^30; var z in 2..10^30; y * z = (10^29 + 319) * (10^29 + 379)";

struct Editor {
    folder: Folder,
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Editor {
    fn start(folder: Folder, seconds: &str) -> Editor {
        let mut command = folder.command(&["lsp", "--stdio", "--timeout", seconds]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor { folder, server, replies };
        let introduction = editor.request("initialize", json!({ "capabilities": {} })).response_result.unwrap();
        assert_eq!(introduction["capabilities"]["hoverProvider"], true);
        editor.notify("initialized", json!({}));
        editor
    }

    fn with(text: &str) -> Editor {
        let mut editor = Editor::start(Folder::new(), "600");
        editor.open("main.puz", text);
        editor
    }

    fn uri(&self, name: &str) -> String {
        let path = self.folder.path("").canonicalize().unwrap().join(name);
        format!("file://{}", path.display()).replace(' ', "%20")
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    fn request(&mut self, method: &str, params: Value) -> Response {
        self.send(Request::new(1.into(), method.into(), params));
        loop {
            if let Message::Response(response) = Message::read(&mut self.replies).unwrap().unwrap() {
                return response;
            }
        }
    }

    fn open(&mut self, name: &str, text: &str) {
        let document = json!({ "uri": self.uri(name), "languageId": "puz", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    fn edit(&mut self, text: &str) {
        let document = json!({ "uri": self.uri("main.puz"), "version": 2 });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    fn ask(&mut self, method: &str, line: u32, character: u32) -> Value {
        let position = json!({ "line": line, "character": character });
        let place = json!({ "textDocument": { "uri": self.uri("main.puz") }, "position": position });
        self.request(&format!("textDocument/{method}"), place).response_result.unwrap()
    }

    /// The next diagnostics of the main file, each as `line:from-to severity message` with the message's first line.
    fn published(&mut self) -> Vec<String> {
        loop {
            let Message::Notification(news) = Message::read(&mut self.replies).unwrap().unwrap() else { continue };
            if news.params["uri"] == self.uri("main.puz") {
                return news.params["diagnostics"].as_array().unwrap().iter().map(brief).collect();
            }
        }
    }

    /// Passes over those that do not have these words yet.
    fn await_words(&mut self, words: &str) -> Vec<String> {
        loop {
            let diagnostics = self.published();
            if diagnostics.iter().any(|diagnostic| diagnostic.contains(words)) {
                return diagnostics;
            }
            assert!(!diagnostics.iter().any(|diagnostic| diagnostic.contains("fault")), "{diagnostics:?}");
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

fn columns(range: &Value) -> String {
    format!("{}:{}-{}", range["start"]["line"], range["start"]["character"], range["end"]["character"])
}

fn brief(diagnostic: &Value) -> String {
    let severity = ["error", "warning", "note", "hint"][diagnostic["severity"].as_u64().unwrap() as usize - 1];
    let message = diagnostic["message"].as_str().unwrap().lines().next().unwrap();
    format!("{} {severity} {message}", columns(&diagnostic["range"]))
}

#[test]
fn columns_are_counted_as_the_editor_counts_them() {
    let cases = [
        ("var x in 1..2; zz = 1", "0:15-17"),
        ("title(\"😀𝒳\"); var x in 1..2; zz = 1", "0:30-32"),
        ("\u{feff}var e\u{301} in 1..2;\tzz = 1", "0:17-19"),
        ("# a\r\nvar x in 1..2\r  zz = 1", "2:2-4"),
        ("var x in 1..2\u{2028}x = 1\nzz = 1", "1:0-2"),
        ("var x in 1..2\u{2028}zz = 1", "0:14-16"),
    ];
    for (text, place) in cases {
        assert_eq!(Editor::with(text).published(), [format!("{place} error `zz` is not declared")], "{text}");
    }
}

#[test]
fn the_verdict_comes_with_spare_clues_clashing_clues_or_differences() {
    let mut editor = Editor::with("# A sum.\n\nSEND + MORE = MONEY\nM = 1");
    assert_eq!(editor.await_words("could go"), ["3:0-5 hint this clue could go", "2:0-4 note One solution."]);
    editor.edit("var x in 1..9\nx > 5\nx != 7\nx < 3");
    let clash = "error these 2 clues clash, and no fewer of them do";
    let wanted = [format!("1:0-5 {clash}"), format!("3:0-5 {clash}"), "0:0-3 note No solution.".into()];
    assert_eq!(editor.await_words("clash"), wanted);
    editor.edit("var x in 1..2");
    assert_eq!(editor.await_words("differ"), ["0:0-3 note Several solutions. Two of them differ in 1 place:"]);
    editor.edit("var x in 1..2\nmaximize x");
    assert_eq!(editor.await_words("best"), ["0:0-3 note One best solution, at 2."]);
}

#[test]
fn each_puzzle_of_a_file_has_its_verdict_up_to_a_limit() {
    let mut editor = Editor::with(&"1234341221434321\n".repeat(60));
    assert_eq!(editor.published(), ["50:0-16 note Only the first 50 puzzles of a file are reviewed."]);
    let all = editor.await_words("49:0-16 note One solution.");
    assert_eq!(all.iter().filter(|diagnostic| diagnostic.ends_with("One solution.")).count(), 50);
}

#[test]
fn a_search_ends_at_the_time_limit() {
    let mut editor = Editor::start(Folder::new(), "1");
    editor.open("main.puz", ENDLESS);
    assert_eq!(editor.await_words("Undecided"), ["0:0-3 note Undecided. Time ran out."]);
}

#[test]
fn a_search_holds_up_no_answer_and_an_edit_cancels_it() {
    let mut editor = Editor::with(ENDLESS);
    assert_eq!(editor.published(), [""; 0]);
    assert_eq!(editor.ask("hover", 0, 4)["contents"]["value"], "y");
    editor.edit("TO + GO = OUT");
    assert_eq!(editor.published(), [""; 0]);
    assert_eq!(editor.published(), ["0:0-2 note One solution."]);
}

#[test]
fn a_new_file_or_one_of_rules_has_only_its_real_errors() {
    assert_eq!(Editor::with("").published(), [""; 0]);
    assert_eq!(Editor::with("rule big(n) { n > 8 }").published(), [""; 0]);
    assert_eq!(Editor::with("rule big(n) { zz > 8 }").published(), ["0:14-16 error `zz` is not declared"]);
}

#[test]
fn a_half_typed_call_has_completions_and_a_signature() {
    let mut editor = Editor::with("sudoku()\nlet mine = 3\nwhisper(r1c1, [r1c2, r1c3], r1c4, \n");
    let items = editor.ask("completion", 2, 34);
    let detail = |label: &str| &items.as_array().unwrap().iter().find(|item| item["label"] == label).unwrap()["detail"];
    assert_eq!(items[0]["label"], "difference:");
    assert_eq!(detail("mine"), "mine");
    assert_eq!(detail("whisper"), "whisper(path..., difference: 5)");
    assert!(detail("akari").as_str().unwrap().starts_with("akari(board"));
    assert_eq!(editor.ask("signatureHelp", 2, 34)["activeParameter"], 0);
    editor.edit("sudoku()\nwhisper(r1c1, r1c2, difference: ");
    assert_eq!(editor.ask("signatureHelp", 1, 99)["activeParameter"], 1);
    assert!(editor.ask("hover", 1, 3)["contents"]["value"].as_str().unwrap().contains("differ by at least"));
}

#[test]
fn a_definition_is_found_in_a_used_file_whether_saved_or_not() {
    let mut editor = Editor::start(Folder::new().with("my rules.puz", "# Above eight.\nrule big(n) { n > 8 }"), "600");
    editor.open("main.puz", "use \"my rules.puz\"\nvar x in 1..9\nbig(x)");
    editor.await_words("One solution.");
    assert_eq!(editor.ask("hover", 2, 1)["contents"]["value"], "big(n)\n\nAbove eight.");
    assert_eq!(columns(&editor.ask("definition", 2, 4)["range"]), "1:4-5");
    let place = editor.ask("definition", 2, 1);
    assert_eq!(place["uri"], editor.uri("my rules.puz"));
    assert_eq!(columns(&place["range"]), "1:5-8");

    editor.open("my rules.puz", "rule  big(n) { n > 7 }");
    editor.await_words("Several solutions.");
    assert_eq!(columns(&editor.ask("definition", 2, 1)["range"]), "0:6-9");
}

#[test]
fn no_text_or_message_ends_the_server() {
    let mut editor = Editor::with(&"(".repeat(100_000));
    editor.await_words("levels of nesting");
    editor.edit(&"# a long file\n".repeat(700_000));
    editor.await_words("bytes in a file");
    assert!(editor.ask("completion", 5, 0).is_array());

    let text = "rule r(a, b: 1) { for c in a { if \"é\" = c { é[c] } } }";
    for (end, _) in text.char_indices() {
        editor.edit(&text[..end]);
        editor.ask("signatureHelp", 0, 999);
        editor.ask("definition", 7, 0);
    }
    editor.server.stdin.as_mut().unwrap().write_all(b"Content-Length: 2\r\n\r\n{\xff").unwrap();
    editor.notify("textDocument/didChange", json!({ "no": "document" }));
    assert_eq!(editor.request("textDocument/hover", json!(7)).response_result.unwrap_err().code, -32602);
    assert_eq!(editor.request("textDocument/rename", json!({})).response_result.unwrap_err().code, -32601);
    editor.edit("TO + GO = OUT");
    editor.await_words("One solution.");
}

#[test]
fn closing_clears_the_diagnostics_and_exit_follows_shutdown() {
    let mut editor = Editor::with("var x in 1..2; zz = 1");
    assert_eq!(editor.published().len(), 1);
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri("main.puz") } }));
    assert_eq!(editor.published(), [""; 0]);
    assert_eq!(editor.request("shutdown", Value::Null).response_result.unwrap(), Value::Null);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}
