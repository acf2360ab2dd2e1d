// A worker with a queue. A search cannot be interrupted, so a request is stopped by replacing its worker.

import { XzReadableStream } from "xz-decompress";
import moduleUrl from "../../wasm/pkg/puzc_web_bg.wasm.xz?url";
import type { Arguments, FromWorker, Kind, News, Reply } from "./protocol";

/** A request that is no longer wanted may finish within this many milliseconds, which spares its worker. */
const GRACE = 80;

interface Job {
  kind: Kind;
  arguments: unknown;
  signal: AbortSignal | undefined;
  hear: ((news: News) => void) | undefined;
  finish: (reply: Reply<Kind>) => void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** It comes packed, since many hosts do not compress WebAssembly, and xz gives two thirds of what gzip does. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(moduleUrl);
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return WebAssembly.compile(await new Response(new XzReadableStream(response.body!)).arrayBuffer());
}

export class Lane {
  private worker: Worker | undefined;
  private running: Job | undefined;
  private waiting: Job[] = [];

  /** Once `signal` is aborted nothing more is heard of the request, and its promise is never settled. */
  ask<K extends Kind>(kind: K, args: Arguments<K>, signal?: AbortSignal, hear?: Job["hear"]): Promise<Reply<K>> {
    return new Promise((finish) => {
      const job: Job = { kind, arguments: args, signal, hear, finish };
      signal?.addEventListener("abort", () => setTimeout(() => this.abandon(job), GRACE));
      this.waiting.push(job);
      void this.next();
    });
  }

  private async next(): Promise<void> {
    if (this.running) return;
    this.waiting = this.waiting.filter((job) => !job.signal?.aborted);
    const job = (this.running = this.waiting.shift());
    if (!job) return;
    try {
      const module = await (compiled ??= compile());
      if (this.running !== job) return;
      this.worker ??= this.start(module);
      this.worker.postMessage({ kind: job.kind, arguments: job.arguments });
    } catch (error) {
      compiled = undefined;
      this.end({ errors: [{ severity: "error", message: "the solver could not be loaded", help: String(error) }] });
    }
  }

  private start(module: WebAssembly.Module): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      if ("crash" in data) this.crashed(data.crash);
      else if ("reply" in data) this.end(data.reply);
      else if (!this.running?.signal?.aborted) this.running?.hear?.(data.news);
    };
    worker.onerror = (event) => {
      if (worker === this.worker) this.crashed(event.message || "its script did not load");
    };
    worker.postMessage({ module });
    return worker;
  }

  private end(reply?: Reply<Kind>): void {
    const job = this.running;
    this.running = undefined;
    if (reply && !job?.signal?.aborted) job?.finish(reply);
    void this.next();
  }

  private dismissWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private abandon(job: Job): void {
    if (this.running !== job) return;
    this.dismissWorker();
    this.end();
  }

  private crashed(cause: string): void {
    this.dismissWorker();
    const message = "the solver crashed, and a new one has taken its place";
    const help = `Your text is safe. The puzzle may need more memory than the browser gives. (${cause})`;
    this.end({ errors: [{ severity: "error", message, help }] });
  }
}

/** Work of one lane never waits for that of another. */
export const lanes = {
  /** What needs no search: completion, files, small pictures. */
  quick: new Lane(),
  /** The picture and the verdict that follow the text. */
  verdict: new Lane(),
  /** The board of a game. */
  board: new Lane(),
  /** Whatever else the user has asked for. */
  tool: new Lane(),
};
