//! A board with its digits, regions and givens, written as a call of `sudoku`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::cell::{Cell, Extent};
use super::script::{Script, call};
use crate::error::{Error, Result};
use crate::input::size::{LARGEST, box_shape};
use crate::input::write::joined;

pub(super) struct Layout {
    pub extent: Extent,
    pub digits: RangeInclusive<usize>,
    /// Whether no digit repeats in a row or a column.
    pub is_latin: bool,
    /// Each cell's region, if it is in one, in reading order.
    pub labels: Vec<Option<usize>>,
    pub givens: Vec<Option<usize>>,
}

impl Layout {
    /// A board with the usual digits, and no regions or givens.
    pub fn new(extent: Extent) -> Result<Layout> {
        let Extent { height, width } = extent;
        if height.min(width) == 0 || extent.longer_side() > LARGEST {
            let message = format!("this puzzle's size is {height} by {width}, outside the limits of 1 to {LARGEST}");
            return Err(Error::input(message));
        }
        let empty = vec![None; extent.area()];
        Ok(Layout { extent, digits: 1..=extent.longer_side(), is_latin: true, labels: empty.clone(), givens: empty })
    }

    pub fn digit_count(&self) -> usize {
        self.digits.clone().count()
    }

    pub fn label(&self, cell: Cell) -> Option<usize> {
        self.labels[self.extent.index(cell)]
    }

    /// The cells of each region, in reading order.
    pub fn regions(&self) -> Vec<Vec<Cell>> {
        let mut regions = BTreeMap::<usize, Vec<Cell>>::new();
        for (index, label) in self.labels.iter().enumerate() {
            if let Some(label) = *label {
                regions.entry(label).or_default().push(self.extent.cell(index));
            }
        }
        regions.into_values().collect()
    }

    /// Whether `sudoku` itself is told the regions, so that its rules know them.
    pub fn is_divided(&self) -> bool {
        let regions = self.regions();
        let is_like_first = |region: &Vec<Cell>| region.len() == regions[0].len();
        !self.labels.contains(&None) && regions.iter().all(is_like_first) && regions[0].len() <= self.digit_count()
    }

    /// The height and width of the regions, if they are boxes of one shape.
    fn boxes(&self) -> Option<(usize, usize)> {
        let regions = self.regions();
        let Cell { row: tall, column: wide } = *regions.iter().min()?.last()?;
        let place = |cell: &Cell| ((cell.row - 1) / tall, (cell.column - 1) / wide);
        let is_box = |region: &Vec<Cell>| {
            region.len() == tall * wide && region.iter().all(|cell| place(cell) == place(&region[0]))
        };
        (self.is_divided() && regions.iter().all(is_box)).then_some((tall, wide))
    }

    pub fn write(&self, script: &mut Script) -> Result<()> {
        let (Extent { height, width }, side) = (self.extent, self.extent.longer_side());
        let (regions, is_divided) = (self.regions(), self.is_divided());
        if let Some(region) = regions.iter().find(|region| region.len() > self.digit_count()) {
            let (first, count) = (region[0], region.len());
            return Err(Error::input(format!("this puzzle's `region` at {first} is too large: {count} cells")));
        }
        let mut options = Vec::new();
        if height != width {
            options.push(format!("size: [{height}, {width}]"));
        }
        match self.boxes() {
            Some((tall, wide)) if height == width && tall > 1 && (tall, wide) == box_shape(side) => {}
            Some((tall, wide)) => options.push(format!("box: [{tall}, {wide}]")),
            None if is_divided => {
                let numbers: Vec<_> = self.labels.iter().map(|label| label.map(|label| label + 1)).collect();
                script.add(&self.grid("let shapes = grid", &numbers))?;
                options.push("regions: shapes".into());
            }
            None => options.push("regions: \"none\"".into()),
        }
        if self.digits != (1..=side) || is_divided && regions[0].len() != side {
            options.push(format!("digits: {}..{}", self.digits.start(), self.digits.end()));
        }
        if !self.is_latin {
            options.push("latin: false".into());
        }
        let board = if options.is_empty() { "sudoku".into() } else { call("sudoku", options) };
        script.add(&self.grid(&board, &self.givens))?;
        for region in regions.iter().filter(|region| !is_divided && region.len() > 1) {
            script.add(&call("different", region))?;
        }
        Ok(())
    }

    fn grid(&self, call: &str, numbers: &[Option<usize>]) -> String {
        let width = self.extent.width;
        let figures = self.digits.end().max(&self.regions().len()).to_string().len();
        let entry = |number: &Option<usize>| format!("{:>figures$}", number.map_or(".".into(), |n| n.to_string()));
        let mut text = format!("{call} {{\n");
        for row in numbers.chunks(width) {
            let stacks = row.chunks(box_shape(width).1).map(|stack| joined(stack.iter().map(entry), " "));
            // Without the comma, a number that is alone in its row is read as one entry a digit.
            text += &format!("  {}{}\n", joined(stacks, "  "), if width == 1 { "," } else { "" });
        }
        text + "}"
    }

    /// The cells at the same place in each region differ. The board must be divided.
    pub fn write_disjoint(&self, script: &mut Script) -> Result<()> {
        if self.boxes().is_some() {
            return script.add("disjoint");
        }
        script.say("No digit takes the same place, in reading order, in two regions.")?;
        let regions = self.regions();
        for place in 0..regions[0].len() {
            script.add(&format!("distinct(digit[[{}]])", joined(regions.iter().map(|cells| cells[place]), ", ")))?;
        }
        Ok(())
    }
}
