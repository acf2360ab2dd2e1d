import type { JSX } from "preact";
import { lanes } from "../engine/lane";
import { useWork } from "../engine/work";
import { Activity } from "../parts/Activity";
import { Picture, SightView } from "../parts/Picture";
import type { ViewProps } from "./view";

export function Candidates({ request, drawing }: ViewProps): JSX.Element {
  const work = useWork(lanes.tool, "candidates", request);
  const marks = work.answer?.marks;
  return (
    <>
      <Activity work={work} doing="Finding candidates" />
      {work.answer && (
        <p class="finding">
          {marks
            ? `${marks.settled} of ${marks.entries} values are settled. Each one that is shown is in some solution, and a place that is left empty can take any.`
            : "With no solution, there are no candidates."}
        </p>
      )}
      {marks ? (
        <SightView sight={marks} label="The candidates" />
      ) : (
        drawing && <Picture svg={drawing} label="The puzzle" />
      )}
    </>
  );
}
