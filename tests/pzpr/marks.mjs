// An answer as both sides can write it: a list of marks such as `shaded[r1c2]=true`, in puzc's names.

/** puzc's name for a cell or a corner of pzpr, which counts in half cells from the top left corner. */
export function place({ bx, by }) {
  return `r${(by + 1) / 2}c${(bx + 1) / 2}`;
}

/** puzc's name for the edge between two cells or two corners, which are in reading order. */
export function edge([from, to]) {
  return `${place(from)}-${place(to)}`;
}

/** The mark of one unknown, in a list that is empty if its value leaves the paper blank. */
export function mark(name, index, value) {
  return [false, 0, "."].includes(value) ? [] : [`${name}[${index}]=${value}`];
}

/** One text for an answer, whatever the order of its marks. */
export function answer(marks) {
  return [...marks].sort().join(" ");
}
