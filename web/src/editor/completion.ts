// Offers the names that the library finds in scope.

import type { Completion, CompletionSource } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { lanes } from "../engine/lane";
import type { Name, Text } from "../engine/protocol";
import { positionOf } from "./positions";

const WORD = /[\p{L}_][\p{L}\p{M}\d_]*/u;

function option({ name, kind, signature, words }: Name): Completion {
  const detail = signature.startsWith(`${name}(`) ? signature.slice(name.length) : kind;
  return { label: name, detail, info: words ?? undefined };
}

export function completion(text: () => Text): CompletionSource {
  return async (context) => {
    const word = context.matchBefore(WORD);
    const isProse = ["comment", "string"].includes(syntaxTree(context.state).resolveInner(context.pos, -1).name);
    // A word of one letter is more often a cell of a grid, and Enter must then end the row.
    if (!context.explicit && (isProse || !word || word.text.length < 2)) return null;
    const { doc } = context.state;
    const request = { text: { ...text(), content: doc.toString() }, ...positionOf(doc, context.pos) };
    const reply = await lanes.quick.ask("names", request);
    if ("errors" in reply) return null;
    return { from: word?.from ?? context.pos, options: reply.answer.map(option), validFor: /^[\p{L}\d_]{2,}$/u };
  };
}
