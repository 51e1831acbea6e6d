/** Bytes as text, which is how the page holds the library, and a link its rules. */

/** Few enough bytes to pass as arguments. */
const PIECE = 1 << 13;

export function fromBase64(text: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Blob([bytes]).stream();
}

export async function toBase64(stream: ReadableStream): Promise<string> {
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += PIECE) {
    pieces.push(String.fromCharCode(...bytes.subarray(at, at + PIECE)));
  }
  return btoa(pieces.join(""));
}
