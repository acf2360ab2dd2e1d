import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic as Underline, lintKeymap, setDiagnostics } from "@codemirror/lint";
import type { Text as Lines } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Diagnostic, Range, Text } from "../engine/protocol";
import { completion } from "./completion";
import { puzLanguage } from "./language";
import { offsetOf } from "./positions";

interface Props {
  content: string;
  /** The text that `diagnostics` are about. It lags behind `content` while the user types. */
  text: Text;
  diagnostics: Diagnostic[];
  /** Selected whenever it is a new object. */
  selection: Range | undefined;
  onChange: (content: string) => void;
}

function underlines(lines: Lines, diagnostics: Diagnostic[]): Underline[] {
  return diagnostics.flatMap(({ severity, message, help, range }) => {
    if (!range || range.file) return [];
    return {
      from: offsetOf(lines, range.start),
      to: offsetOf(lines, range.end),
      severity: severity === "note" ? "info" : severity,
      message: help ? `${message}\n${help}` : message,
    };
  });
}

export function Editor(props: Props): JSX.Element {
  const { content, text, diagnostics, selection } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();
  const current = useRef(props);
  current.current = props;

  useLayoutEffect(() => {
    const editor = (view.current = new EditorView({
      parent: parent.current!,
      doc: current.current.content,
      extensions: [
        lineNumbers(),
        highlightSpecialChars(),
        history(),
        bracketMatching(),
        puzLanguage,
        placeholder("SEND + MORE = MONEY"),
        autocompletion({ override: [completion(() => current.current.text)], icons: false }),
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "Puzzle text" }),
        // A dropped file becomes a sheet of its own.
        EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          const typed = docChanged ? state.doc.toString() : undefined;
          if (typed !== undefined && typed !== current.current.content) current.current.onChange(typed);
        }),
      ],
    }));
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const { doc } = view.current!.state;
    if (content !== doc.toString()) view.current!.dispatch({ changes: { from: 0, to: doc.length, insert: content } });
  }, [content]);

  useEffect(() => {
    const { state } = view.current!;
    if (text.content !== state.doc.toString()) return;
    view.current!.dispatch(setDiagnostics(state, underlines(state.doc, diagnostics)));
  }, [content, text, diagnostics]);

  useEffect(() => {
    if (!selection) return;
    const { doc } = view.current!.state;
    const [anchor, head] = [offsetOf(doc, selection.start), offsetOf(doc, selection.end)];
    view.current!.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    view.current!.focus();
  }, [selection]);

  return <div class="editor" ref={parent} />;
}
