import type { JSX } from "preact";
import type { Sheet, Shelf } from "./shelf";

/** Several may have one name. */
function label({ name, content }: Sheet): string {
  const line = /^[ \t]*[^#\s].{0,24}/mu.exec(content.slice(0, 2000))?.[0].trim();
  return line ? `${name} · ${line}` : name;
}

/** Names the current sheet, and leads to the others. */
export function SheetBar({ shelf }: { shelf: Shelf }): JSX.Element {
  const { current, deleted } = shelf;
  const others = shelf.sheets.filter(({ id }) => id !== current.id).sort((a, b) => b.opened - a.opened);
  return (
    <div class="sheet-bar">
      <input
        class="name"
        aria-label="Name"
        value={current.name}
        spellcheck={false}
        onInput={(event) => shelf.change({ name: event.currentTarget.value })}
      />
      {others.length > 0 && (
        <select
          aria-label="Your other puzzles"
          value=""
          onChange={(event) => shelf.show(others.find(({ id }) => id === event.currentTarget.value)!)}
        >
          <option value="">Yours ({others.length})</option>
          {others.map((sheet) => (
            <option key={sheet.id} value={sheet.id}>
              {label(sheet)}
            </option>
          ))}
        </select>
      )}
      <button onClick={() => shelf.open({ name: "new.puz", content: "" })}>New</button>
      {!current.isExample && <button onClick={() => shelf.delete()}>Delete</button>}
      {deleted && <button onClick={() => shelf.restore()}>Undo delete</button>}
    </div>
  );
}
