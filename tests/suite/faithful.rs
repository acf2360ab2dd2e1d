//! What rests on the faithful encoding alone: exports in all their forms, proofs, and `--no-presolve`.

use std::collections::BTreeSet;

use crate::command::{Folder, SEND_MORE, pipe, run};
use crate::oracle::cnf::{Cnf, literals};
use crate::oracle::joined;
use crate::oracle::random::for_seeds;

const KILLER: &str = "sudoku(size: 6)\ncage(3, r1c1, r1c2)\ncage(12, r2c1..r2c3)\ncage(10, r3c1..r5c1)";

fn export(flags: &[&str], text: &str) -> String {
    run(&[&["export", "-e", text], flags].concat()).exits(0).out
}

/// A line of `--stats`, without its name.
fn stat(flags: &[&str], text: &str, name: &str) -> String {
    let stats = run(&[&["count", "--stats", "-e", text], flags].concat()).exits(0).err;
    stats.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_else(|| panic!("{stats}")).trim().into()
}

#[test]
fn a_proof_has_real_clauses_where_presolve_needs_none() {
    for text in ["var x, y in 2..2000; x * y = 1009; x < y", "var p[1..5] in 1..4; distinct(p)"] {
        assert_eq!(stat(&[], text, "clauses"), "0");
        let folder = Folder::new();
        folder.run(&["solve", "--proof", "p", "-e", text]).exits(1);
        let formula = Cnf::parse(&folder.read("p.cnf"));
        assert!(formula.clauses.len() > 50 && formula.model().is_none(), "{text}");
        assert!(folder.read("p").lines().count() > 5, "{text}");
    }
}

#[test]
fn a_constraint_is_exported_alike_whatever_stands_beside_it() {
    let clauses = |text: &str| Cnf::parse(&export(&[], text)).clauses.len();
    let (free, housed) = ("var d[1..4] in 1..9", "var d[1..4] in 1..9; distinct(d)");
    let cost_of_sum = |rules: &str| clauses(&format!("{rules}; sum(d) = 12")) - clauses(rules);
    assert_eq!(cost_of_sum(housed), cost_of_sum(free));
}

#[test]
fn a_comparison_of_numbers_leaves_the_rest_as_it_was() {
    let derived = |text: &str| export(&["--derived", "--annotate"], text).matches("innies and outies").count();
    let with_number = format!("{KILLER}\nnumber(digit[r1c3], digit[r1c1], digit[r1c2]) = 123");
    assert!(derived(KILLER) > 0);
    assert_eq!(derived(&with_number), derived(KILLER));
    assert!(export(&["--derived", "--annotate"], &with_number).contains("the digits are"));
    assert!(!export(&["--annotate"], KILLER).contains("derived"));
}

#[test]
fn stats_say_what_settled_a_puzzle() {
    assert!(stat(&[], SEND_MORE, "settled by").starts_with("presolve"));
    for text in [SEND_MORE, "1.3..4.2.1.34.2.", "var x in 3..3"] {
        assert_eq!(stat(&["--no-presolve"], text, "settled by"), "search");
        assert_eq!(run(&["count", "--no-presolve", "-e", text]).exits(0).out, "1\n");
    }
    assert!(stat(&["--no-presolve"], SEND_MORE, "clauses").parse::<u32>().unwrap() > 500);
}

#[test]
fn notes_name_every_variable_and_head_every_clause() {
    let examples = ["send-more-money", "long-division", "variant-sudoku", "nurikabe", "nonogram", "golomb-ruler"];
    let examples = examples.map(|name| format!("{}/examples/{name}.puz", env!("CARGO_MANIFEST_DIR")));
    for text in examples.map(|path| std::fs::read_to_string(path).unwrap()) {
        for flags in [&[][..], &["--derived"]] {
            let annotated = export(&[flags, &["--annotate"]].concat(), &text);
            let formula = Cnf::parse(&annotated);
            assert!(formula.clauses == Cnf::parse(&export(flags, &text)).clauses, "{text}");
            let notes =
                annotated.lines().filter_map(|line| line.strip_prefix("c map ").or(line.strip_prefix("c helper ")));
            let notes = notes.filter_map(|note| note.split_once(' ')).filter(|(_, meaning)| !meaning.is_empty());
            let named: BTreeSet<u32> = notes.map(|(lit, _)| lit.parse::<i32>().unwrap().unsigned_abs()).collect();
            assert!(named.into_iter().eq(1..=formula.vars), "{text}");
            assert!(annotated.split_once("\np cnf ").unwrap().1.lines().nth(1).unwrap().starts_with("c for "));
        }
    }
}

#[test]
fn notes_are_true_of_the_model() {
    let annotated = export(&["--annotate"], SEND_MORE);
    let model = Cnf::parse(&annotated).model().unwrap();
    let notes = annotated.lines().filter_map(|line| line.strip_prefix("c helper ")?.split_once(' '));
    let held: Vec<&str> =
        notes.filter(|(lit, _)| model.contains(&lit.parse().unwrap())).map(|(_, said)| said).collect();
    for said in ["(carry into the tens) = 1", "(carry into the hundreds) = 1", "E >= 5"] {
        assert!(held.contains(&said), "{said} is not among {held:?}");
    }
    assert!(!held.contains(&"(carry into the thousands) = 1") && !held.contains(&"E >= 6"));
    assert!(annotated.contains("\nc for the tens column of `SEND + MORE = MONEY`\n"));
    assert!(export(&["--annotate"], "sudoku(size: 4)").contains("\nc for row 3\n"));
}

#[test]
fn a_model_of_a_derived_export_decodes() {
    let text = format!("{KILLER}\ndigit[r1c1] = 1");
    let model = joined(Cnf::parse(&export(&["--derived"], &text)).model().unwrap(), " ");
    let decoded = pipe(&["decode", "--json", "-e", &text, "-"], format!("s SATISFIABLE\nv {model} 0\n")).exits(0);
    assert_eq!(decoded.object()["solutions"][0]["values"]["digit"][0][1], 2);
}

#[test]
fn the_cost_of_a_weighted_export_is_the_objective() {
    for_seeds(25, |random| {
        let [a, b, c] = [(); 3].map(|()| random.number(-9..=9));
        let goal = random.pick(&["minimize", "maximize"]);
        let wide = random.pick(&["-3..9", "-3000..3000"]);
        let text =
            format!("var x in {wide}; var y in {{1, 4, 6}}; var p in bool; x + y != 5; {goal} {a}*x + {b}*y*p + {c}");
        let wcnf = export(&["--to", "wcnf"], &text);
        let hard: Vec<Vec<i32>> = wcnf.lines().filter_map(|line| line.strip_prefix("h ")).map(literals).collect();
        let soft: Vec<Vec<i32>> = wcnf.lines().filter(|line| !line.starts_with(['c', 'h'])).map(literals).collect();
        let all = hard.iter().flatten().chain(soft.iter().map(|clause| &clause[1]));
        let vars = all.map(|lit| lit.unsigned_abs()).max().unwrap();
        let model = Cnf { vars, clauses: hard, shown: Vec::new() }.model().unwrap();
        let cost: i64 =
            soft.iter().filter(|clause| !model.contains(&clause[1])).map(|clause| i64::from(clause[0])).sum();

        let bits: String = model.iter().map(|&lit| if lit > 0 { '1' } else { '0' }).collect();
        let answer = format!("o {cost}\ns OPTIMUM FOUND\nv {bits}\n");
        let decoded = pipe(&["decode", "--json", "-e", &text, "-"], answer).exits(0).object();
        let formula = wcnf.lines().find_map(|line| line.strip_prefix("c objective = ")).unwrap();
        let offset: i64 = formula.split(' ').next().unwrap().parse().unwrap();
        assert_eq!(
            decoded["objective"],
            if formula.ends_with("+ cost") { offset + cost } else { offset - cost },
            "{text}"
        );
    });
}
