//! The rules that a setter made, as a table or an automaton. Each is defined once, and called for each line.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::error::Result;

/// What a table or an automaton says, under a name.
pub(super) struct Definition {
    /// The `let` statements that the rule needs.
    pub constants: String,
    /// The rule's body, with `VALUES` in place of its list of unknowns.
    pub body: String,
    /// What the rule is, where the setter did not name it.
    pub description: &'static str,
}

pub(super) const VALUES: &str = "$values";

struct Custom {
    name: String,
    title: String,
    definition: Definition,
    is_called_on_cells: bool,
    is_called_on_values: bool,
}

#[derive(Default)]
pub(super) struct Customs {
    /// By class and packed form, and then by the setter's name.
    rules: IndexMap<(String, String), IndexMap<String, Custom>>,
    names: BTreeSet<String>,
    /// The size of the definitions so far.
    pub bytes: usize,
}

/// Where a rule is in `Customs`.
#[derive(Clone, Copy)]
pub(super) struct CustomId(usize, usize);

impl Customs {
    /// The rule with this packed form and title. If it is new, `define` is given its name in .puz text.
    pub fn find(
        &mut self,
        [kind, packed]: [&str; 2],
        title: &str,
        define: impl FnOnce(&str) -> Result<Definition>,
    ) -> Result<CustomId> {
        let entry = self.rules.entry((kind.into(), packed.into()));
        let index = entry.index();
        let titled = entry.or_default();
        if let Some(known) = titled.get_index_of(title) {
            return Ok(CustomId(index, known));
        }
        let name = new_name(&mut self.names, kind, title);
        let definition = define(&name)?;
        self.bytes += definition.constants.len() + definition.body.len();
        let title = title.to_owned();
        let custom =
            Custom { name, title: title.clone(), definition, is_called_on_cells: false, is_called_on_values: false };
        Ok(CustomId(index, titled.insert_full(title, custom).0))
    }

    fn get(&mut self, CustomId(index, titled): CustomId) -> &mut Custom {
        &mut self.rules[index][titled]
    }

    /// A call of the rule's form that draws a line through some cells.
    pub fn call_on_cells(&mut self, id: CustomId, cells: &str) -> String {
        let custom = self.get(id);
        custom.is_called_on_cells = true;
        format!("{}({cells})", custom.name)
    }

    pub fn call_on_values(&mut self, id: CustomId, values: &str) -> String {
        let custom = self.get(id);
        custom.is_called_on_values = true;
        format!("{}_values({values})", custom.name)
    }

    pub fn definitions(&self) -> impl Iterator<Item = String> {
        self.rules.values().flat_map(IndexMap::values).map(Custom::write)
    }
}

/// A name that no rule of puzc has, since it begins with the kind. Nor does it end as the names made from it do.
fn new_name(taken: &mut BTreeSet<String>, kind: &str, title: &str) -> String {
    let lower = title.to_ascii_lowercase();
    let words = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = std::iter::once(kind).chain(words).collect::<Vec<_>>().join("_");
    let is_free =
        |name: &String| !taken.contains(name) && !["_values", "_table", "_moves"].iter().any(|end| name.ends_with(end));
    if name == kind || !is_free(&name) {
        name = (taken.len() + 1..).map(|number| format!("{name}_{number}")).find(is_free).expect("numbers never end");
    }
    taken.insert(name.clone());
    name
}

impl Custom {
    fn write(&self) -> String {
        let Custom { name, title, definition, .. } = self;
        let description = definition.description;
        let words =
            if title.is_empty() { format!("Dotted line: {description}.") } else { format!("{title}: {description}.") };
        let mut text = definition.constants.clone();
        let body = |values| format!("  words(\"{words}\")\n  {}\n", definition.body.replace(VALUES, values));
        if self.is_called_on_values {
            text += &format!("rule {name}_values(values) {{\n{}}}\n", body("values"));
        }
        if self.is_called_on_cells {
            let body =
                if self.is_called_on_values { format!("  {name}_values(digit[path])\n") } else { body("digit[path]") };
            text += &format!("rule {name}(path...) {{\n{body}  line(path, style: \"dotted\")\n}}\n");
        }
        text
    }
}
