//! The literal of each condition, which is true exactly when the condition is.

use dashu_int::IBig;

use super::caption::caption;
use super::translator::Translator;
use super::{primes, walk};
use crate::encode::literals::cases::{self, Cases};
use crate::encode::literals::{bits, connected, pattern, runs};
use crate::encode::sums::expression::Expression;
use crate::encode::sums::{circuits, compare};
use crate::encode::variables::{distinct, sums};
use crate::limits::deeper;
use crate::model::{Graph, Node, NodeId, number};
use crate::sat::Lit;
use crate::sat::network::Network;

impl Translator<'_> {
    pub(super) fn lit(&mut self, id: NodeId) -> Lit {
        let node = match self.model.node(id) {
            Node::Const(value) => return Lit::constant(!value.is_zero()),
            Node::Var(var) => return self.vars.is(*var, 1),
            Node::Not(inner) => return !self.lit(*inner),
            node => node,
        };
        if let Some(&lit) = self.lits.get(&id) {
            return lit;
        } else if self.gates().is_stopped() {
            return Lit::FALSE;
        }
        let lit = deeper(|| self.define_lit(id, node));
        self.lits.insert(id, lit);
        self.vars.ints.gates.name(lit, || caption(self.model, self.vars.names, id));
        lit
    }

    pub(super) fn lits_of(&mut self, items: &[NodeId]) -> Vec<Lit> {
        items.iter().map(|&item| self.lit(item)).collect()
    }

    pub(super) fn network(&mut self, graph: &Graph) -> Network {
        let vertices = self.lits_of(&graph.vertices);
        let edges: Vec<_> = graph.edges.iter().map(|&(a, b, joined)| (a, b, self.lit(joined))).collect();
        connected::network(self.gates(), vertices, edges)
    }

    fn define_lit(&mut self, id: NodeId, node: &Node) -> Lit {
        match node {
            Node::And(items) => {
                let lits = self.lits_of(items);
                self.gates().and(lits)
            }
            Node::Or(items) => {
                let lits = self.lits_of(items);
                self.gates().or(lits)
            }
            Node::Xor(a, b) => {
                let lits = self.lits_of(&[*a, *b]);
                self.gates().xor(lits[0], lits[1])
            }
            Node::Runs(cells, lengths) => {
                let cells = self.lits_of(cells);
                runs::hold(self.gates(), &cells, lengths)
            }
            Node::Matches(cells, wanted) => {
                let cells = self.lits_of(cells);
                pattern::hold(self.gates(), &cells, wanted)
            }
            Node::Walk(wanted) => walk::hold(self, wanted),
            Node::Eq(sum, value) => match self.compared_words(node) {
                Some(places) => self.words_are_equal(&places),
                None => self.equals(*sum, value),
            },
            Node::Le(sum, most) => match self.compared_words(node) {
                Some(places) => self.word_is_less(&places, most.is_zero()),
                None => self.at_most(*sum, most),
            },
            Node::Distinct(items) => self.are_distinct(items),
            Node::In(item, set) => self.is_member(*item, set),
            Node::Prime(item) => self.test_cases(*item, number::is_prime).unwrap_or_else(|| primes::hold(self, *item)),
            Node::Perfect(item, degree) => self.is_perfect(*item, *degree),
            Node::Connected(_) | Node::Region(_) | Node::Sizes(_) => {
                unreachable!("a shape is only ever a whole constraint")
            }
            _ => self.equals(id, &IBig::ONE),
        }
    }

    /// Tries a test on each value of a node that has few.
    fn test_cases(&mut self, id: NodeId, test: impl Fn(&IBig) -> bool) -> Option<Lit> {
        let (values, lits): (Vec<IBig>, Vec<Lit>) = self.cases(id)?.into_iter().unzip();
        let marks: Vec<bool> = values.iter().map(test).collect();
        Some(cases::among(self.gates(), &lits, &marks))
    }

    fn is_member(&mut self, id: NodeId, set: &[i64]) -> Lit {
        let is_in_set = |value: &IBig| number::small(value).is_some_and(|value| set.binary_search(&value).is_ok());
        self.test_cases(id, is_in_set).unwrap_or_else(|| {
            let each: Vec<Lit> = set.iter().map(|&value| self.equals(id, &value.into())).collect();
            self.gates().or(each)
        })
    }

    fn is_perfect(&mut self, id: NodeId, degree: u32) -> Lit {
        self.test_cases(id, |value| number::is_perfect(value, degree)).unwrap_or_else(|| {
            let number = self.expression(id);
            let most = self.bounds(id).high;
            circuits::is_perfect(self.ints(), number, &most, degree)
        })
    }

    /// The cases of several nodes in one list, if each has few.
    pub(super) fn cases_of_all(&mut self, items: &[NodeId]) -> Option<Cases> {
        let most = self.gates().tuning.most_unary;
        if items.iter().any(|&item| self.size(item) > most) {
            return None;
        }
        let mut all = Vec::new();
        for &item in items {
            all.extend(self.cases(item)?);
            if self.gates().is_stopped() {
                return None;
            }
        }
        Some(all)
    }

    fn are_distinct(&mut self, items: &[NodeId]) -> Lit {
        let clashes = match self.cases_of_all(items) {
            Some(cases) => distinct::clashes_of_values(self.gates(), cases),
            None => self.clashes_of_words(items).unwrap_or_else(|| {
                let items: Vec<Expression> = items.iter().map(|&item| self.expression(item)).collect();
                distinct::clashes_of_pairs(self.ints(), &items)
            }),
        };
        !self.gates().or(clashes)
    }

    /// The sum to compare. From its second comparison on, a long one is added up once for all of them: as one atom
    /// or, if this gives `None`, in binary.
    fn comparable(&mut self, id: NodeId) -> Option<Expression> {
        let sum = self.expression(id);
        let is_short = sum.terms.len() <= 2 && sum.is_unary(self.ints());
        if self.compared.insert(id) || is_short { Some(sum) } else { self.as_atom(id) }
    }

    pub(super) fn equals(&mut self, id: NodeId, value: &IBig) -> Lit {
        if let Some(sum) = self.comparable(id) {
            return sums::equals(&mut self.vars, &sum, value);
        }
        let binary = self.binary(id);
        self.gates().and(bits::spelling(&binary.bits, &(value - binary.offset)))
    }

    pub fn at_most(&mut self, id: NodeId, most: &IBig) -> Lit {
        let bounds = self.node_bounds(id);
        if *most < bounds.low || bounds.high <= *most {
            return Lit::constant(bounds.high <= *most);
        }
        // The greatest or the least of some items need not be a number of its own just to be bounded.
        if let node @ (Node::Max(items) | Node::Min(items)) = self.model.node(id)
            && !self.expressions.contains_key(&id)
        {
            let each: Vec<Lit> = items.iter().map(|&item| deeper(|| self.at_most(item, most))).collect();
            return if matches!(node, Node::Max(_)) { self.gates().and(each) } else { self.gates().or(each) };
        }
        if let Some(sum) = self.comparable(id) {
            return compare::at_most(self.ints(), &sum, most);
        }
        let binary = self.binary(id);
        bits::at_most(self.gates(), &binary.bits, &(most - binary.offset))
    }
}
