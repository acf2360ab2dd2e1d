// Colours for `.puz` text. The library judges what it means.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const KEYWORD = /^(var|let|rule|genre|for|if|then|else|use|require|m(in|ax)imi[sz]e|in|and|or|not|xor|div)$/;
const HEADER = /^(rule|genre|for|if|else)$/;

interface State {
  inGrid: boolean;
  /** After `for` and the like, the next brace opens a block. */
  inHeader: boolean;
  /** After a name or a call, it opens a grid. */
  afterCall: boolean;
  depth: number;
}

function gridToken(stream: StringStream, state: State): string | null {
  if (stream.eat("}")) {
    state.inGrid = false;
    return null;
  }
  if (stream.match(/^([.|,─-╿]|[-+=]{2,})+/)) return "punctuation";
  if (stream.match(/^\d+/)) return "number";
  stream.next();
  return "string";
}

function wordToken(word: string, stream: StringStream, state: State): string | null {
  if (KEYWORD.test(word)) {
    if (state.depth === 0 && (HEADER.test(word) || word === "then")) state.inHeader = word !== "then";
    return "keyword";
  }
  state.afterCall = true;
  if (/^(true|false|none|bool|r\d+c\d+)$/i.test(word)) return "atom";
  if (/^\d+$/.test(word)) return "number";
  if (!/^[\p{Ll}_]/u.test(word)) return "string";
  return stream.match(/^(\(|\s*\{)/, false) ? "variableName.function" : null;
}

function token(stream: StringStream, state: State): string | null {
  if (stream.eatSpace()) return null;
  if (state.inGrid) return gridToken(stream, state);
  if (stream.match(/^https?:\S+/)) return "string";
  if (stream.match(/^#.*/)) return "comment";
  const { afterCall } = state;
  state.afterCall = false;
  if (stream.match(/^"[^"]*"?/)) return "string";
  if (stream.match(/^[\p{L}\p{M}\d_?□]+/u)) return wordToken(stream.current(), stream, state);
  const sign = stream.next();
  if (sign === "(" || sign === "[") state.depth += 1;
  if (sign === ")" || sign === "]") {
    state.depth = Math.max(0, state.depth - 1);
    state.afterCall = true;
  }
  if (sign === "{" && afterCall) {
    state.inGrid = !state.inHeader;
    state.inHeader = false;
  }
  return null;
}

export const puzLanguage: Extension = [
  StreamLanguage.define<State>({
    startState: () => ({ inGrid: false, inHeader: false, afterCall: false, depth: 0 }),
    token,
    languageData: { commentTokens: { line: "#" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, class: "code-keyword" },
      { tag: [tags.comment, tags.punctuation], class: "code-quiet" },
      { tag: [tags.number, tags.atom], class: "code-number" },
      { tag: tags.string, class: "code-word" },
      { tag: tags.function(tags.variableName), class: "code-call" },
    ]),
  ),
];
