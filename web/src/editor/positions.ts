// The library counts columns in Unicode scalar values, and the editor in UTF-16 units.

import type { Text } from "@codemirror/state";
import type { Position } from "../engine/protocol";

export function offsetOf(text: Text, { line, column }: Position): number {
  if (line > text.lines) return text.length;
  const { from, text: characters } = text.line(line);
  return from + [...characters].slice(0, column - 1).join("").length;
}

export function positionOf(text: Text, offset: number): Position {
  const { number, from } = text.lineAt(offset);
  return { line: number, column: [...text.sliceString(from, offset)].length + 1 };
}
