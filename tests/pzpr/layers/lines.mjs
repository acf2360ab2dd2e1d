// Layers that draw lines, from cell to cell or along the sides of cells.

import { edge, mark } from "../marks.mjs";
import { fillings, range } from "../search.mjs";
import { cellsOf, hasNoClue, isHole } from "./cells.mjs";

const bordersOf = (board) => Array.from(board.border);
export const degree = (point) => Object.values(point.adjborder).filter((border) => border.line > 0).length;

/** Whether the editor lets a player draw a line across, or along, a border. */
function mayDraw(border) {
  return !(border.enableLineNG && border.isLineNG()) && !border.sideobj.some(isHole);
}

function drawnMarks(board) {
  return bordersOf(board).flatMap((border) => mark("drawn", edge(border.sideobj), border.line > 0));
}

/** Draws lines so that the number of them at each point is one of `degrees(point)`. */
export function lines(degrees) {
  return {
    names: ["drawn"],
    fill(board) {
      const open = bordersOf(board).filter(mayDraw);
      open.sort((a, b) => a.by - b.by || a.bx - b.bx);
      const lastAt = new Map(open.flatMap((border) => border.sideobj.map((point) => [point, border])));
      const fits = (border) =>
        border.sideobj.every((point) => lastAt.get(point) !== border || degrees(point).includes(degree(point)));
      return fillings(open, "line", () => [0, 1], fits);
    },
    marks: drawnMarks,
  };
}

/** Any number of loops that neither branch nor cross. */
export const loops = lines(() => [0, 2]);

/** The straight stretches from one clue to the next, each with the borders that it crosses. */
function spansOf(board) {
  const spans = [];
  for (const from of cellsOf(board).filter((cell) => !hasNoClue(cell))) {
    for (const way of ["right", "bottom"]) {
      const borders = [from.adjborder[way]];
      let to = from.adjacent[way];
      while (!to.isnull && hasNoClue(to)) {
        borders.push(to.adjborder[way]);
        to = to.adjacent[way];
      }
      if (!to.isnull) {
        spans.push({ ends: [from, to], borders, lines: 0 });
      }
    }
  }
  return spans;
}

/** Draws up to `most` lines over each span, as the editor does with one stroke. */
function* fillSpans(board, most) {
  const spans = spansOf(board);
  for (const _ of fillings(spans, "lines", () => range(0, most))) {
    for (const span of spans) {
      for (const border of span.borders) {
        border.line = span.lines;
      }
    }
    yield;
  }
}

/** Single lines, each straight from one clue to the next. */
export const straightLines = { names: ["drawn"], fill: (board) => fillSpans(board, 1), marks: drawnMarks };

/** Single or double lines, each straight from one clue to the next. */
export const bridges = {
  names: ["bridges"],
  fill: (board) => fillSpans(board, 2),
  marks: (board) => spansOf(board).flatMap((span) => mark("bridges", edge(span.ends), span.borders[0].line)),
};
