//! The model's expressions. `condition` and `number` translate a node from its operands, so they call each other as
//! the model's nodes nest. The other files build on those two.

pub(super) mod caps;
mod caption;
mod condition;
mod number;
pub(super) mod post;
mod primes;
mod sizes;
mod translator;
mod walk;
mod words;

pub(super) use translator::Translator;
