/** The pinned questions, answered under the rules as they are and as they were. */

import type { JSX } from "preact";
import { AsPlayed } from "../ask/AsPlayed";
import { isPinned, togglePin } from "../ask/pins";
import { oddsEngine } from "../engine/engine";
import { compareFromHere } from "../state/loading";
import { askSetup, isEdited, line, project } from "../state/workspace";
import { Blocks } from "../ui/Blocks";
import { Chart } from "../ui/Chart";
import { Button, NameForm } from "../ui/Controls";
import { Progress } from "../ui/Progress";
import { useJob } from "../ui/useJob";

export function Pinned(): JSX.Element {
  const { pins } = project.value;
  const latest = line.value?.trim();
  const lines = pins.length === 0 && latest ? [latest] : pins;
  return (
    <section class="pinned" aria-label="Pinned questions">
      <div class="row">
        <h2 class="grow">{pins.length === 0 && latest ? "Your question" : "Pinned questions"}</h2>
        {isEdited.value && (
          <Button class="quiet" onClick={compareFromHere}>
            Compare from here
          </Button>
        )}
      </div>
      {lines.length > 0 && <AsPlayed />}
      {lines.map((it) => (
        <Pin key={it} line={it} hasChart={lines.length === 1} />
      ))}
      <NameForm
        key={pins.length}
        label="Pin a question, to see each edit change it"
        action="Pin"
        onSubmit={(typed) => isPinned(typed) || togglePin(typed)}
      />
    </section>
  );
}

function Pin({ line, hasChart }: { line: string; hasChart: boolean }): JSX.Element {
  const setup = askSetup.value;
  const question = { line, with_baseline: isEdited.value, view: null };
  const job = useJob(oddsEngine, (library) => library.ask(setup, question), [setup]);
  const panel = job.value?.chart?.panels[0];
  return (
    <article class="pin" aria-label={line} aria-busy={job.state === "busy"}>
      <div class="row">
        <h3 class="grow">{line}</h3>
        <Button class="quiet" onClick={() => togglePin(line)}>
          {isPinned(line) ? "Unpin" : "Pin"}
        </Button>
      </div>
      <Progress engine={oddsEngine} job={job} />
      <div class={job.state === "done" ? "" : "stale"}>
        {hasChart && !job.failure && panel && <Chart panel={panel} height={170} />}
        <Blocks blocks={job.failure ?? job.value?.blocks ?? []} />
      </div>
    </article>
  );
}
