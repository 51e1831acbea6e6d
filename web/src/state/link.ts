/** A link's fragment: `v1.`, and then JSON, deflated and in URL-safe base64. Every release reads it. */

import { fromBase64, toBase64 } from "../engine/base64";
import type { Bundle } from "../engine/bindings";
import { Failure } from "../engine/failure";
import { checkPackSize, isPackPath, LARGEST_PACK, MOST_PINS, members, tooLarge } from "./project";

const VERSION = "v1.";
/** JSON can take six bytes to spell one, and the rest is for names and questions. */
const LARGEST_JSON = 7 * LARGEST_PACK;
/** Firefox opens no address of more than 1 MiB, and Chromium none of more than 2. */
export const LONGEST_LINK = 1_000_000;

export interface Shared extends Bundle {
  pins: string[];
  line: string;
}

function checkSize({ files }: Bundle): void {
  const texts = Object.values(files);
  checkPackSize(texts.length, new Blob(texts).size);
}

/** It refuses whatever could not be opened again. */
export async function toFragment(shared: Shared): Promise<string> {
  checkSize(shared);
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
  checkSize(shared);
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
    if (size > LARGEST_JSON) {
      await reader.cancel();
      throw tooLarge();
    }
  }
}

function isShared(value: unknown): value is Shared {
  const { ruleset, files, pins, line }: Partial<Record<keyof Shared, unknown>> = Object(value);
  const isText = (text: unknown): boolean => typeof text === "string";
  return (
    typeof ruleset === "string" &&
    files instanceof Object &&
    members({ ruleset, files: {} }).every(({ path }) => isPackPath(path)) &&
    Object.entries(files).every(([path, text]) => isPackPath(path) && isText(text)) &&
    Array.isArray(pins) &&
    pins.length <= MOST_PINS &&
    pins.every(isText) &&
    isText(line)
  );
}
