//! Writes a formula, under comments that say what it means. No comment starts with a user's text.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::captions::{Named, named_vars};
use super::form::{Form, Projection};
use crate::encode::{Costs, Encoding, Readout};
use crate::model::Model;
use crate::sat::{Lit, dimacs};
use crate::source::inert;

pub(super) struct Writer<'a, W> {
    pub out: W,
    pub model: &'a Model,
    pub encoding: &'a Encoding,
}

impl<W: Write> Writer<'_, W> {
    pub fn write(mut self, form: Form, costs: Option<&Costs>) -> io::Result<()> {
        writeln!(self.out, "c written by puzc {}", env!("CARGO_PKG_VERSION"))?;
        if form.derived {
            writeln!(self.out, "c with derived constraints")?;
        }
        let shown = self.unknowns()?;
        self.helpers(&shown)?;
        if form.weighted {
            self.hard_and_soft(costs)?;
        } else {
            self.projection(&shown, form.projection)?;
            dimacs::write_header(&mut self.out, &self.encoding.cnf, 0)?;
            self.clauses("")?;
        }
        self.out.flush()
    }

    /// Says what the variables of a solution mean, and gives their numbers.
    fn unknowns(&mut self) -> io::Result<BTreeSet<usize>> {
        let mut shown = BTreeSet::new();
        for (readout, named) in self.encoding.readouts.iter().zip(named_vars(self.model)) {
            let Some(named) = named else { continue };
            if let Readout::Fixed(value) = readout {
                writeln!(self.out, "c fixed {} = {}", named.name, named.meaning.key(&(*value).into()))?;
            }
            for (lit, meaning) in meanings(readout, &named).into_iter().filter(|(lit, _)| !lit.is_constant()) {
                shown.insert(lit.var());
                writeln!(self.out, "c map {} {meaning}", lit.dimacs())?;
            }
        }
        Ok(shown)
    }

    fn helpers(&mut self, shown: &BTreeSet<usize>) -> io::Result<()> {
        for (var, (lit, meaning)) in self.encoding.notes.iter().flat_map(|notes| &notes.meanings) {
            if !shown.contains(var) {
                writeln!(self.out, "c helper {} {}", lit.dimacs(), inert(meaning))?;
            }
        }
        Ok(())
    }

    fn projection(&mut self, shown: &BTreeSet<usize>, projection: Projection) -> io::Result<()> {
        let shown: String = shown.iter().map(|var| format!("{var} ")).collect();
        if projection != Projection::Ind {
            writeln!(self.out, "c p show {shown}0")?;
        }
        if projection != Projection::Show {
            writeln!(self.out, "c ind {shown}0")?;
        }
        Ok(())
    }

    fn clauses(&mut self, prefix: &str) -> io::Result<()> {
        let mut headings = self.encoding.notes.iter().flat_map(|notes| &notes.headings).peekable();
        for (at, clause) in self.encoding.cnf.clauses(0).enumerate() {
            if let Some((_, heading)) = headings.next_if(|(start, _)| *start == at) {
                writeln!(self.out, "c for {}", inert(heading))?;
            }
            dimacs::write_clause(&mut self.out, prefix, clause)?;
        }
        Ok(())
    }

    /// In the format of the MaxSAT Evaluations since 2022, which has no header.
    fn hard_and_soft(&mut self, costs: Option<&Costs>) -> io::Result<()> {
        let (Some(costs), Some(objective)) = (costs, self.model.objective) else { return self.clauses("h ") };
        match objective.maximize {
            true => writeln!(self.out, "c objective = {} - cost", -&costs.least)?,
            false => writeln!(self.out, "c objective = {} + cost", costs.least)?,
        }
        self.clauses("h ")?;
        if self.encoding.notes.is_some() {
            writeln!(self.out, "c for the cost")?;
        }
        for (price, lit) in &costs.prices {
            writeln!(self.out, "{price} {} 0", (!*lit).dimacs())?;
        }
        Ok(())
    }
}

/// What each literal of an unknown says.
fn meanings(readout: &Readout, Named { name, meaning }: &Named) -> Vec<(Lit, String)> {
    match readout {
        Readout::Fixed(_) => Vec::new(),
        Readout::Direct(domain, lits) => {
            let said = domain.values().map(|value| format!("{name} = {}", meaning.key(&value.into())));
            lits.iter().copied().zip(said).collect()
        }
        Readout::Order(domain, lits) => {
            lits.iter().copied().zip(domain.values().map(|value| format!("{name} >= {value}"))).collect()
        }
        Readout::Binary(offset, bits) => {
            bits.iter().copied().zip((0..).map(|at| format!("bit {at} of {name} - {offset}"))).collect()
        }
    }
}
