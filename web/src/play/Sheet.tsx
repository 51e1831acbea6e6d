/** The chosen character's sheet and the game's. Each change to one is a line, which `undo` takes back. */

import type { JSX } from "preact";
import type { FieldRole, FieldStatus, GameStatus, SheetStatus } from "../engine/bindings";
import { outline } from "../state/loading";
import { AS_TYPED, Button } from "../ui/Controls";
import { REPEATS } from "../ui/doubleTaps";
import { play } from "./commands";
import { Items } from "./Items";

/** The library shows no more of a value than this. */
const LONGEST_SHOWN = 500;

const GROUPS: [FieldRole, string][] = [
  ["per_round", "This round"],
  ["stat", "Stats"],
  ["condition", "Conditions"],
  ["deck", "Cards left"],
  ["rank", "Ranks"],
];

export function Sheet({ status: { sheet, game } }: { status: GameStatus }): JSX.Element {
  return (
    <div class="sheet">
      {sheet && <Fields key={sheet.name} sheet={sheet} title={sheet.name} />}
      {sheet && <Items sheet={sheet} />}
      {sheet && (
        <Button class="quiet" onClick={() => play([["remove ", sheet.name]])}>
          Remove {sheet.name}
        </Button>
      )}
      {game && game.fields.length > 0 && <Fields sheet={game} title="Shared" />}
    </div>
  );
}

function Fields({ sheet, title }: { sheet: SheetStatus; title: string }): JSX.Element {
  return (
    <>
      <h3>
        {title} <small class="dim">{sheet.groups.join(", ")}</small>
      </h3>
      {GROUPS.map(([role, heading]) => {
        const fields = sheet.fields.filter((field) => field.role === role);
        return (
          fields.length > 0 && (
            <fieldset key={role} class={role}>
              <legend>{heading}</legend>
              {fields.map((field) =>
                field.kind === "switch" ? (
                  <Switch key={field.name} field={field} />
                ) : (
                  <Value key={field.name} field={field} />
                ),
              )}
            </fieldset>
          )
        );
      })}
    </>
  );
}

function helpFor({ name }: FieldStatus): string | undefined {
  const all = [...(outline.value?.fields ?? []), ...(outline.value?.shared ?? [])];
  return all.find((field) => field.name === name)?.help ?? undefined;
}

function Switch({ field }: { field: FieldStatus }): JSX.Element {
  const toggle = (event: Event): void => {
    event.preventDefault();
    void play(`set ${field.word} ${!field.is_on}`);
  };
  return (
    <label class="toggle" title={helpFor(field)}>
      <input type="checkbox" checked={field.is_on} onClick={toggle} />
      {(field.is_on && field.role === "condition" ? field.shown : field.name).replaceAll("_", " ")}
    </label>
  );
}

function Value({ field }: { field: FieldStatus }): JSX.Element {
  const { name, word, notes } = field;
  const shown = field.kind === "text" && field.shown === '""' ? "" : field.shown;
  const set = async (input: HTMLInputElement): Promise<void> => {
    const typed = input.value.trim();
    input.value = shown;
    const lacksBrackets = shown.startsWith("[") && !typed.startsWith("[");
    if (field.kind === "text") await play([[`set ${word} `, typed]]);
    else if (!typed) await play(`unset ${word}`);
    else await play([[`set ${word} ${lacksBrackets ? `[${typed}]` : typed}`]]);
  };
  // To store an edit of what is shown would lose the rest.
  const isPartial = [...shown].length >= LONGEST_SHOWN || shown.includes("\ufffd");
  const hasSteps = field.kind === "number" && field.role !== "rank" && field.role !== "deck";
  const button = (text: string, label: string, line: string): JSX.Element => (
    <Button
      class={hasSteps ? `quiet ${REPEATS}` : "quiet"}
      aria-label={`${label} ${name}`}
      onClick={() => play(line)}
    >
      {text}
    </Button>
  );
  return (
    <div class="field" title={helpFor(field)}>
      <span>
        {name.replaceAll("_", " ")} <small class="notice">{notes.join(", ")}</small>
      </span>
      {hasSteps && button("−", "Lower", `${word} -= 1`)}
      {field.role === "deck" ? (
        <>
          {button("Draw", "Draw from", `eval draw("${name}")`)}
          {button("Shuffle", "Shuffle", `unset ${word}`)}
          <b>{shown}</b>
        </>
      ) : (
        <input
          {...AS_TYPED}
          key={shown}
          class={field.kind === "number" ? "number" : ""}
          style={{ "--letters": shown.length }}
          aria-label={name}
          defaultValue={shown}
          readOnly={isPartial}
          title={isPartial ? `This cannot all be shown. To change it, type set ${word}` : undefined}
          onChange={({ currentTarget }) => set(currentTarget)}
        />
      )}
      {hasSteps && button("+", "Raise", `${word} += 1`)}
    </div>
  );
}
