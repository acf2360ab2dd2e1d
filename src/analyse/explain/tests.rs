//! Each step follows from what it cites.
