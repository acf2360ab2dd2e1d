//! Files that are missing, full, closed or in the way, and `use`.

use std::io::Read;

use crate::command::{Folder, Ran, SEND_MORE, run};

#[test]
fn a_missing_file_and_a_directory_get_one_line() {
    run(&["solve", "lost.puz"]).exits(2).prints("").says("error: cannot read `lost.puz`: no such file or directory\n");
    run(&["solve", "."]).exits(2).prints("").says("error: `.` is a directory, not a file\n");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for command in [&["solve", "--all", "-e", "sudoku"][..], &["export", "-e", "sudoku(size: 16)"]] {
        let folder = Folder::new();
        let mut child = folder.command(command).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        Ran::wait_for(child).exits(0).says("");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let ran = run(&["export", "-e", SEND_MORE, "-o", "/dev/full"]);
    ran.exits(2).says("error: cannot write `/dev/full`: no space left on device\n");
    for command in ["solve", "count", "export"] {
        let (folder, full) = (Folder::new(), std::fs::File::create("/dev/full").unwrap());
        let child = folder.command(&[command, "-e", SEND_MORE]).stdout(full).spawn().unwrap();
        Ran::wait_for(child).exits(2).says("error: cannot write the output: no space left on device\n");
    }
}

#[test]
fn an_output_is_replaced_whole_or_not_at_all() {
    let folder = Folder::new().with("out.cnf", "old");
    for refused in ["A +", "prime(??????????)"] {
        folder.run(&["export", "-e", refused, "-o", "out.cnf"]).exits(2);
        assert_eq!(folder.read("out.cnf"), "old");
    }
    folder.run(&["export", "-e", SEND_MORE, "-o", "lost/out.cnf"]).exits(2).mentions("cannot write `lost/out.cnf`");
    folder.run(&["export", "-e", SEND_MORE, "-o", "out.cnf"]).exits(0).prints("");
    assert!(folder.read("out.cnf") == run(&["export", "-e", SEND_MORE]).out);
    assert_eq!(folder.names(), ["out.cnf"]);
}

#[test]
fn an_input_is_never_overwritten() {
    let text = "use \"rules.puz\"\nA + A = B";
    let folder = Folder::new().with("sum.puz", text).with("rules.puz", "let n = 1");
    std::fs::hard_link(folder.path("sum.puz"), folder.path("alias.puz")).unwrap();
    for output in ["sum.puz", "./sum.puz", "alias.puz", "rules.puz"] {
        let ran = folder.run(&["export", "sum.puz", "-o", output]);
        ran.exits(2).says(&format!("error: `{output}` is an input, so it is not overwritten\n"));
    }
    for output in ["sum.puz", "rules.puz"] {
        folder.run(&["solve", "--all", "sum.puz", "--proof", output]).exits(2).mentions("is an input");
    }
    assert_eq!([folder.read("sum.puz"), folder.read("rules.puz")], [text, "let n = 1"]);
}

#[test]
fn use_finds_a_file_beside_the_one_that_names_it() {
    let folder = Folder::new()
        .with("set/main.puz", "use \"rules/near.puz\"\nuse \"rules/gap.puz\"\nvar x, y in 1..5\nnear(x, y)")
        .with("set/rules/near.puz", "use \"gap.puz\"\nrule near(a, b) { abs(a - b) = gap }")
        .with("set/rules/gap.puz", "let gap = 3");
    folder.run(&["count", "set/main.puz"]).exits(0).prints("4\n");
    assert_eq!(puzc::compile_file(folder.path("set/main.puz")).unwrap().count().unwrap(), 4);
}

#[test]
fn use_of_a_missing_file_points_at_the_statement() {
    run(&["solve", "-e", "use \"lost.puz\""]).exits(2).says(
        "\
error: cannot read `lost.puz`: no such file or directory
 --> -e:1:1
  |
1 | use \"lost.puz\"
  | ^^^^^^^^^^^^^^
",
    );
}

#[test]
fn a_cycle_of_use_is_an_error() {
    let folder =
        Folder::new().with("a.puz", "use \"b.puz\"").with("b.puz", "use \"a.puz\"").with("c.puz", "use \"./c.puz\"");
    for file in ["a.puz", "c.puz"] {
        folder
            .run(&["solve", file])
            .exits(2)
            .mentions("is already being read, so these files use each other in a cycle");
    }
}

#[test]
fn compiling_text_reads_no_file() {
    let folder = Folder::new().with("rules.puz", "let n = 1");
    assert!(puzc::compile(&format!("use \"{}\"\nA = n", folder.path("rules.puz").display())).is_err());
}
