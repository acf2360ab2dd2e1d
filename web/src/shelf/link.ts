// A puzzle in the fragment of a link, which a browser sends to no server: deflated JSON in URL-safe Base64.

import type { Opening } from "./shelf";

export const LINK_MARK = "#puzzle=";

/** A small link could otherwise unpack to gigabytes. */
const MOST_BYTES = 4 << 20;

export interface Shared extends Required<Omit<Opening, "isExample">> {
  /** Whether it opens as a game, with the answer hidden. */
  play: boolean;
}

export async function toLink(shared: Shared): Promise<string> {
  const plain = new Blob([JSON.stringify(shared)]);
  if (plain.size > MOST_BYTES) throw new Error("it is too long for a link");
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return new URL(LINK_MARK + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

/** Rejects if the link is cut short, too large, or not one of ours. */
export async function fromLink(link: string): Promise<Shared> {
  const base64 = link.slice(link.indexOf(LINK_MARK) + LINK_MARK.length);
  const packed = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  const plain = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited());
  const { name, content, index, uses, play } = (await new Response(plain).json()) as Record<string, unknown>;
  const isIndex = typeof index === "number" && Number.isInteger(index) && index >= 0 && index < MOST_BYTES;
  if (typeof name !== "string" || typeof content !== "string" || !isIndex || !isFiles(uses)) {
    throw new Error("it holds no puzzle");
  }
  return { name, content, index, uses, play: play === true };
}

function isFiles(files: unknown): files is Record<string, string> {
  const isObject = typeof files === "object" && files !== null && !Array.isArray(files);
  return isObject && Object.values(files).every((content) => typeof content === "string");
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Error("it is too large");
      controller.enqueue(chunk);
    },
  });
}
