/** What a character holds, with a way to give and to take. */

import type { JSX } from "preact";
import type { ItemStatus, KindOutline, SheetStatus } from "../engine/bindings";
import { outline } from "../state/loading";
import { Button, optionList } from "../ui/Controls";
import { play } from "./commands";

const inWords = (name: string): string => name.replaceAll("_", " ");

/** Tells a copy from the others of its item, where they differ. */
export function copyLabel({ name, notes }: ItemStatus, held: ItemStatus[]): string {
  const hasRival = held.filter((other) => other.name === name).length > 1;
  return hasRival && notes.length > 0 ? `${inWords(name)} (${notes.join(", ")})` : inWords(name);
}

export function Items({ sheet }: { sheet: SheetStatus }): JSX.Element {
  const kinds = outline.value?.kinds.filter(({ items }) => items.length > 0) ?? [];
  return (
    <>
      {kinds.map(({ name }) => {
        const held = sheet.items.filter(({ kind }) => kind === name);
        return (
          held.length > 0 && (
            <fieldset key={name} class="items">
              <legend>{inWords(name)}</legend>
              {held.map((item) => (
                <Item key={item.word} item={item} holder={sheet.name} />
              ))}
            </fieldset>
          )
        );
      })}
      {kinds.length > 0 && <Give kinds={kinds} holder={sheet.name} />}
    </>
  );
}

function Item({ item, holder }: { item: ItemStatus; holder: string }): JSX.Element {
  const { name, word, count, notes, help } = item;
  return (
    <div class="field" title={help ?? undefined}>
      <span>
        {inWords(name)}
        {count > 1 && ` ×${count}`} <small class="dim">{inWords(notes.join(", "))}</small>
      </span>
      <Button
        class="quiet"
        aria-label={`Take ${inWords(word)}`}
        onClick={() => play([["take ", holder], [word]])}
      >
        Take
      </Button>
    </div>
  );
}

function Give({ kinds, holder }: { kinds: KindOutline[]; holder: string }): JSX.Element {
  const give = (event: Event & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    void play([["give ", holder], [String(new FormData(event.currentTarget).get("item"))]]);
  };
  return (
    <form class="row give" onSubmit={give}>
      <select class="grow" name="item" aria-label="Item to give">
        {kinds.map(({ name, items }) => (
          <optgroup key={name} label={inWords(name)}>
            {optionList(items.map((item) => [item, inWords(item)]))}
          </optgroup>
        ))}
      </select>
      <button type="submit">Give</button>
    </form>
  );
}
