// Genres of pieces that pzpr lacks. Each has its layers, its rules as `holds(board, options)`, and its cases.

import { beside } from "../layers/cells.mjs";
import { pieces, piecesOf, piecesOfSize, rectangles } from "../layers/pieces.mjs";
import { allDiffer, clued, count } from "./board.mjs";

const spread = (piece, axis) => new Set(piece.map((cell) => cell[axis])).size;

export const rekuto = {
  layers: [rectangles],
  holds: (board) =>
    piecesOf(board).every((piece) => {
      const clues = piece.filter((cell) => cell.clue !== null);
      return clues.length === 1 && clues[0].clue === spread(piece, "bx") + spread(piece, "by");
    }),
  cases: [{ grid: "4 . . / . 4 . / . . 4" }, { grid: "4 . . 4 / . . . . / 2 . 4 ." }, { grid: ". . / . ." }],
};

export const dominosa = {
  layers: [piecesOfSize(2)],
  holds(board) {
    const kinds = new Set(clued(board).map((cell) => cell.clue)).size;
    const pairs = piecesOf(board).map((piece) =>
      piece
        .map((cell) => cell.clue)
        .sort()
        .join(),
    );
    return allDiffer(pairs) && pairs.length === (kinds * (kinds + 1)) / 2;
  },
  cases: [{ grid: "0 0 1 / 0 1 1" }, { grid: "0 0 1 1 / 0 1 2 2 / 2 0 1 2" }, { grid: "1 1 # # / 1 2 2 2" }],
};

export const palisade = {
  layers: [pieces({ most: 4 })],
  holds: (board, { size }) =>
    piecesOf(board).every((piece) => piece.length === size) &&
    clued(board).every((cell) => 4 - count(beside(cell), (other) => other.piece === cell.piece) === cell.clue),
  cases: [
    { grid: ". . . / . . . / . . .", size: 3 },
    { grid: "2 . . . / . . 3 . / . . . .", size: 4 },
    { grid: ". 1 . . / . . . .", size: 4 },
    { grid: "4 . / . .", size: 1 },
  ],
};
