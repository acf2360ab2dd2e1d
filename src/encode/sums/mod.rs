//! Arithmetic on linear expressions.

pub(super) mod adder;
pub(super) mod circuits;
pub(super) mod compare;
mod diagram;
pub(super) mod expression;
pub(super) mod functions;
pub(super) mod pairs;
pub(super) mod totalizer;
