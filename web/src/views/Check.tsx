import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { lanes } from "../engine/lane";
import type { Answer, Clue, Diagnostic } from "../engine/protocol";
import { useWork } from "../engine/work";
import { Activity } from "../parts/Activity";
import { PlaceButton, Prose } from "../parts/Messages";
import { Picture } from "../parts/Picture";
import { counted } from "../parts/words";
import type { ViewProps } from "./view";

const MOST_LISTED = 100;

function finding({ spare, differences, conflict }: Answer<"check">): string {
  if (conflict?.reason) return `The rules cannot all hold: ${conflict.reason}.`;
  if (conflict?.clues.length === 1) return "This cannot hold.";
  if (conflict) return `These ${conflict.clues.length} clues clash, and no fewer of them do.`;
  if (differences.length) return `Two of the solutions differ in ${counted(differences.length, "place")}.`;
  if (spare.length > 1) return `Any one of these ${spare.length} clues could go.`;
  return spare.length ? "This clue could go." : "Well posed: there is one solution, and no clue could go.";
}

function underlines({ spare, conflict }: Answer<"check">): Diagnostic[] {
  const message = conflict ? "this clue is part of the clash" : "this clue could go";
  return (conflict?.clues ?? spare).map(({ range }) => ({ severity: conflict ? "error" : "note", message, range }));
}

function Clues({ clues, onGo }: { clues: Clue[] } & Pick<ViewProps, "onGo">): JSX.Element {
  return (
    <ul class="clues">
      {clues.slice(0, MOST_LISTED).map(({ range, text }) => (
        <li>
          <PlaceButton range={range} onGo={onGo} /> <code>{text}</code>
        </li>
      ))}
      {clues.length > MOST_LISTED && <li>and {clues.length - MOST_LISTED} more</li>}
    </ul>
  );
}

function Sentences({ title, sentences }: { title: string; sentences: string[] }): JSX.Element | null {
  if (!sentences.length) return null;
  return (
    <details open={sentences.length <= 8}>
      <summary>{title}</summary>
      <ul>
        {sentences.map((sentence) => (
          <li>
            <Prose text={sentence} />
          </li>
        ))}
      </ul>
    </details>
  );
}

export function Check({ request, drawing, onGo, onUnderline }: ViewProps): JSX.Element {
  const work = useWork(lanes.tool, "check", request);
  const check = work.answer;
  useEffect(() => {
    onUnderline(check ? underlines(check) : []);
    return () => onUnderline([]);
  }, [check, onUnderline]);

  const svg = check?.svg ?? drawing;
  return (
    <>
      <Activity work={work} doing="Checking" />
      {check && (
        <p class="finding">
          <Prose text={finding(check)} />
        </p>
      )}
      {svg && <Picture svg={svg} label={check?.svg ? "The puzzle, with what was found framed" : "The puzzle"} />}
      {check && (
        <>
          <Clues clues={check.conflict?.clues ?? check.spare} onGo={onGo} />
          <Sentences title="The rules that they break" sentences={check.conflict?.rules ?? []} />
          <Sentences title="Where they differ" sentences={check.differences} />
        </>
      )}
    </>
  );
}
