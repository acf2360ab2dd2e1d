// Runs the binary that PUZC names.

import { spawnSync } from "node:child_process";
import { answer, mark } from "./marks.mjs";

const NO_SOLUTION = 1;

function run(...args) {
  const { error, status, stdout, stderr } = spawnSync(process.env.PUZC, args, { encoding: "utf8", maxBuffer: 1 << 28 });
  if (error) {
    throw error;
  }
  if (status !== 0 && status !== NO_SOLUTION) {
    throw new Error(`puzc ${args[0]} exited with ${status}: ${stderr || stdout}`);
  }
  return stdout;
}

/** The indices and values of an array of unknowns. One over cells is printed as rows, with `null` where it has none. */
function entries(array) {
  if (!Array.isArray(array)) {
    return Object.entries(array);
  }
  const all = array.flatMap((row, r) => row.map((value, c) => [`r${r + 1}c${c + 1}`, value]));
  return all.filter(([, value]) => value !== null);
}

/** Every solution of a puzzle, as the marks of the unknowns that are named. */
export function solutions(puzzle, names) {
  const result = JSON.parse(run("solve", "--all", "--json", "--jobs", "1", "-e", puzzle));
  if (!result.complete) {
    throw new Error("puzc did not list every solution");
  }
  return result.solutions.map(({ values }) => {
    const marks = [];
    for (const name of names) {
      for (const [index, value] of entries(values[name] ?? {})) {
        marks.push(...mark(name, index, value));
      }
    }
    return answer(marks);
  });
}

/** The link that puzc writes for a puzzle. */
export function exportedLink(puzzle) {
  return run("export", "--to", "link", "-e", puzzle).trim();
}
