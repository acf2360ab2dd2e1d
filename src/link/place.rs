//! Where a genre's clues stand.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Cells,
    Corners,
    /// Cells, inner sides and inner corners.
    Points,
    /// A grid of labels, which differ across a border.
    Borders,
    /// One clue in any cell of a room.
    Rooms,
    Outside,
    /// An option of the whole puzzle.
    Puzzle,
}

impl Place {
    pub const NAMES: [(&str, Place); 7] = [
        ("cells", Place::Cells),
        ("corners", Place::Corners),
        ("points", Place::Points),
        ("borders", Place::Borders),
        ("rooms", Place::Rooms),
        ("outside", Place::Outside),
        ("puzzle", Place::Puzzle),
    ];

    /// How many entries its grid has along a line of so many cells.
    pub fn entries_along(self, cells: usize) -> usize {
        match self {
            Place::Corners => cells + 1,
            Place::Points => 2 * cells - 1,
            _ => cells,
        }
    }

    /// The reverse, if some line of cells has so many entries.
    pub fn cells_along(self, entries: usize) -> Option<usize> {
        let cells = match self {
            Place::Corners => entries.checked_sub(1)?,
            Place::Points => entries.div_ceil(2),
            _ => entries,
        };
        (cells > 0 && self.entries_along(cells) == entries).then_some(cells)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub fn of_parameter(name: &str) -> Option<Side> {
        match name {
            "top" | "columns" => Some(Side::Top),
            "bottom" => Some(Side::Bottom),
            "left" | "rows" => Some(Side::Left),
            "right" => Some(Side::Right),
            _ => None,
        }
    }

    pub fn has_columns(self) -> bool {
        matches!(self, Side::Top | Side::Bottom)
    }
}
