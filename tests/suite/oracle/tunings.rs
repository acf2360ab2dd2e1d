//! Settings of `src/tuning.rs` that switch a pass off or force an encoding. Each puzzle gets its own mixture of them.

use std::hash::{DefaultHasher, Hash, Hasher};

/// Each forces an encoding that the puzzles of a test would be too small, or too large, to get.
const FORCED: &[&str] = &[
    "most_column_items=0",
    "most_product_places=1",
    "most_table_candidates=0",
    "most_wide_rows=0",
    "most_plain_factors=0",
    "crowded_column=2",
    "least_surprise=0",
    "least_band_length=2,least_band_surprise=0,most_innies=0",
    "least_line_vars=1",
    "most_runs_a_fact=1",
    "least_bounded=0",
    "most_early_steps=0",
    "root_allowance=0,root_premium=0.5,most_roots=3",
    "root_allowance=5000",
    "most_late_steps=600",
    "most_unsieved=0",
    "most_sieve_steps=30,most_sieved=3",
    "most_uncut_values=0",
    "least_kept_share=2",
    "least_cover_rows=0,least_paired_counts=0",
    "most_knapsack_steps=30",
    "most_simplex_steps=40,gap_units=3",
    "least_diagram_terms=0,order_allowance=0,order_premium=0,count_premium=0",
    "least_spelled_bits=0",
    "most_pairwise=0",
    "most_spelled_out=0",
    "most_unary=2,most_named=0",
    "most_listed=0",
    "most_pairs=0",
    "most_looked_up=0",
    "order_allowance=0,order_premium=0,count_premium=0,pair_allowance=0",
    "order_allowance=100000",
    "most_digit_sets=0",
    "most_digit_sets_of_a_total=300",
    "longest_guard=0,longest_repeated_sum=0,longest_early_sum=0",
    "least_probed_clauses=0",
    "least_shielded=0,least_a_cube=2,most_a_cube=8",
];

/// Every switch of the tuning, turned the other way.
fn switches() -> impl Iterator<Item = String> {
    include_str!("../../../src/tuning.rs").lines().filter_map(|line| {
        let (name, default) = line.trim().split_once(": bool = ")?;
        Some(format!("{name}={}", default != "true,"))
    })
}

/// About one in five of some changes, chosen by the puzzle's text so that a failure can be repeated.
fn mixture(text: &str, changes: impl Iterator<Item = String>) -> String {
    let is_chosen = |change: &String| {
        let mut hasher = DefaultHasher::new();
        (text, change).hash(&mut hasher);
        hasher.finish().is_multiple_of(5)
    };
    changes.filter(is_chosen).collect::<Vec<_>>().join(",")
}

pub fn for_search(text: &str) -> String {
    mixture(text, FORCED.iter().copied().chain(["faithful"]).map(String::from).chain(switches()))
}

/// An export has no pass to switch off.
pub fn for_export(text: &str) -> String {
    mixture(text, FORCED.iter().copied().map(String::from))
}

#[test]
fn each_change_is_made_now_and_then() {
    let made: String = (0..100).map(|number| for_search(&number.to_string()) + ",").collect();
    assert!(switches().any(|switch| switch == "probe=false"));
    for change in FORCED.iter().copied().map(String::from).chain(switches()) {
        assert!(made.contains(&change), "{change}");
    }
}
