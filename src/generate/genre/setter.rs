//! What every step of setting needs: the order, the wishes, and a way to compile a draft's text.

use std::cell::RefCell;

use super::order::Order;
use crate::analyse::Level;
use crate::error::{ErrorKind, Result};
use crate::generate::{Symmetry, Wishes};
use crate::ground::Shelf;
use crate::instance::Instance;
use crate::search::Settings;
use crate::source::Source;

pub(crate) struct Setter<'a> {
    pub(super) order: &'a Order,
    pub(super) seed: u64,
    pub(super) symmetry: Symmetry,
    pub(super) level: Option<Level>,
    pub(super) settings: &'a Settings,
    pub(super) shelf: RefCell<Shelf>,
}

impl<'a> Setter<'a> {
    pub fn new(order: &'a Order, Wishes { seed, symmetry, level, .. }: Wishes, settings: &'a Settings) -> Setter<'a> {
        Setter { order, seed, symmetry, level, settings, shelf: RefCell::default() }
    }

    pub(super) fn compile(&self, text: String) -> Result<Instance> {
        let source = Source::new(self.order.source.label.clone(), 1, text, None);
        let (model, sources) = self.shelf.borrow_mut().ground(source.into(), &self.settings.budget)?;
        Ok(Instance::of_model(model, sources))
    }

    /// `None` if the genre refuses the text.
    pub(super) fn accepted(&self, text: String) -> Result<Option<Instance>> {
        match self.compile(text) {
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            puzzle => puzzle.map(Some),
        }
    }
}
