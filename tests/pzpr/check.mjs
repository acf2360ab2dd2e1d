// Compares the whole solution sets of tiny puzzles with an independent check: see README.md.

import { casesOf, table } from "./cases.mjs";
import { genres } from "./genres.mjs";

const excused = new Set(
  table("exceptions.txt")
    .filter((words) => words.length > 1)
    .map(([name]) => name),
);

function fail(message) {
  console.error(`error: ${message}`);
  process.exitCode = 1;
}

function checkGenre(genre) {
  const cases = casesOf(genre);
  if (cases.length === 0) {
    if (excused.has(genre.name)) {
      console.log(`skipped: ${genre.name}`);
    } else {
      fail(`${genre.name} has no case in tests/pzpr, and no reason in exceptions.txt`);
    }
    return;
  }
  const counts = [];
  for (const { title, check } of cases) {
    try {
      counts.push(check());
    } catch (error) {
      fail(`${title}: ${error.message}`);
    }
  }
  if (counts.length < cases.length) {
    return;
  }
  if (counts.every((count) => count === 0)) {
    fail(`no case of ${genre.name} has a solution`);
    return;
  }
  const judges = new Set(cases.map(({ judge }) => judge));
  console.log(`ok: ${genre.name}, with ${counts.join(", ")} solutions, by ${[...judges].join(" and ")}`);
}

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : genres.map((genre) => genre.name)) {
  const genre = genres.find((other) => other.name === name);
  if (genre === undefined) {
    fail(`there is no genre ${name}`);
  } else {
    checkGenre(genre);
  }
}
