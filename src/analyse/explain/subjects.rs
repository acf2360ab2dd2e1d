//! The variables that steps may speak of: the entries of a solution, and the helpers that `speak` was given.

use crate::model::key::{Key, Point};
use crate::model::speech::Speech;
use crate::model::unknown::Unknown;
use crate::model::{Entry, Model, VarId};

pub(super) struct Subject<'a> {
    pub entry: Entry<'a>,
    pub name: String,
    /// Whether it is part of a solution. A helper gets a step only where a later one needs that.
    pub is_goal: bool,
    pub speech: Option<&'a Speech>,
}

pub(super) struct Subjects<'a> {
    of_var: Vec<Option<Subject<'a>>>,
    /// In ascending order.
    pub vars: Vec<VarId>,
    /// The bottom right corner of all that their indices touch.
    pub last: Point,
}

impl<'a> Subjects<'a> {
    pub fn new(model: &'a Model) -> Subjects<'a> {
        let mut of_var: Vec<Option<Subject>> = model.vars.iter().map(|_| None).collect();
        let mut add = |unknown: &'a Unknown, is_goal, speech| {
            for (at, &node) in unknown.entries.iter().enumerate() {
                if let Some(var) = model.var_of(node) {
                    let entry = Entry { unknown, at, vars: [var].into() };
                    of_var[var.index()] = Some(Subject { name: entry.name(), entry, is_goal, speech });
                }
            }
        };
        let speeches = &model.display.speeches;
        for unknown in &model.display.unknowns {
            let is_its_own = |speech: &&Speech| unknown.entries.contains(&model.vars[speech.var.index()].node);
            add(unknown, true, speeches.iter().rfind(is_its_own));
        }
        for speech in speeches {
            if let Some(helper) = &speech.helper {
                add(helper, false, Some(speech));
            }
        }
        let vars = model.all_vars().filter(|var| of_var[var.index()].is_some()).collect();
        let mut last = Point { y: i32::MIN, x: i32::MIN };
        for place in of_var.iter().flatten().filter_map(Subject::place) {
            if let Key::Point(end) | Key::Edge(_, end) = *place {
                last = Point { y: last.y.max(end.y | 1), x: last.x.max(end.x | 1) };
            }
        }
        Subjects { of_var, vars, last }
    }

    pub fn is_on_grid(&self) -> bool {
        self.last.y > i32::MIN
    }

    pub fn get(&self, var: VarId) -> Option<&Subject<'a>> {
        self.of_var.get(var.index())?.as_ref()
    }

    pub fn of(&self, var: VarId) -> &Subject<'a> {
        self.get(var).expect("only subjects have pencil marks")
    }
}

impl Subject<'_> {
    /// Its index, if that is one point or one edge of a grid.
    pub fn place(&self) -> Option<&Key> {
        match &self.entry.unknown.axes[..] {
            [axis] => Some(&axis.keys[self.entry.at]).filter(|key| matches!(key, Key::Point(_) | Key::Edge(..))),
            _ => None,
        }
    }

    pub fn key(&self, value: i64) -> Key {
        self.entry.unknown.meaning.key(&value.into())
    }
}
