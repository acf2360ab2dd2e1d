//! The choices in an export.

#[derive(Clone, Copy, Default)]
pub(crate) struct Form {
    /// With what presolve derives, and encodings that lean on `distinct`. Without this the formula is faithful.
    pub derived: bool,
    /// With the meaning of every variable, and the source of each group of clauses.
    pub annotated: bool,
    /// As WCNF, with the objective as soft clauses.
    pub weighted: bool,
    pub projection: Projection,
}

/// Which comment lines list the variables that make up a solution.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Projection {
    /// `c p show` and `c ind`
    #[default]
    Both,
    /// `c p show` alone, for Ganak and ApproxMC
    Show,
    /// `c ind` alone
    Ind,
}
