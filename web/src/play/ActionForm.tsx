/** A skill's options as a form, with the chance before the roll. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type {
  ActionOutline,
  GameStatus,
  ItemStatus,
  OddsAnswer,
  OptionOutline,
  RulesOutline,
} from "../engine/bindings";
import { type Library, oddsEngine } from "../engine/engine";
import type { LinePart } from "../engine/worker";
import { askSetup, generation } from "../state/workspace";
import { AS_TYPED, optionList } from "../ui/Controls";
import { type Job, useJob } from "../ui/useJob";
import { hasRealDice, play, realDice, unfinished } from "./commands";
import { copyLabel } from "./Items";

/** These outlast a visit to another view. */
const chosenAction = signal("");
/** The options for the next roll, and whose turn they were chosen for. */
const chosen = signal({ turnKey: "", given: {} as Record<string, string> });
const showsOptions = signal(matchMedia("(width >= 60rem)").matches);

interface Props {
  outline: RulesOutline;
  status: GameStatus;
  who: string;
  onWho: (name: string) => void;
}

/** Every skill's actions, and then those of each item that is held. */
function actionsFor({ skills }: RulesOutline, held: ItemStatus[]): ActionOutline[] {
  return skills.flatMap(({ name, is_item, actions, help }) => {
    const own = actions.map((action) => ({ ...action, help: action.help ?? help }));
    if (!is_item) return own;
    const copies = held.filter((item) => item.name === name);
    return copies.flatMap(({ word, notes }) =>
      own.map((action) => ({
        ...action,
        words: word + action.words.slice(name.length),
        title: copies.length > 1 ? `${action.title} (${notes.join(", ")})` : action.title,
      })),
    );
  });
}

/** An option that takes an item, as a choice among these copies. */
function amongCopies(option: OptionOutline, held: ItemStatus[]): OptionOutline {
  if (option.item_kind === null) return option;
  const copies = held.filter(({ kind }) => kind === option.item_kind);
  const ifHeld = (word: string | null): string | null =>
    copies.some((copy) => copy.word === word) ? word : null;
  return {
    ...option,
    kind: "choice",
    choices: copies.map((copy) => [copy.word, copyLabel(copy, copies)]),
    default: ifHeld(option.default),
    example: ifHeld(option.example),
  };
}

export function ActionForm({ outline, status, who, onWho }: Props): JSX.Element | null {
  // A group has no sheet.
  const held = status.sheet?.name === who ? status.sheet.items : null;
  const actions = actionsFor(outline, held ?? []);
  const action = actions.find(({ words }) => words === chosenAction.value) ?? actions[0];
  const characters = status.characters.map(({ name }) => name);
  const everyone = [...characters, ...status.groups];
  const declared = action?.options.filter((option) => !option.is_decision) ?? [];
  const options = declared.map((option) => (held ? amongCopies(option, held) : option));

  const turnKey = JSON.stringify([generation.value, status.round, status.turn, who]);
  const given = chosen.value.turnKey === turnKey ? chosen.value.given : {};
  useLayoutEffect(() => {
    chosen.value = { turnKey, given };
  }, [turnKey]);
  const keyOf = (option: OptionOutline): string => `${action?.words} ${option.name}`;

  const textFor = (option: OptionOutline): string => {
    const typed = given[keyOf(option)];
    const isPerson = option.kind.startsWith("character");
    const other = isPerson ? characters.find((name) => name !== who) : option.choices[0]?.[0];
    const usual = option.default ?? (option.is_required ? (option.example ?? other) : null);
    const known = isPerson
      ? everyone.filter((name) => name !== who)
      : option.choices.map(([word]) => word);
    const isGone = (isPerson || option.kind === "choice") && !!typed && !known.includes(typed);
    return (isGone ? null : typed) ?? usual ?? "";
  };
  const changed = options.filter((it) => textFor(it) !== "" && textFor(it) !== it.default);
  const partFor = (it: OptionOutline): LinePart =>
    it.kind === "switch" && textFor(it) === "yes" ? [it.name] : [it.prefix, textFor(it)];
  const parts: LinePart[] = [["", who], [action?.words ?? ""], ...changed.map(partFor)];
  const setup = askSetup.value;
  const ask = async (library: Library): Promise<OddsAnswer> => {
    const line = `odds ${await library.joinLine(parts)}`;
    return library.ask(setup, { line, with_baseline: false, view: null });
  };
  const odds = useJob(oddsEngine, ask, [JSON.stringify(parts), setup]);
  if (!action) return null;

  const control = (option: OptionOutline): JSX.Element => (
    <Option
      key={option.name}
      option={option}
      people={option.prefix === "vs " || option.kind === "characters" ? everyone : characters}
      value={textFor(option)}
      onChange={(text) => (chosen.value = { turnKey, given: { ...given, [keyOf(option)]: text } })}
    />
  );
  const isMain = (option: OptionOutline): boolean => option.is_required || option.prefix === "vs ";
  const [rest, inUse] = [options.filter((it) => !isMain(it)), changed.filter((it) => !isMain(it))];
  const isBusy = unfinished.value > 0;
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (isBusy || !(await play([...parts, ...realDice()]))) return;
    // An opponent stays, since to go back to the first in the list would be to choose another.
    const opponents = options.filter(({ prefix }) => prefix === "vs ").map(keyOf);
    const kept = Object.entries(chosen.value.given).filter(
      ([key, text]) => opponents.includes(key) || text !== given[key],
    );
    chosen.value = { ...chosen.value, given: Object.fromEntries(kept) };
  };
  return (
    <form class="action" onSubmit={submit}>
      <div class="controls">
        <label>
          Who
          <select value={who} onChange={({ currentTarget }) => onWho(currentTarget.value)}>
            {optionList(everyone)}
          </select>
        </label>
        <label>
          Does
          <select
            value={action.words}
            onChange={({ currentTarget }) => (chosenAction.value = currentTarget.value)}
          >
            {optionList(actions.map(({ words, title }) => [words, title]))}
          </select>
        </label>
        {options.filter(isMain).map(control)}
      </div>
      <details
        open={showsOptions.value}
        onToggle={({ currentTarget }) => (showsOptions.value = currentTarget.open)}
      >
        <summary>
          Options
          {inUse.length > 0 && `: ${inUse.map(({ title }) => title.toLowerCase()).join(", ")}`}
        </summary>
        <p class="dim">
          {action.help} {action.cost && `Costs ${action.cost}.`}
        </p>
        <div class="controls">{rest.filter(({ kind }) => kind !== "switch").map(control)}</div>
        <div class="switches">
          {rest.filter(({ kind }) => kind === "switch").map(control)}
          <label class="toggle">
            <input
              type="checkbox"
              checked={hasRealDice.value}
              onChange={() => (hasRealDice.value = !hasRealDice.value)}
            />
            Real dice
          </label>
        </div>
      </details>
      <div class="row">
        <Chance odds={odds} />
        <button type="submit" class="primary roll" aria-disabled={isBusy}>
          Roll
        </button>
      </div>
    </form>
  );
}

interface OptionProps {
  option: OptionOutline;
  people: string[];
  value: string;
  onChange: (text: string) => void;
}

function Option({ option, people, value, onChange }: OptionProps): JSX.Element {
  const { kind, title, notes, help } = option;
  const words = (
    <span>
      {title} <small>{notes.filter((note) => note !== "required").join(", ")}</small>
    </span>
  );
  if (kind === "switch") {
    return (
      <label class="toggle" title={help ?? undefined}>
        <input
          type="checkbox"
          checked={value === "yes"}
          onChange={() => onChange(value === "yes" ? "no" : "yes")}
        />
        {words}
      </label>
    );
  }
  const take = (event: { currentTarget: { value: string } }): void =>
    onChange(event.currentTarget.value);
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: each branch is one.
    <label title={help ?? undefined}>
      {words}
      {kind === "number" ? (
        <input type="number" value={value} onInput={take} />
      ) : kind === "text" ? (
        <input {...AS_TYPED} value={value} onInput={take} />
      ) : (
        <select value={value} onChange={take}>
          {option.default === null && !option.is_required && <option value="">—</option>}
          {optionList(kind === "choice" ? option.choices : people)}
        </select>
      )}
    </label>
  );
}

function Chance({ odds }: { odds: Job<OddsAnswer> }): JSX.Element {
  const problem = odds.failure?.find((block) => block.kind === "problem");
  const trouble = odds.failure
    ? problem?.message.replaceAll("`", "")
    : odds.value?.headline.refusal;
  return (
    <output
      class={odds.state === "done" ? "chance grow" : "chance grow stale"}
      aria-label="The chance"
      aria-busy={odds.state === "busy"}
    >
      {trouble ? (
        <small class="notice">{trouble}</small>
      ) : (
        odds.value?.headline.figures.map(([label, shown]) => (
          <span>
            <b>{shown}</b> <small>{label}</small>
          </span>
        ))
      )}
    </output>
  );
}
