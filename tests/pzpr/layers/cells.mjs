// Layers that put something in cells.
//
// A layer is one kind of thing that a player writes. `fill(board)` yields after each way to write it on pzpr's board,
// `marks(board)` reads it back, and `names` are puzc's unknowns for it.

import { mark, place } from "../marks.mjs";
import { fillings, range } from "../search.mjs";

export const NO_NUMBER = -1;
export const HOLE = 7;

export const cellsOf = (board) => Array.from(board.cell);
export const beside = (cell) => Object.values(cell.adjacent).filter((other) => other.group === "cell" && !other.isnull);
export const isHole = (cell) => cell.ques === HOLE;
export const isShaded = (cell) => cell.qans === 1;
export const hasNoClue = (cell) => cell.qnum === NO_NUMBER && !isHole(cell);

/** Whether the editor lets a player shade a cell. */
function mayShade(cell) {
  return !isHole(cell) && (cell.allowShade?.() ?? (!cell.numberRemainsUnshaded || hasNoClue(cell)));
}

/** Gives each open cell one of `values` as its property `key`. `read` says what the unknown `name` then holds. */
export function contents(name, { key, values, read, open = hasNoClue, fits }) {
  return {
    names: [name],
    fill: (board) => fillings(cellsOf(board).filter(open), key, values, fits),
    marks: (board) => cellsOf(board).flatMap((cell) => mark(name, place(cell), read(cell))),
  };
}

/** Shades cells, or puts one kind of object in them. */
export function shading({ name = "shaded", open = mayShade, fits } = {}) {
  return contents(name, { key: "qans", values: () => [0, 1], read: isShaded, open, fits });
}

/** Writes numbers. A number that is given is part of the answer too. */
export function numbers(values, { name = "digit", read = (cell) => Math.max(cell.getNum(), 0), open, fits } = {}) {
  return contents(name, { key: "anum", values, read, open, fits });
}

/** Writes symbols, which pzpr numbers from 1, or leaves cells blank. */
export function symbols(name, meanings, { open, fits } = {}) {
  const values = () => [NO_NUMBER, ...range(1, meanings.length)];
  return numbers(values, { name, read: (cell) => meanings[cell.getNum() - 1] ?? ".", open, fits });
}
