import { useEffect, useRef, useState } from "preact/hooks";
import type { Block } from "../engine/bindings";
import type { Engine, Library } from "../engine/engine";
import { blocksOf } from "../engine/failure";

export interface Job<T> {
  /** The last answer that there was, which stays while another is sought or has failed. */
  value: T | null;
  failure: Block[] | null;
  state: "busy" | "done" | "stopped";
  stop: () => void;
  again: () => void;
}

/** Does some work whenever its `inputs` change, and drops any that they have made pointless. */
export function useJob<T>(
  engine: Engine,
  run: (library: Library) => Promise<T>,
  inputs: unknown[],
): Job<T> {
  type Result = Pick<Job<T>, "value" | "failure" | "state">;
  const [result, setResult] = useState<Result>({ value: null, failure: null, state: "busy" });
  const [tries, setTries] = useState(0);
  const current = useRef<AbortController | null>(null);
  useEffect(() => {
    const controller = new AbortController();
    const note = (changes: Partial<Result>): void => {
      if (!controller.signal.aborted) setResult((before) => ({ ...before, ...changes }));
    };
    current.current = controller;
    note({ state: "busy" });
    engine.do(run, controller.signal).then(
      (value) => note({ value, failure: null, state: "done" }),
      (error) => note({ failure: blocksOf(error), state: "done" }),
    );
    return () => controller.abort();
  }, [...inputs, tries]);
  const stop = (): void => {
    current.current?.abort();
    setResult((before) => ({ ...before, failure: null, state: "stopped" }));
  };
  return { ...result, stop, again: () => setTries(tries + 1) };
}
