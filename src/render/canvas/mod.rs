//! A picture in text. It shows what fits in characters: writing of normal size, shading, plain circles in cells, thick
//! outlines, thick or double lines along rows and columns, and the diagonals of single cells.

mod position;

use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::marks::{Visible, outer_sides};
use crate::model::NodeId;
use crate::model::key::Point;
use crate::model::picture::{Border, Contour, Ink, Lettering, Mark, Picture, Shape, Stroke};

pub(super) use position::{Sign, draw_position};

/// A larger picture is left out, and its unknowns are listed instead.
const MOST_SPOTS: usize = 4_000_000;
/// Every cell is as wide as the longest text, so a long one makes each count as several spots.
const BYTES_A_SPOT: usize = 16;
/// A circle up to this size, in hundredths of a cell, looks the same as bare paper.
const LARGEST_DOT: u32 = 20;

const UP: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;
const LEFT: u8 = 8;
const EVERY_WAY: u8 = UP | RIGHT | DOWN | LEFT;
/// By the set of arms.
const JOINTS: [char; 16] = [' ', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
const HEAVY_JOINTS: [char; 16] = [' ', '┃', '━', '┗', '┃', '┃', '┏', '┣', '━', '┛', '━', '┻', '┓', '┫', '┳', '╋'];

/// A cell, a side or a corner.
#[derive(Clone, Copy, Default)]
struct Spot<'a> {
    text: Option<(&'a str, bool)>,
    /// The block of a shaded cell, and whether it hides the text.
    block: Option<(char, bool)>,
    circle: Option<char>,
    arms: u8,
    /// Those of the arms that are drawn heavier.
    heavy: u8,
    is_double: bool,
    /// What shows where there is nothing else.
    paper: Option<char>,
}

struct Canvas<'a> {
    origin: Point,
    width: usize,
    spots: Vec<Spot<'a>>,
    /// Lines or signs stand between cells, so every gap gets room and the cells stay evenly spaced.
    is_airy: bool,
    /// The lines of an answer are then heavier, to stand out from the borders that they cross.
    has_rooms: bool,
}

fn is_shown(visible: &&Visible) -> bool {
    has_characters(visible.mark)
}

fn is_straight(step: &[Point]) -> bool {
    step[0].y == step[1].y || step[0].x == step[1].x
}

/// The cell that a line crosses from corner to corner, if that is all of the line, and the character for it.
fn diagonal(points: &[Point]) -> Option<(Point, &'static str)> {
    let &[a, b] = points else { return None };
    let (top, bottom) = (a.min(b), a.max(b));
    let (right, character) = if top.x < bottom.x { (1, "╲") } else { (-1, "╱") };
    let cell = top.nudged(1, right);
    (cell.as_cell().is_some() && cell.nudged(1, right) == bottom).then_some((cell, character))
}

/// Whether any of a mark can be put in characters.
fn has_characters(mark: &Mark) -> bool {
    match mark.shape {
        Shape::Write { style, .. } => style == Lettering::Normal,
        Shape::Line { stroke: Stroke::Thick, .. } if diagonal(&mark.points).is_some() => true,
        Shape::Line { stroke, .. } => {
            matches!(stroke, Stroke::Thick | Stroke::Double) && mark.points.windows(2).any(is_straight)
        }
        Shape::Outline { border, .. } => matches!(border, Border::Thick | Border::Grid),
        Shape::Circle { rim, contour, .. } => rim.is_none() && contour == Contour::Round,
        Shape::Shade { .. } => true,
    }
}

/// The marks of a picture that the text leaves out, in whole or in part, or that writing may cover.
pub(super) fn lost(picture: &Picture) -> impl Iterator<Item = &Mark> {
    let is_writing = |mark: &&Mark| matches!(mark.shape, Shape::Write { style: Lettering::Normal, .. });
    let written: FxHashSet<Point> = picture.marks.iter().filter(is_writing).map(|mark| mark.points[0]).collect();
    picture.marks.iter().filter(move |mark| {
        let is_covered = || written.contains(&mark.points[0]);
        match mark.shape {
            _ if !has_characters(mark) => true,
            Shape::Line { .. } if let Some((cell, _)) = diagonal(&mark.points) => written.contains(&cell),
            Shape::Line { .. } => !mark.points.windows(2).all(is_straight),
            Shape::Shade { fill: Ink::Black, .. } | Shape::Write { .. } | Shape::Outline { .. } => false,
            Shape::Shade { fill, .. } => matches!(fill, Ink::White | Ink::None) || is_covered(),
            Shape::Circle { size, .. } => {
                size <= LARGEST_DOT || mark.points.len() > 1 || mark.points[0].as_cell().is_none() || is_covered()
            }
        }
    })
}

pub(super) fn draw(marks: &[Visible], styled: bool) -> Option<String> {
    Some(Canvas::of(marks, &[])?.text(styled))
}

impl<'a> Canvas<'a> {
    /// It reaches to the `noted` points too. `None` if it would be empty or too large.
    fn of(marks: &'a [Visible], noted: &[Point]) -> Option<Canvas<'a>> {
        let points = || marks.iter().filter(is_shown).flat_map(|visible| &visible.mark.points).chain(noted);
        let origin = Point { y: points().map(|point| point.y).min()? - 1, x: points().map(|point| point.x).min()? - 1 };
        let height = (points().map(|point| point.y).max()? - origin.y + 2) as usize;
        let width = (points().map(|point| point.x).max()? - origin.x + 2) as usize;
        let widest =
            marks.iter().filter(is_shown).map(|visible| visible.text.len().div_ceil(BYTES_A_SPOT)).fold(1, usize::max);
        let spots =
            ((height * width).saturating_mul(widest) <= MOST_SPOTS).then(|| vec![Spot::default(); height * width])?;
        let is_room = |mark: &Mark| {
            matches!(mark.shape, Shape::Outline { border: Border::Thick, .. }) && mark.when == NodeId::TRUE
        };
        let has_rooms = marks.iter().filter(|visible| is_room(visible.mark)).count() > 1;
        let mut canvas = Canvas { origin, width, spots, is_airy: false, has_rooms };
        for visible in marks.iter().filter(is_shown) {
            canvas.add(visible);
        }
        Some(canvas)
    }

    fn spot(&mut self, point: Point) -> &mut Spot<'a> {
        &mut self.spots[(point.y - self.origin.y) as usize * self.width + (point.x - self.origin.x) as usize]
    }

    fn segment(&mut self, a: Point, b: Point, is_double: bool, is_heavy: bool) {
        let (mut at, end) = (a.min(b), a.max(b));
        let (down, right, out, back) = if at.y == end.y { (0, 1, RIGHT, LEFT) } else { (1, 0, DOWN, UP) };
        while at != end && (at.y == end.y || at.x == end.x) {
            self.spot(at).arms |= out;
            self.spot(at).heavy |= if is_heavy { out } else { 0 };
            at = at.nudged(down, right);
            self.spot(at).arms |= back;
            self.spot(at).heavy |= if is_heavy { back } else { 0 };
            self.spot(at).is_double |= is_double && at != end;
        }
    }

    fn add(&mut self, Visible { mark, text, is_clue }: &'a Visible) {
        let first = mark.points[0];
        match mark.shape {
            Shape::Write { .. } => {
                self.is_airy |= first.as_cell().is_none();
                self.spot(first).text = Some((text, *is_clue));
            }
            Shape::Shade { fill: Ink::Black, .. } => self.spot(first).block = Some(('█', mark.when != NodeId::TRUE)),
            Shape::Shade { fill: Ink::White | Ink::None, .. } => {}
            Shape::Shade { .. } => self.spot(first).block = Some(('▒', false)),
            Shape::Circle { size, .. } if size <= LARGEST_DOT => self.spot(first).paper = Some('·'),
            Shape::Circle { fill, .. } if first.as_cell().is_some() => {
                self.spot(first).circle = Some(if fill == Ink::Black { '●' } else { '○' })
            }
            Shape::Circle { .. } => {}
            Shape::Line { .. } if let Some((cell, character)) = diagonal(&mark.points) => {
                self.spot(cell).text.get_or_insert((character, false));
            }
            Shape::Line { stroke, .. } => {
                self.is_airy = true;
                let is_heavy = self.has_rooms && stroke == Stroke::Thick && mark.when != NodeId::TRUE;
                for pair in mark.points.windows(2) {
                    self.segment(pair[0], pair[1], stroke == Stroke::Double, is_heavy);
                }
            }
            Shape::Outline { border: Border::Grid, .. } => {
                mark.points.iter().for_each(|&cell| self.spot(cell).paper = Some('·'))
            }
            Shape::Outline { .. } => {
                for (cell, (down, right)) in outer_sides(&mark.points) {
                    self.segment(
                        cell.nudged(down + right, right + down),
                        cell.nudged(down - right, right - down),
                        false,
                        false,
                    );
                }
            }
        }
    }

    fn text(&self, styled: bool) -> String {
        let rows: Vec<&[Spot]> = self.spots.chunks(self.width).collect();
        let is_gap = |origin: i32, at: usize| (origin + at as i32) % 2 != 0;
        let cell_width =
            self.spots.iter().filter_map(|spot| spot.text).map(|(text, _)| text.width()).max().unwrap_or(1).max(1);
        let is_airy = self.is_airy || rows.windows(3).any(has_inner_bend);
        let room = |x: usize| match rows.iter().any(|row| row[x].is_used(UP | DOWN)) {
            false if x == 0 || x + 1 == self.width => 0,
            _ if !is_gap(self.origin.x, x) => cell_width,
            false if !is_airy => 1,
            _ => 3,
        };
        let widths: Vec<usize> = (0..self.width).map(room).collect();
        let mut lines = Vec::new();
        for (y, row) in rows.iter().enumerate() {
            let is_inner = y > 0 && y + 1 < rows.len();
            if (is_inner && (is_airy || !is_gap(self.origin.y, y))) || row.iter().any(|spot| spot.is_used(LEFT | RIGHT))
            {
                let mut line = String::with_capacity(8 * self.width);
                for (x, &width) in widths.iter().enumerate().filter(|&(_, &width)| width > 0) {
                    let block = |x: usize| row.get(x).and_then(Spot::visible_block);
                    let joined = block(x + 1).filter(|_| {
                        x > 0 && row[x].arms == 0 && is_gap(self.origin.x, x) && block(x - 1) == block(x + 1)
                    });
                    match block(x).or(joined) {
                        Some(block) => line.extend(std::iter::repeat_n(block, width)),
                        None => row[x].write(&mut line, width, is_gap(self.origin.x, x), styled),
                    }
                }
                line.truncate(line.trim_end().len());
                lines.push(line);
            }
        }
        let indent = lines
            .iter()
            .filter(|line| !line.is_empty())
            .map(|line| line.len() - line.trim_start().len())
            .min()
            .unwrap_or(0);
        lines.iter().map(|line| line.get(indent..).unwrap_or_default()).collect::<Vec<_>>().join("\n")
    }
}

/// Whether, in the middle one of three rows, a border turns inside the grid. Those of a sudoku's boxes only cross.
fn has_inner_bend(rows: &[&[Spot]]) -> bool {
    let is_inside = |x: usize| [rows[0], rows[2]].iter().all(|row| row[x - 1].paper.and(row[x + 1].paper).is_some());
    let turns = |x: usize| ![0, UP | DOWN, LEFT | RIGHT, UP | DOWN | LEFT | RIGHT].contains(&rows[1][x].arms);
    (1..rows[1].len() - 1).any(|x| turns(x) && is_inside(x))
}

impl Spot<'_> {
    fn is_used(&self, arms: u8) -> bool {
        self.arms & arms != 0 || self.text.is_some() || self.paper.is_some()
    }

    /// What fills the room on one side.
    fn filler(&self, arm: u8) -> char {
        if self.arms & arm == 0 {
            ' '
        } else if self.is_double {
            '═'
        } else if self.heavy & arm != 0 {
            '━'
        } else {
            '─'
        }
    }

    fn visible_block(&self) -> Option<char> {
        self.block.filter(|&(_, hides)| hides || self.text.is_none()).map(|(block, _)| block)
    }

    /// A cell's content stands at the right of its room, and a gap's in the middle.
    fn write(&self, line: &mut String, width: usize, is_gap: bool, styled: bool) {
        let spare = width.saturating_sub(self.text.map_or(1, |(text, _)| text.width()));
        let (before, after) = if is_gap { (spare / 2, spare - spare / 2) } else { (spare, 0) };
        line.extend(std::iter::repeat_n(self.filler(LEFT), before));
        match (self.text, self.circle, self.arms) {
            (Some((text, true)), ..) if styled => {
                let bold = anstyle::Style::new().bold();
                let style = if matches!(self.block, Some(('█', _))) { bold.invert() } else { bold };
                *line += &format!("{style}{text}{style:#}");
            }
            (Some((text, _)), ..) => *line += text,
            (_, Some(circle), _) => line.push(circle),
            (.., 0) => line.push(self.paper.unwrap_or(' ')),
            (.., arms) if self.is_double => line.push(if arms & UP == 0 { '═' } else { '║' }),
            (.., EVERY_WAY) if self.heavy == LEFT | RIGHT => line.push('┿'),
            (.., EVERY_WAY) if self.heavy == UP | DOWN => line.push('╂'),
            _ if self.heavy != 0 => line.push(HEAVY_JOINTS[usize::from(self.heavy)]),
            (.., arms) => line.push(JOINTS[usize::from(arms)]),
        }
        line.extend(std::iter::repeat_n(self.filler(RIGHT), after));
    }
}
