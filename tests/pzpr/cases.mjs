// The cases of a genre, each with a `title` and a `check()` that counts its solutions or throws at a difference.

import assert from "node:assert";
import { readFileSync } from "node:fs";
import { assertSameAnswers, digest } from "./compare.mjs";
import { exportedLink, solutions } from "./puzc.mjs";
import { acceptedAnswers, rewritten } from "./pzpr.mjs";
import { boardOf } from "./rules/board.mjs";
import * as loops from "./rules/loops.mjs";
import * as numbers from "./rules/numbers.mjs";
import * as pieces from "./rules/pieces.mjs";
import * as shading from "./rules/shading.mjs";
import { answersWhere } from "./search.mjs";
import { spaces } from "./spaces.mjs";

const rules = { ...loops, ...numbers, ...pieces, ...shading };
const namesOf = (layers) => layers.flatMap((layer) => layer.names);

/** The lines of a file beside this one, as lists of words, without blank lines and comments. */
export function table(file) {
  const lines = readFileSync(new URL(file, import.meta.url), "utf8").split("\n");
  return lines.filter((line) => line !== "" && !line.startsWith("#")).map((line) => line.split(/ +/));
}

const links = [...table("links.txt"), ...table("newer-links.txt")];
const recordOf = (answers) => `${answers.length} ${digest(answers)}`;

function askPzpr(link, layers, record) {
  const accepted = acceptedAnswers(link, layers);
  assertSameAnswers(solutions(link, namesOf(layers)), accepted);
  if (record !== "" && record !== recordOf(accepted)) {
    throw new Error(`the record should be ${recordOf(accepted)}`);
  }
  const exported = exportedLink(link);
  if (exported.startsWith("https://sudokupad.app/")) {
    assertSameAnswers(solutions(exported, namesOf(layers)), accepted);
  } else if (rewritten(exported) !== rewritten(link)) {
    throw new Error(`pzpr reads the exported link as another puzzle: ${exported}`);
  }
  return accepted.length;
}

function compareRecord(link, layers, record) {
  const found = solutions(link, namesOf(layers));
  if (recordOf(found) !== record) {
    throw new Error(`puzc's ${found.length} solutions are not the answers that pzprjs accepted`);
  }
  return found.length;
}

function linkCases({ linkName }) {
  const layers = spaces.get(linkName);
  return links
    .filter(([title]) => title.startsWith(`${linkName}/`))
    .map(([title, ...words]) => {
      assert(layers, `spaces.mjs does not define ${linkName}`);
      const link = `https://puzz.link/p?${title}`;
      const record = words.join(" ");
      return record === "" || process.env.NEWER_PZPR
        ? { title, judge: "pzpr", check: () => askPzpr(link, layers, record) }
        : { title, judge: "pzprjs's record", check: () => compareRecord(link, layers, record) };
    });
}

const braced = (grid) => `{\n${grid.replaceAll(" / ", "\n")}\n}`;

/** The text of a case. Each option is named by a `let`, and one that is a text is a grid. */
function puzzleText(name, { takesGrid = true, statements = "" }, grid, options) {
  const lets = Object.entries(options).map(([option, value]) => {
    const written =
      typeof value === "string" ? `grid ${braced(value)}` : JSON.stringify(value).replaceAll("null", "none");
    return `let given_${option} = ${written}`;
  });
  const parameters = Object.keys(options).map((option) => `${option}: given_${option}`);
  const call = parameters.length > 0 ? `${name}(${parameters.join(", ")})` : name;
  return [...lets, takesGrid ? `${call} ${braced(grid)}` : call, statements].join("\n");
}

function ruleCases({ name }) {
  const { layers, holds, cases = [] } = rules[name] ?? {};
  return cases.map(({ grid, ...options }) => {
    const puzzle = puzzleText(name, rules[name], grid, options);
    function check() {
      const board = boardOf(grid);
      const accepted = answersWhere(board, layers, () => holds(board, options));
      assertSameAnswers(solutions(puzzle, namesOf(layers)), accepted);
      return accepted.length;
    }
    return { title: puzzle, judge: "its rules", check };
  });
}

export function casesOf(genre) {
  return [...linkCases(genre), ...ruleCases(genre)];
}
