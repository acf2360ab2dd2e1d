// Times the library in Chromium against the command: `node bench.js [FILE…]`, after `./build` and a release build.
// Each side reads, compiles and solves a file to its verdict. The page's side also draws the solutions.

import { chromium } from "@playwright/test";
import { spawnSync } from "node:child_process";
import console from "node:console";
import { readdirSync, readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import process from "node:process";

const RUNS = 3;
/** A native run below this many milliseconds is largely the page faults of a new process. */
const LONG = 20;

const root = resolve(import.meta.dirname, "..");
const puzc = process.env.PUZC ?? `${root}/target/release/puzc`;
const examples = readdirSync(`${root}/examples`).map((name) => `${root}/examples/${name}`);
const files = process.argv.length > 2 ? process.argv.slice(2) : examples;

function native(file) {
  const { stdout, stderr } = spawnSync(puzc, ["solve", "--json", "--stats", "--jobs", "1", file], { encoding: "utf8" });
  const [, time, unit] = /total\s+([\d.]+) ?(ms|s)/.exec(stderr);
  return { status: JSON.parse(stdout).status, time: Number(time) * (unit === "s" ? 1000 : 1) };
}

async function load([script, module]) {
  const library = await import(`data:text/javascript,${encodeURIComponent(script)}`);
  await library.default({ module_or_path: `data:application/wasm;base64,${module}` });
  Object.assign(globalThis, { library, reportProgress: () => undefined });
}

function solve(text) {
  const started = globalThis.performance.now();
  const reply = globalThis.library.call(JSON.stringify({ solve: { text, most: null } }));
  return { time: globalThis.performance.now() - started, status: JSON.parse(reply).answer?.verdict.status ?? "error" };
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage();
const built = `${root}/web/wasm/pkg/puzc_web`;
await page.evaluate(load, [readFileSync(`${built}.js`, "utf8"), readFileSync(`${built}_bg.wasm`, "base64")]);

const rows = [];
for (const file of files) {
  const row = { file: basename(file), native: Infinity, browser: Infinity };
  for (let run = 0; run < RUNS; run += 1) {
    // A new name keeps the last compiled puzzle from being used again.
    const text = { name: `${run}.puz`, content: readFileSync(file, "utf8"), index: 0, shelf: {} };
    const [ours, theirs] = [await page.evaluate(solve, text), native(file)];
    if (ours.status !== theirs.status) throw new Error(`${file}: ${ours.status}, but natively ${theirs.status}`);
    row.native = Math.min(row.native, theirs.time);
    // The browser's clock ticks in tenths of a millisecond.
    row.browser = Math.min(row.browser, Math.max(ours.time, 0.1));
  }
  rows.push(row);
}
await browser.close();

console.log("| puzzles | number | native | browser | ratio | worst |\n|---|---|---|---|---|---|");
for (const [name, some] of [
  ["all", rows],
  [`of ${LONG} ms or more`, rows.filter((row) => row.native >= LONG)],
]) {
  if (!some.length) continue;
  const mean = (key) => Math.exp(some.reduce((sum, row) => sum + Math.log(row[key]), 0) / some.length);
  const ratio = (row) => row.browser / row.native;
  const worst = some.reduce((a, b) => (ratio(a) > ratio(b) ? a : b));
  const times = ["native", "browser"].map((key) => `${mean(key).toFixed(1)} ms`).join(" | ");
  const ratios = `${(mean("browser") / mean("native")).toFixed(2)}× | ${ratio(worst).toFixed(1)}×, ${worst.file}`;
  console.log(`| ${name} | ${some.length} | ${times} | ${ratios} |`);
}
