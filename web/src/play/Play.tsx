import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GameStatus } from "../engine/bindings";
import { playEngine } from "../engine/engine";
import type { LinePart } from "../engine/worker";
import { outline } from "../state/loading";
import { playSetup } from "../state/workspace";
import { Blocks } from "../ui/Blocks";
import { Chart } from "../ui/Chart";
import { Button } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { LineInput } from "../ui/LineInput";
import { Progress } from "../ui/Progress";
import { useJob } from "../ui/useJob";
import { ActionForm } from "./ActionForm";
import { asked, isListingGames, log, play, realDice, running, unfinished } from "./commands";
import { MoreDialog } from "./MoreDialog";
import { QueryDialog } from "./QueryDialog";
import { Roster } from "./Roster";
import { SavedGames } from "./SavedGames";
import { Sheet } from "./Sheet";

/** The character or the group who acts next. */
const chosen = signal("");
const history: string[] = [];

export function Play(): JSX.Element {
  const [dialog, setDialog] = useState<"sheet" | "more" | null>(null);
  const setup = playSetup.value;
  const job = useJob(playEngine, (library) => library.status(setup, chosen.value), [
    setup,
    chosen.value,
  ]);
  const [status, rules] = [job.value, outline.value];
  const names = [...(status?.characters.map(({ name }) => name) ?? []), ...(status?.groups ?? [])];
  useEffect(() => {
    if (status?.turn) chosen.value = status.turn;
  }, [status?.turn, status?.round]);
  useEffect(() => {
    if (status && !names.includes(chosen.value)) chosen.value = names[0] ?? "";
  }, [status]);
  const close = (): void => setDialog(null);
  const choose = (name: string): void => {
    if (name === chosen.value && matchMedia("(width < 60rem)").matches) setDialog("sheet");
    chosen.value = name;
  };
  const sheets = status && <Sheet status={status} />;
  return (
    <div class="play">
      <section class="cast" aria-label="Characters">
        {job.failure && <Blocks blocks={job.failure} />}
        {status && <Roster status={status} chosen={chosen.value} onChoose={choose} />}
        <div class="beside">{dialog !== "sheet" && sheets}</div>
      </section>
      <Log />
      <section class="dock" aria-label="Actions">
        {status && rules && names.includes(chosen.value) && (
          <ActionForm
            outline={rules}
            status={status}
            who={chosen.value}
            onWho={(name) => (chosen.value = name)}
          />
        )}
        {status && <Moves status={status} onOpen={setDialog} />}
      </section>
      <CommandLine />
      {dialog === "sheet" && (
        <Dialog title="Sheet" onClose={close}>
          {sheets}
        </Dialog>
      )}
      {dialog === "more" && status && rules && (
        <MoreDialog outline={rules} status={status} onClose={close} />
      )}
      {isListingGames.value && <SavedGames onClose={() => (isListingGames.value = false)} />}
      {asked.value && <QueryDialog open={asked.value} />}
    </div>
  );
}

interface MovesProps {
  status: GameStatus;
  onOpen: (dialog: "sheet" | "more") => void;
}

function Moves({ status, onOpen }: MovesProps): JSX.Element {
  const turn: LinePart[] = [["turn"], ...realDice()];
  const isBusy = unfinished.value > 0;
  return (
    <div class="moves">
      <Button disabled={status.done === 0} onClick={() => play("undo")}>
        Undo
      </Button>
      <Button
        disabled={status.characters.length === 0}
        aria-disabled={isBusy}
        onClick={() => isBusy || play(turn)}
      >
        {status.turn ? "Next turn" : "Take turns"}
      </Button>
      <Button class="narrow" onClick={() => onOpen("sheet")}>
        Sheet
      </Button>
      <Button onClick={() => onOpen("more")}>More</Button>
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
      <Progress
        engine={playEngine}
        job={{ state: stop ? "busy" : "done", stop: () => stop?.abort() }}
      />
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
