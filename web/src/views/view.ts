import type { Diagnostic, Range, Text } from "../engine/protocol";
import type { Work } from "../engine/work";

/** What each view of a puzzle is given. */
export interface ViewProps {
  text: Text;
  /** A request about `text`, or `null` until that is known to compile. */
  request: { text: Text } | null;
  /** The puzzle as it is printed. */
  drawing: string | undefined;
  solve: Work<"solve">;
  /** Selects a place in the editor. */
  onGo: (range: Range) => void;
  /** Underlines these in the editor, in place of the last. */
  onUnderline: (diagnostics: Diagnostic[]) => void;
}
