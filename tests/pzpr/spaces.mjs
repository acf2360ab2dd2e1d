// The candidates for each genre's answer, as a list of layers, by the first name in the genre's `link(…)`.

import assert from "node:assert";
import {
  NO_NUMBER, beside, cellsOf, contents, hasNoClue, isShaded, numbers, shading, symbols,
} from "./layers/cells.mjs";
import { futons } from "./layers/futons.mjs";
import { bridges, degree, lines, loops, straightLines } from "./layers/lines.mjs";
import { isRectangle, pieces, piecesOfSize, rectangles } from "./layers/pieces.mjs";
import { apart, around, atMost, columnOf, notTouching, roomOf, rowOf, unrepeated } from "./layers/pruning.mjs";
import { mark, place } from "./marks.mjs";
import { only, range, unnamed } from "./search.mjs";

export const spaces = new Map();

function define(names, ...layers) {
  for (const name of names.split(" ")) {
    assert(!spaces.has(name), `${name} is defined twice`);
    spaces.set(name, layers);
  }
}

const UNKNOWN = -2;
const hasNumber = (cell) => cell.getNum() > 0;
const upToSide = (cell) => range(1, Math.max(cell.board.rows, cell.board.cols));
const upToRoom = (cell) => range(1, roomOf(cell).length);
const orBlank = (values) => (cell) => [NO_NUMBER, ...values(cell)];
const written = (cell) => Math.max(cell.anum, 0);
const twiceAtMost = (cell) => atMost(2, (other) => other.anum === cell.anum, roomOf)(cell);
const latin = unrepeated(rowOf, columnOf);

// Shading

define("aqre aquarium box canal cave chocona cocktail creek lits lookair mochikoro nonogram", shading());
define("norinori nuribou nurikabe nurimisaki paintarea shimaguni tapa tasquare tilepaint", shading());
define("cbanana coral cts kurotto pentopia snake statuepark", shading());
define("ayeheya curving heyawake hitori kurochute kurodoko nothree usoone yajikazu", shading({ fits: apart }));
define("nondango", shading({ open: (cell) => cell.ques === 0 }));
define("yinyang", numbers(() => [1, 2], { name: "shaded", read: (cell) => cell.getNum() === 2 }));

// Loops and paths

define("castle detour doubleback mashu maxi midloop moonsun onsen simpleloop slither", loops);
define("nagenawa ringring", lines(() => [0, 2, 4]));
define("pipelink", lines(() => [2, 4]));
define("numlin", lines((cell) => (hasNoClue(cell) ? [0, 2] : [1])));
define("wblink", straightLines);

const isEnd = (cell) => [cell.board.startpos, cell.board.goalpos].some((end) => end.equals(cell));
define("haisu", lines((cell) => (isEnd(cell) ? [1] : [2])));

// pzpr overlooks a `?` island that has no bridge, though the rules join every island.
define("hashi", bridges, only((board) => cellsOf(board).every((cell) => hasNoClue(cell) || degree(cell) > 0)));

// pzpr accepts a blank board if no clue objects, though the rules ask for a loop.
const hasLine = (board) => Array.from(board.border).some((border) => border.isLine());
define("balance country dotchi geradeweg myopia", loops, only(hasLine));

// Each cell off the loop has to be shaded, unless it is a clue.
const offLoop = (open) =>
  contents("shaded", { key: "qans", values: (cell) => [degree(cell) === 0 ? 1 : 0], read: isShaded, open });
define("koburin yajilin", loops, offLoop(hasNoClue));
define("yajilin-regions", loops, offLoop(() => true));

const oneOfTwo = (name, yes, no) =>
  contents(name, { key: "qans", values: () => [yes, no], read: (cell) => cell.qans === yes, open: () => true });
define("gokigen", oneOfTwo("rising", 32, 31));
define("juosan", oneOfTwo("upright", 12, 13));

// Numbers

define("kropki minarism skyscrapers sudoku", numbers(upToSide, { fits: latin }));
define("cojun meander ripple suguru", numbers(upToRoom, { fits: unrepeated(roomOf) }));
define("makaro", numbers(upToRoom, { open: (cell) => cell.ques === 0 && hasNoClue(cell), fits: unrepeated(roomOf) }));
define("hanare putteria", numbers(orBlank((cell) => [roomOf(cell).length]), { fits: atMost(1, hasNumber, roomOf) }));
define("kazunori", numbers((cell) => range(1, Math.ceil(roomOf(cell).length / 2)), { fits: twiceAtMost }));
define("simplegako", numbers((cell) => range(1, cell.board.rows + cell.board.cols - 1)));
define("sukororoom", numbers(orBlank((cell) => range(1, beside(cell).length)), { fits: unrepeated(roomOf) }));
define("sukoro", numbers(orBlank((cell) => range(1, beside(cell).length)), { fits: unrepeated(beside) }));
define("hakoiri", symbols("shape", ["c", "t", "s"], { fits: unrepeated(roomOf, around) }));

// In these two, a cell's `qnum` is a sum or a product, and no given.
const unrepeatedInLine = (cell) => [...rowOf(cell), ...columnOf(cell)].every((c) => c === cell || c.anum !== cell.anum);
define("kakuro", {
  ...numbers(() => range(1, 9), { open: (cell) => !cell.is51cell() }),
  // puzc's grid starts with the row and the column of clues.
  marks: (board) =>
    cellsOf(board).flatMap((cell) => mark("digit", place({ bx: cell.bx + 2, by: cell.by + 2 }), written(cell))),
});
define("factors", numbers(upToSide, { open: () => true, read: written, fits: unrepeatedInLine }));

const likeItsRoom = (cell) => cell.anum < 0 || roomOf(cell).every((c) => !hasNumber(c) || c.getNum() === cell.anum);
const nanroNumber = (cell) =>
  (cell.qnum === UNKNOWN ? roomOf(cell).filter((c) => c.isNum()).length : Math.max(cell.getNum(), 0));
define("nanro", numbers(orBlank(upToRoom), { read: nanroNumber, fits: likeItsRoom }));

const letters = (cell) => range(1, cell.board.indicator.count);
const fillsLine = (cell) =>
  cell !== rowOf(cell).at(-1) || rowOf(cell).filter(hasNumber).length === letters(cell).length;
define("easyasabc", numbers(orBlank(letters), {
  name: "letter",
  read: (cell) => "ABCDEFGHI"[cell.getNum() - 1] ?? ".",
  fits: (cell) => latin(cell) && fillsLine(cell),
}));

// Doppelblock's blocks are its cells with no number.
define(
  "doppelblock",
  unnamed(shading({ open: hasNoClue, fits: atMost(2, isShaded, rowOf, columnOf) })),
  numbers((cell) => range(1, cell.board.cols - 2), { open: (cell) => hasNoClue(cell) && !isShaded(cell), fits: latin }),
);

define(
  "japanesesums",
  unnamed(shading({ open: hasNoClue })),
  numbers(letters, { open: (cell) => hasNoClue(cell) && !isShaded(cell), fits: latin }),
);

const views = (cell) => range(0, cell.board.rows + cell.board.cols - 2);
define(
  "view",
  numbers(orBlank(views), { fits: unrepeated(beside) }),
  contents("numbered", { open: () => false, read: (cell) => cell.isNum() }),
);

// No number is more than twice its neighbour, so none is larger than this within two steps of a given 3 or less.
define("bosanowa", numbers(() => range(1, 12)));

// In these cases no chain of rooms and borders leads from a given to a number above this.
define("renban", numbers(() => range(1, 8), { fits: unrepeated(roomOf) }));

// By the time that a cell is filled, the one above it has all its neighbours.
const isLinked = (cell) =>
  [cell.anum - 1, cell.anum + 1].every((n) => n < 1 || n > 5 || beside(cell).some((c) => c.anum === n));
const leavesLinked = ({ adjacent: { top } }) => top.isnull || top.anum < 0 || isLinked(top);
define("hebi", numbers(orBlank(() => range(1, 5)), { read: written, fits: leavesLinked }));

// Pieces

define("shikaku", rectangles);
define("nawabari tatamibari", pieces({ fits: isRectangle }));
define("araf compass tentaisho", pieces());
define("fourcells tetrominous", piecesOfSize(4));
define("fivecells pentominous", piecesOfSize(5));

// pzpr supplies the borders between different numbers, so a piece that hid one would be the same answer again.
const area = (cell) => cell.piece.length;
const fitsItsClues = (piece) => piece.every((cell) => cell.qnum < 0 || cell.qnum === piece.length);
define("fillomino", unnamed(pieces({ fits: fitsItsClues })), numbers((cell) => [area(cell)], { read: area }));

// Objects

define("akari", shading({ name: "bulb", open: hasNoClue, fits: apart }));
define("battleship", contents("shaded", { key: "qans", values: () => [0, 1], read: (cell) => cell.isShade() }));
define("mines", shading({ name: "mine", open: hasNoClue }));
define("starbattle", shading({ name: "star", fits: notTouching }));
define("shugaku", futons);

const arrow = (cell) => "nswe"[cell.getNum() - 1] ?? ".";
define("roma", numbers(() => range(1, 4), { name: "arrow", read: arrow, fits: unrepeated(roomOf) }));

// A magnet's poles differ. Under the flag `a` the checker leaves that to the editor.
const unlikeItsPartner = unrepeated((cell) => beside(cell).filter((other) => other.room === cell.room));
const pole = (cell) => [1, -1][cell.getNum() - 1] ?? 0;
define("magnets", numbers(orBlank(() => [1, 2]), { name: "pole", read: pole, fits: unlikeItsPartner }));

const TENT = 2;
const isTent = (cell) => cell.anum === TENT;
define("tents", numbers(() => [NO_NUMBER, TENT], { name: "tent", read: isTent, fits: unrepeated(around) }));

const TRIANGLES = { 0: ".", 2: "sw", 3: "se", 4: "ne", 5: "nw" };
const triangle = (cell) => TRIANGLES[cell.qans];
define("shakashaka", contents("triangle", { key: "qans", values: () => [0, 2, 3, 4, 5], read: triangle }));
