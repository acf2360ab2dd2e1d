// The ways in which a puzzle comes to the page: in its address, as pasted text, or in files.

import { lanes } from "../engine/lane";
import type { Diagnostic } from "../engine/protocol";
import { fromLink, LINK_MARK } from "./link";
import type { Opening } from "./shelf";

/** The limit on one puzzle. Only the command streams a longer batch. */
const MOST_BYTES = 8 << 20;

export interface Door {
  open: (opening: Opening, play?: boolean) => void;
  refuse: (errors: Diagnostic[]) => void;
}

export async function openLink(link: string, door: Door): Promise<void> {
  try {
    const { play, ...opening } = await fromLink(link);
    door.open(opening, play);
  } catch {
    const help = "It may have been cut short on its way. A link holds at most 4 MiB of text.";
    door.refuse([{ severity: "error", message: "this link cannot be read", help }]);
  }
}

export function openText(content: string, door: Door): void {
  const word = content.trim();
  if (/^https?:\/\/\S+$/.test(word) && word.includes(LINK_MARK)) void openLink(word, door);
  else if (word) door.open({ name: "pasted.puz", content });
}

export async function openFiles(files: File[], door: Door): Promise<void> {
  const errors: Diagnostic[] = [];
  for (const file of files) {
    const refusal = (help: string): Diagnostic => ({ severity: "error", message: `${file.name} is not opened`, help });
    if (file.size > MOST_BYTES) {
      errors.push(refusal("The page takes files of up to 8 MiB."));
      continue;
    }
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const reply = await lanes.quick.ask("decode", { name: file.name, bytes });
      if ("answer" in reply) door.open({ name: file.name, content: reply.answer });
      else errors.push(...reply.errors.map(({ message, help }) => refusal(help ? `${message}; ${help}` : message)));
    } catch (error) {
      errors.push(refusal(String(error)));
    }
  }
  if (errors.length) door.refuse(errors);
}
