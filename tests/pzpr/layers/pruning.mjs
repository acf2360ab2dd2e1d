// Tests that drop a candidate early. A genre may use one only if it is among its rules.

import { beside } from "./cells.mjs";

const cellsIn = (board, ...corners) => Array.from(board.cellinside(...corners));

export const roomOf = (cell) => Array.from(cell.room.clist);
export const rowOf = (cell) => cellsIn(cell.board, 0, cell.by, 2 * cell.board.cols, cell.by);
export const columnOf = (cell) => cellsIn(cell.board, cell.bx, 0, cell.bx, 2 * cell.board.rows);
export const around = (cell) => cellsIn(cell.board, cell.bx - 2, cell.by - 2, cell.bx + 2, cell.by + 2);

/** No two shaded cells share a side. */
export function apart(cell) {
  return cell.qans === 0 || beside(cell).every((other) => other.qans === 0);
}

/** No two shaded cells share a side or a corner. */
export function notTouching(cell) {
  return cell.qans === 0 || around(cell).every((other) => other === cell || other.qans === 0);
}

/** A cell's number is not repeated in any of the groups that these functions give for it. */
export function unrepeated(...groups) {
  return (cell) =>
    cell.anum < 0 ||
    groups.every((group) => group(cell).every((other) => other === cell || other.getNum() !== cell.anum));
}

/** No more than `most` cells of each group have `has` true. */
export function atMost(most, has, ...groups) {
  return (cell) => groups.every((group) => group(cell).filter(has).length <= most);
}
