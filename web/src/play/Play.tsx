import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { table } from "../engine/engine";
import type { Part, Standing } from "../engine/types";
import { Blocks } from "../ui/Blocks";
import { Chart } from "../ui/Chart";
import { Button } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { LineInput } from "../ui/LineInput";
import { useJob } from "../ui/useJob";
import { Working } from "../ui/Working";
import { playing } from "../work/desk";
import { outline } from "../work/loading";
import { ActionForm } from "./ActionForm";
import { Extras } from "./Extras";
import { asked, isListingGames, log, play, realDice, running, unfinished } from "./playing";
import { Question } from "./Question";
import { Roster } from "./Roster";
import { SavedGames } from "./SavedGames";
import { Sheet } from "./Sheet";

/** The character or the group who acts next. */
const chosen = signal("");
const history: string[] = [];

export function Play(): JSX.Element {
  const [dialog, setDialog] = useState<"sheet" | "extras" | null>(null);
  const setup = playing.value;
  const job = useJob(table, (library) => library.standing(setup, chosen.value), [
    setup,
    chosen.value,
  ]);
  const [standing, rules] = [job.value, outline.value];
  const names = [
    ...(standing?.characters.map(({ name }) => name) ?? []),
    ...(standing?.groups ?? []),
  ];
  useEffect(() => {
    if (standing?.turn) chosen.value = standing.turn;
  }, [standing?.turn, standing?.round]);
  useEffect(() => {
    if (standing && !names.includes(chosen.value)) chosen.value = names[0] ?? "";
  }, [standing]);
  const close = (): void => setDialog(null);
  const choose = (name: string): void => {
    if (name === chosen.value && matchMedia("(width < 60rem)").matches) setDialog("sheet");
    chosen.value = name;
  };
  const sheets = standing && <Sheet standing={standing} />;
  return (
    <div class="play">
      <section class="cast" aria-label="Characters">
        {job.failure && <Blocks blocks={job.failure} />}
        {standing && <Roster standing={standing} chosen={chosen.value} onChoose={choose} />}
        <div class="beside">{dialog !== "sheet" && sheets}</div>
      </section>
      <Log />
      <section class="dock" aria-label="Actions">
        {standing && rules && names.includes(chosen.value) && (
          <ActionForm
            outline={rules}
            standing={standing}
            who={chosen.value}
            onWho={(name) => (chosen.value = name)}
          />
        )}
        {standing && <Moves standing={standing} onOpen={setDialog} />}
      </section>
      <CommandLine />
      {dialog === "sheet" && (
        <Dialog title="Sheet" onClose={close}>
          {sheets}
        </Dialog>
      )}
      {dialog === "extras" && standing && rules && (
        <Extras outline={rules} standing={standing} onClose={close} />
      )}
      {isListingGames.value && <SavedGames onClose={() => (isListingGames.value = false)} />}
      {asked.value && <Question asking={asked.value} />}
    </div>
  );
}

interface MovesProps {
  standing: Standing;
  onOpen: (dialog: "sheet" | "extras") => void;
}

function Moves({ standing, onOpen }: MovesProps): JSX.Element {
  const turn: Part[] = [["turn"], ...realDice()];
  const isBusy = unfinished.value > 0;
  return (
    <div class="moves">
      <Button disabled={standing.done === 0} onClick={() => play("undo")}>
        Undo
      </Button>
      <Button
        disabled={standing.characters.length === 0}
        aria-disabled={isBusy}
        onClick={() => isBusy || play(turn)}
      >
        {standing.turn ? "Next turn" : "Take turns"}
      </Button>
      <Button class="narrow" onClick={() => onOpen("sheet")}>
        Sheet
      </Button>
      <Button onClick={() => onOpen("extras")}>More</Button>
    </div>
  );
}

function Log(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = holder.current;
    const latest = element?.querySelector<HTMLElement>("article:last-of-type");
    // A long answer is read from its top, and a recap from its end.
    const isRecap = log.value.at(-1)?.line === null;
    if (!element || !latest) return;
    const scroll = (): void => {
      element.scrollTop = isRecap ? element.scrollHeight : latest.offsetTop - 8;
    };
    scroll();
    // The rest of the view may yet take some of its room.
    const resizing = new ResizeObserver(scroll);
    if (isRecap) resizing.observe(element);
    return () => resizing.disconnect();
  }, [log.value]);
  const stop = running.value;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <div class="log" ref={holder} role="log" aria-label="Log" tabIndex={0}>
      {log.value.length === 0 && (
        <p class="dim">
          {outline.value?.description} Choose someone and a skill, and roll. All that happens shows
          here, and is saved in this browser.
        </p>
      )}
      {log.value.map(({ number, line, blocks, chart }) => (
        <article key={number}>
          <h2>{line ?? "Earlier"}</h2>
          {chart?.panels[0] && <Chart panel={chart.panels[0]} height={200} />}
          <Blocks blocks={blocks} />
        </article>
      ))}
      <Working engine={table} job={{ state: stop ? "busy" : "done", stop: () => stop?.abort() }} />
    </div>
  );
}

function CommandLine(): JSX.Element {
  const [text, setText] = useState("");
  const back = useRef(0);
  const submit = (event: Event): void => {
    event.preventDefault();
    const line = text.trim();
    if (!line) return;
    history.push(line);
    back.current = 0;
    setText("");
    void play(line);
  };
  const recall = (event: KeyboardEvent): void => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    back.current = Math.max(0, Math.min(back.current + step, history.length));
    setText(history[history.length - back.current] ?? "");
  };
  return (
    <form class="command" onSubmit={submit}>
      <LineInput
        label="Command line"
        placeholder="Or type a command, such as help"
        isQuestion={false}
        value={text}
        onInput={setText}
        onKeyDown={recall}
      />
      <button type="submit">Run</button>
    </form>
  );
}
