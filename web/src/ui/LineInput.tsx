import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { playEngine } from "../engine/engine";
import { playSetup } from "../state/workspace";
import { AS_TYPED } from "./Controls";
import { useJob } from "./useJob";

const MOST_SUGGESTIONS = 30;

interface Props {
  label: string;
  placeholder: string;
  /** Whether `odds` may be left out. */
  isQuestion: boolean;
  value: string;
  onInput: (text: string) => void;
  onKeyDown?: (event: KeyboardEvent) => void;
}

/** A line of the command language, with a strip of the words that could come next. */
export function LineInput(props: Props): JSX.Element {
  const { value, isQuestion } = props;
  const input = useRef<HTMLInputElement>(null);
  const [cursor, setCursor] = useState<number | null>(null);
  const typed = cursor === null || (!value && !isQuestion) ? null : value.slice(0, cursor);
  const setup = playSetup.value;
  const job = useJob(
    playEngine,
    async (library) =>
      typed === null ? null : { typed, ...(await library.complete(setup, typed, isQuestion)) },
    [typed, setup],
  );
  const found = typed !== null && job.value ? job.value : { typed, begun: "", words: [] };
  const words = found.words.filter((word) => word !== found.begun).slice(0, MOST_SUGGESTIONS);

  const take = (word: string): void => {
    const before = found.typed ?? "";
    const start = before.slice(0, before.length - found.begun.length);
    const made = start + word + (/[=.]$/.test(word) ? "" : " ");
    const whole = made + value.slice(cursor ?? 0).trimStart();
    if (input.current) input.current.value = whole;
    input.current?.setSelectionRange(made.length, made.length);
    props.onInput(whole);
    setCursor(made.length);
  };
  const follow = (): void => setCursor(input.current?.selectionStart ?? null);
  const onKeyDown = (event: KeyboardEvent): void => {
    // With no word begun, Tab moves on as it does anywhere.
    const isTab = event.key === "Tab" && !event.shiftKey;
    if (isTab && found.typed === typed && found.begun && words[0]) {
      event.preventDefault();
      take(words[0]);
    } else if (event.key === "Escape") setCursor(null);
    props.onKeyDown?.(event);
  };
  return (
    <div class="line-input">
      <input
        {...AS_TYPED}
        ref={input}
        aria-label={props.label}
        placeholder={props.placeholder}
        value={value}
        onInput={({ currentTarget }) => {
          props.onInput(currentTarget.value);
          follow();
        }}
        onKeyDown={onKeyDown}
        onKeyUp={({ key }) => key.startsWith("Arrow") && follow()}
        onClick={follow}
        onBlur={() => setCursor(null)}
      />
      <div class="suggestions">
        {words.map((word) => (
          <button
            type="button"
            tabIndex={-1}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => take(word)}
          >
            {word}
          </button>
        ))}
      </div>
    </div>
  );
}
