// A request as the state of a component.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Lane } from "./lane";
import type { Answer, Arguments, Diagnostic, Kind, News, Solution, Step } from "./protocol";

interface State<K extends Kind> {
  stage: "idle" | "running" | "done" | "failed" | "stopped";
  answer?: Answer<K>;
  errors: Diagnostic[];
  /** What has been heard so far. It outlasts a stop. */
  words?: string;
  found?: Solution;
  steps: Step[];
}

export interface Work<K extends Kind = Kind> extends State<K> {
  /** The last answer, even to an earlier request. It keeps the page still while a new one is on its way. */
  latest?: Answer<K>;
  stop: () => void;
  restart: () => void;
}

function withNews<K extends Kind>(state: State<K>, { words, found, step }: News): State<K> {
  return { ...state, words, found: found ?? state.found, steps: step ? [...state.steps, step] : state.steps };
}

/** Asks whenever `request` is a new object, and drops what was asked before. With `null` nothing is asked. */
export function useWork<K extends Kind>(lane: Lane, kind: K, request: Arguments<K> | null): Work<K> {
  const [heard, setHeard] = useState<{ request: Arguments<K>; state: State<K> }>();
  const [attempt, setAttempt] = useState(0);
  const controller = useRef<AbortController>();
  const latest = useRef<Answer<K>>();

  useEffect(() => {
    if (!request) return;
    const own = (controller.current = new AbortController());
    let state: State<K> = { stage: "running", errors: [], steps: [] };
    const change = (next: State<K>): void => setHeard({ request, state: (state = next) });
    change(state);
    void lane
      .ask(kind, request, own.signal, (news) => change(withNews(state, news)))
      .then((reply) => {
        latest.current = "answer" in reply ? reply.answer : undefined;
        change({ ...state, ...reply, stage: "answer" in reply ? "done" : "failed" });
      });
    return () => own.abort();
  }, [lane, kind, request, attempt]);

  const fresh: State<K> = { stage: request ? "running" : "idle", errors: [], steps: [] };
  const state = heard?.request === request ? heard.state : fresh;
  const stop = (): void => {
    controller.current?.abort();
    if (request && state.stage === "running") setHeard({ request, state: { ...state, stage: "stopped" } });
  };
  return { ...state, latest: latest.current, stop, restart: () => setAttempt(attempt + 1) };
}

/** `value`, once it has stayed the same for so many milliseconds. */
export function useSettled<T>(value: T, delay: number): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return settled;
}
