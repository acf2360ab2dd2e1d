// Asks puzz.link's own checker, from the package that PZPR names, about every candidate for an answer.

import { createRequire } from "node:module";
import { answersWhere } from "./search.mjs";

const pzpr = createRequire(import.meta.url)(process.env.PZPR);

function open(link) {
  return new pzpr.Puzzle({ type: "player" }).open(link.slice(link.indexOf("?") + 1));
}

/** The link that pzpr writes for a link that it has read. Two links to one puzzle give the same. */
export function rewritten(link) {
  const puzzle = open(link);
  const bank = puzzle.board.bank;
  // A bank's shapes may be in any order, and turned any way.
  bank?.initialize(bank.pieces.map((piece) => piece.canonize()).sort());
  return puzzle.getURL();
}

/** An empty board with cells and the borders between them. */
export function blankBoard(width, height) {
  return open(`mashu/${width}/${height}`).board;
}

/** Every candidate that the checker accepts. */
export function acceptedAnswers(link, layers) {
  const puzzle = open(link);
  return answersWhere(puzzle.board, layers, () => {
    puzzle.board.rebuildInfo();
    puzzle.checker.resetCache();
    return puzzle.check(false).complete;
  });
}
