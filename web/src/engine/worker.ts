// Runs the library, one request at a time.

import start, { call, decode } from "../../wasm/pkg/puzc_web";
import type { FromWorker, Kind, News, Reply, Request, ToWorker } from "./protocol";

let started: Promise<unknown> | undefined;

function tell(message: FromWorker): void {
  postMessage(message);
}

// The library's side looks this up by name.
Object.assign(globalThis, { reportProgress: (news: string) => tell({ news: JSON.parse(news) as News }) });

function answer(request: Request): string {
  if (request.kind === "decode") return decode(request.arguments.name, request.arguments.bytes);
  // Half of a surrogate pair would be an escape that JSON readers refuse.
  const whole = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
  return call(JSON.stringify({ [request.kind]: request.arguments }, whole));
}

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    started = start({ module_or_path: data.module });
    return;
  }
  try {
    await started;
    tell({ reply: JSON.parse(answer(data)) as Reply<Kind> });
  } catch (error) {
    tell({ crash: String(error) });
  }
};
