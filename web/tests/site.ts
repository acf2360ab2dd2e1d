import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");

/** What the command prints, whatever its exit code. */
export function puzc(args: string[], input = ""): string {
  try {
    return execFileSync(process.env.PUZC ?? `${root}/target/release/puzc`, args, {
      input,
      encoding: "utf8",
      stdio: "pipe",
    });
  } catch (error) {
    if (typeof error.stdout !== "string") throw error;
    return error.stdout;
  }
}

export function example(name: string): string {
  return readFileSync(`${root}/examples/${name}.puz`, "utf8");
}

/** It has no end in sight. */
export const ENDLESS = "var y in 2..10^30; var z in 2..10^30; y * z = (10^29 + 319) * (10^29 + 379)";

export class Site {
  readonly verdict: Locator;
  readonly editor: Locator;
  readonly view: Locator;

  constructor(readonly page: Page) {
    this.verdict = page.locator(".verdict");
    this.editor = page.getByRole("textbox", { name: "Puzzle text" });
    this.view = page.getByRole("tabpanel");
  }

  async paste(text: string) {
    await this.page.getByLabel("Paste a puzzle").evaluate((box, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
    await expect(this.page.getByLabel("Name", { exact: true })).toHaveValue("pasted.puz");
  }

  async open(name: string, content: string | Buffer) {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
    await this.page.locator("input[type=file]").setInputFiles(file);
    await expect(this.page.getByLabel("Name", { exact: true })).toHaveValue(name);
  }

  /** Replaces the text. `fill` would add to it on a phone. */
  async write(text: string) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async tab(name: string) {
    await this.page.getByRole("tab", { name }).click();
  }

  async press(name: string) {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  /** The SVG that the view shows first. */
  async picture(): Promise<string> {
    const source = await this.view.locator(".picture img").first().getAttribute("src");
    return decodeURIComponent(source.slice(source.indexOf(",") + 1));
  }

  async download(button: string): Promise<string> {
    const started = this.page.waitForEvent("download");
    await this.press(button);
    return readFileSync(await (await started).path(), "utf8");
  }
}

/** Every test also fails if the page throws, or asks anything of another host. */
export const test = base.extend<{ site: Site }>({
  site: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("dialog", (dialog) => {
      faults.push(`a dialog: ${dialog.type()}`);
      void dialog.dismiss();
    });
    page.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(baseURL)) faults.push(request.url());
    });
    await page.goto("./");
    await use(new Site(page));
    expect(faults).toEqual([]);
  },
});
