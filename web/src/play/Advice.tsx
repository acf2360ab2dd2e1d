// The answer to a request for a hint, or for mistakes.

import type { JSX } from "preact";
import type { Answer, Fact, Mistake } from "../engine/protocol";
import { Picture } from "../parts/Picture";
import { StepWords } from "../views/Explain";

export function Mistakes({ mistakes }: { mistakes: Mistake[] }): JSX.Element {
  const [first] = mistakes;
  if (!first) return <p>Nothing is wrong so far.</p>;
  const several = first.together ? "These marks cannot all be right:" : "These marks are wrong:";
  return (
    <>
      <p>{mistakes.length === 1 ? "This mark is wrong:" : several}</p>
      <ul>
        {mistakes.map(({ text }) => (
          <li>{text}</li>
        ))}
      </ul>
    </>
  );
}

export function Hint({ hint, onApply }: { hint: Answer<"hint">; onApply: (facts: Fact[]) => void }): JSX.Element {
  const { verdict, mistakes, next } = hint;
  if (mistakes.length) return <Mistakes mistakes={mistakes} />;
  if (verdict.status === "none") return <p>This puzzle has no solution, whatever is marked.</p>;
  if (!next) return <p>{verdict.count === "1" ? "No step is left." : "Nothing more is forced."}</p>;
  return (
    <>
      <StepWords step={next.step} />
      <button onClick={() => onApply(next.conclusions)}>Mark it</button>
      {next.position.svg && (
        <details>
          <summary>Show the reasoning on the board</summary>
          <Picture svg={next.position.svg} label="The position of the hint" />
        </details>
      )}
    </>
  );
}
