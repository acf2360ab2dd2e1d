// The page gives the command's answers.

import { expect } from "@playwright/test";
import { readdirSync } from "node:fs";
import { example, puzc, root, test } from "./site";

const names = readdirSync(`${root}/examples`).map((file) => file.replace(/\.puz$/, ""));

test("every example has the command's verdict, solution and picture", async ({ site }) => {
  test.setTimeout(600_000);
  expect(names.length).toBeGreaterThan(100);
  for (const name of names) {
    const file = `${root}/examples/${name}.puz`;
    await site.open(`${name}.puz`, example(name));
    await expect(site.verdict, name).toHaveAttribute("data-status", JSON.parse(puzc(["solve", "--json", file])).status);
    const text = await site.view.locator(".solution .printout").textContent();
    expect(text.trim(), name).not.toBe("");
    expect(puzc(["solve", file]).slice(0, text.length + 1), name).toBe(`${text}\n`);
    expect(await site.picture(), name).toBe(puzc(["draw", "--solved", file]));
  }
});

test("every example can be played", async ({ site }) => {
  test.setTimeout(600_000);
  await site.tab("Play");
  for (const name of names) {
    await site.open(`${name}.puz`, example(name));
    await expect(site.view.locator(".board path, .form label").first(), name).toBeAttached();
  }
});

test("the steps are the command's", async ({ site }) => {
  const { steps, difficulty } = JSON.parse(puzc(["explain", "--json", `${root}/examples/nurikabe.puz`]));
  await site.open("nurikabe.puz", example("nurikabe"));
  await site.tab("Explain");
  await expect(site.view).toContainText(`Difficulty: ${difficulty}.`);
  for (const step of steps) {
    await expect(site.view.locator(".step")).toContainText(step.text.replaceAll("`", ""));
    await site.view.getByLabel("Next step").click({ force: true });
  }
});

test("the downloads are the command's", async ({ site }) => {
  const file = `${root}/examples/akari.puz`;
  await site.open("akari.puz", example("akari"));
  await site.tab("Share");
  expect(await site.download("Text (.puz)")).toBe(example("akari"));
  expect(await site.download("Picture (SVG)")).toBe(puzc(["draw", file]));
  const clauses = (dimacs: string) => dimacs.split("\n").filter((line) => !line.startsWith("c"));
  expect(clauses(await site.download("Clauses (DIMACS)"))).toEqual(clauses(puzc(["export", file])));
  expect(await site.download("Booklet (Letter)")).toMatch(/size: letter/i);
  const link = puzc(["export", "--to", "link", file]).trim();
  await expect(site.view.getByRole("link", { name: "Open in puzz.link" })).toHaveAttribute("href", link);
});

test("the deepest nesting that the command takes fits the browser's stack", async ({ site }) => {
  const nested = (depth: number) => `var x in 1..2\n${"(".repeat(depth)}x${")".repeat(depth)} = 1`;
  const calls = Array.from({ length: 5000 }, (_, at) => `let f${at + 1}(a) = f${at}(a) + 0`).join("\n");
  const texts = [nested(190), nested(100_000), `var x in 1..2\nlet f0(a) = a\n${calls}\nf5000(x) = 1`];
  texts.push(`var x in 1..2\nlet f0(a) = a\n${calls}\nf60(x) = 1`, `var x in 0..1\nx${" + x".repeat(20_000)} = 0`);
  for (const [at, text] of texts.entries()) {
    await site.open(`${at}.puz`, text);
    await expect(site.verdict).toHaveAttribute("data-status", JSON.parse(puzc(["solve", "--json", "-"], text)).status);
    await expect(site.page.locator("main")).not.toContainText("crashed");
  }
});
