// The user's puzzles, kept in the browser. Each has its own key, so that tabs never overwrite each other's.

import type { Marks } from "../play/marks";

const PREFIX = "puzc.sheet.";
const CURRENT = "puzc.current";

export interface Sheet {
  id: string;
  name: string;
  content: string;
  /** Which of its puzzles is shown. */
  index: number;
  /** The game on each puzzle, by its index. */
  games: Record<number, Marks>;
  /** The files that came with it in a link. */
  uses: Record<string, string>;
  /** An example that is untouched is not worth keeping. */
  isExample: boolean;
  opened: number;
}

export type Opening = Pick<Sheet, "name" | "content"> & Partial<Pick<Sheet, "index" | "uses" | "isExample">>;

export class Shelf {
  sheets: Sheet[] = [];
  current!: Sheet;
  /** The last one that was deleted, which can be brought back. */
  deleted: Sheet | undefined;
  /** The ids of those that the browser refused to store. */
  readonly unsaved = new Set<string>();
  onChange: () => void = () => undefined;

  constructor(private readonly first: Opening) {
    let wanted: string | null = null;
    try {
      for (const key of Object.keys(localStorage)) this.take(key, localStorage.getItem(key));
      wanted = sessionStorage.getItem(CURRENT);
    } catch {
      // With storage switched off, the first change shows as unsaved.
    }
    this.showAny(wanted);
    addEventListener("storage", ({ key, newValue }) => this.follow(key, newValue));
  }

  /** Shows a text as a sheet of its own, and leaves all others as they are. */
  open(opening: Opening): void {
    const blank = { index: 0, games: {}, uses: {}, isExample: false, opened: 0 };
    const sheet: Sheet = { ...blank, ...opening, content: opening.content.replace(/\r\n?/g, "\n"), id: newId() };
    const isSame = (other: Sheet): boolean =>
      other.name === sheet.name &&
      other.content === sheet.content &&
      JSON.stringify(other.uses) === JSON.stringify(sheet.uses);
    const same = this.sheets.find(isSame);
    this.show(same ? { ...same, index: sheet.index } : sheet);
  }

  show(sheet: Sheet): void {
    const left = this.current as Sheet | undefined;
    if (left && left.id !== sheet.id && (left.isExample || !left.content.trim())) this.drop(left);
    this.store({ ...sheet, opened: Date.now() });
  }

  change(changes: Partial<Sheet>): void {
    this.store({ ...this.current, ...changes, isExample: false });
  }

  delete(): void {
    this.deleted = this.current;
    this.drop(this.current);
    this.showAny(null);
  }

  restore(): void {
    const { deleted } = this;
    this.deleted = undefined;
    if (deleted) this.show(deleted);
  }

  /** The files that `use` may name in the current sheet. Of two with one name, the later opened counts. */
  usable(): Record<string, string> {
    const others = this.sheets.filter((sheet) => sheet.id !== this.current.id).sort((a, b) => a.opened - b.opened);
    return { ...Object.fromEntries(others.map((sheet) => [sheet.name, sheet.content])), ...this.current.uses };
  }

  private showAny(id: string | null): void {
    const recent = this.sheets.toSorted((a, b) => b.opened - a.opened);
    const sheet = recent.find((sheet) => sheet.id === id) ?? recent[0];
    if (sheet) this.show(sheet);
    else this.open(this.first);
  }

  private store(sheet: Sheet): void {
    this.current = sheet;
    this.sheets = [sheet, ...this.sheets.filter((other) => other.id !== sheet.id)];
    try {
      sessionStorage.setItem(CURRENT, sheet.id);
      localStorage.setItem(PREFIX + sheet.id, JSON.stringify(sheet));
      this.unsaved.delete(sheet.id);
    } catch {
      if (!sheet.isExample) this.unsaved.add(sheet.id);
    }
    this.onChange();
  }

  private drop({ id }: Sheet): void {
    this.sheets = this.sheets.filter((sheet) => sheet.id !== id);
    this.unsaved.delete(id);
    try {
      localStorage.removeItem(PREFIX + id);
    } catch {
      // Storage is switched off, so it was never there.
    }
  }

  private take(key: string | null, stored: string | null): void {
    if (!key?.startsWith(PREFIX)) return;
    this.sheets = this.sheets.filter((sheet) => PREFIX + sheet.id !== key);
    if (stored) this.sheets.push(JSON.parse(stored) as Sheet);
  }

  /** Takes in what another tab has stored. What this tab shows is never taken away. */
  private follow(key: string | null, stored: string | null): void {
    if (key === PREFIX + this.current.id && !stored) return this.store(this.current);
    this.take(key, stored);
    this.current = this.sheets.find((sheet) => sheet.id === this.current.id) ?? this.current;
    this.onChange();
  }
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
