// Shading genres that pzpr lacks. Each has its layers, its rules as `holds(board, options)`, and its cases.

import { beside, cellsOf, isShaded, shading } from "../layers/cells.mjs";
import { around, columnOf, notTouching } from "../layers/pruning.mjs";
import { clued, count, isConnected, linesOf, meetsOutside, rowsOf, runs } from "./board.mjs";

export const mosaic = {
  layers: [shading()],
  holds: (board) => clued(board).every((cell) => count(around(cell), isShaded) === cell.clue),
  cases: [{ grid: ". . / . ." }, { grid: "2 . . / . 4 . / . . 1" }, { grid: "0 . . 4 / . . . ." }],
};

export const fobidoshi = {
  layers: [shading({ name: "circled" })],
  holds: (board) =>
    cellsOf(board).every((cell) => cell.entry === "." || isShaded(cell) === (cell.entry === "o")) &&
    isConnected(cellsOf(board).filter(isShaded), beside) &&
    linesOf(board).every((line) => runs(line, isShaded).every((run) => run.length < 4)),
  cases: [{ grid: ". . . . / . . . ." }, { grid: "o . . . / . # . . / . . . o" }, { grid: "o . / . . / . . / # o" }],
};

const BEHIND = { n: "bottom", s: "top", w: "right", e: "left" };

export const thermometers = {
  layers: [shading()],
  holds: (board, options) =>
    cellsOf(board).every(
      (cell) => cell.entry === "o" || !isShaded(cell) || isShaded(cell.adjacent[BEHIND[cell.entry]]),
    ) && meetsOutside(board, options, (line) => count(line, isShaded)),
  cases: [
    { grid: "o e e / w w o / o e e" },
    { grid: "o e n / n s n / o s o", top: [1, null, 2], left: [null, 2, null] },
    { grid: "w o / s o", top: [0, null] },
  ],
};

/** Shades two cells in each row, with none touching another. */
function* twoInEachRow([row, ...rows]) {
  if (row === undefined) {
    yield;
    return;
  }
  for (const [i, first] of row.entries()) {
    for (const second of row.slice(i + 1)) {
      first.qans = second.qans = 1;
      if ([first, second].every((cell) => notTouching(cell) && count(columnOf(cell), isShaded) <= 2)) {
        yield* twoInEachRow(rows);
      }
      first.qans = second.qans = 0;
    }
  }
}

const EIGHT_BY_EIGHT = Array(8).fill(". . . . . . . .").join(" / ");
const firstOnly = (clue) => [clue, ...Array(7).fill(null)];

export const gappy = {
  layers: [{ ...shading(), fill: (board) => twoInEachRow(rowsOf(board)) }],
  holds: (board, options) =>
    meetsOutside(board, options, (line) => line.findLastIndex(isShaded) - line.findIndex(isShaded) - 1),
  takesGrid: false,
  cases: [
    { grid: EIGHT_BY_EIGHT, top: firstOnly(null), left: firstOnly(1) },
    { grid: EIGHT_BY_EIGHT, top: firstOnly(2), left: firstOnly(null) },
  ],
};
