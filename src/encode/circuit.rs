//! Operators on numbers too wide for a table, as binary circuits.
//!
//! A product is one `and` for each pair of bits, left as a form for the adders. A quotient, a remainder and a root
//! are new bits that an equation pins down. A power is repeated multiplication, cut off at the largest size that
//! the constraints around it allow.

use dashu_base::Abs;
use dashu_int::IBig;

use super::Encoder;
use super::form::{Form, Piece};
use super::totalizer::Window;
use crate::model::bounds::Bounds;
use crate::model::{Node, NodeId, number};
use crate::presolve::FactKind;
use crate::sat::Lit;

/// An offset, and the bits above it from the lowest.
pub(super) type Binary = (IBig, Vec<Lit>);

impl Encoder<'_> {
    pub(super) fn binary(&mut self, id: NodeId) -> Binary {
        self.binaries.get(&id).cloned().unwrap_or_else(|| {
            let (form, bounds) = (self.form(id), self.tight_bounds(id));
            let binary = self.form_in_binary(&form, &bounds);
            self.binaries.insert(id, binary.clone());
            binary
        })
    }

    /// Counts from 0 where that costs at most one more bit, as products of such numbers are simpler.
    fn form_in_binary(&mut self, form: &Form, bounds: &Bounds) -> Binary {
        let from_zero =
            bounds.is_natural() && number::bits(&bounds.high) <= number::bits(&(&bounds.high - &bounds.low)) + 1;
        let offset = if from_zero { IBig::ZERO } else { bounds.low.clone() };
        let bits = self.add_in_binary(form, &Bounds::new(offset.clone(), bounds.high.clone()));
        (offset, bits)
    }

    /// New bits that can spell any number within the bounds.
    fn fresh_binary(&mut self, bounds: &Bounds) -> Binary {
        (bounds.low.clone(), (0..number::bits(&(&bounds.high - &bounds.low))).map(|_| self.fresh()).collect())
    }

    fn multiply(&mut self, (a_offset, a): &Binary, (b_offset, b): &Binary) -> Form {
        const CLAUSES_A_PAIR: usize = 17;
        let mut product = Form::default();
        product.add(a_offset, &Form::binary(b_offset, b));
        product.add(b_offset, &Form::binary(&IBig::ZERO, a));
        if self.encoding.cnf.expect(a.len() * b.len() * CLAUSES_A_PAIR) {
            for (i, &x) in a.iter().enumerate() {
                product
                    .terms
                    .extend(b.iter().enumerate().map(|(j, &y)| (IBig::ONE << (i + j), Piece::Bit(self.and([x, y])))));
            }
        }
        self.tidied(product)
    }

    pub(super) fn product(&mut self, a: NodeId, b: NodeId) -> Form {
        let (a, b) = (self.binary(a), self.binary(b));
        self.multiply(&a, &b)
    }

    /// The quotient and the remainder.
    pub(super) fn division(&mut self, a: NodeId, b: NodeId) -> [Form; 2] {
        self.divisions.get(&(a, b)).cloned().unwrap_or_else(|| {
            let (dividend, divisor) = ((self.form(a), self.tight_bounds(a)), (self.binary(b), self.tight_bounds(b)));
            let parts = self.divide(dividend, divisor);
            self.divisions.insert((a, b), parts.clone());
            parts
        })
    }

    fn divide(&mut self, (dividend, above): (Form, Bounds), (divisor, below): (Binary, Bounds)) -> [Form; 2] {
        let (quotient, remainder) =
            (self.fresh_binary(&above.quotient(&below)), self.fresh_binary(&above.remainder(&below)));
        let product = self.multiply(&quotient, &divisor);
        let [quotient, remainder, divisor] =
            [quotient, remainder, divisor].map(|(offset, bits)| Form::binary(&offset, &bits));
        let zero = Bounds::new(0, 0);
        self.require_within(dividend.minus(&product).minus(&remainder), &zero, &[]);
        let is_negative = if below.is_natural() { Lit::FALSE } else { self.form_at_most(&divisor, &IBig::NEG_ONE) };
        let is_positive = if below.low > IBig::ZERO { Lit::TRUE } else { !self.form_at_most(&divisor, &IBig::ZERO) };
        let gap = divisor.minus(&remainder);
        for (applies, remainder, gap) in
            [(is_negative, remainder.negated(), gap.negated()), (is_positive, remainder.clone(), gap)]
        {
            if applies != Lit::FALSE {
                let unless: Vec<Lit> = Some(!applies).filter(|&lit| lit != Lit::FALSE).into_iter().collect();
                for (form, least) in [(remainder, 0), (gap, 1)] {
                    let most = self.form_bounds(&form).high;
                    self.require_within(form, &Bounds::new(least, most), &unless);
                }
            }
        }
        if below.contains(&IBig::ZERO) {
            self.require_within(quotient.clone(), &zero, &[is_negative, is_positive]);
        }
        [quotient, remainder]
    }

    /// The remainder on division by a positive constant. Only the remainders of the factors matter, so the
    /// remainder of a long word on division by 9 is that of its digit sum.
    pub(super) fn residue(&mut self, mut form: Form, modulus: &IBig) -> Form {
        for round in 0..2 {
            form.terms.iter_mut().for_each(|(factor, _)| *factor = number::divide(factor, modulus).1);
            form = self.tidied(form);
            if round == 0 {
                form = self.use_full_houses(form);
            }
        }
        if let Some(cases) = self.collapsed(&form, Window::ALL).and_then(|form| self.cases(&form)) {
            return self.mapped(cases, |value| Some(number::divide(value, modulus).1));
        }
        let (bounds, exactly) = (self.form_bounds(&form), Bounds::new(modulus.clone(), modulus.clone()));
        let [_, remainder] = self.divide((form, bounds), ((modulus.clone(), Vec::new()), exactly));
        remainder
    }

    /// The form whose literal holds, where exactly one does and its value lies within the bounds.
    pub(super) fn choice_in_binary(&mut self, options: &[(Lit, Form)], bounds: &Bounds) -> Form {
        let (offset, bits) = self.fresh_binary(bounds);
        for (chosen, form) in options {
            for (&result, own) in bits.iter().zip(self.add_in_binary(form, bounds)) {
                self.add([!*chosen, !own, result]);
                self.add([!*chosen, own, !result]);
            }
        }
        Form::binary(&offset, &bits)
    }

    /// The product of two numbers that are part of a power, which no solution lets go further from 0 than `cap`.
    fn capped_product(&mut self, a: &(Binary, Bounds), b: &(Binary, Bounds), cap: &IBig) -> (Binary, Bounds) {
        let (form, bounds) = (self.multiply(&a.0, &b.0), a.1.times(&b.1));
        let binary = self.form_in_binary(&form, &bounds);
        if bounds.magnitude() <= *cap {
            return (binary, bounds);
        }
        let (form, low) = (Form::binary(&binary.0, &binary.1), bounds.low.max(-cap).min(cap.clone()));
        let bounds = Bounds::new(low.clone(), bounds.high.min(cap.clone()).max(low));
        self.require_within(form.clone(), &bounds, &[]);
        (self.form_in_binary(&form, &bounds), bounds)
    }

    /// Squares and multiplies from the exponent's highest bit, so that no step is larger than the result.
    pub(super) fn power(&mut self, base: NodeId, exponent: NodeId, cap: &IBig) -> Form {
        let (base_form, base_bounds) = (self.form(base), self.tight_bounds(base));
        let (exponent_form, most) = (self.form(exponent), self.tight_bounds(exponent).high);
        let bits = self.add_in_binary(&exponent_form, &Bounds::new(0, most.max(IBig::ZERO)));
        let cap = cap.max(&IBig::ONE).clone();
        let mut power = ((IBig::ONE, Vec::new()), Bounds::new(1, 1));
        for bit in bits.into_iter().rev() {
            power = self.capped_product(&power, &power, &cap);
            let (form, bounds) = match self.simplest(bit) {
                _ if self.is_stopped() => break,
                Lit::FALSE => continue,
                Lit::TRUE => (base_form.clone(), base_bounds.clone()),
                bit => {
                    let bounds = Bounds::around([base_bounds.low.clone(), base_bounds.high.clone(), IBig::ONE]);
                    (self.choice_in_binary(&[(bit, base_form.clone()), (!bit, Form::constant(1))], &bounds), bounds)
                }
            };
            let factor = (self.form_in_binary(&form, &bounds), bounds);
            power = self.capped_product(&power, &factor, &cap);
        }
        Form::binary(&power.0.0, &power.0.1)
    }

    /// Finds how large the powers in required equations can be.
    pub(super) fn find_caps(&mut self) {
        let (model, plan) = (self.model, self.plan);
        for fact in plan.facts.iter().filter(|_| plan.is_tuned()) {
            let FactKind::Holds(node, true) = fact.kind else { continue };
            let (Node::Eq(sum, target) | Node::Le(sum, target)) = model.node(node) else { continue };
            let is_equation = matches!(model.node(node), Node::Eq(..));
            let alone = [(IBig::ONE, *sum)];
            let terms = if let Node::Sum(terms, _) = model.node(*sum) { &terms[..] } else { &alone };
            for (factor, term) in terms.iter().filter(|(_, term)| matches!(model.node(*term), Node::Pow(..))) {
                let mut room = Bounds::new(target.clone(), target.clone());
                terms
                    .iter()
                    .filter(|(_, other)| other != term)
                    .for_each(|(factor, other)| room.add(&-factor, &self.node_bounds(*other)));
                let own = self.node_bounds(*term);
                let reach = match (own.is_natural(), number::is_negative(factor)) {
                    (true, false) => room.high,
                    (true, true) if is_equation => -room.low,
                    _ if is_equation => room.magnitude(),
                    _ => continue,
                };
                self.caps.insert(*term, (reach / factor.abs()).clamp(IBig::ZERO, own.magnitude()));
            }
        }
    }

    /// A root is guessed, with `root^degree <= x < (root + 1)^degree`.
    pub(super) fn is_perfect(&mut self, id: NodeId, degree: u32) -> Lit {
        let (subject, most) = (self.form(id), self.tight_bounds(id).high);
        let root = self.fresh_binary(&Bounds::new(0, number::root(&most, degree)));
        let (square, root_form) = (self.multiply(&root, &root), Form::binary(&root.0, &root.1));
        // What the next power is above this one, less 1.
        let mut step = Form::default();
        step.add(&degree.into(), &root_form);
        let power = if degree == 2 {
            square
        } else {
            step.add(&degree.into(), &square);
            let bounds = self.form_bounds(&square);
            let square = self.form_in_binary(&square, &bounds);
            self.multiply(&square, &root)
        };
        let (offset, bits) = self.fresh_binary(&Bounds::new(0, self.form_bounds(&step).high));
        let excess = Form::binary(&offset, &bits);
        self.require_within(subject.minus(&power).minus(&excess), &Bounds::new(0, 0), &[]);
        let most = self.form_bounds(&step).high;
        self.require_within(step.minus(&excess), &Bounds::new(0, most), &[]);
        !self.or(bits)
    }
}
