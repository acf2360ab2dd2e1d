// The files of `examples/`.

import type { Opening } from "./shelf";

const files = import.meta.glob<string>("../../../examples/*.puz", { query: "?raw", import: "default", eager: true });

export const examples = new Map<string, Opening>();
for (const [path, content] of Object.entries(files)) {
  const name = path.slice(path.lastIndexOf("/") + 1);
  // The last lines tell the tests what to expect.
  const puzzle = content.replace(/^# (solutions|objective): .*\n/gm, "").trimEnd() + "\n";
  examples.set(name.replace(/\.puz$/, ""), { name, content: puzzle, isExample: true });
}

export const firstExample = examples.get("variant-sudoku")!;

/** The comment at the top of a file. */
export function summary({ content }: Opening): string {
  return (/^(#.*\n)+/.exec(content)?.[0] ?? "").replace(/^# ?/gm, "").trim();
}
