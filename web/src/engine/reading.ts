// What follows the text as it is typed: its errors, its picture and its verdict.

import { useEffect, useMemo } from "preact/hooks";
import { lanes } from "./lane";
import type { Diagnostic, Text } from "./protocol";
import { useSettled, useWork, type Work } from "./work";

/** Milliseconds without a keystroke, after which the text is read. */
const PAUSE = 150;

/** Milliseconds for finding a slip, such as 0 for O, that explains a verdict. */
const TIME_FOR_SLIPS = 3000;

interface Reading {
  text: Text;
  /** Whether `text` is what the editor holds. */
  isCurrent: boolean;
  /** A request about `text`, once that has compiled. */
  request: { text: Text } | null;
  read: Work<"read">;
  solve: Work<"solve">;
  diagnostics: Diagnostic[];
}

export function useReading(sheet: Omit<Text, "shelf">, usable: () => Text["shelf"]): Reading {
  const { name, index } = sheet;
  const content = useSettled(sheet.content, PAUSE);
  // Most texts use no other file, and the shelf may be large.
  const files = JSON.stringify(/\buse\b/.test(content) ? usable() : {});
  const about = useMemo(
    () => ({ text: { name, content, index, shelf: JSON.parse(files) as Text["shelf"] }, most: null }),
    [name, content, index, files],
  );

  const read = useWork(lanes.verdict, "read", about);
  const request = read.answer?.puzzle ? about : null;
  const solve = useWork(lanes.verdict, "solve", request);
  const verdict = solve.answer?.verdict;
  const isDoubtful = verdict?.status === "none" || verdict?.status === "multiple";
  const slips = useWork(lanes.verdict, "slips", isDoubtful ? request : null);
  const isSeeking = slips.stage === "running";
  const { stop } = slips;
  useEffect(() => {
    const timer = isSeeking ? setTimeout(stop, TIME_FOR_SLIPS) : undefined;
    return () => clearTimeout(timer);
  }, [isSeeking, stop]);

  const known = slips.answer ?? verdict?.diagnostics ?? read.answer?.diagnostics;
  const diagnostics = useMemo(() => known ?? [], [known]);
  return { text: about.text, isCurrent: content === sheet.content, request, read, solve, diagnostics };
}
