//! Writes arithmetic on words column by column, as it is done on paper.
//!
//! Each column is a small equation: its digits and the carry in equal the base times the carry out. The product
//! of two digits is a table to a low and a high digit. Small columns keep a conflict about the units from
//! dragging in the whole word, which is worth a factor of a hundred over adding whole words in binary.
//!
//! Throughout, `None` means that the comparison cannot be written in columns, or not within the limits.

mod sheet;
mod writer;

pub(super) use writer::Columns;
