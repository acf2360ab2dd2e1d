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
