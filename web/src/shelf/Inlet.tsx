import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Door, openFiles, openText } from "./arrivals";

function takesText(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest("input:not(.paste), .cm-editor") !== null;
}

/** Takes what is pasted or dropped anywhere on the page, typed into its box, or chosen as a file. */
export function Inlet({ door }: { door: Door }): JSX.Element {
  const [typed, setTyped] = useState("");
  const chooser = useRef<HTMLInputElement>(null);

  useEffect(() => {
    const take = (event: Event, data: DataTransfer | null): void => {
      const files = [...(data?.files ?? [])];
      // A spreadsheet puts a picture on the clipboard beside its text.
      const text = event.type === "drop" && files.length ? "" : data?.getData("text/plain");
      if (text && takesText(event.target)) return;
      event.preventDefault();
      if (text) openText(text, door);
      else void openFiles(files, door);
    };
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
    addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    return () => listening.abort();
  }, [door]);

  const submit = (event: Event): void => {
    event.preventDefault();
    openText(typed, door);
    setTyped("");
  };
  const choose = (input: HTMLInputElement): void => {
    void openFiles([...input.files!], door);
    input.value = "";
  };
  return (
    <form class="inlet" onSubmit={submit}>
      <input
        class="paste"
        aria-label="Paste a puzzle"
        placeholder="Paste a sum, a grid or a link"
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="go"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="button" onClick={() => chooser.current!.click()}>
        Open a file
      </button>
      <input type="file" multiple hidden ref={chooser} onChange={(event) => choose(event.currentTarget)} />
    </form>
  );
}
