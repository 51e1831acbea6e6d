/** A link's fragment: `v1.`, and then JSON, deflated and in URL-safe base64. Every release reads it. */

import { fromBase64, toBase64 } from "../engine/base64";
import { Failure } from "../engine/failure";
import type { Bundle } from "../engine/types";
import { isPackPath, MOST_FILES, MOST_PINS } from "./project";

const VERSION = "v1.";
const LARGEST = 8 << 20;
const LONGEST_LINE = 20_000;

export interface Shared extends Bundle {
  pins: string[];
  line: string;
}

export async function toFragment(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify(shared)]).stream();
  const base64 = await toBase64(json.pipeThrough(new CompressionStream("deflate")));
  return VERSION + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromFragment(fragment: string): Promise<Shared> {
  if (/^v\d+\./.test(fragment) && !fragment.startsWith(VERSION)) {
    throw Failure.saying("this link was made by a later houserule", "open it in that one");
  }
  const damaged = Failure.saying(
    "this link is cut off or damaged, so it was not opened",
    "ask for it again, or for the game as a zip or as one page",
  );
  // A sentence's punctuation often sticks to the end of a link.
  const base64 = fragment.slice(VERSION.length).replace(/[.,;:!?)\]>'"]+$/, "");
  const shared = await unpack(base64.replaceAll("-", "+").replaceAll("_", "/")).catch((error) => {
    throw error instanceof Failure ? error : damaged;
  });
  if (!isShared(shared)) throw damaged;
  return shared;
}

async function unpack(base64: string): Promise<unknown> {
  const reader = fromBase64(base64).pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; ; ) {
    const { value } = await reader.read();
    if (!value) return JSON.parse(await new Blob(chunks).text());
    chunks.push(value);
    size += value.length;
    if (size > LARGEST) {
      await reader.cancel();
      throw Failure.saying("this link is too large, so it was not opened", "one may hold 8 MiB");
    }
  }
}

function isShared(value: unknown): value is Shared {
  const { ruleset, files, pins, line }: Partial<Record<keyof Shared, unknown>> = Object(value);
  const isLine = (text: unknown): boolean =>
    typeof text === "string" && text.length <= LONGEST_LINE;
  const entries = files && typeof files === "object" ? Object.entries(files) : null;
  return (
    typeof ruleset === "string" &&
    isPackPath(ruleset) &&
    entries !== null &&
    entries.length <= MOST_FILES &&
    entries.every(([path, text]) => isPackPath(path) && typeof text === "string") &&
    Array.isArray(pins) &&
    pins.length <= MOST_PINS &&
    pins.every(isLine) &&
    isLine(line)
  );
}
