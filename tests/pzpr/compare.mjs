// Compares puzc's solutions with the answers that an independent check accepts.

import { createHash } from "node:crypto";

/** Throws unless the two lists hold the same answers, each as often. */
export function assertSameAnswers(found, accepted) {
  const [foundSet, acceptedSet] = [new Set(found), new Set(accepted)];
  const extra = found.find((answer) => !acceptedSet.has(answer));
  const missing = accepted.find((answer) => !foundSet.has(answer));
  if (extra === undefined && missing === undefined && found.length === accepted.length) {
    return;
  }
  const lines = [`puzc finds ${found.length} solutions, and the check accepts ${accepted.length}`];
  if (extra !== undefined) {
    lines.push(`only puzc has: ${extra || "the blank answer"}`);
  }
  if (missing !== undefined) {
    lines.push(`only the check has: ${missing || "the blank answer"}`);
  }
  throw new Error(lines.join("\n  "));
}

/** A short name for a list of answers, whatever their order. */
export function digest(answers) {
  return createHash("sha256")
    .update(JSON.stringify([...answers].sort()))
    .digest("hex")
    .slice(0, 12);
}
