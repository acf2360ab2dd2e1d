import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { lanes } from "../engine/lane";
import type { Answer, Step } from "../engine/protocol";
import { useWork } from "../engine/work";
import { Activity } from "../parts/Activity";
import { Prose } from "../parts/Messages";
import { Pager } from "../parts/Pager";
import { Picture, SightView } from "../parts/Picture";
import { counted } from "../parts/words";
import type { ViewProps } from "./view";

export function StepWords({ step }: { step: Step }): JSX.Element {
  return (
    <p class="step" aria-live="polite">
      {step.pattern && !step.text.includes(step.pattern) && <span class="tag">{step.pattern}</span>}{" "}
      <Prose text={step.text} />.
    </p>
  );
}

function summary({ verdict, steps, difficulty }: Answer<"explain">): string {
  if (verdict.status === "none") return "With no solution, there are no steps. Check shows which clues clash.";
  if (verdict.count === "1") return steps.length ? `Difficulty: ${difficulty}.` : "It is all given: no step is needed.";
  const forced = steps.length ? `After ${counted(steps.length, "step")} nothing more` : "Nothing";
  return `${forced} is forced, since there is more than one solution.`;
}

export function Explain({ text, request, drawing }: ViewProps): JSX.Element {
  const work = useWork(lanes.tool, "explain", request);
  const steps = work.answer?.steps ?? work.steps;
  const [page, setPage] = useState({ text, index: 0 });
  const index = Math.min(page.text === text ? page.index : 0, steps.length - 1);
  const step = steps[index];
  const hasStep = step !== undefined;
  const wanted = useMemo(() => (hasStep ? { text, index } : null), [hasStep, text, index]);
  // The explanation's own worker has the steps at hand. While it is busy, another finds the early ones again.
  const position = useWork(work.answer ? lanes.tool : lanes.board, "step", wanted);
  const turnTo = (index: number): void => setPage({ text, index });

  return (
    <>
      <Activity work={work} doing="Explaining" />
      {work.answer && <p class="finding">{summary(work.answer)}</p>}
      {step && (
        <>
          <div class="bar">
            <Pager noun="Step" index={index} count={steps.length} onChange={turnTo} />
            <input
              type="range"
              aria-label="Step"
              min={1}
              max={steps.length}
              value={index + 1}
              onInput={(event) => turnTo(event.currentTarget.valueAsNumber - 1)}
            />
          </div>
          <StepWords step={step} />
          <div class={position.answer ? "" : "stale"}>
            {position.latest && <SightView sight={position.latest} label={`The position at step ${index + 1}`} />}
          </div>
          <Activity work={position} doing="Drawing" />
        </>
      )}
      {!step && drawing && <Picture svg={drawing} label="The puzzle" />}
    </>
  );
}
