//! The indices of a model's variables and nodes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VarId(pub u32);

impl VarId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub(super) u32);

impl NodeId {
    pub const ZERO: NodeId = NodeId(0);
    pub const ONE: NodeId = NodeId(1);
    pub const FALSE: NodeId = NodeId::ZERO;
    pub const TRUE: NodeId = NodeId::ONE;

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn of_truth(truth: bool) -> NodeId {
        NodeId(truth.into())
    }
}
