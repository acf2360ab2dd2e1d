// Reading a puzzle, and each view of it.

import { expect } from "@playwright/test";
import { example, test } from "./site";

test("the first screen is a solved example, and nothing is wider than the screen", async ({ site, page }) => {
  await expect(site.verdict).toHaveText("One solution");
  await expect(page.getByAltText("The solution")).toBeInViewport();
  await expect(page.getByLabel("Paste a puzzle")).toBeInViewport();
  for (const place of ["solve", "play", "explain", "check", "candidates", "share", "gallery", "generate"]) {
    await page.goto(`./#${place}`);
    await expect(page.locator(".card").first()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), place).toBe(page.viewportSize().width);
  }
});

test("a sum, a grid and a link can be pasted", async ({ site }) => {
  const pastes = [
    ["  SEND\r\n+ MORE\r\n------\r\n MONEY", "10652"],
    ["1\t\t3\t\n\t\t\t\n2\t\t4\t\n\t\t\t1", "┌"],
    ["loopy:5x4t0:02a332e22b3b3a", "┌───┐"],
  ];
  for (const [text, answer] of pastes) {
    await site.paste(text);
    await expect(site.editor).toContainText(text.split(/\r?\n/)[0]);
    await expect(site.view.locator(".printout")).toContainText(answer);
  }
});

test("a dropped file is decoded as the command decodes it", async ({ site, page }) => {
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "notepad.txt"));
      return data;
    },
    [...Buffer.from("\ufeffTO + GO = OUT\r\n", "utf16le")],
  );
  await site.editor.dispatchEvent("drop", { dataTransfer });
  await expect(site.view.locator(".printout")).toContainText("21 + 81 = 102");
});

test("a file finds another that it uses", async ({ site }) => {
  await site.open("main.puz", 'use "rules.puz"\nvar x in 1..9\nbig(x)');
  await expect(site.verdict).toHaveText("The text has an error");
  await site.open("rules.puz", "rule big(n) { n > 8 }");
  await site.page.getByLabel("Your other puzzles").selectOption({ index: 1 });
  await expect(site.verdict).toHaveText("One solution");
});

test("each puzzle of a batch has its own verdict", async ({ site }) => {
  await site.paste("1.3.....2.4....1\n................\n");
  await expect(site.page.getByText("Puzzle 1 of 2")).toBeVisible();
  await site.press("Next puzzle");
  await site.press("Count them");
  await expect(site.view).toContainText("288 solutions in all");
});

test("the verdict follows the typing, and an error is underlined at its place", async ({ site, page }) => {
  await site.write('title("😀😀"); var speed in 1..2; sped = 1');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("sped");
  await expect(page.locator(".source .messages")).toContainText("speed");
  await site.write("var speed in 1..2");
  await expect(site.verdict).toHaveText("More than one solution");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await site.editor.pressSequentially("; speed > 2");
  await expect(site.verdict).toHaveText("No solution");
});

test("a slip that explains the verdict is pointed out", async ({ site, page }) => {
  await site.paste("SEND + MORE = M0NEY");
  await expect(page.locator(".source .messages .warning")).toContainText("0");
});

test("rules are completed with their parameters", async ({ site, page }) => {
  await site.write("sudoku(size: 4)\n");
  await site.editor.pressSequentially("therm");
  await expect(page.getByRole("option", { name: /^thermo ?\(/ })).toBeVisible();
});

test("solutions can be paged to the last, and counted past 53 bits", async ({ site }) => {
  await site.paste("var x in 1..11");
  const seen = new Set<string>();
  for (let number = 1; number <= 11; number += 1) {
    await expect(site.view).toContainText(`Solution ${number} of`);
    seen.add(await site.view.locator(".printout").textContent());
    await site.view.getByLabel("Next solution").click({ force: true });
  }
  expect(seen.size).toBe(11);
  await expect(site.view.locator(".pager span")).toHaveText("Solution 11 of 11");
  await site.write("var x[1..40] in 1..3");
  await expect(site.view).toContainText("Solution 1 of 2");
  await site.press("Count them");
  await expect(site.view).toContainText("12,157,665,459,056,928,801 solutions");
});

test("candidates are shown on the board", async ({ site }) => {
  await site.paste("1234 3412 .... ....".replaceAll(" ", "\n"));
  await site.tab("Candidates");
  await expect(site.view).toContainText("8 of 16 values are settled");
  await expect(site.view.getByAltText("The candidates")).toBeVisible();
});

test("check marks clashing and spare clues in the text and on the board", async ({ site, page }) => {
  await site.paste("sudoku {\n1 . . 1\n. . . .\n. 2 . .\n. . . .\n}");
  await site.tab("Check");
  await expect(site.view).toContainText("These 2 clues clash");
  await expect(page.locator(".cm-lintRange-error")).toHaveText(["1", "1"]);
  await expect(site.view.getByAltText("with what was found framed")).toBeVisible();
  await site.write("sudoku {\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 .\n}");
  await expect(site.view).toContainText("Any one of these 15 clues could go");
  await expect(page.locator(".cm-lintRange-info")).toHaveCount(15);
});

test("an explanation goes forwards and back", async ({ site }) => {
  await site.paste(example("nurikabe"));
  await site.tab("Explain");
  await expect(site.view.locator(".step")).toContainText("r6c2 is sea");
  await expect(site.view.locator(".stale")).toHaveCount(0);
  const first = await site.picture();
  await site.press("Next step");
  await expect(site.view.locator(".step")).toContainText("r1c6 is sea");
  await expect.poll(() => site.picture()).not.toBe(first);
  await site.press("Previous step");
  await expect.poll(() => site.picture()).toBe(first);
});

test("the gallery has every genre, and leads to a game", async ({ site, page }) => {
  await page.getByRole("link", { name: "Gallery" }).click();
  const genres = Number(/\d+/.exec(await page.getByRole("heading", { level: 1 }).textContent())[0]);
  expect(genres).toBeGreaterThan(100);
  await expect(page.getByRole("article").getByRole("button", { name: "Generate" })).toHaveCount(genres);
  await page.getByRole("searchbox").fill("light up");
  const card = page.getByRole("article", { name: "Akari" });
  await expect(card).toContainText("bulb");
  await expect(card.locator("img")).toBeVisible();
  await card.getByRole("button", { name: "Play" }).click();
  await expect(site.view.getByRole("application")).toBeVisible();
});

test("a puzzle is generated by genre, size and difficulty", async ({ site, page }) => {
  await page.getByRole("link", { name: "Generate" }).click();
  await page.getByLabel("Genre").selectOption("akari");
  await page.getByLabel("Width").fill("7");
  await page.getByLabel("Height").fill("5");
  await page.getByLabel("Difficulty").selectOption("medium");
  await site.press("Generate");
  await expect(site.verdict).toHaveText("One solution");
  await expect(site.editor.locator(".cm-line").filter({ hasText: /^ +(\S ){6}\S$/ })).toHaveCount(5);
  await site.tab("Explain");
  await expect(site.view).toContainText("Difficulty: medium");
});

test("a genre that the text declares can be generated and played", async ({ site, page }) => {
  await site.paste(`genre mines(board) {
    clues(board, numbers: 0..8)
    var mine[board.cells] in bool
    for c in board.numbers { not mine[c] and count(mine[around(c, board.cells)]) = board[c] }
    frame(board.cells)
    for c in board.cells if mine[c] { circle(c, ink: "black") }
  }`);
  await page.getByRole("link", { name: "Generate" }).click();
  await page.getByLabel("Genre").selectOption("mines");
  for (const side of ["Width", "Height"]) await page.getByLabel(side).fill("3");
  await site.press("Generate");
  await expect(site.verdict).toHaveText("One solution");
  await expect(site.view.locator(".board path")).not.toHaveCount(0);
});
