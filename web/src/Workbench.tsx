// One sheet: its text beside the views of its puzzle.

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { Editor } from "./editor/Editor";
import type { Diagnostic, Range } from "./engine/protocol";
import { useReading } from "./engine/reading";
import { Activity } from "./parts/Activity";
import { Messages } from "./parts/Messages";
import { Pager } from "./parts/Pager";
import { Picture } from "./parts/Picture";
import { Tabs } from "./parts/Tabs";
import { verdictWords } from "./parts/words";
import { Play } from "./play/Play";
import { SheetBar } from "./shelf/SheetBar";
import type { Shelf } from "./shelf/shelf";
import { Candidates } from "./views/Candidates";
import { Check } from "./views/Check";
import { Explain } from "./views/Explain";
import { Share } from "./views/Share";
import { Solve } from "./views/Solve";
import type { ViewProps } from "./views/view";

export const VIEWS = ["Solve", "Play", "Explain", "Check", "Candidates", "Share"] as const;
export type View = (typeof VIEWS)[number];

const NONE: never[] = [];

interface Props {
  shelf: Shelf;
  view: View;
  onView: (view: View) => void;
}

export function Workbench({ shelf, view, onView }: Props): JSX.Element {
  const sheet = shelf.current;
  const { text, isCurrent, request, read, solve, diagnostics } = useReading(sheet, () => shelf.usable());
  const [selection, setSelection] = useState<Range>();
  const [findings, setFindings] = useState<Diagnostic[]>(NONE);
  const underlines = useMemo(() => [...diagnostics, ...findings], [diagnostics, findings]);

  const puzzle = read.latest?.puzzle;
  const lastDrawing = useRef<string>();
  if (puzzle) lastDrawing.current = puzzle.drawing?.svg;
  const onGo = (range: Range): void => setSelection({ ...range });
  const props: ViewProps = { text, request, drawing: puzzle?.drawing?.svg, solve, onGo, onUnderline: setFindings };
  const views: Record<View, JSX.Element> = {
    Solve: <Solve {...props} />,
    Play: (
      <Play
        {...props}
        key={text.index}
        marks={sheet.games[text.index]}
        onChange={(marks) => shelf.change({ games: { ...shelf.current.games, [text.index]: marks } })}
      />
    ),
    Explain: <Explain {...props} />,
    Check: <Check {...props} />,
    Candidates: <Candidates {...props} />,
    Share: (
      <Share
        {...props}
        uses={puzzle?.uses ?? NONE}
        undrawn={puzzle?.drawing?.diagnostics ?? NONE}
        onOpenCopy={(content) => shelf.open({ name: "copy.puz", content })}
      />
    ),
  };

  const isEmpty = !text.content.trim();
  const isBroken = read.stage === "failed" || read.answer?.puzzle === null;
  const verdict = isCurrent ? solve.answer?.verdict : undefined;
  const status = verdict?.status ?? (isCurrent && isBroken && !isEmpty ? "error" : undefined);
  const puzzles = Math.max(read.latest?.puzzles ?? 1, sheet.index + 1);

  return (
    <div class="workbench">
      <section class="card source" aria-label="Text">
        <SheetBar shelf={shelf} />
        <Editor
          content={sheet.content}
          text={text}
          diagnostics={underlines}
          selection={selection}
          onChange={(content) => shelf.change({ content })}
        />
        {!isEmpty && <Messages diagnostics={diagnostics} onGo={onGo} />}
      </section>
      <section class="card result" aria-label="Puzzle">
        <Tabs names={VIEWS} current={view} onChange={onView} />
        <div class="status">
          <output class="verdict" data-status={status}>
            {verdict ? verdictWords(verdict) : status && "The text has an error"}
          </output>
          {diagnostics.some(({ severity }) => severity === "warning") && (
            <span class="caution">Read the warnings under the text</span>
          )}
          <Activity work={read} doing="Reading" />
          <Activity work={solve} doing="Solving" />
          {puzzles > 1 && (
            <Pager noun="Puzzle" index={sheet.index} count={puzzles} onChange={(index) => shelf.change({ index })} />
          )}
        </div>
        <div class="view" role="tabpanel" aria-label={view}>
          {isEmpty ? (
            <p class="aside">Type a sum, a grid or your own rules, or pick an example from the gallery.</p>
          ) : isBroken && view !== "Share" ? (
            <>
              <Messages
                diagnostics={diagnostics.filter(({ severity }) => severity === "error").slice(0, 1)}
                onGo={onGo}
              />
              <div class="stale">
                {lastDrawing.current && <Picture svg={lastDrawing.current} label="The puzzle before the error" />}
              </div>
            </>
          ) : (
            views[view]
          )}
        </div>
      </section>
    </div>
  );
}
