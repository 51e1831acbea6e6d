import { signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import { XzReadableStream } from "xz-decompress";
import { fromBase64 } from "./base64";
import type { CallError } from "./bindings";
import { Failure } from "./failure";
import { serialQueue } from "./queue";
import type { Calls } from "./worker";
import LibraryWorker from "./worker?worker&inline";

/** Work that nobody wants any more gets this long to end by itself, which saves starting a worker. */
const GRACE_MS = 100;

export type Library = Remote<Calls>;

const compiled: Promise<WebAssembly.Module> = (async () => {
  const bytes = new XzReadableStream(
    fromBase64(document.getElementById("engine")?.textContent ?? ""),
  );
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(bytes, { headers }));
})();

/** A worker that does one job at a time. The only way to stop a job is to end the worker. */
export class Engine {
  /** From 0 to 1, if the running job has said. */
  readonly progress = signal<number | null>(null);
  private running: { worker: Worker; library: Promise<Library> } | null = null;
  private readonly inOrder = serialQueue();

  do<T>(job: (library: Library) => Promise<T>, cancel?: AbortSignal): Promise<T> {
    return this.inOrder(() => this.doNow(job, cancel));
  }

  private async doNow<T>(job: (library: Library) => Promise<T>, cancel?: AbortSignal): Promise<T> {
    const library = await this.start();
    cancel?.throwIfAborted();
    const abandoned = new Promise<never>((_, reject) => {
      cancel?.addEventListener("abort", () => setTimeout(reject, GRACE_MS, cancel.reason));
    });
    try {
      return await Promise.race([job(library), abandoned]);
    } catch (error) {
      if (typeof error === "string") throw new Failure(JSON.parse(error) as CallError);
      this.running?.worker.terminate();
      this.running = null;
      throw cancel?.aborted ? error : crash(error);
    } finally {
      this.progress.value = null;
    }
  }

  private start(): Promise<Library> {
    if (!this.running) {
      const worker = new LibraryWorker();
      const library = wrap<Calls>(worker);
      const report = (share: number): void => {
        if (this.running?.worker === worker) this.progress.value = share;
      };
      const started = compiled.then((module) => library.start(module, proxy(report)));
      this.running = { worker, library: started.then(() => library) };
    }
    return this.running.library;
  }
}

function crash(error: unknown): Failure {
  return /stack|recursion/i.test(String(error))
    ? Failure.saying(
        "this nests too deeply for a browser, and nothing has changed",
        "have fewer functions or brackets inside each other",
      )
    : Failure.saying(
        "houserule ran out of memory or met a bug, and nothing has changed",
        `the browser said: ${error}`,
      );
}

/** Plays, and answers whatever is quick. */
export const playEngine = new Engine();
/** Answers the question in view, so that long odds never hold up the game. */
export const oddsEngine = new Engine();
/** Runs tests, lint and the book, and reads and writes packs. */
export const toolEngine = new Engine();
