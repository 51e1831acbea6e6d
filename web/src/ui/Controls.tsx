/** Small controls that several views use. */

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { attempt } from "../state/notifications";

interface ButtonProps {
  onClick: () => unknown;
  children: ComponentChildren;
  class?: string;
  disabled?: boolean;
  "aria-label"?: string;
  "aria-pressed"?: boolean;
  "aria-current"?: boolean;
  "aria-disabled"?: boolean;
}

/** If what it does fails, the user is told. */
export function Button({ onClick, ...rest }: ButtonProps): JSX.Element {
  return <button type="button" {...rest} onClick={() => attempt(async () => onClick())} />;
}

type CardProps = Pick<ButtonProps, "onClick" | "disabled" | "children"> & { title: string };

/** A large button, with smaller words under its title. */
export function Card({ title, children, ...rest }: CardProps): JSX.Element {
  return (
    <Button class="card" {...rest}>
      <b>{title}</b> <small>{children}</small>
    </Button>
  );
}

/** For a `select`: each value, with its label if that differs. */
export function optionList(all: Iterable<string | [string, string]>): JSX.Element[] {
  return [...all].map((it) => {
    const [value, label] = typeof it === "string" ? [it, it] : it;
    return (
      <option key={value} value={value}>
        {label}
      </option>
    );
  });
}

interface PickerProps {
  accept?: string;
  isFolder?: boolean;
  onPick: (files: [File, ...File[]]) => Promise<unknown>;
  children: ComponentChildren;
}

export function FilePicker({ accept, isFolder, onPick, children }: PickerProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const picked = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const [first, ...rest] = currentTarget.files ?? [];
    currentTarget.value = "";
    if (first) void attempt(() => onPick([first, ...rest]));
  };
  const open = (): void => {
    input.current?.toggleAttribute("webkitdirectory", isFolder === true);
    input.current?.click();
  };
  return (
    <>
      <Button onClick={open}>{children}</Button>
      <input ref={input} type="file" accept={accept} hidden onChange={picked} />
    </>
  );
}

export function Delete({ what, onDelete }: { what: string; onDelete: () => unknown }): JSX.Element {
  return (
    <Button class="quiet" aria-label={`Delete ${what}`} onClick={onDelete}>
      Delete
    </Button>
  );
}

interface NameProps {
  label: string;
  action: string;
  initial?: string;
  placeholder?: string;
  isFocused?: boolean;
  onSubmit: (text: string) => unknown;
}

/** One box of text, and a button. */
export function NameForm(props: NameProps): JSX.Element {
  const [text, setText] = useState(props.initial ?? "");
  const submit = (event: Event): void => {
    event.preventDefault();
    void attempt(async () => props.onSubmit(text.trim()));
  };
  return (
    <form class="row bottom" onSubmit={submit}>
      <label class="grow">
        {props.label}
        <input
          {...AS_TYPED}
          required
          autofocus={props.isFocused}
          value={text}
          placeholder={props.placeholder}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <button type="submit">{props.action}</button>
    </form>
  );
}

/** Keeps a phone from correcting names and dice. */
export const AS_TYPED = {
  autocomplete: "off",
  autocapitalize: "none",
  autocorrect: "off",
  spellcheck: false,
} as const;

export function when(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
