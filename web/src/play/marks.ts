// A player's marks, and the moves that change them.

import type { Field, Token } from "../engine/protocol";

/** An entry, or pencil marks. */
export type Mark = Token | Token[];

/** By the name of the field. It is never changed in place. */
export type Marks = [string, Mark][];

/** What each state was made from, and what was undone to reach it. These outlast a change of view. */
export const before = new WeakMap<Marks, Marks>();
export const after = new WeakMap<Marks, Marks>();

export function markOf(marks: Marks, field: Field): Mark | undefined {
  return marks.find(([name]) => name === field.name)?.[1];
}

/** `undefined` erases. */
export function changed(marks: Marks, changes: [string, Mark | undefined][]): Marks {
  const next = new Map(marks);
  for (const [name, mark] of changes) {
    if (mark === undefined || mark.length === 0) next.delete(name);
    else next.set(name, mark);
  }
  const result = [...next];
  before.set(result, marks);
  return result;
}

/** As the library reads them. */
export function toJson(marks: Marks): string {
  const text = (mark: Mark): string => (Array.isArray(mark) ? `[${mark.join(",")}]` : mark);
  return `{${marks.map(([name, mark]) => `${JSON.stringify(name)}:${text(mark)}`).join(",")}}`;
}

/** One value that is left is an entry. */
export function markFor(values: Token[]): Mark {
  return values.length === 1 ? values[0]! : values;
}

export function labelOf(token: Token): string {
  if (token.startsWith('"')) return JSON.parse(token) as string;
  return { true: "yes", false: "no" }[token] ?? token;
}

/** Each value that draws something, then the dot or cross, and then nothing. */
export function cycled({ values, blank }: Field, mark: Mark | undefined): Mark | undefined {
  const order = [...values.filter((value) => value !== blank), ...(blank === null ? [] : [blank])];
  return order[order.findIndex((value) => value === mark) + 1];
}

export function toggled(mark: Mark | undefined, token: Token | undefined): Mark | undefined {
  return mark === token ? undefined : token;
}

export function pencilled(mark: Mark | undefined, token: Token): Mark {
  const tokens = Array.isArray(mark) ? mark : [];
  return tokens.includes(token) ? tokens.filter((other) => other !== token) : [...tokens, token];
}

/** The value that some typed characters name. */
export function tokenFor({ values }: Field, typed: string): Token | undefined {
  if (!values.length) return /^-?\d+$/.test(typed) ? BigInt(typed).toString() : undefined;
  return values.find((token) => labelOf(token).toLowerCase() === typed.toLowerCase());
}
