// The built-in genres, as their files declare them.

import { readFileSync, readdirSync } from "node:fs";

const folder = new URL("../../genres/", import.meta.url);

function read(file) {
  const link = readFileSync(new URL(file, folder), "utf8").match(/^\s*link\("([^"]+)"/m);
  return { name: file.replace(/\.puz$/, ""), linkName: link?.[1] };
}

/** Each genre's `name`, and its `linkName`, which is the one that it writes in a link, if it has links. */
export const genres = readdirSync(folder)
  .filter((file) => file.endsWith(".puz"))
  .sort()
  .map(read);
