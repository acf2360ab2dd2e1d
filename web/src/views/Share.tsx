import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { lanes } from "../engine/lane";
import type { Diagnostic, Text } from "../engine/protocol";
import { useWork } from "../engine/work";
import { Activity } from "../parts/Activity";
import { Messages, Prose } from "../parts/Messages";
import { toLink } from "../shelf/link";
import type { ViewProps } from "./view";

interface Props extends ViewProps {
  /** The names of the files that the puzzle uses. */
  uses: string[];
  /** What the picture leaves out. */
  undrawn: Diagnostic[];
  onOpenCopy: (content: string) => void;
}

function download({ name }: Text, ending: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name.replace(/\.\w*$/, "") + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function OwnLink({ text, uses }: Pick<Props, "text" | "uses">): JSX.Element {
  const [play, setPlay] = useState(true);
  const [link, setLink] = useState("");
  const [note, setNote] = useState("");
  useEffect(() => {
    let isWanted = true;
    const { name, content, index, shelf } = text;
    const used = Object.entries(shelf).filter(([name]) => uses.some((path) => path.split("/").at(-1) === name));
    const show = (link: string, note: string): void => {
      if (!isWanted) return;
      setLink(link);
      setNote(note);
    };
    toLink({ name, content, index, uses: Object.fromEntries(used), play }).then(
      (link) => show(link, ""),
      () => show("", "This text is too long for a link."),
    );
    return () => (isWanted = false);
  }, [text, uses, play]);

  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      setNote("Copied.");
    } catch {
      setNote("The browser did not allow it. Select the link and copy it.");
    }
  };
  return (
    <>
      <div class="bar">
        <input class="link" aria-label="Link" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        <button class="primary" disabled={!link} onClick={() => void copy()}>
          Copy
        </button>
      </div>
      <label>
        <input type="checkbox" checked={play} onChange={() => setPlay(!play)} /> It opens as a game, with the answer
        hidden
      </label>
      <p class="aside" role="status">
        {note || "The puzzle is inside the link. Nothing is uploaded."}
      </p>
    </>
  );
}

function OtherSite({ request }: Pick<Props, "request">): JSX.Element {
  const work = useWork(lanes.board, "link", request);
  if (work.stage === "failed") {
    return (
      <p class="aside">
        This puzzle has no link to puzz.link or SudokuPad: <Prose text={work.errors[0]?.message ?? ""} />.
      </p>
    );
  }
  return (
    <>
      <Activity work={work} doing="Making a link" />
      {work.answer && (
        <>
          <a class="button" href={work.answer.link} target="_blank" rel="noreferrer">
            Open in {new URL(work.answer.link).host.includes("sudokupad") ? "SudokuPad" : "puzz.link"} ↗
          </a>
          <Messages diagnostics={work.answer.diagnostics} />
        </>
      )}
    </>
  );
}

function Downloads({ text, request, drawing, solve, undrawn }: Props): JSX.Element {
  const [order, setOrder] = useState<{ text: Text; kind: "dimacs" | "booklet"; letter: boolean }>();
  const wanted = order?.text === text ? order : null;
  const work = useWork(lanes.tool, order?.kind ?? "dimacs", wanted);
  useEffect(() => {
    if (wanted && work.answer) download(wanted.text, wanted.kind === "dimacs" ? ".cnf" : ".html", work.answer.content);
  }, [wanted, work.answer]);

  const solved = solve.answer?.solutions[0]?.svg;
  const button = (label: string, isPossible: unknown, act: () => void): JSX.Element => (
    <button disabled={!isPossible} onClick={act}>
      {label}
    </button>
  );
  return (
    <>
      <div class="bar">
        {button("Text (.puz)", true, () => download(text, ".puz", text.content))}
        {button("Picture (SVG)", request && drawing, () => download(text, ".svg", drawing!))}
        {button("Solution (SVG)", solved, () => download(text, "-solved.svg", solved!))}
        {button("Clauses (DIMACS)", request, () => setOrder({ text, kind: "dimacs", letter: false }))}
        {button("Booklet (A4)", request, () => setOrder({ text, kind: "booklet", letter: false }))}
        {button("Booklet (Letter)", request, () => setOrder({ text, kind: "booklet", letter: true }))}
      </div>
      <p class="aside">A booklet has every puzzle of this text, with rules and answers. Open it and print it.</p>
      <Activity work={work} doing="Writing" />
      <Messages diagnostics={work.answer?.diagnostics ?? undrawn} />
    </>
  );
}

/** Offers the puzzle in puzc's own language, if it was pasted in another form. */
function Translation({ text, request, onOpenCopy }: Props): JSX.Element | null {
  const puzzle = useWork(lanes.quick, "import", request).answer?.puzzle;
  const isOther = useMemo(() => puzzle !== undefined && !text.content.includes(puzzle.trim()), [puzzle, text]);
  if (!isOther) return null;
  return (
    <section>
      <h2>Edit it</h2>
      <button onClick={() => onOpenCopy(puzzle!)}>Open a copy in puzc’s language</button>
    </section>
  );
}

export function Share(props: Props): JSX.Element {
  return (
    <div class="sections">
      <section>
        <h2>A link to this page</h2>
        <OwnLink {...props} />
      </section>
      {props.request && (
        <section>
          <h2>Another site</h2>
          <OtherSite request={props.request} />
        </section>
      )}
      <section>
        <h2>Download</h2>
        <Downloads {...props} />
      </section>
      <Translation {...props} />
    </div>
  );
}
