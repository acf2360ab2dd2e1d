//! The choices in an export.

/// What an export holds. Start from `Form::default()`, which is the faithful CNF.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Form {
    /// With what presolve derives, and encodings that lean on `distinct`. Without this the formula is faithful.
    pub derived: bool,
    /// With the meaning of every variable, and the source of each group of clauses.
    pub annotated: bool,
    /// As WCNF, with the objective as soft clauses.
    pub weighted: bool,
    /// The comment lines for model counters.
    pub projection: Projection,
}

/// Which comment lines list the variables that make up a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Projection {
    /// `c p show` and `c ind`
    #[default]
    Both,
    /// `c p show` alone, for Ganak and ApproxMC
    Show,
    /// `c ind` alone
    Ind,
}
