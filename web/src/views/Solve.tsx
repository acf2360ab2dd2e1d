import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { lanes } from "../engine/lane";
import type { Solution, Text } from "../engine/protocol";
import { useWork, type Work } from "../engine/work";
import { Activity } from "../parts/Activity";
import { Pager } from "../parts/Pager";
import { Picture, SightView } from "../parts/Picture";
import { counted } from "../parts/words";
import type { ViewProps } from "./view";

/** Paging past the last solution in hand asks for this many times as many. */
const GROWTH = 4;

export function Solve({ text, request, drawing, solve }: ViewProps): JSX.Element {
  // While the next answer is only moments away, the last one stays.
  const known = solve.answer ?? (solve.stage === "running" || solve.stage === "idle" ? solve.latest : undefined);
  const first = solve.answer?.solutions[0] ?? solve.found ?? known?.solutions[0];
  const [more, setMore] = useState<{ text: Text; most: number }>();
  const [counting, setCounting] = useState<{ text: Text }>();
  const [page, setPage] = useState({ text, index: 0 });
  const others = useWork(lanes.verdict, "solve", more?.text === text ? more : null);
  const count = useWork(lanes.tool, "count", counting === request ? request : null);

  const solutions = useSolutions(solve, others);
  const index = Math.max(0, Math.min(page.text === text ? page.index : 0, solutions.length - 1));
  const verdict = (others.answer ?? solve.answer)?.verdict;
  const isOpen = verdict !== undefined && !verdict.complete && solutions.length > 0;
  const shown = solutions[index] ?? first;
  const turnTo = (index: number): void => {
    setPage({ text, index });
    if (index >= solutions.length && others.stage !== "running") setMore({ text, most: solutions.length * GROWTH });
  };
  const noun = verdict?.objective ? "best solution" : "solution";

  return (
    <>
      {(isOpen || solutions.length > 1) && (
        <div class="bar">
          <Pager noun="Solution" index={index} count={solutions.length} isOpen={isOpen} onChange={turnTo} />
          {count.stage === "idle" && <button onClick={() => setCounting(request!)}>Count them</button>}
          {count.answer && <output class="count">{counted(count.answer.count, noun)} in all</output>}
        </div>
      )}
      <Activity work={count} doing="Counting" />
      <Activity work={others} doing="Looking for more" />
      <div class={solve.answer || solve.found ? "solution" : "stale"}>
        {shown && <SightView sight={shown} label="The solution" />}
      </div>
      {!shown && drawing && <Picture svg={drawing} label="The puzzle" />}
      {verdict?.status === "none" && <p class="aside">Check shows which clues clash.</p>}
    </>
  );
}

/** All that have been found. A longer search may come upon them in another order, and pages must stay put. */
function useSolutions({ answer: first }: Work<"solve">, { answer: more }: Work<"solve">): Solution[] {
  const kept = useRef({ first, byKey: new Map<string, Solution>() });
  return useMemo(() => {
    if (kept.current.first !== first) kept.current = { first, byKey: new Map() };
    for (const solution of [...(first?.solutions ?? []), ...(more?.solutions ?? [])]) {
      kept.current.byKey.set(solution.key, solution);
    }
    return [...kept.current.byKey.values()];
  }, [first, more]);
}
