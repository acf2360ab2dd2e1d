//! Logic gates. Each output is fully defined by its inputs, and constant inputs fold away.

use smallvec::SmallVec;

use super::Encoder;
use crate::sat::Lit;

impl Encoder<'_> {
    pub(super) fn and(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        let mut inputs: SmallVec<[Lit; 4]> =
            inputs.into_iter().map(|lit| self.simplest(lit)).filter(|&lit| lit != Lit::TRUE).collect();
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => return Lit::TRUE,
            [only] => return only,
            _ if inputs[0] == Lit::FALSE || inputs.windows(2).any(|pair| pair[0] == !pair[1]) => return Lit::FALSE,
            _ => {}
        }
        if let Some(&output) = self.conjunctions.get(&inputs) {
            return output;
        }
        let output = self.fresh();
        inputs.iter().for_each(|&input| self.add([!output, input]));
        self.add(inputs.iter().map(|&input| !input).chain([output]));
        self.conjunctions.insert(inputs, output);
        output
    }

    pub(super) fn or(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        !self.and(inputs.into_iter().map(|input| !input))
    }

    pub(super) fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        self.mux(a, !b, b)
    }

    /// `chosen` where the condition holds, and `otherwise` elsewhere.
    pub(super) fn mux(&mut self, condition: Lit, chosen: Lit, otherwise: Lit) -> Lit {
        match (self.simplest(condition), self.simplest(chosen), self.simplest(otherwise)) {
            (Lit::TRUE, only, _) | (Lit::FALSE, _, only) => only,
            (_, a, b) if a == b => a,
            (c, Lit::TRUE, other) => self.or([c, other]),
            (c, Lit::FALSE, other) => self.and([!c, other]),
            (c, other, Lit::TRUE) => self.or([!c, other]),
            (c, other, Lit::FALSE) => self.and([c, other]),
            (c, a, b) => {
                let output = self.fresh();
                for truth in [true, false] {
                    self.add([!c, !a.when(truth), output.when(truth)]);
                    self.add([c, !b.when(truth), output.when(truth)]);
                }
                output
            }
        }
    }

    /// The sum and the carry of three bits, in 14 clauses.
    pub(super) fn full_adder(&mut self, inputs: [Lit; 3]) -> (Lit, Lit) {
        let mut inputs = inputs.map(|lit| self.simplest(lit));
        inputs.sort_unstable();
        let [a, b, c] = inputs;
        if a.is_constant() {
            let sum = self.xor(b, c).when(a == Lit::FALSE);
            return (sum, if a == Lit::TRUE { self.or([b, c]) } else { self.and([b, c]) });
        }
        let (sum, carry) = (self.fresh(), self.fresh());
        for truth in [true, false] {
            let [a, b, c, sum, carry] = [a, b, c, sum, carry].map(|lit| lit.when(truth));
            self.add([!a, !b, !c, sum]);
            for (x, y) in [(a, b), (b, c), (c, a)] {
                self.add([!x, !y, carry]);
                self.add([!x, carry, sum]);
            }
        }
        (sum, carry)
    }
}
