//! The library's public face: one file for each command, and for the types that they share.

pub(crate) mod board;
pub(crate) mod booklet;
pub(crate) mod candidates;
pub(crate) mod check;
pub(crate) mod conflict;
pub(crate) mod draw;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod generated;
pub(crate) mod genre;
pub(crate) mod link;
pub(crate) mod marks;
pub(crate) mod options;
pub(crate) mod progress;
pub(crate) mod puzzle;
pub(crate) mod read;
pub(crate) mod setting;
mod skeleton;
mod slips;
pub(crate) mod solution;
pub(crate) mod solve;
pub(crate) mod step;
pub(crate) mod value;
pub(crate) mod verdict;
pub(crate) mod words;
