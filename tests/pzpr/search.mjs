// Brute force: every way to fill some slots, pruned only by tests that the caller gives.

import { answer } from "./marks.mjs";

/**
 * Gives `slot[key]` each of `values(slot)` in turn, and yields once for each way to fill all the slots.
 * `fits(slot)` may reject a slot's value; the slots after it still hold what they held at the start.
 */
export function* fillings(slots, key, values, fits = () => true, from = 0) {
  if (from === slots.length) {
    yield;
    return;
  }
  const slot = slots[from];
  const blank = slot[key];
  for (const value of values(slot)) {
    slot[key] = value;
    if (fits(slot)) {
      yield* fillings(slots, key, values, fits, from + 1);
    }
  }
  slot[key] = blank;
}

/** A layer that writes nothing, and keeps only the candidates for which `holds(board)`. */
export function only(holds) {
  return { names: [], fill: (board) => (holds(board) ? [board] : []), marks: () => [] };
}

/** A layer that pzpr needs, but that is none of puzc's unknowns. */
export function unnamed(layer) {
  return { ...layer, names: [], marks: () => [] };
}

/** Fills a board in each way that the layers allow. A layer sees what the ones before it have put there. */
function* candidates(board, [layer, ...rest]) {
  if (layer === undefined) {
    yield;
    return;
  }
  for (const _ of layer.fill(board)) {
    yield* candidates(board, rest);
  }
}

/** The candidates for which `isRight()` holds while they are on the board. */
export function answersWhere(board, layers, isRight) {
  const answers = [];
  for (const _ of candidates(board, layers)) {
    if (isRight()) {
      answers.push(answer(layers.flatMap((layer) => layer.marks(board))));
    }
  }
  return answers;
}

/** The integers from `first` to `last`, both included. */
export function range(first, last) {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}
