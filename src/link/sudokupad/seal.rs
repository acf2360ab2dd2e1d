//! How a link of puzc's own tells the importer whether it states the whole puzzle.
//!
//! The mark stands in `metadata.source`, where other programs put their names too.

use serde_json::Value;

const PARTIAL: &str = "puzc, in part";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seal {
    /// Nothing is known of what the words and drawings mean.
    None,
    /// The words and drawings say only what the keys do. A checksum shows that nothing has changed since.
    Whole,
    /// The puzzle has rules that no key states.
    Partial,
}

impl Seal {
    pub fn of(puzzle: &Value) -> Seal {
        match puzzle["metadata"]["source"].as_str() {
            Some(PARTIAL) => Seal::Partial,
            Some(source) if source.starts_with("puzc ") && source == signature(puzzle) => Seal::Whole,
            _ => Seal::None,
        }
    }

    pub(super) fn put_on(self, puzzle: &mut Value) {
        puzzle["metadata"]["source"] = match self {
            Seal::None => "puzc".into(),
            Seal::Whole => signature(puzzle).into(),
            Seal::Partial => PARTIAL.into(),
        };
    }
}

/// The name, and the FNV-1a hash of all the rest. It must be the same on every machine and in every version.
fn signature(puzzle: &Value) -> String {
    let mut unsigned = puzzle.clone();
    unsigned["metadata"]["source"] = Value::Null;
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in unsigned.to_string().bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    format!("puzc {hash:016x}")
}
