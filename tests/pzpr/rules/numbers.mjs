// Number genres that pzpr lacks. Each has its layers, its rules as `holds(board, options)`, and its cases.

import { NO_NUMBER, cellsOf, isHole, numbers } from "../layers/cells.mjs";
import { around, columnOf, rowOf, unrepeated } from "../layers/pruning.mjs";
import { range } from "../search.mjs";
import { allDiffer, clued, columnsOf, count, linesOf, meetsOutside, rowsOf, runs, sum } from "./board.mjs";

const digits = (cells) => cells.map((cell) => cell.anum);
const keepsGivens = (board) => clued(board).every((cell) => cell.anum === cell.clue);
const latin = unrepeated(rowOf, columnOf);
const latinSquares = numbers((cell) => range(1, cell.board.cols), { fits: latin });

export const latin_square = {
  layers: [latinSquares],
  holds: keepsGivens,
  cases: [{ grid: ". . . / . . . / . . ." }, { grid: "1 . . . / . . 2 . / . . . . / . 4 . ." }],
};

export const futoshiki = {
  layers: [latinSquares],
  holds: (board) =>
    keepsGivens(board) && board.cell[0].anum > board.cell[1].anum && board.cell[5].anum > board.cell[1].anum,
  statements: "greater(r1c1, r1c2); greater(r2c2, r1c2)",
  cases: [{ grid: ". . . . / . . . . / . . . . / . . . ." }, { grid: ". 2 . . / . . . . / . . 1 . / . . . ." }],
};

const OPERATIONS = {
  "+": (ds) => sum(ds),
  "*": (ds) => ds.reduce((a, b) => a * b),
  "-": (ds) => (ds.length === 2 ? Math.abs(ds[0] - ds[1]) : null),
  "/": (ds) => (ds.length === 2 ? Math.max(...ds) / Math.min(...ds) : null),
};

export const kenken = {
  layers: [latinSquares],
  holds: (board, { regions }) =>
    clued(board).every((cell) => {
      const labels = regions.replaceAll(" / ", " ").split(" ");
      const cage = digits(cellsOf(board).filter((other) => labels[other.id] === labels[cell.id]));
      const signs = /\d$/.test(cell.entry) ? Object.keys(OPERATIONS) : [cell.entry.at(-1)];
      return signs.some((sign) => OPERATIONS[sign](cage) === cell.clue);
    }),
  cases: [
    { grid: "2/ . 1- . / 7+ . ? . / . ? . . / 12* . . .", regions: "a a b b / c c d d / c e e d / f f f d" },
    { grid: "2 . 6 . / 4 ? . . / ? . ? . / . . . .", regions: "a a b b / c d d b / e e f f / e e f f" },
  ],
};

const noThreeAlike = (line) => !/000|111/.test(digits(line).join(""));
const linesDiffer = (lines) => allDiffer(lines.map((line) => digits(line).join("")));
const halfAtMost = (cell) =>
  [rowOf(cell), columnOf(cell)].every((line) => 2 * count(line, (c) => c.anum === cell.anum) <= line.length);

export const binairo = {
  layers: [numbers(() => [0, 1], { fits: halfAtMost })],
  holds: (board, { distinct_lines = true }) =>
    keepsGivens(board) &&
    linesOf(board).every(noThreeAlike) &&
    (!distinct_lines || (linesDiffer(rowsOf(board)) && linesDiffer(columnsOf(board)))),
  cases: [
    { grid: ". . . . / . . . . / . . . . / . . . ." },
    { grid: "1 . . . . . / . . 0 . . . / . . . . . . / . . . . . ." },
    { grid: "1 . . . . . / . . . . . .", distinct_lines: false },
  ],
};

const openCells = (board) => cellsOf(board).filter((cell) => !isHole(cell));

export const hidato = {
  layers: [
    numbers((cell) => range(1, openCells(cell.board).length), { fits: unrepeated((cell) => cellsOf(cell.board)) }),
  ],
  holds: (board) =>
    keepsGivens(board) &&
    openCells(board).every((cell) => cell.anum === 1 || digits(around(cell)).includes(cell.anum - 1)),
  cases: [{ grid: ". . . / . . ." }, { grid: "1 . # . / . . . 7" }, { grid: ". # . / . 4 . / # . ." }],
};

const isWhite = (cell) => !/[#b]/.test(cell.entry);
const isStraight = (run) => Math.max(...digits(run)) - Math.min(...digits(run)) === run.length - 1;

export const str8ts = {
  layers: [latinSquares],
  holds: (board) => keepsGivens(board) && linesOf(board).every((line) => runs(line, isWhite).every(isStraight)),
  cases: [
    { grid: "# . . / . . . / . . #" },
    { grid: "# . . b1 / . . . . / . . # . / # . . #" },
    { grid: ". . # . / 2 . . . / b4 . . # / . # . ." },
  ],
};

export const tenner = {
  layers: [numbers((cell) => range(0, cell.board.cols - 1), { fits: unrepeated(rowOf, around) })],
  holds: (board, { bottom }) => keepsGivens(board) && meetsOutside(board, { top: bottom }, (line) => sum(digits(line))),
  cases: [
    { grid: ". . . . / . . . . / . . . ." },
    { grid: "0 . . . . / . . . . . / . . 4 . .", bottom: [null, 5, null, 6, null] },
  ],
};

const hasNumber = (cell) => cell.anum > 0;
const fillsSquare = (cell) => [cell, cell.relcell(2, 0), cell.relcell(0, 2), cell.relcell(2, 2)].every(hasNumber);

export const fuzuli = {
  layers: [
    numbers(() => [NO_NUMBER, 1, 2], {
      fits: (cell) => latin(cell) && (cell !== rowOf(cell).at(-1) || count(rowOf(cell), hasNumber) === 2),
    }),
  ],
  holds: (board) =>
    keepsGivens(board) &&
    linesOf(board).every((line) => count(line, hasNumber) === 2) &&
    !cellsOf(board).some(fillsSquare),
  cases: [
    { grid: ". . . . / . . . . / . . . . / . . . ." },
    { grid: "1 . . . / . . . . / . . 2 . / . . . ." },
    { grid: ". . . / . 1 . / . . .", most: 2 },
  ],
};

const ALPHABET = ["A", "B", "C"];
const spelled = (line) => line.map((cell) => ALPHABET[cell.anum - 1]).join("");
const fitsAll = (line, patterns) => [patterns].flat().every((p) => new RegExp(`^(?:${p})$`).test(spelled(line)));

export const regex_crossword = {
  layers: [numbers(() => range(1, ALPHABET.length), { name: "letter", read: (cell) => spelled([cell]) })],
  holds: (board, { rows, columns }) =>
    rowsOf(board).every((row, i) => fitsAll(row, rows[i])) &&
    columnsOf(board).every((column, i) => fitsAll(column, columns[i])),
  takesGrid: false,
  statements: 'all(a in ["A", "B", "C"] for a in letter)',
  cases: [
    { grid: ". . . / . . .", rows: ["A*B?C*", [".*B.*", "[^C].+"]], columns: ["A.|.B", "[BC]+", ".*"] },
    { grid: ". . / . . / . .", rows: ["..", "AB|BA|C+", "[AC]{2}"], columns: ["(A|BC)*", ".?C.*"] },
  ],
};
