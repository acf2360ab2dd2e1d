//! The arguments of a built-in, and how they are read.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::ground::algebra::Algebra;
use crate::ground::value::{List, Value};
use crate::model::key::Point;
use crate::source::Span;

/// A value with the expression that gave it.
pub(in crate::ground) struct Given {
    pub value: Value,
    pub span: Span,
    /// An entry of the user's grid that it was read from.
    pub entry: Option<Span>,
}

pub(in crate::ground) struct Arguments {
    pub positional: SmallVec<[Given; 2]>,
    pub options: Vec<(&'static str, Given)>,
}

impl std::ops::Index<usize> for Arguments {
    type Output = Given;

    fn index(&self, at: usize) -> &Given {
        &self.positional[at]
    }
}

impl Arguments {
    pub fn option(&self, name: &str) -> Option<&Given> {
        self.options.iter().find(|(option, _)| *option == name).map(|(_, given)| given)
    }

    /// An option that is a constant truth.
    pub fn switch(&self, name: &str, default: bool) -> Result<bool> {
        match self.option(name) {
            None => Ok(default),
            Some(Given { value: Value::Truth(truth), .. }) => Ok(*truth),
            Some(given) => Err(Error::input(format!("`{name}` is a constant `true` or `false`")).at(given.span)),
        }
    }

    /// All positional arguments as one flat list.
    pub fn flattened(&self, algebra: &mut Algebra) -> Result<Rc<List>> {
        if let [given] = &self.positional[..]
            && given.value.is_collection()
            && let list = given.items(algebra)?
            && list.depth <= 1
            && !list.values.iter().any(Value::is_collection)
        {
            return algebra.step(list.values.len()).map(|()| list);
        }
        let mut list = List::default();
        for given in &self.positional {
            algebra.flatten_into(&mut list, &given.value)?;
        }
        Ok(Rc::new(list))
    }
}

impl Given {
    pub fn expected(&self, wanted: &str) -> Error {
        Error::input(format!("expected {wanted}, but this is {}", self.value.described())).at(self.span)
    }

    pub fn items(&self, algebra: &mut Algebra) -> Result<Rc<List>> {
        algebra.items(&self.value).map_err(|error| error.at(self.span))
    }

    pub fn point(&self) -> Result<Point> {
        point_of(&self.value).map_err(|error| error.at(self.span))
    }

    pub fn whole(&self) -> Result<i64> {
        match self.value {
            Value::Int(number) => Ok(number),
            Value::Number(_) => Err(Error::input("expected a constant, whole number here").at(self.span)),
            _ => Err(self.expected("a whole number")),
        }
    }
}

pub(super) fn point_of(value: &Value) -> Result<Point> {
    match value {
        Value::Point(point, _) => Ok(*point),
        Value::Pick(_) => Err(Error::input("expected a cell that does not depend on an unknown")),
        _ => Err(Error::input(format!("expected a cell, but this is {}", value.described()))),
    }
}

pub(super) fn points_of(list: &List) -> Result<Vec<Point>> {
    let mut points = Vec::with_capacity(list.values.len());
    for value in &list.values {
        points.push(point_of(value)?);
    }
    Ok(points)
}
