// Games, by pointer and by keyboard.

import { expect, type Locator } from "@playwright/test";
import { type Site, test } from "./site";

const SUDOKU = "sudoku {\n. . 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n}";

async function play(site: Site, text: string) {
  await site.paste(text);
  await site.tab("Play");
  await expect(site.view.locator(".board, .form").first()).toBeVisible();
}

function place(site: Site, name: string): Locator {
  return site.view.locator(`path[data-name="${name}"]`);
}

async function touch(site: Site, target: Locator) {
  await (test.info().project.use.hasTouch ? target.tap() : target.click());
}

async function middle(target: Locator): Promise<{ x: number; y: number }> {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** With a finger on a phone, and otherwise with the mouse. */
async function drag({ page }: Site, [first, ...rest]: { x: number; y: number }[]) {
  if (test.info().project.use.hasTouch) {
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first] });
    for (const point of rest)
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  } else {
    await page.mouse.move(first.x, first.y);
    await page.mouse.down();
    for (const { x, y } of rest) await page.mouse.move(x, y);
    await page.mouse.up();
  }
}

const solved = (site: Site) => site.view.getByText("Solved.");

test("digits and pencil marks, with mistakes, undo and a reload", async ({ site, page }) => {
  await play(site, SUDOKU);
  const key = (name: string) => touch(site, site.view.locator(".keypad").getByRole("button", { name }));
  await touch(site, place(site, "digit[r1c1]"));
  await key("2");
  await site.press("Any mistakes?");
  await expect(site.view).toContainText("r1c1 is 2");
  await expect(place(site, "digit[r1c1]")).toHaveClass(/wrong/);
  await site.press("Undo");
  await key("Pencil");
  await key("1");
  await key("3");
  await expect(site.view.locator(".unseen")).toHaveText("digit[r1c1]: 1, 3");
  await site.press("Any mistakes?");
  await expect(site.view).toContainText("Nothing is wrong so far");
  await key("Pencil");
  await key("1");
  await page.reload();
  await touch(site, place(site, "digit[r1c2]"));
  await key("2");
  await expect(solved(site)).toBeVisible();
});

test("by keyboard alone", async ({ site, page }) => {
  await play(site, SUDOKU);
  const board = site.view.getByRole("application");
  while (!(await board.evaluate((board) => board === document.activeElement))) await page.keyboard.press("Tab");
  for (const key of ["1", "ArrowRight", "Shift+Digit4"]) await page.keyboard.press(key);
  await expect(site.view.locator(".unseen")).toHaveText("digit[r1c2]: 4");
  await page.keyboard.press("3");
  await expect(site.view).toContainText("this is not a solution");
  await page.keyboard.press("2");
  await expect(solved(site)).toBeVisible();
  await page.keyboard.press("Control+z");
  await expect(solved(site)).toBeHidden();
  await page.keyboard.press("Control+y");
  await expect(solved(site)).toBeVisible();
});

test("a loop is drawn in one stroke, which one undo takes back", async ({ site }) => {
  await play(site, "slitherlink {\n3 3\n}");
  const boxes = await site.view.locator(".board path").evaluateAll((paths) => {
    paths[0].scrollIntoView({ block: "center" });
    return paths
      .map((path) => path.getBoundingClientRect())
      .map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
  });
  const [left, right, top, bottom] = [0, 1].flatMap((axis) =>
    [Math.min, Math.max].map((end) => end(...boxes.map((box) => box[axis]))),
  );
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
    [left, top],
  ];
  await expect(site.view.locator(".rules")).toContainText("loop");
  await drag(
    site,
    corners.map(([x, y]) => ({ x, y })),
  );
  await expect(solved(site)).toBeVisible();
  await site.press("Undo");
  await expect(site.view.getByRole("button", { name: "Clear" })).toBeDisabled();
});

test("a user's own genre is shaded by dragging", async ({ site }) => {
  const rules = "genre top(g) { var dark[g.cells] in bool; shade([c for c in g.cells if dark[c]])\n";
  await play(site, `${rules}for c in g.cells { dark[c] = (c.row = 1) } }\ntop {\n. . .\n. . .\n}`);
  await drag(site, [await middle(place(site, "dark[r1c1]")), await middle(place(site, "dark[r1c3]"))]);
  await expect(solved(site)).toBeVisible();
  await touch(site, place(site, "dark[r2c2]"));
  await expect(solved(site)).toBeHidden();
  await touch(site, place(site, "dark[r2c2]"));
  await expect(site.view.locator(".unseen")).toHaveText("dark[r2c2]: no");
  await expect(solved(site)).toBeVisible();
});

test("rectangles are drawn from corner to corner", async ({ site }) => {
  await play(site, "shikaku {\n. 4\n. .\n}");
  const cells = site.view.locator(".board path");
  await drag(site, [await middle(cells.nth(1)), await middle(cells.nth(2))]);
  await expect(solved(site)).toBeVisible();
});

test("hints solve a sum", async ({ site }) => {
  await play(site, "TO + GO = OUT");
  await site.view.getByLabel("O", { exact: true }).selectOption("1");
  for (let hints = 0; hints < 12 && !(await solved(site).isVisible()); hints += 1) {
    await site.press("Hint");
    await expect(site.view.locator(".advice")).toContainText(/Mark it|No step is left/);
    if (!(await solved(site).isVisible())) await site.press("Mark it");
  }
  await expect(solved(site)).toBeVisible();
  await expect(site.view.getByLabel("G", { exact: true })).toHaveValue("8");
});
