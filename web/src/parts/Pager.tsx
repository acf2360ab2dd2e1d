import type { JSX } from "preact";

interface Props {
  /** Such as "Step". */
  noun: string;
  index: number;
  count: number;
  /** Whether there may be more than `count`. */
  isOpen?: boolean;
  onChange: (index: number) => void;
}

/** A disabled button would lose the focus, so one at the end only does nothing. */
export function Pager({ noun, index, count, isOpen = false, onChange }: Props): JSX.Element {
  const button = (word: string, sign: string, to: number, isPossible: boolean): JSX.Element => (
    <button
      aria-label={`${word} ${noun.toLowerCase()}`}
      aria-disabled={!isPossible}
      onClick={() => isPossible && onChange(to)}
    >
      {sign}
    </button>
  );
  return (
    <div class="pager">
      {button("Previous", "‹", index - 1, index > 0)}
      <span aria-live="polite">{`${noun} ${index + 1} of ${count}${isOpen ? " or more" : ""}`}</span>
      {button("Next", "›", index + 1, index + 1 < count || isOpen)}
    </div>
  );
}
