// Genres of pieces that pzpr lacks. Each has its layers, its rules as `holds(board, options)`, and its cases.

import { pieces, piecesOf, rectangles } from "../layers/pieces.mjs";
import { allDiffer, clued } from "./board.mjs";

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
  layers: [pieces({ most: 2, fits: (piece) => piece.length === 2 })],
  holds(board) {
    const kinds = new Set(clued(board).map((cell) => cell.clue)).size;
    const pairs = piecesOf(board).map((piece) => piece.map((cell) => cell.clue).sort().join());
    return allDiffer(pairs) && pairs.length === (kinds * (kinds + 1)) / 2;
  },
  cases: [{ grid: "0 0 1 / 0 1 1" }, { grid: "0 0 1 1 / 0 1 2 2 / 2 0 1 2" }, { grid: "1 1 # # / 1 2 2 2" }],
};
