// What the page asks of the library, and what comes back. `web/wasm/src` has the same shapes for Rust.

export interface Text {
  name: string;
  content: string;
  /** Which of its puzzles is meant. */
  index: number;
  /** The files that `use` may name. */
  shelf: Record<string, string>;
}

/** Both are counted from 1, and the column in Unicode scalar values. */
export interface Position {
  line: number;
  column: number;
}

export interface Range {
  start: Position;
  end: Position;
  file?: string;
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  message: string;
  range?: Range | null;
  help?: string | null;
}

export interface Verdict {
  status: "none" | "unique" | "multiple" | "solved" | "optimal" | "unknown" | "error";
  count: string;
  complete: boolean;
  objective: string | null;
  diagnostics: Diagnostic[];
}

/** Something to look at: a picture where there is one, and the command's text. */
export interface Sight {
  svg: string | null;
  text: string;
}

export interface Solution extends Sight {
  /** Equal only for the same solution. */
  key: string;
}

export interface Step {
  text: string;
  pattern: string | null;
}

export interface Clue {
  range: Range;
  text: string;
}

export interface Name {
  name: string;
  kind: string;
  signature: string;
  words: string | null;
  /** Where the user declared it. */
  range: Range | null;
}

export interface Genre {
  name: string;
  rules: string;
  group: string;
  otherNames: string[];
}

/** A value as JSON text. A number may be too long to survive parsing. */
export type Token = string;

export interface Field {
  name: string;
  /** None are listed if there are many. */
  values: Token[];
  blank: Token | null;
  isWritten: boolean;
  isGiven: boolean;
}

export interface Fact {
  name: string;
  values: Token[];
}

export interface Mistake {
  name: string;
  text: string;
  together: boolean;
}

export interface Written {
  content: string;
  diagnostics: Diagnostic[];
}

export interface Order {
  start: { genre: { name: string; height: number; width: number; declared?: Text } } | { text: Text };
  difficulty: string | null;
  most: number;
  seed: number;
}

interface Call<Arguments, Answer> {
  arguments: Arguments;
  answer: Answer;
}
type About<Answer, More = unknown> = Call<{ text: Text } & More, Answer>;

interface Calls {
  decode: Call<{ name: string; bytes: Uint8Array }, string>;
  genres: Call<Record<string, never>, Genre[]>;
  read: About<{
    puzzles: number;
    diagnostics: Diagnostic[];
    puzzle: { drawing: { svg: string; diagnostics: Diagnostic[] } | null; uses: string[] } | null;
  }>;
  names: About<Name[], Position>;
  solve: About<{ verdict: Verdict; solutions: Solution[] }, { most: number | null }>;
  slips: About<Diagnostic[]>;
  count: About<Verdict>;
  candidates: About<{ verdict: Verdict; marks: (Sight & { settled: number; entries: number }) | null }>;
  check: About<{
    verdict: Verdict;
    svg: string | null;
    spare: Clue[];
    differences: string[];
    conflict: { clues: Clue[]; rules: string[]; reason: string | null } | null;
  }>;
  explain: About<{ verdict: Verdict; steps: Step[]; difficulty: string | null }>;
  step: About<Sight | null, { index: number }>;
  board: About<
    { svg: string | null; fields: Field[]; rules: string[]; marks: Record<string, Token[]> },
    { marks: string | null }
  >;
  finished: About<boolean, { marks: string }>;
  mistakes: About<Mistake[], { marks: string }>;
  hint: About<
    { verdict: Verdict; mistakes: Mistake[]; next: { step: Step; position: Sight; conclusions: Fact[] } | null },
    { marks: string }
  >;
  import: About<{ puzzle: string }>;
  link: About<{ link: string; diagnostics: Diagnostic[] }>;
  dimacs: About<Written>;
  booklet: About<Written, { letter: boolean }>;
  generate: Call<Order, Written & { made: number }>;
}

export type Kind = keyof Calls;
export type Arguments<K extends Kind> = Calls[K]["arguments"];
export type Answer<K extends Kind> = Calls[K]["answer"];
export type Reply<K extends Kind> = { answer: Answer<K> } | { errors: Diagnostic[] };

/** What a call tells while it runs. */
export interface News {
  words: string;
  found?: Solution;
  step?: Step;
}

export type Request = { [K in Kind]: { kind: K; arguments: Arguments<K> } }[Kind];
export type ToWorker = { module: WebAssembly.Module } | Request;
export type FromWorker = { news: News } | { reply: Reply<Kind> } | { crash: string };
