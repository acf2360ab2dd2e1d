// Enters values in the field under the cursor, from buttons or from keys.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Field, Token } from "../engine/protocol";
import { labelOf, type Mark, markOf, type Marks, pencilled, toggled, tokenFor } from "./marks";

/** A key within this many milliseconds of the last goes on with the same value, as in 1 and then 2. */
const SAME_VALUE = 1200;

const DIGITS = [..."1234567890"];

interface Pen {
  isPencil: boolean;
  flip: () => void;
  enter: (token: Token) => void;
  /** These two say whether they did anything. */
  type: (character: string, isPencil?: boolean) => boolean;
  key: (event: KeyboardEvent) => boolean;
  erase: () => void;
}

export function usePen(field: Field | undefined, marks: Marks, onMark: (field: Field, mark?: Mark) => void): Pen {
  const [isPencil, setPencil] = useState(false);
  const last = useRef({ name: "", typed: "", time: 0 });
  const flip = (): void => setPencil(!isPencil);
  const erase = (): void => {
    last.current.time = 0;
    if (field) onMark(field, undefined);
  };
  const enter = (token: Token): void => {
    if (field) onMark(field, (isPencil ? pencilled : toggled)(markOf(marks, field), token));
  };
  const type = (character: string, inPencil = isPencil): boolean => {
    if (!field) return false;
    const goesOn = !inPencil && last.current.name === field.name && Date.now() - last.current.time < SAME_VALUE;
    const longer = goesOn ? last.current.typed + character : character;
    const begins = (typed: string): boolean => field.values.some((token) => labelOf(token).startsWith(typed));
    const typed = tokenFor(field, longer) !== undefined || begins(longer) ? longer : character;
    const token = tokenFor(field, typed);
    last.current = { name: field.name, typed, time: inPencil ? 0 : Date.now() };
    if (token !== undefined) onMark(field, inPencil ? pencilled(markOf(marks, field), token) : token);
    return token !== undefined;
  };
  const key = (event: KeyboardEvent): boolean => {
    // Some keyboards need Shift for a digit, and with it the others give a sign.
    const shifted = event.shiftKey && !/\d/.test(event.key) && /^Digit(\d)$/.exec(event.code)?.[1];
    if (shifted) return type(shifted, true);
    if (event.key.length === 1 && type(event.key)) return true;
    if (event.key === "Backspace" || event.key === "Delete") erase();
    else if (event.key === "p") flip();
    else return false;
    return true;
  };
  return { isPencil, flip, enter, type, key, erase };
}

/** `sample` is the field whose values are offered. */
export function Keypad({ pen, sample }: { pen: Pen; sample: Field }): JSX.Element {
  return (
    // The board keeps the focus, so that keys and buttons can be mixed.
    <div class="keypad" role="group" aria-label="Values" onMouseDown={(event) => event.preventDefault()}>
      {sample.values.map((token) => (
        <button onClick={() => pen.enter(token)}>{labelOf(token)}</button>
      ))}
      {!sample.values.length && DIGITS.map((digit) => <button onClick={() => pen.type(digit)}>{digit}</button>)}
      <button class="word" aria-pressed={pen.isPencil} onClick={pen.flip}>
        Pencil
      </button>
      <button class="word" onClick={pen.erase}>
        Erase
      </button>
    </div>
  );
}
