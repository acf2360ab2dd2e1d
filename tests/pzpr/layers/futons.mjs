// Shugaku's layer: each cell without a pillar is aisle, or one half of a futon.

import { edge, mark, place } from "../marks.mjs";
import { cellsOf, hasNoClue } from "./cells.mjs";

// pzpr's code for a half says where the other half lies, and whether this one has the pillow.
const AISLE = 1;
const WITH_PILLOW = { top: 42, bottom: 43, left: 44, right: 45 };
const WITHOUT_PILLOW = { top: 47, bottom: 48, left: 49, right: 50 };
const BACK = { bottom: "top", right: "left" };

function* cover(cells) {
  const cell = cells.find((other) => other.qans === 0);
  if (cell === undefined) {
    yield;
    return;
  }
  cell.qans = AISLE;
  yield* cover(cells);
  for (const [way, back] of Object.entries(BACK)) {
    const other = cell.adjacent[way];
    if (cells.includes(other) && other.qans === 0) {
      for (const [first, second] of [
        [WITH_PILLOW, WITHOUT_PILLOW],
        [WITHOUT_PILLOW, WITH_PILLOW],
      ]) {
        cell.qans = first[way];
        other.qans = second[back];
        yield* cover(cells);
      }
      other.qans = 0;
    }
  }
  cell.qans = 0;
}

function marksAt(cell) {
  const ways = Object.keys(BACK).filter((way) => [WITH_PILLOW[way], WITHOUT_PILLOW[way]].includes(cell.qans));
  return [
    ...mark("shaded", place(cell), cell.qans === AISLE),
    ...mark("pillow", place(cell), Object.values(WITH_PILLOW).includes(cell.qans)),
    ...ways.flatMap((way) => mark("joined", edge([cell, cell.adjacent[way]]), true)),
  ];
}

export const futons = {
  names: ["shaded", "pillow", "joined"],
  fill: (board) => cover(cellsOf(board).filter(hasNoClue)),
  marks: (board) => cellsOf(board).flatMap(marksAt),
};
