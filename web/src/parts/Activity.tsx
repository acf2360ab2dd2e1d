import type { JSX } from "preact";
import type { Work } from "../engine/work";
import { Messages } from "./Messages";

interface Props {
  work: Pick<Work, "stage" | "words" | "errors" | "stop" | "restart">;
  /** Such as "Counting". */
  doing: string;
}

/** How some work is getting on, unless it is done. The style sheet keeps quick work from flashing by. */
export function Activity({ work, doing }: Props): JSX.Element | null {
  const progress = work.words ? `: ${work.words}` : "";
  switch (work.stage) {
    case "running":
      return (
        <p class="activity running">
          <span class="spinner" />
          <span>{doing + (progress || "…")}</span>
          <button onClick={work.stop}>Stop</button>
        </p>
      );
    case "stopped":
      return (
        <p class="activity" role="status">
          <span>Stopped before the end{progress}.</span>
          <button onClick={work.restart}>Start again</button>
        </p>
      );
    case "failed":
      return (
        <div class="failure" role="alert">
          <Messages diagnostics={work.errors} />
          <button onClick={work.restart}>Try again</button>
        </div>
      );
    default:
      return null;
  }
}
