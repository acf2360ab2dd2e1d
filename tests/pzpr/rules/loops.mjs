// Loop genres that pzpr lacks. Each has its layers, its rules as `holds(board, options)`, and its cases.

import { cellsOf } from "../layers/cells.mjs";
import { degree, lines, loops } from "../layers/lines.mjs";
import { around } from "../layers/pruning.mjs";
import { clued, count, isConnected, meetsOutside, sum } from "./board.mjs";

const WAYS = { n: "top", s: "bottom", w: "left", e: "right" };
const exits = (cell) => Object.values(WAYS).filter((way) => cell.adjborder[way].line > 0);
const isVisited = (cell) => degree(cell) > 0;
const marked = (board) => cellsOf(board).filter((cell) => cell.entry !== ".");

function isOneLine(board) {
  const visited = cellsOf(board).filter(isVisited);
  return visited.length > 0 && isConnected(visited, (cell) => exits(cell).map((way) => cell.adjacent[way]));
}

export const linesweeper = {
  layers: [loops],
  holds: (board) =>
    isOneLine(board) &&
    !marked(board).some(isVisited) &&
    clued(board).every((cell) => count(around(cell), isVisited) === cell.clue),
  cases: [
    { grid: ". . . / . . . / . . ." },
    { grid: "? . . . / . . . . / . . 5 . / . . . ." },
    { grid: "0 . . . / . . . . / . . . . / . . . 2" },
  ],
};

const reach = (cell, way) => (exits(cell).includes(way) ? 1 + reach(cell.adjacent[way], way) : 0);
const goesStraight = (cell) => ["top,bottom", "left,right"].includes(exits(cell).join());

export const shingoki = {
  layers: [loops],
  holds: (board) =>
    isOneLine(board) &&
    marked(board).every((cell) => isVisited(cell) && goesStraight(cell) === cell.entry.startsWith("w")) &&
    clued(board).every((cell) => sum(exits(cell).map((way) => reach(cell, way))) === cell.clue),
  cases: [
    { grid: ". . . / . . . / . . ." },
    { grid: "b . . . / . . w . / . . . . / . . . ." },
    { grid: ". w3 . . / . . . . / . b2 . . / . . . ." },
    { grid: "b5 . . . / . . . . / . . . . / . . w2 ." },
  ],
};

const givenExits = (cell) =>
  Object.keys(WAYS)
    .filter((letter) => cell.entry.includes(letter))
    .map((letter) => WAYS[letter]);
const innerExits = (cell) => givenExits(cell).filter((way) => !cell.adjacent[way].isnull);

export const train_tracks = {
  layers: [lines((cell) => (cell.entry === "." ? [0, 2] : [1, 2]))],
  holds: (board, options) =>
    isOneLine(board) &&
    marked(board).every((cell) => exits(cell).join() === innerExits(cell).join()) &&
    meetsOutside(board, options, (line) => count(line, isVisited)),
  cases: [
    { grid: ". . . . / ew . . . / . . . . / . . ns ." },
    { grid: "e . . . / . . . . / . se . . / . . . n", top: [null, 3, null, null] },
    { grid: "sw . . . / . . . . / . . . ew", left: [null, 4, null] },
  ],
};
