//! Every choice that solving makes for speed alone: which passes run, and where one encoding gives way to another.
//!
//! No setting changes a puzzle's solutions. The property tests rely on that to run each pass and each encoding
//! against brute force.

use crate::error::{Error, Result};

macro_rules! tuning {
    ($($(#[$reason:meta])* $name:ident: $kind:ty = $default:expr,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) struct Tuning {
            $($(#[$reason])* pub $name: $kind,)*
        }

        impl Tuning {
            pub const DEFAULT: Tuning = Tuning { $($name: $default,)* };

            fn set(&mut self, name: &str, value: &str) -> Option<()> {
                match name {
                    $(stringify!($name) => self.$name = value.parse().ok()?,)*
                    _ => return None,
                }
                Some(())
            }
        }
    };
}

tuning! {
    // Lowering.

    /// Constraints share what they have in common: a part of an `and`, a product of two digits, a spelled number.
    share: bool = true,
    /// A column carries the tens of a large weight over to the next, which keeps the columns of a long sum small.
    fold_weights: bool = true,
    /// An equation with more digits and products of digits than this is left to binary circuits.
    most_column_items: usize = 4_000_000,
    /// So is a product whose shorter factor has more places than this.
    most_product_places: usize = 200,
    /// A constraint is tabulated by trying at most this many assignments.
    most_table_candidates: u64 = 10_000,
    /// A table of three or more variables costs a SAT variable a row.
    most_wide_rows: usize = 400,

    // Deriving. Each switch is a file of `presolve::derive`.

    houses: bool = true,
    merge_bounds: bool = true,
    divisors: bool = true,
    lower_again: bool = true,
    trim_tables: bool = true,
    fractions: bool = true,
    lattice: bool = true,
    innies: bool = true,
    items: bool = true,
    residues: bool = true,
    rivals: bool = true,
    intervals: bool = true,
    equations: bool = true,
    sieve: bool = true,
    /// An addition that narrowing leaves open is tabulated as a product is.
    tabulate_sums: bool = true,
    /// Before narrowing, an equation is tabulated if that should cost no more than probing its columns would.
    most_early_steps: u64 = 300_000,
    /// After it, the alternative is a search through multipliers. A step takes about 30 ns.
    most_late_steps: u64 = 20_000_000,
    /// Each root costs a SAT variable, so listing them from a table takes quadratic time. Beyond a few, they pay only
    /// where they are hard to find: up to this many times the square root of the steps, and up to a limit.
    root_premium: f64 = 3.0,
    root_allowance: usize = 48,
    most_roots: usize = 5000,
    /// The remainders of a variable with no more values than this are encoded case by case.
    most_unsieved: u64 = 2048,
    /// How many values the sieve may test, at about 100 ns each, and how many may be left.
    most_sieve_steps: u64 = 3_000_000,
    most_sieved: usize = 2048,
    /// An item of `distinct` is tabulated if its variables have no more pairs of values than this.
    most_item_cases: u64 = 600,
    /// Where more groups of pieces than this cross a cut, they can make up any remainder.
    most_crossing_groups: usize = 5,
    /// Smaller domains are cheap to encode whole, so intervals are not worth their time.
    least_bounded: u64 = 32,
    /// How many nodes are copied for intervals in all. One condition may have a twentieth of them.
    most_interval_nodes: usize = 100_000,
    diagrams: bool = true,
    /// A clue on fewer variables than this propagates well enough through its gates.
    least_line_vars: usize = 5,
    /// A diagram is given up after this many steps. A sandwich clue on nine cells takes about a fifth of them.
    most_line_steps: usize = 200_000,
    /// Factors with no more values than this are tabulated or searched as they are.
    most_plain_factors: u64 = 64,
    /// Each fraction of an equation is estimated from a table of at most this many rows.
    most_fraction_rows: u64 = 1000,
    /// With this many letters in one column, columns say little until nearly all letters are known.
    crowded_column: usize = 5,
    /// With more lattice points than this, the columns are the better search space.
    most_lattice_points: f64 = 1e6,
    /// Innies and outies of this many cells are always worth their clauses.
    most_plain_innies: usize = 4,
    /// Those of more cells than this never are.
    most_innies: usize = 12,
    /// In between, they pay only if their total is this many standard deviations from the mean.
    least_surprise: f64 = 1.5,
    /// How many sums are taken from unions of houses.
    most_unions: usize = 16,
    /// Sums of this many cells, in which a value may repeat, say little alone. Side by side they make a band.
    least_band_length: usize = 5,
    /// What a band leaves of the houses that it runs through may have this many cells.
    most_band_innies: usize = 24,
    /// So long a sum needs a total this many standard deviations from the mean.
    least_band_surprise: f64 = 2.0,
    most_bands: usize = 4,

    // Narrowing.

    /// Runs each fact on the domains until none narrows them further.
    propagate: bool = true,
    locked_candidates: bool = true,
    matching: bool = true,
    probe: bool = true,
    /// `x < y < x` over a wide range narrows by one value a round, so the runs are limited.
    most_runs_a_fact: usize = 200,
    /// Probing pays well on the digits of words: the largest domain that it tries, and its runs for each fact.
    most_probed_digits: u32 = 16,
    probing_runs_a_column: usize = 300,
    /// It pays less in houses that overlap, and elsewhere not at all.
    most_probed_candidates: u32 = 3,
    probing_runs_a_fact: usize = 100,
    /// Every variable is probed as a digit is, as suits the few facts of one argument in `explain`.
    probe_all: bool = false,
    /// Each probe copies all domains.
    most_probed_vars: usize = 1500,

    // Relaxing.

    /// Bounds an objective, and refutes an exact cover, by linear programming.
    relax: bool = true,
    /// The tableau is dense, at eight bytes an entry.
    most_tableau_entries: usize = 4_000_000,
    /// How many entries the simplex method may change for an objective.
    most_simplex_steps: usize = 400_000_000,
    /// The same for an exact cover, which most often has a solution and gains nothing.
    most_cover_steps: usize = 8_000_000,
    /// The solver refutes an exact cover of fewer items by itself.
    least_cover_rows: usize = 48,
    /// It finds that so few pigeons do not fit their holes, too.
    least_paired_counts: usize = 12,
    /// How many partial sums the knapsacks of one target may try.
    most_knapsack_steps: usize = 3_000_000,
    /// The gap between bound and target is spent in this many units. It must be below 64.
    gap_units: i64 = 48,

    // Encoding.

    /// Connectivity and wide primes are checked on each model, and not written out.
    lazy: bool = true,
    /// A power in a required comparison is cut off at the largest size that the comparison allows.
    cap_powers: bool = true,
    /// Two words are compared digit by digit, and not subtracted.
    compare_digits: bool = true,
    /// Up to here, "at most one" is a clause for each pair. The smaller encodings add variables that the solver
    /// decides badly: with them a hard 25×25 sudoku takes a hundred times as long.
    most_pairwise: usize = 36,
    /// Two variables that share two houses are kept apart only once.
    skip_known_pairs: bool = true,
    /// Up to here, any set of counts is cheaper as plain clauses than as a counter.
    most_spelled_out: usize = 6,
    /// An integer with more values than this is binary, unless a table asks for its values.
    most_unary: u64 = 2048,
    /// An exported unknown has a literal for each value up to this size.
    most_named: u64 = 256,
    /// `min`, `max`, indexing and sums of two terms go value by value while no operand has more values than this.
    most_listed: u64 = 256,
    /// An operator with more pairs of operands than this is a circuit.
    most_pairs: u64 = 2500,
    /// A multiple of an integer with this few values may be looked up, and not built by shifting and adding.
    most_looked_up: u64 = 36,
    /// The order encoding propagates better than adders, and is worth this many times their clauses.
    order_premium: u64 = 12,
    /// For a plain count, this many times.
    count_premium: u64 = 40,
    /// It is always used up to this many clauses.
    order_allowance: u64 = 3000,
    /// An equation gets it while the whole formula stays within this many allowances. Adders take twice as long to
    /// count the ways to give change.
    lone_equation_factor: u64 = 5,
    /// The allowance of a sum of two terms whose every value needs a literal, which adders propagate poorly into.
    pair_allowance: u64 = 20_000,
    /// That allowance ends when the formula has this many clauses.
    lavish_until: usize = 1_000_000,
    /// A `distinct` with fewer values than items fails at once, and is not left to the solver.
    count_values: bool = true,
    /// A sum that is too large for the order encoding is a decision diagram up to this many clauses.
    diagram_allowance: u64 = 60_000,
    /// A shorter sum does as well with adders.
    least_diagram_terms: usize = 6,
    /// From this many bits, a binary number in a short sum goes to adders. Any other encoding would list its values.
    least_spelled_bits: usize = 5,
    /// A sum over most of a full house is replaced by one over the rest of the house.
    complement: bool = true,
    /// Terms that differ and have more sets of digits than this are added up in the usual way.
    most_digit_sets: usize = 300,
    /// The same for a sum that is all in one house and has one total. Each line of a 4×4 magic square has 86 sets,
    /// which say little, and the order encoding counts the squares four times as fast.
    most_digit_sets_of_a_total: usize = 32,
    /// A guard longer than this is no longer copied into each clause under it.
    longest_guard: usize = 4,
    /// A longer sum that several guarded comparisons share is added up once for all of them.
    longest_repeated_sum: usize = 9,
    /// A longer sum is encoded last, when unit propagation has settled many of its literals.
    longest_early_sum: usize = 40,

    // Searching.

    /// Failed literals are found before the solver gets a formula of this many clauses.
    failed_literals: bool = true,
    least_probed_clauses: usize = 1000,
    /// From this many clauses, the solver works under an assumption that keeps it from learning units. A smaller
    /// formula gains nothing by that once its failed literals are found.
    least_shielded: usize = 1_000_000,
    /// `count` takes independent parts apart.
    split: bool = true,
    /// With more values than this in all domains, optimisation cuts them by a target before it seeks any solution.
    most_uncut_values: u64 = 20_000,
    /// A new target is encoded afresh if it leaves less than this share of the values.
    least_kept_share: f64 = 0.85,
    /// How many solutions a cube gives before it is split.
    least_a_cube: usize = 32,
    most_a_cube: usize = 400,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning::DEFAULT
    }
}

impl Tuning {
    /// With no pass: each constraint is encoded by itself, and a sum has the columns that a person writes.
    pub fn faithful(self) -> Tuning {
        Tuning { fold_weights: false, ..self.without_deriving().without_narrowing() }
    }

    pub fn without_deriving(self) -> Tuning {
        Tuning {
            houses: false,
            merge_bounds: false,
            divisors: false,
            lower_again: false,
            trim_tables: false,
            fractions: false,
            lattice: false,
            innies: false,
            items: false,
            residues: false,
            rivals: false,
            intervals: false,
            equations: false,
            sieve: false,
            relax: false,
            split: false,
            diagrams: false,
            count_values: false,
            ..self
        }
    }

    pub fn without_narrowing(self) -> Tuning {
        Tuning {
            propagate: false,
            locked_candidates: false,
            matching: false,
            probe: false,
            failed_literals: false,
            ..self
        }
    }

    /// With some settings changed, as in `probe=false,most_unary=4`. `faithful` switches every pass off.
    pub fn with(mut self, changes: &str) -> Result<Tuning> {
        for change in changes.split(',').map(str::trim).filter(|change| !change.is_empty()) {
            let (name, value) = change.split_once('=').unwrap_or((change, ""));
            if change == "faithful" {
                self = self.faithful();
            } else if self.set(name, value).is_none() {
                return Err(Error::input(format!("`{}` sets nothing in the tuning", crate::source::excerpt(change))));
            }
        }
        Ok(self)
    }
}
