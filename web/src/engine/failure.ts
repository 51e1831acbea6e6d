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

/** Whether two house rules for the same game could not both have their way. */
export function isClash(error: unknown): boolean {
  return blocksOf(error).some(
    (it) => it.kind === "problem" && it.other !== null && it.message.includes("` clash: "),
  );
}

export function blocksOf(error: unknown): Block[] {
  return (error instanceof Failure ? error : Failure.saying(String(error))).blocks;
}
