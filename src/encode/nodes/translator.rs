//! What each of the model's nodes has been turned into.

use dashu_int::IBig;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::encode::gates::Gates;
use crate::encode::integers::Integers;
use crate::encode::literals::region::Region;
use crate::encode::sums::circuits::{Binary, Division};
use crate::encode::sums::expression::Expression;
use crate::encode::variables::Variables;
use crate::model::bounds::Bounds;
use crate::model::{Model, NodeBounds, NodeId};
use crate::sat::Lit;

pub(in crate::encode) struct Translator<'a> {
    pub model: &'a Model,
    pub vars: Variables<'a>,
    /// Sums that have been compared with something already.
    pub compared: FxHashSet<NodeId>,
    /// Regions whose distance layers are still to be made.
    pub regions: Vec<Region>,
    pub(super) lits: FxHashMap<NodeId, Lit>,
    pub(super) expressions: FxHashMap<NodeId, Expression>,
    pub(super) binaries: FxHashMap<NodeId, Binary>,
    pub(super) divisions: FxHashMap<(NodeId, NodeId), Division>,
    /// How far from 0 a power can be in any solution.
    pub(super) caps: FxHashMap<NodeId, IBig>,
    /// Conjunctions that have been posted part by part. Posted again, one gets a literal.
    pub(super) opened: FxHashSet<(NodeId, bool)>,
    /// For pairs of digits in compared words, whether the first is less, and whether they are equal.
    pub(super) lesser_digits: FxHashMap<(NodeId, NodeId), Lit>,
    pub(super) equal_digits: FxHashMap<(NodeId, NodeId), Lit>,
    bounds: NodeBounds,
}

impl<'a> Translator<'a> {
    pub fn new(model: &'a Model, vars: Variables<'a>) -> Translator<'a> {
        Translator {
            model,
            vars,
            compared: FxHashSet::default(),
            regions: Vec::new(),
            lits: FxHashMap::default(),
            expressions: FxHashMap::default(),
            binaries: FxHashMap::default(),
            divisions: FxHashMap::default(),
            caps: FxHashMap::default(),
            opened: FxHashSet::default(),
            lesser_digits: FxHashMap::default(),
            equal_digits: FxHashMap::default(),
            bounds: NodeBounds::default(),
        }
    }

    /// Translates later nodes afresh, so that their clauses rest on no earlier ones.
    pub fn forget(&mut self) {
        self.compared = FxHashSet::default();
        self.lits = FxHashMap::default();
        self.expressions = FxHashMap::default();
        self.binaries = FxHashMap::default();
        self.divisions = FxHashMap::default();
        self.opened = FxHashSet::default();
        self.lesser_digits = FxHashMap::default();
        self.equal_digits = FxHashMap::default();
        self.gates().forget();
    }

    pub fn ints(&mut self) -> &mut Integers {
        &mut self.vars.ints
    }

    pub fn gates(&mut self) -> &mut Gates {
        &mut self.vars.ints.gates
    }

    /// Bounds that follow from the domains of the variables.
    pub(super) fn node_bounds(&mut self, id: NodeId) -> Bounds {
        self.bounds.of(self.model, id, &|var| self.vars.domains.ends(var))
    }
}
