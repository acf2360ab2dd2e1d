//! A puzzle as a CNF that stands alone, and the way back from a solver's answer.
//!
//! No domain is narrowed first, so the formula is the whole puzzle and a proof about it does not rest on narrowing.

use std::io::{self, BufWriter, Write};

use crate::encode::{Encoder, Encoding, Purpose, Readout};
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::model::display::Meaning;
use crate::render::View;
use crate::sat::dimacs::{self, Answer};
use crate::sat::{Lit, refute};
use crate::search::{Phase, Settings};
use crate::source::{FileId, Source, Sources, Span, inert};

/// Which comment lines list the variables that make up a solution.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Projection {
    /// `c p show` and `c ind`
    Both,
    /// `c p show` alone, for Ganak and ApproxMC
    Show,
    /// `c ind` alone
    Ind,
}

pub(crate) struct Export {
    instance: Instance,
    encoding: Encoding,
}

impl Export {
    pub fn new(instance: &Instance, settings: &Settings) -> Result<Export> {
        Export::excluding(instance, settings, &[])
    }

    /// The puzzle without some solutions. With an objective, also without any that is worse than the first of them.
    pub fn excluding(instance: &Instance, settings: &Settings, solutions: &[Vec<i64>]) -> Result<Export> {
        let (instance, budget) = (instance.whole(), &settings.budget);
        let encode = || {
            let (plan, narrower) = settings.stats.time(Phase::Presolve, || instance.planned(budget))?;
            let encode = || Encoder::new(instance.model(), plan, &narrower.start, Purpose::Export, budget);
            let mut encoder = settings.stats.time(Phase::Encode, encode)?;
            if let Some(best) = solutions.first().and_then(|first| View::new(&instance, first).objective().cloned()) {
                let as_good = encoder.objective_reaches(&best)?;
                encoder.encoding.cnf.add([as_good]);
            }
            Ok(encoder.encoding)
        };
        let mut encoding = encode().map_err(|error: Error| error.in_sources(&instance.sources))?;
        solutions.iter().for_each(|solution| encoding.cnf.add(encoding.blocking_clause(solution)));
        settings.stats.count(&encoding.cnf);
        Ok(Export { instance, encoding })
    }

    pub fn write(&self, out: impl Write) -> io::Result<()> {
        self.write_projected(out, Projection::Both)
    }

    pub fn write_projected(&self, out: impl Write, projection: Projection) -> io::Result<()> {
        let (model, mut out) = (self.instance.model(), BufWriter::with_capacity(1 << 16, out));
        writeln!(out, "c written by puzc {}", env!("CARGO_PKG_VERSION"))?;
        let mut names = vec![None; model.vars.len()];
        for unknown in &model.display.unknowns {
            for (at, &entry) in unknown.entries.iter().enumerate() {
                let name = inert(&unknown.entry_name(at));
                match model.var_of(entry) {
                    Some(var) => names[var.index()] = Some((name, &unknown.meaning)),
                    None => model.node(entry).for_each_operand(|limb| {
                        model.var_of(limb).inspect(|var| {
                            names[var.index()] = Some((format!("part {} of {name}", var.0), &Meaning::Number))
                        });
                    }),
                }
            }
        }
        let mut shown = Vec::new();
        for (readout, (name, meaning)) in
            self.encoding.readouts.iter().zip(&names).filter_map(|(r, name)| Some((r, name.as_ref()?)))
        {
            let mut map = |lit: Lit, meaning: std::fmt::Arguments| {
                shown.extend(Some(lit.var()).filter(|_| !lit.is_constant()));
                if lit.is_constant() { Ok(()) } else { writeln!(out, "c map {} {meaning}", lit.dimacs()) }
            };
            let key = |value: i64| meaning.key(&value.into());
            match readout {
                Readout::Fixed(value) => writeln!(out, "c fixed {name} = {}", key(*value))?,
                Readout::Direct(domain, lits) => {
                    domain
                        .values()
                        .zip(lits.iter())
                        .try_for_each(|(value, &lit)| map(lit, format_args!("{name} = {}", key(value))))?;
                }
                Readout::Order(domain, lits) => {
                    domain
                        .values()
                        .zip(lits.iter())
                        .try_for_each(|(value, &lit)| map(lit, format_args!("{name} >= {value}")))?;
                }
                Readout::Binary(offset, bits) => {
                    bits.iter()
                        .enumerate()
                        .try_for_each(|(at, &bit)| map(bit, format_args!("bit {at} of {name} - {offset}")))?;
                }
            }
        }
        shown.sort_unstable();
        shown.dedup();
        let shown: String = shown.iter().map(|var| format!("{var} ")).collect();
        if projection != Projection::Ind {
            writeln!(out, "c p show {shown}0")?;
        }
        if projection != Projection::Show {
            writeln!(out, "c ind {shown}0")?;
        }
        dimacs::write(&mut out, &self.encoding.cnf, &[])?;
        out.flush()
    }

    /// Writes a DRAT proof that the formula has no model.
    pub fn prove(&self, proof: &mut impl Write, settings: &Settings) -> Result<()> {
        match refute(&self.encoding.cnf, proof, &settings.budget)? {
            true => Ok(()),
            false => Err(Error::fault("the exported formula has a solution that the search did not find")),
        }
    }

    /// The solution in a solver's answer, or `None` if the solver says that there is none.
    pub fn decode(&self, answer: Source) -> Result<Option<Vec<i64>>> {
        const SAME_EXPORT: &str = "a model belongs to the export of one file by one version of puzc";
        let sources = Sources::new(answer.into());
        let name = inert(&sources.main().label.name);
        let answer =
            dimacs::read_answer(sources.main().text(), self.encoding.cnf.vars()).map_err(|(flaw, range)| {
                Error::input(flaw).at(Span::new(FileId::MAIN, range)).help(SAME_EXPORT).in_sources(&sources)
            })?;
        let assignment = match answer {
            Answer::Satisfiable(assignment) => assignment,
            Answer::Unsatisfiable => return Ok(None),
            Answer::Unknown => return Err(Error::undecided("the solver did not decide the formula")),
            Answer::Missing => {
                let error = Error::input(format!("`{name}` holds no model, and does not say that there is none"));
                return Err(error.help("expected `s` and `v` lines, or the result file of MiniSat or Glucose"));
            }
        };
        let values = self.encoding.values(&assignment);
        let broken = self.instance.broken_by(&values);
        match broken.or_else(|| (!assignment.satisfies(&self.encoding.cnf)).then(|| "a clause of the export".into())) {
            Some(broken) => {
                Err(Error::input(format!("the model in `{name}` is not a solution: it breaks {broken}"))
                    .help(SAME_EXPORT))
            }
            None => Ok(Some(values)),
        }
    }
}
