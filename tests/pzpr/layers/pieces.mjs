// Layers that cut the grid into pieces, with a border wherever two pieces meet and nowhere else.

import { edge, mark } from "../marks.mjs";
import { beside, cellsOf, isHole } from "./cells.mjs";

/** Every connected set of up to `most` cells that adds cells of `free` to `piece`, starting from the `frontier`. */
function* grown(piece, frontier, free, most) {
  if (frontier.length === 0 || piece.length === most) {
    yield piece;
    return;
  }
  const [next, ...others] = frontier;
  const stillFree = free.filter((cell) => cell !== next);
  const reached = beside(next).filter((cell) => stillFree.includes(cell) && !others.includes(cell));
  yield* grown([...piece, next], [...others, ...reached], stillFree, most);
  if (piece.length > 0) {
    yield* grown(piece, others, stillFree, most);
  }
}

function* partitions(cells, most, fits) {
  if (cells.length === 0) {
    yield [];
    return;
  }
  for (const piece of grown([], [cells[0]], cells, most)) {
    if (fits(piece)) {
      const left = cells.filter((cell) => !piece.includes(cell));
      for (const others of partitions(left, most, fits)) {
        yield [piece, ...others];
      }
    }
  }
}

function innerBorders(board) {
  return Array.from(board.border).filter((border) => border.sidecell.every((cell) => !cell.isnull && !isHole(cell)));
}

/** The top left and bottom right corners of the box around a piece. */
function diagonal(piece) {
  const xs = piece.map((cell) => cell.bx);
  const ys = piece.map((cell) => cell.by);
  return [
    { bx: Math.min(...xs), by: Math.min(...ys) },
    { bx: Math.max(...xs), by: Math.max(...ys) },
  ];
}

export function isRectangle(piece) {
  const [from, to] = diagonal(piece);
  return piece.length === ((to.bx - from.bx) / 2 + 1) * ((to.by - from.by) / 2 + 1);
}

/** Pieces of up to `most` cells, each of which `fits`. Each cell's piece is kept in its `piece`. */
export function pieces({ most = Infinity, fits = () => true } = {}) {
  const isJoined = ({ sidecell: [a, b] }) => a.piece === b.piece;
  return {
    names: ["joined"],
    *fill(board) {
      const cells = cellsOf(board).filter((cell) => !isHole(cell));
      // The sides of a hole are drawn too, or pzpr may see a loose end where a border meets one.
      const borders = Array.from(board.border).filter((border) => border.sidecell.every((cell) => !cell.isnull));
      for (const partition of partitions(cells, most, fits)) {
        for (const piece of partition) {
          for (const cell of piece) {
            cell.piece = piece;
          }
        }
        for (const border of borders) {
          border.qans = isJoined(border) ? 0 : 1;
        }
        yield;
      }
    },
    marks: (board) => innerBorders(board).flatMap((border) => mark("joined", edge(border.sidecell), isJoined(border))),
  };
}

export function piecesOfSize(size) {
  return pieces({ most: size, fits: (piece) => piece.length === size });
}

export function piecesOf(board) {
  return [
    ...new Set(
      cellsOf(board)
        .filter((cell) => !isHole(cell))
        .map((cell) => cell.piece),
    ),
  ];
}

/** Rectangles, each named by its diagonal. */
export const rectangles = {
  names: ["rectangle"],
  fill: pieces({ fits: isRectangle }).fill,
  marks: (board) => piecesOf(board).flatMap((piece) => mark("rectangle", edge(diagonal(piece)), true)),
};
