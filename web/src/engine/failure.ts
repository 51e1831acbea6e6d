import type { Block } from "./bindings";

/** Something that went wrong, in words for the user. */
export class Failure extends Error {
  constructor(readonly blocks: Block[]) {
    super("houserule could not do that");
  }

  static saying(message: string, help: string | null = null): Failure {
    return new Failure([
      { kind: "problem", is_error: true, message, help, place: null, other: null, callers: [] },
    ]);
  }
}

export function blocksOf(error: unknown): Block[] {
  return (error instanceof Failure ? error : Failure.saying(String(error))).blocks;
}
