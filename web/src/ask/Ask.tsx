import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { OddsQuestion } from "../engine/bindings";
import { oddsEngine } from "../engine/engine";
import { outline } from "../state/loading";
import { askSetup, line, project } from "../state/workspace";
import { Blocks } from "../ui/Blocks";
import { Chart } from "../ui/Chart";
import { Button } from "../ui/Controls";
import { LineInput } from "../ui/LineInput";
import { Progress } from "../ui/Progress";
import { useIsStable } from "../ui/useIsStable";
import { useJob } from "../ui/useJob";
import { AsPlayed } from "./AsPlayed";
import { EXPORTS, exportAnswer } from "./exports";
import { isPinned, togglePin } from "./pins";

type View = OddsQuestion["view"];

const VIEWS: [View, string][] = [
  [null, "Summary"],
  ["exactly", "Exactly"],
  ["at_least", "At least"],
  ["at_most", "At most"],
];
/** A half-typed line is seldom right, so its error waits for a pause. */
const PAUSE_MS = 700;
const DICE_EXAMPLES = ["3d6 vs 2d10", "4d6kh3", "(n)d6 for n=1..6"];

export function Ask(): JSX.Element {
  const [view, setView] = useState<View>(null);
  const [typed, setup] = [line.value ?? "", askSetup.value];
  const question: OddsQuestion = { line: typed.trim(), with_baseline: false, view };
  const job = useJob(
    oddsEngine,
    async (library) =>
      question.line ? { question, answer: await library.ask(setup, question) } : null,
    [question.line, view, setup],
  );
  const hasPaused = useIsStable(typed, PAUSE_MS);
  const shown = job.value;
  const isStale = job.failure !== null || job.state !== "done";
  return (
    <div class="ask">
      <div class="question">
        <LineInput
          label="What do you want the odds of?"
          placeholder="Dice such as 3d6, or someone and a skill"
          isQuestion
          value={typed}
          onInput={(text) => (line.value = text)}
        />
        <Button
          disabled={!question.line}
          aria-pressed={isPinned(typed)}
          onClick={() => togglePin(typed)}
        >
          {isPinned(typed) ? "Pinned" : "Pin"}
        </Button>
      </div>
      <Examples title="Pinned" lines={project.value.pins} />
      <Examples title="Try" lines={[...(outline.value?.examples ?? []), ...DICE_EXAMPLES]} />
      <Progress engine={oddsEngine} job={job} />
      <div aria-live="polite">{job.failure && hasPaused && <Blocks blocks={job.failure} />}</div>
      {shown && (
        <section
          class={isStale ? "answer stale" : "answer"}
          aria-label="Answer"
          aria-busy={isStale}
        >
          <div class="toolbar">
            <fieldset class="segments" aria-label="Which chance to show">
              {VIEWS.map(([name, title]) => (
                <Button aria-pressed={name === view} onClick={() => setView(name)}>
                  {title}
                </Button>
              ))}
            </fieldset>
            <fieldset class="exports" aria-label="Download">
              <span class="dim">Save as</span>
              {Object.entries(EXPORTS).map(([title, kind]) => (
                <Button
                  class="quiet"
                  disabled={isStale || (kind.format === "svg" && !shown.answer.chart)}
                  onClick={() => exportAnswer(setup, shown.question, kind)}
                >
                  {title}
                </Button>
              ))}
            </fieldset>
          </div>
          <div class="panels">
            {shown.answer.chart && <h2>{shown.answer.chart.title}</h2>}
            {shown.answer.chart?.panels.map((panel, at) => (
              <Chart panel={panel} height={at === 0 ? 340 : 220} />
            ))}
          </div>
          <div class="tables">
            <Blocks blocks={shown.answer.blocks} />
            <AsPlayed />
          </div>
        </section>
      )}
      {outline.value?.credit && <p class="credit">{outline.value.credit}</p>}
    </div>
  );
}

function Examples({ title, lines }: { title: string; lines: string[] }): JSX.Element | null {
  const questions = lines.filter((example) => !/=ask\b/.test(example));
  return questions.length === 0 ? null : (
    <div class="examples">
      <span class="dim">{title}</span>
      {questions.map((example) => (
        <Button class="chip" onClick={() => (line.value = example)}>
          {example.replace(/^odds /, "")}
        </Button>
      ))}
    </div>
  );
}
