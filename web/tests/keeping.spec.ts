// Nothing is lost, nothing stalls, and a user's text stays text.

import { expect } from "@playwright/test";
import { deflateSync } from "node:zlib";
import { ENDLESS, Site, test } from "./site";

function link(fields: object): string {
  const shared = { name: "shared.puz", index: 0, uses: {}, play: false, ...fields };
  return `./#puzzle=${deflateSync(JSON.stringify(shared)).toString("base64url")}`;
}

test("long work can be stopped, and typing overtakes it", async ({ site }) => {
  await site.paste(ENDLESS);
  await site.press("Stop");
  await expect(site.page.getByText("Stopped before the end")).toBeVisible();
  await site.press("Start again");
  await expect(site.page.getByText("Solving")).toBeVisible();
  await site.write("TO + GO = OUT");
  await expect(site.view.locator(".printout")).toContainText("21 + 81 = 102");
});

test("a count shows its progress", async ({ site }) => {
  await site.paste("sudoku()");
  await site.press("Count them");
  await expect(site.view).toContainText(/Counting: at least \d+/);
  await site.press("Stop");
  await expect(site.view).toContainText(/Stopped before the end: at least \d+/);
});

test("a late answer does not replace a newer one", async ({ site, page }) => {
  await expect(site.verdict).toHaveText("One solution");
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      const post = postMessage.bind(globalThis);
      globalThis.postMessage = (message) => setTimeout(() => post(message), message.reply?.answer?.verdict ? 1500 : 0);
    });
  }
  await site.write("var x in 1..2; x > 5");
  await expect(page.getByText("Solving")).toBeVisible();
  await site.write("TO + GO = OUT");
  await expect(site.verdict).toHaveText("One solution");
  await page.waitForTimeout(2000);
  await expect(site.view.locator(".printout")).toContainText("21 + 81 = 102");
});

test("a crashed worker is replaced, with a message", async ({ site, page }) => {
  await expect(site.verdict).toHaveText("One solution");
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      globalThis.reportProgress = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
  }
  await site.write("TO + GO = OUT");
  await expect(page.getByText("the solver crashed")).toBeVisible();
  await site.press("Try again");
  await expect(site.view.locator(".printout")).toContainText("21 + 81 = 102");
});

test("work survives a reload, a link, an example and a deletion", async ({ site, page }) => {
  await site.write("var mine in 1..1");
  await page.reload();
  await expect(site.editor).toHaveText("var mine in 1..1");
  await page.goto(link({ content: "TO + GO = OUT" }));
  await expect(site.editor).toHaveText("TO + GO = OUT");
  await page.getByRole("link", { name: "Gallery" }).click();
  await page.getByRole("article", { name: "Akari" }).getByRole("button", { name: "Solve" }).click();
  await page.getByLabel("Your other puzzles").selectOption({ label: "variant-sudoku.puz · var mine in 1..1" });
  await site.press("Delete");
  await expect(site.editor).toHaveText("TO + GO = OUT");
  await site.press("Undo delete");
  await expect(site.editor).toHaveText("var mine in 1..1");
});

test("a full store is reported", async ({ site, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await site.write("TO + GO = OUT");
  await expect(page.getByText("will not store your work")).toBeVisible();
});

test("a link carries the puzzle and the files that it uses", async ({ site, browser }) => {
  await site.open("rules.puz", "rule big(n) { n > 8 }");
  await site.open("main.puz", '# 数独 😀\nuse "rules.puz"\nvar x in 1..9\nbig(x)');
  await expect(site.verdict).toHaveText("One solution");
  await site.tab("Share");
  const box = site.view.getByLabel("Link", { exact: true });
  await expect(box).toHaveValue(/#puzzle=/);
  const friend = new Site(await browser.newPage());
  await friend.page.goto(await box.inputValue());
  await expect(friend.editor).toContainText("数独 😀");
  await expect(friend.verdict).toHaveText("One solution");
  await expect(friend.view).toHaveAccessibleName("Play");
});

test("a link that is cut short, too large or of the wrong shape is refused", async ({ site, page }) => {
  const links = [
    link({ content: "A + B = C" }).slice(0, -9),
    link({ content: " ".repeat(5 << 20) }),
    link({ content: 7 }),
  ];
  for (const address of links) {
    await page.goto(address);
    await expect(page.getByText("this link cannot be read")).toBeVisible();
    await site.press("Dismiss");
  }
  await expect(site.verdict).toHaveText("One solution");
});

test("markup in a link stays text in every view", async ({ site, page }) => {
  const markup = "</text><img src=x onerror=alert(1)><script>alert(1)</script>";
  const content = `title("${markup}")\nvar constructor in {"${markup}", "b"}\nconstructor != "b"\nwrite(r1c1, "${markup}")`;
  await page.goto(link({ name: markup, content }));
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue(markup);
  await expect(site.verdict).toHaveText("One solution");
  expect(await site.picture()).toContain("&lt;script");
  for (const name of ["Solve", "Play", "Explain", "Check", "Candidates", "Share"]) {
    await site.tab(name);
    await expect(page.locator(".activity")).toHaveCount(0);
    await expect(page.locator("main script, main [onerror]")).toHaveCount(0);
  }
});
