//! The English of the analyses' own errors.

pub(super) fn too_many_candidates(entry: &str) -> String {
    format!("`{entry}` takes more values than that, so narrow its domain")
}

pub(super) fn broken_without_a_clue(constraint: &str) -> String {
    format!("without a clue, the search broke {constraint}")
}
