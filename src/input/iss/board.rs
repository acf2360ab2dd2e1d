//! What ISS's constraints say of the board as a whole: its shape, its regions and its extra cells.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::arguments::{Arguments, decoded_name};
use super::shape::{Cell, GRID, Layer, ROOMS, Shape};
use super::syntax::Constraint;
use crate::error::Result;
use crate::input::write::joined;

/// The regions that the call of `sudoku` states. Any others are written as rules.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Regions {
    None,
    Boxes([usize; 2]),
    Jigsaw,
    Chaos,
}

pub(super) struct Board<'a> {
    constraints: &'a [Constraint],
    pub shape: Shape,
    /// What `RegionSize` says.
    pub stated_region_size: Option<usize>,
    pub boxes: Vec<Vec<Cell>>,
    /// The pieces of a jigsaw, which may leave cells over.
    pub pieces: Vec<Vec<Cell>>,
    pub regions: Regions,
    /// The `var` statements for the extra cells.
    pub declarations: String,
}

impl<'a> Board<'a> {
    pub fn read(constraints: &'a [Constraint]) -> Result<Board<'a>> {
        let mut board = Board {
            constraints,
            shape: read_shape(constraints)?,
            stated_region_size: None,
            boxes: Vec::new(),
            pieces: Vec::new(),
            regions: Regions::None,
            declarations: String::new(),
        };
        if let Some(constraint) = board.find("RegionSize") {
            let arguments = board.arguments(constraint);
            arguments.at_most(1)?;
            let size = arguments.at_least(1, arguments.word(0))? as usize;
            if size > board.shape.digit_count() {
                return Err(constraint.error("makes regions with more cells than there are digits"));
            }
            board.stated_region_size = Some(size);
        }
        for constraint in constraints {
            match constraint.class.as_str() {
                "Jigsaw" => board.read_jigsaw(constraint)?,
                "Var" => board.read_var(constraint)?,
                _ => {}
            }
        }
        board.choose_regions()?;
        if let Some(constraint) = board.find("Doppelganger") {
            board.add_missing_digits(constraint)?;
        }
        Ok(board)
    }

    pub fn find(&self, class: &str) -> Option<&'a Constraint> {
        self.constraints.iter().find(|constraint| constraint.class == class)
    }

    fn arguments<'b>(&'b self, constraint: &'b Constraint) -> Arguments<'b> {
        Arguments { constraint, shape: &self.shape, shift: None }
    }

    pub fn region_size(&self) -> usize {
        self.stated_region_size.unwrap_or(self.shape.side())
    }

    /// The layout comes last, as a character for each cell. An older spelling has the shape before it.
    fn read_jigsaw(&mut self, constraint: &Constraint) -> Result<()> {
        self.arguments(constraint).at_most(2)?;
        let layout = constraint.arguments.last().map_or("", String::as_str);
        let count = self.shape.rows * self.shape.columns;
        if layout.chars().count() != count {
            return Err(constraint.error(format_args!("needs a character for each of the {count} cells")));
        }
        let mut pieces: IndexMap<char, Vec<Cell>> = IndexMap::new();
        for (index, label) in layout.chars().enumerate() {
            pieces.entry(label).or_default().push(self.shape.cell_at(GRID, index));
        }
        if pieces.len() == 1 {
            return Ok(());
        }
        // One label of another size marks the cells that are in no piece.
        let is_piece = |cells: &Vec<Cell>| (self.shape.side()..=self.shape.digit_count()).contains(&cells.len());
        let (pieces, others): (Vec<_>, Vec<_>) = pieces.into_values().partition(is_piece);
        if others.len() > 1 || pieces.iter().any(|piece| piece.len() != self.region_size()) {
            return Err(constraint.error(format_args!("needs pieces of {} cells", self.region_size())));
        }
        self.pieces.extend(pieces);
        Ok(())
    }

    /// `Var~A~label~size`, where the size is a count or `2x3`.
    fn read_var(&mut self, constraint: &Constraint) -> Result<()> {
        const LONGEST_PREFIX: usize = 64;
        let arguments = self.arguments(constraint);
        arguments.at_most(3)?;
        let prefix = arguments.word(0);
        if !(1..=LONGEST_PREFIX).contains(&prefix.len()) || !prefix.bytes().all(|byte| byte.is_ascii_uppercase()) {
            return Err(arguments.expected("a name in capitals", prefix));
        }
        let length = |word| arguments.at_least(1, word).map(|length| length as usize);
        let size = arguments.word(2);
        let (count, columns) = match size.split_once('x') {
            Some((rows, columns)) => (length(rows)? * length(columns)?, length(columns)?),
            None if size.is_empty() => (1, self.shape.columns),
            None => (length(size)?, self.shape.columns),
        };
        let name = format!("var_{}", prefix.to_lowercase());
        let is_flat = size.contains('x');
        let indices = match count {
            _ if is_flat => format!("[block(r1c1, {})]", Cell::new(count / columns, columns)),
            1 => String::new(),
            _ => format!("[1..{count}]"),
        };
        let label = decoded_name(arguments.word(1));
        let comment = if label.is_empty() { label } else { format!("  # {label}") };
        let layer = Layer { prefix: format!("V{prefix}"), name, count, columns, is_flat };
        self.declarations += &format!("var {}{indices} in {}{comment}\n", layer.name, self.shape.range());
        self.shape.add_layer(layer, constraint)
    }

    fn choose_regions(&mut self) -> Result<()> {
        let size = self.region_size();
        let count = self.shape.rows * self.shape.columns;
        let box_shape = self.shape.box_shape(size).filter(|_| self.shape.is_latin && self.find("NoBoxes").is_none());
        if let Some(box_shape) = box_shape {
            self.boxes = self.shape.blocks(box_shape, 0);
            self.regions = Regions::Boxes(box_shape);
        }
        let is_whole_jigsaw = self.pieces.len() * size == count && super::shape::is_group(&self.pieces.concat());
        // The rule of `Doppelganger` speaks of boxes, and never of a jigsaw's pieces.
        if box_shape.is_none() && is_whole_jigsaw && self.find("Doppelganger").is_none() {
            self.regions = Regions::Jigsaw;
        }
        if let Some(constraint) = self.find("ChaosConstruction") {
            if size < 2 || !count.is_multiple_of(size) {
                return Err(constraint.error(format_args!("cannot cut {count} cells into regions of {size}")));
            }
            self.regions = Regions::Chaos;
            let columns = self.shape.columns;
            let rooms = Layer { prefix: ROOMS.into(), name: "room".into(), count, columns, is_flat: true };
            self.shape.add_layer(rooms, constraint)?;
        }
        Ok(())
    }

    /// Other constraints can speak of the digit that each house of a doppelganger lacks.
    fn add_missing_digits(&mut self, constraint: &Constraint) -> Result<()> {
        let side = self.shape.side();
        let mut groups = vec![("DGR", "column", "columns(cells)", side), ("DGC", "row", "rows(cells)", side)];
        if let Regions::Boxes([_, wide]) = self.regions {
            groups.push(("DGB", "box", "boxes", wide));
        }
        for (prefix, house, houses, columns) in groups {
            if mentions(self.constraints, prefix) {
                let name = format!("not_in_{house}");
                self.declarations += &format!("var {name}[1..{side}] in 1..{side}\n");
                self.declarations += &format!("for i in 1..{side} {{ distinct(digit[{houses}[i]], {name}[i]) }}\n");
                let layer = Layer { prefix: prefix.into(), name, count: side, columns, is_flat: false };
                self.shape.add_layer(layer, constraint)?;
            }
        }
        Ok(())
    }

    /// The call of `sudoku`. `has_gaps` is for lines whose cells do not all touch.
    pub fn write(&self, givens: &BTreeMap<Cell, i32>, has_gaps: bool) -> String {
        let Shape { rows, columns, .. } = self.shape;
        let side = self.shape.side();
        let mut text = String::new();
        let mut options = Vec::new();
        if rows != columns {
            options.push(format!("size: [{rows}, {columns}]"));
        } else if givens.is_empty() && side != 9 {
            options.push(format!("size: {side}"));
        }
        let mut stack = columns;
        match self.regions {
            Regions::None => options.push("regions: \"none\"".into()),
            Regions::Boxes([tall, wide]) => {
                stack = wide;
                if rows != columns || tall * wide != side {
                    options.push(format!("box: [{tall}, {wide}]"));
                }
            }
            Regions::Jigsaw => {
                let piece_of = |cell| self.pieces.iter().position(|piece| piece.contains(&cell)).map(|i| i as i32 + 1);
                text += &format!("let pieces = grid {}", self.grid(columns, piece_of));
                options.push("regions: pieces".into());
            }
            Regions::Chaos => {
                options.push("regions: \"chaos\"".into());
                options.extend((self.region_size() != side).then(|| format!("box: [1, {}]", self.region_size())));
            }
        }
        let is_usual_size = self.regions == Regions::None || self.region_size() == side;
        if self.shape.digits() != (1..=side as i32) || !is_usual_size {
            options.push(format!("digits: {}", self.shape.range()));
        }
        options.extend((!self.shape.is_latin).then(|| "latin: false".into()));
        options.extend(has_gaps.then(|| "gaps: true".into()));
        text += "sudoku";
        if !options.is_empty() {
            text += &format!("({})", options.join(", "));
        }
        if givens.is_empty() {
            return text + "\n";
        }
        text + " " + &self.grid(stack, |cell| givens.get(&cell).copied())
    }

    /// Numbers and blanks in braces, with a wider space after each `stack` columns.
    fn grid(&self, stack: usize, entry: impl Fn(Cell) -> Option<i32>) -> String {
        let count = self.shape.rows * self.shape.columns;
        let entries = (0..count).map(|index| entry(self.shape.cell_at(GRID, index)));
        let entries: Vec<String> = entries.map(|entry| entry.map_or(".".into(), |n| n.to_string())).collect();
        let width = entries.iter().map(String::len).max().unwrap_or_default();
        let mut text = "{\n".to_owned();
        for row in entries.chunks(self.shape.columns) {
            let stacks = row.chunks(stack).map(|stack| joined(stack.iter().map(|e| format!("{e:>width$}")), " "));
            // A number alone in its row would be read as one entry a digit.
            let end = if row.len() == 1 { "," } else { "" };
            text += &format!("  {}{end}\n", joined(stacks, "  "));
        }
        text + "}\n"
    }
}

fn read_shape(constraints: &[Constraint]) -> Result<Shape> {
    let mut shape: Option<Shape> = None;
    for constraint in constraints.iter().filter(|constraint| constraint.class == "Shape") {
        let help = "a shape is like `9x9`, `6x6~9` or `9x9~0-8~Raw`, with at most 16 rows, columns and digits";
        let this = Shape::read(&constraint.arguments).ok_or_else(|| constraint.error("is not valid").help(help))?;
        let traits = |shape: &Shape| (shape.rows, shape.columns, shape.digits(), shape.is_latin);
        if shape.as_ref().is_some_and(|earlier| traits(earlier) != traits(&this)) {
            return Err(constraint.error("differs from the shape before it"));
        }
        shape = Some(this);
    }
    Ok(shape.or_else(|| Shape::read(&[])).expect("the usual shape is valid"))
}

fn mentions(constraints: &[Constraint], prefix: &str) -> bool {
    constraints.iter().any(|constraint| {
        constraint.arguments.iter().any(|word| word.starts_with(prefix)) || mentions(&constraint.children, prefix)
    })
}
