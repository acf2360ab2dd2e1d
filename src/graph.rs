//! Breadth-first search.

/// All that can be reached from some starts, the nearest first, each with its number of steps.
///
/// `is_new` marks an item as seen and says whether it was not before. `next` is given an item and its steps.
pub(crate) fn breadth_first<T: Copy, Next: IntoIterator<Item = T>>(
    starts: impl IntoIterator<Item = T>,
    mut is_new: impl FnMut(T) -> bool,
    mut next: impl FnMut(T, usize) -> Next,
) -> Vec<(T, usize)> {
    let mut reached: Vec<(T, usize)> = starts.into_iter().filter(|&item| is_new(item)).map(|item| (item, 0)).collect();
    let mut opened = 0;
    while let Some(&(item, steps)) = reached.get(opened) {
        opened += 1;
        for neighbour in next(item, steps) {
            if is_new(neighbour) {
                reached.push((neighbour, steps + 1));
            }
        }
    }
    reached
}

/// The piece of each cell of a grid, numbered from 0 in the order of the pieces' first cells.
///
/// `are_joined` is asked about cells that share a side, the earlier one first.
pub(crate) fn grid_pieces(cells: usize, width: usize, are_joined: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let are_joined = &are_joined;
    let joined = |at: usize, _| {
        let left = (!at.is_multiple_of(width)).then(|| at - 1);
        let right = (at % width + 1 < width).then_some(at + 1);
        let beside = [at.checked_sub(width), left, right, Some(at + width).filter(|&below| below < cells)];
        beside.into_iter().flatten().filter(move |&other| are_joined(at.min(other), at.max(other)))
    };
    let mut is_seen = vec![false; cells];
    let mut pieces = vec![0; cells];
    let mut count = 0;
    for start in 0..cells {
        let piece = breadth_first([start], |at| !std::mem::replace(&mut is_seen[at], true), joined);
        for &(at, _) in &piece {
            pieces[at] = count;
        }
        count += usize::from(!piece.is_empty());
    }
    pieces
}
