//! A rectangle of cells, numbered from 0 in reading order.

use std::collections::BTreeSet;

use super::{brute_force, joined};

#[derive(Clone, Copy)]
pub struct Board {
    pub height: usize,
    pub width: usize,
}

/// Two cells, the earlier first.
pub type Edge = (usize, usize);

pub const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

impl Board {
    pub const fn new(height: usize, width: usize) -> Board {
        Board { height, width }
    }

    pub fn area(self) -> usize {
        self.height * self.width
    }

    pub fn cells(self) -> std::ops::Range<usize> {
        0..self.area()
    }

    pub fn name(self, cell: usize) -> String {
        format!("r{}c{}", cell / self.width + 1, cell % self.width + 1)
    }

    pub fn names(self, cells: &[usize]) -> String {
        joined(cells.iter().map(|&cell| self.name(cell)), ", ")
    }

    /// How many rows and columns lie between two cells.
    pub fn apart(self, a: usize, b: usize) -> (usize, usize) {
        ((a / self.width).abs_diff(b / self.width), (a % self.width).abs_diff(b % self.width))
    }

    pub fn step(self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let row = (cell / self.width).checked_add_signed(down).filter(|&row| row < self.height)?;
        let column = (cell % self.width).checked_add_signed(right).filter(|&column| column < self.width)?;
        Some(row * self.width + column)
    }

    /// The cells from the next one to the border.
    pub fn ray(self, cell: usize, way: (isize, isize)) -> impl Iterator<Item = usize> {
        std::iter::successors(self.step(cell, way), move |&cell| self.step(cell, way))
    }

    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        SIDES.into_iter().filter_map(move |way| self.step(cell, way))
    }

    pub fn edges(self) -> Vec<Edge> {
        self.cells().flat_map(|a| self.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b))).collect()
    }

    pub fn rows(self) -> Vec<Vec<usize>> {
        (0..self.height).map(|row| (row * self.width..(row + 1) * self.width).collect()).collect()
    }

    pub fn columns(self) -> Vec<Vec<usize>> {
        (0..self.width).map(|column| (column..self.area()).step_by(self.width).collect()).collect()
    }

    pub fn lines(self) -> Vec<Vec<usize>> {
        [self.rows(), self.columns()].concat()
    }

    /// The cells of the rectangle with these top left and bottom right corners.
    pub fn block(self, (first, last): Edge) -> Vec<usize> {
        (first..=last).filter(|cell| (first % self.width..=last % self.width).contains(&(cell % self.width))).collect()
    }

    /// The groups that the chosen cells form through shared sides.
    pub fn groups(self, chosen: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        groups(self.cells().filter(|&cell| chosen(cell)), |a, b| matches!(self.apart(a, b), (0, 1) | (1, 0)))
    }

    /// Every way to fill the cells with 0 and 1 for which `holds` is true.
    pub fn shadings(self, holds: impl FnMut(&[i128]) -> bool) -> Vec<Vec<i128>> {
        brute_force(&vec![vec![0, 1]; self.area()], holds)
    }

    /// Every closed path through neighbouring cells that visits none twice.
    pub fn loops(self) -> BTreeSet<BTreeSet<Edge>> {
        fn extend(board: Board, path: &mut Vec<usize>, loops: &mut BTreeSet<BTreeSet<Edge>>) {
            for next in board.neighbours(path[path.len() - 1]) {
                path.push(next);
                if next == path[0] && path.len() > 3 {
                    loops.insert(path.windows(2).map(|pair| edge(pair[0], pair[1])).collect());
                } else if next > path[0] && !path[..path.len() - 1].contains(&next) {
                    extend(board, path, loops);
                }
                path.pop();
            }
        }
        let mut loops = BTreeSet::new();
        self.cells().for_each(|start| extend(self, &mut vec![start], &mut loops));
        loops
    }

    /// A grid in braces.
    pub fn grid<T: ToString>(self, entry: impl Fn(usize) -> T) -> String {
        let rows = self.rows().into_iter().map(|row| joined(row.into_iter().map(&entry), " "));
        format!("{{\n{}\n}}\n", joined(rows, "\n"))
    }

    /// A grid in braces, with `.` where there is no clue.
    pub fn clues<T: ToString>(self, clues: &[Option<T>]) -> String {
        self.grid(|cell| clues[cell].as_ref().map_or(".".into(), T::to_string))
    }

    /// The cells of a key such as `r1c2-r1c3`. A corner such as `r0.5c0.5` counts as the cell to its lower right.
    pub fn edge_named(self, key: &str) -> Edge {
        let cell = |name: &str| {
            let (row, column) = name[1..].split_once('c').unwrap();
            let [row, column] = [row, column].map(|number| number.parse::<f64>().unwrap().ceil() as usize - 1);
            row * self.width + column
        };
        let (a, b) = key.split_once('-').unwrap();
        edge(cell(a), cell(b))
    }

    /// The edges of the array `name` whose values are not false or 0, with those values.
    pub fn used_edges(self, solution: &puzc::Solution, name: &str) -> Vec<(Edge, i128)> {
        let entries = match solution.get(name) {
            Some(puzc::Value::Map(entries)) => entries,
            Some(puzc::Value::List(entries)) if entries.is_empty() => Vec::new(),
            other => panic!("`{name}` is {other:?}"),
        };
        let entries = entries.iter().map(|(key, value)| (self.edge_named(key), super::flatten(value)[0]));
        let mut used: Vec<_> = entries.filter(|&(_, value)| value != 0).collect();
        used.sort_unstable();
        used
    }

    pub fn edge_set(self, solution: &puzc::Solution, name: &str) -> BTreeSet<Edge> {
        self.used_edges(solution, name).into_iter().map(|(edge, _)| edge).collect()
    }
}

pub fn edge(a: usize, b: usize) -> Edge {
    (a.min(b), a.max(b))
}

/// The connected parts of a graph.
pub fn groups(vertices: impl IntoIterator<Item = usize>, linked: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for vertex in vertices {
        let touched = groups.extract_if(.., |group| group.iter().any(|&other| linked(other, vertex)));
        let merged = touched.flatten().chain([vertex]).collect();
        groups.push(merged);
    }
    groups
}

/// The values in some cells.
pub fn along(values: &[i128], cells: &[usize]) -> Vec<i128> {
    cells.iter().map(|&cell| values[cell]).collect()
}

/// How many heights are larger than all before them.
pub fn seen(heights: &[i128]) -> usize {
    (0..heights.len()).filter(|&at| heights[..at].iter().all(|&nearer| nearer < heights[at])).count()
}
