// The words in which a rule is written. A board is a blank one of pzpr's, whose cells each have the `entry` of a case.

import { HOLE, cellsOf } from "../layers/cells.mjs";
import { columnOf, rowOf } from "../layers/pruning.mjs";
import { blankBoard } from "../pzpr.mjs";

/** The board of a grid such as `1 . / # 2`. A number is also its cell's `clue`, and `#` is a hole. */
export function boardOf(grid) {
  const rows = grid.split(" / ").map((row) => row.split(" "));
  const board = blankBoard(rows[0].length, rows.length);
  for (const [i, entry] of rows.flat().entries()) {
    const digits = entry.match(/\d+/);
    Object.assign(board.cell[i], { entry, clue: digits && Number(digits[0]), ques: entry === "#" ? HOLE : 0 });
  }
  return board;
}

export const rowsOf = (board) =>
  cellsOf(board)
    .filter((cell) => cell.bx === 1)
    .map(rowOf);
export const columnsOf = (board) =>
  cellsOf(board)
    .filter((cell) => cell.by === 1)
    .map(columnOf);
export const linesOf = (board) => [...rowsOf(board), ...columnsOf(board)];
export const clued = (board) => cellsOf(board).filter((cell) => cell.clue !== null);

export const count = (items, holds) => items.filter(holds).length;
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
export const allDiffer = (items) => new Set(items).size === items.length;

/** The longest stretches of a line in which each cell has `holds`. */
export function runs(line, holds) {
  const found = [[]];
  for (const cell of line) {
    if (holds(cell)) {
      found.at(-1).push(cell);
    } else {
      found.push([]);
    }
  }
  return found.filter((run) => run.length > 0);
}

/** Whether each cell can be reached from each other, by steps to `next(cell)` that stay among them. */
export function isConnected(cells, next) {
  const reached = new Set(cells.slice(0, 1));
  for (const cell of reached) {
    for (const other of next(cell).filter((candidate) => cells.includes(candidate))) {
      reached.add(other);
    }
  }
  return reached.size === cells.length;
}

/** Whether `measure` gives each column its number in `top`, and each row its number in `left`, where there is one. */
export function meetsOutside(board, { top = [], left = [] }, measure) {
  const meets = (lines, clues) => clues.every((clue, i) => clue === null || clue === measure(lines[i]));
  return meets(columnsOf(board), top) && meets(rowsOf(board), left);
}
