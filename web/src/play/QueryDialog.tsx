import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Blocks } from "../ui/Blocks";
import { AS_TYPED, Button } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import type { OpenQuery } from "./commands";

/** Asks for a decision, or for what real dice and cards show. Closing it gives the line up. */
export function QueryDialog({ open }: { open: OpenQuery }): JSX.Element {
  const { query, blocks, answer } = open;
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    form.current?.reset();
    form.current?.querySelector<HTMLElement>("input, button")?.focus();
  }, [open]);
  const submit = (event: Event): void => {
    event.preventDefault();
    answer(form.current?.querySelector("input")?.value ?? "");
  };
  const isDecision = query.hint !== null;
  return (
    <Dialog title={query.words} onClose={() => answer(null)}>
      <Blocks blocks={blocks} />
      <form ref={form} class="row bottom" onSubmit={submit}>
        {query.answers.map((word) => (
          <Button class="grow" onClick={() => answer(word)}>
            {word}
          </Button>
        ))}
        {query.answers.length === 0 && (
          <>
            <label class="whole">
              {isDecision ? "Your answer" : "What came up, such as 3 5"}
              <input
                {...AS_TYPED}
                autofocus
                required={!isDecision}
                pattern={isDecision ? undefined : ".*\\S.*"}
                placeholder={query.hint ?? ""}
              />
            </label>
            <button type="submit" class="primary grow">
              Done
            </button>
            {!isDecision && <Button onClick={() => answer("")}>Do it for me</Button>}
          </>
        )}
      </form>
    </Dialog>
  );
}
