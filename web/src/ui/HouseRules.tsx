/** The house rules that fit the game, each as a switch. */

import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Block, Bundle, HouseRuleSwitch } from "../engine/bindings";
import { toolEngine } from "../engine/engine";
import { blocksOf, Failure } from "../engine/failure";
import type { LinePart } from "../engine/worker";
import { switchRules } from "../play/commands";
import { readPack } from "../state/importExport";
import { checkPackSize, members, stem } from "../state/project";
import { plainSetup, project, rules } from "../state/workspace";
import { Blocks, capitalised, withCode } from "./Blocks";
import { AS_TYPED, FilePicker } from "./Controls";
import { Dialog } from "./Dialog";
import { useJob } from "./useJob";

const LONGEST_NAME = 40;

export function HouseRules({ onClose }: { onClose: () => void }): JSX.Element {
  const setup = { ...plainSetup(rules.value), good: project.value.good };
  const listed = useJob(toolEngine, (library) => library.houseRules(setup), [rules.value]);
  const [failure, setFailure] = useState<Block[] | null>(null);
  /** Gives whether it was done. */
  const attempt = (change: Promise<void>): Promise<boolean> =>
    change
      .then(() => null, blocksOf)
      .then((blocks) => {
        setFailure(blocks);
        return !blocks;
      });
  const flip = ({ name, is_on }: HouseRuleSwitch): Promise<boolean> =>
    attempt(switchRules([[is_on ? "-" : "+", name]]));
  const alert = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (failure) alert.current?.scrollIntoView({ block: "nearest" });
  }, [failure]);
  // By their titles, so that none moves as it is switched.
  const inOrder = (listed.value ?? []).toSorted(
    (one, other) =>
      one.title.localeCompare(other.title) || one.ruleset.localeCompare(other.ruleset),
  );
  const problem = failure ?? listed.failure;
  return (
    <Dialog title="House rules" onClose={onClose}>
      <p class="dim">
        {listed.value?.length === 0
          ? "There are none here for this game yet."
          : "Those that are on count in Ask and in Play. Switching one off loses nothing."}
      </p>
      <ul class="house-rules" aria-busy={listed.state === "busy"}>
        {inOrder.map((rule) => (
          <Switch key={rule.ruleset} rule={rule} onFlip={() => flip(rule)} />
        ))}
      </ul>
      <div role="alert" ref={alert}>
        {problem && <Blocks blocks={problem} />}
      </div>
      <details>
        <summary>Add a house rule</summary>
        <form
          class="pasting"
          onSubmit={async (event) => {
            event.preventDefault();
            const form = event.currentTarget;
            if (await attempt(addText(String(new FormData(form).get("text"))))) form.reset();
          }}
        >
          <label>
            Paste its text
            <textarea {...AS_TYPED} name="text" rows={4} required />
          </label>
          <div class="row">
            <button type="submit">Add</button>
            <FilePicker accept=".zip,.yaml,.yml" onPick={([file]) => attempt(addFile(file))}>
              Add a zip or a file
            </FilePicker>
          </div>
        </form>
      </details>
    </Dialog>
  );
}

function Switch({ rule, onFlip }: { rule: HouseRuleSwitch; onFlip: () => unknown }): JSX.Element {
  const [control, notes] = [useId(), useId()];
  // It shows what is in force, so it moves only once the rules have.
  const flip = (event: Event): void => {
    event.preventDefault();
    onFlip();
  };
  return (
    <li>
      <label for={control}>{rule.title}</label>
      <input
        id={control}
        type="checkbox"
        role="switch"
        checked={rule.is_on}
        aria-checked={rule.is_on}
        aria-describedby={notes}
        onClick={flip}
      />
      <div id={notes}>
        {rule.summary && <p class="dim">{rule.summary}</p>}
        {rule.hindrance && <p class="notice">{withCode(capitalised(rule.hindrance))}.</p>}
      </div>
    </li>
  );
}

/** A plain name that no file or folder of the rules has. */
function unusedName(wanted: string): string {
  const words = wanted.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["house", "rule"];
  const name = [...words.join("-")].slice(0, LONGEST_NAME).join("");
  const parts = Object.keys(rules.value.files).flatMap((path) => path.toLowerCase().split("/"));
  const taken = new Set(["rulesets", ...parts.map(stem)]);
  for (let number = 1; ; number++) {
    const tried = number === 1 ? name : `${name}-${number}`;
    if (!taken.has(tried)) return tried;
  }
}

function addText(text: string, name = text.match(/^name:(.*)/m)?.[1] ?? ""): Promise<void> {
  const ruleset = `${unusedName(name)}.yaml`;
  return addPack({ ruleset, files: { [ruleset]: text } }, name);
}

async function addFile(file: File): Promise<void> {
  if (/\.zip$/i.test(file.name)) return addPack((await readPack([file])).bundle, stem(file.name));
  checkPackSize(1, file.size);
  return addText(await file.text(), stem(file.name));
}

/** Its files get a folder of their own, which is all that it can read. */
async function addPack(pack: Bundle, name: string): Promise<void> {
  const folder = unusedName(name);
  const moved = Object.entries(pack.files).map(([path, text]) => [`${folder}/${path}`, text]);
  const texts = [...Object.values(rules.value.files), ...Object.values(pack.files)];
  checkPackSize(texts.length, new Blob(texts).size);
  const own = members(pack).filter(({ path, isOn }) => isOn && Object.hasOwn(pack.files, path));
  if (own.length === 0) throw Failure.saying("this has no house rule of its own");
  const switches = own.map(({ path }): LinePart => ["+", `${folder}/${path}`]);
  return switchRules(switches, Object.fromEntries(moved));
}
