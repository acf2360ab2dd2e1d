import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { lanes } from "../engine/lane";
import type { Answer, Fact, Field } from "../engine/protocol";
import { useWork } from "../engine/work";
import { Activity } from "../parts/Activity";
import { Messages, Prose } from "../parts/Messages";
import { Picture } from "../parts/Picture";
import type { ViewProps } from "../views/view";
import { Hint, Mistakes } from "./Advice";
import { Board } from "./Board";
import { Form } from "./Form";
import { Keypad, usePen } from "./Keypad";
import { after, before, changed, labelOf, type Mark, markFor, markOf, type Marks, toJson } from "./marks";
import { layoutOf } from "./places";

interface Props extends ViewProps {
  /** None until the first move. */
  marks: Marks | undefined;
  onChange: (marks: Marks) => void;
}

const NO_FIELDS: Field[] = [];

/** The board for these marks. While they do not fit, it is the last for which they did. */
function useBoard(request: Props["request"], own: Marks | undefined): { board?: Answer<"board">; status: JSX.Element } {
  const wanted = useMemo(() => request && { text: request.text, marks: own ? toJson(own) : null }, [request, own]);
  const work = useWork(lanes.board, "board", wanted);
  const kept = useRef<Answer<"board">>();
  kept.current = work.answer ?? kept.current;
  const misfit = (
    <div role="alert">
      <p>Your marks do not fit the puzzle as it is now. Undo the last one, or clear the board.</p>
      <Messages diagnostics={work.errors} />
    </div>
  );
  return {
    board: kept.current,
    status: own && work.stage === "failed" ? misfit : <Activity work={work} doing="Drawing" />,
  };
}

function instructions(isWritten: boolean, isPainted: boolean, hasSpans: boolean): string {
  const hasKeys = matchMedia("(hover: hover)").matches;
  return [
    isWritten && "Choose a cell, and then a value.",
    isPainted && "Click or drag to draw. Each further click gives the next mark, and at last clears it.",
    hasSpans && "Drag from one corner of a rectangle to the opposite one. Doing so again erases it.",
    hasKeys && isWritten && "P switches to pencil, and Shift with a digit pencils it.",
    hasKeys && isPainted && "The right button or X rules a place out.",
    hasKeys && (isPainted || hasSpans) && "Arrows move, with Shift diagonally, and Space clicks.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function Play({ request, marks: own, onChange }: Props): JSX.Element {
  const { board, status } = useBoard(request, own);
  const fields = board?.fields ?? NO_FIELDS;
  const saved = own ? undefined : board?.marks;
  const marks = useMemo(
    (): Marks => own ?? Object.entries(saved ?? {}).map(([name, values]) => [name, markFor(values)]),
    [own, saved],
  );
  const svg = board?.svg;
  const layout = useMemo(() => (svg ? layoutOf(svg) : undefined), [svg]);

  const position = useMemo(() => request && { text: request.text, marks: toJson(marks) }, [request, marks]);
  const [asked, setAsked] = useState<{ kind: string; position: typeof position }>();
  const askedFor = (kind: string): typeof position =>
    asked?.kind === kind && asked.position === position ? position : null;
  const isSolved = useWork(lanes.tool, "finished", own ? position : null).answer;
  const hint = useWork(lanes.tool, "hint", askedFor("hint"));
  const mistakes = useWork(lanes.tool, "mistakes", askedFor("mistakes"));
  const wrong = new Set((mistakes.answer ?? hint.answer?.mistakes)?.map(({ name }) => name));

  const advice = useRef<HTMLDivElement>(null);
  const advised = hint.answer ?? mistakes.answer;
  useEffect(() => {
    if (advised) advice.current!.scrollIntoView({ block: "nearest" });
  }, [advised]);

  const [place, setPlace] = useState<number>();
  const cursor = layout?.places[place ?? -1] ? place : undefined;
  const field = fields[layout?.places[cursor ?? -1]?.field ?? -1];
  const onMark = (field: Field, mark?: Mark): void => onChange(changed(marks, [[field.name, mark]]));
  const pen = usePen(field, marks, onMark);
  const apply = (facts: Fact[]): void =>
    onChange(
      changed(
        marks,
        facts.map(({ name, values }) => [name, markFor(values)]),
      ),
    );

  const [earlier, later] = [before.get(marks), after.get(marks)];
  const undo = (): void => {
    if (!earlier) return;
    after.set(earlier, marks);
    onChange(earlier);
  };
  const redo = (): void => later && onChange(later);
  const clear = (): void =>
    onChange(
      changed(
        marks,
        marks.map(([name]) => [name, undefined]),
      ),
    );
  const shortcut = (event: KeyboardEvent): void => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "z" && !event.shiftKey) undo();
    else redo();
  };

  const placed = fields.filter((_, index) => layout?.placed.has(index));
  const unplaced = fields.filter((field, index) => !field.isGiven && !layout?.placed.has(index));
  const sample = field?.isWritten ? field : placed.find(({ isWritten }) => isWritten);
  const byName = new Map(marks);
  const isFull = fields.every((field) => field.isGiven || typeof byName.get(field.name) === "string");
  const hasSpans = Boolean(layout?.spans.size);
  const action = (label: string, isPossible: unknown, act: () => void): JSX.Element => (
    <button aria-disabled={!isPossible} onClick={() => isPossible && act()}>
      {label}
    </button>
  );
  return (
    <div class="play" onKeyDown={shortcut}>
      {svg && layout && (
        <Picture svg={svg} label="The puzzle with your marks">
          {layout.places.length > 0 ? (
            <Board {...{ layout, fields, marks, wrong, cursor, onChange }} onCursor={setPlace} onKey={pen.key} />
          ) : undefined}
        </Picture>
      )}
      <div class="controls">
        <p class="unseen" aria-live="polite">
          {field && `${field.name}: ${[markOf(marks, field) ?? []].flat().map(labelOf).join(", ") || "open"}`}
        </p>
        {sample && <Keypad pen={pen} sample={sample} />}
        <div class="bar">
          {action("Undo", earlier, undo)}
          {action("Redo", later, redo)}
          {action("Clear", marks.length, clear)}
          {action("Any mistakes?", position, () => setAsked({ kind: "mistakes", position }))}
          {action("Hint", position, () => setAsked({ kind: "hint", position }))}
        </div>
        <div class="advice" ref={advice} aria-live="polite">
          {isSolved && <p class="solved">Solved. Well done!</p>}
          {isSolved === false && isFull && <p>Every place is filled, but this is not a solution.</p>}
          {hint.answer && <Hint hint={hint.answer} onApply={apply} />}
          {mistakes.answer && <Mistakes mistakes={mistakes.answer} />}
        </div>
        <Activity work={hint} doing="Looking for a hint" />
        <Activity work={mistakes} doing="Looking for mistakes" />
        {status}
        {unplaced.length > 0 && <Form fields={unplaced} marks={marks} wrong={wrong} onMark={onMark} />}
        <div class="rules">
          {board?.rules.map((rule) => (
            <p>
              <Prose text={rule} />
            </p>
          ))}
        </div>
        <p class="aside">
          {instructions(Boolean(sample), !hasSpans && placed.some(({ isWritten }) => !isWritten), hasSpans)}
        </p>
      </div>
    </div>
  );
}
