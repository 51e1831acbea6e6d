/** The house rules that fit the game, each as a switch. */

import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { isOwn } from "../edit/files";
import type { Block, Bundle, HouseRuleSwitch } from "../engine/bindings";
import { type Library, toolEngine } from "../engine/engine";
import { blocksOf, Failure, isClash } from "../engine/failure";
import type { LinePart } from "../engine/worker";
import { switchRules } from "../play/commands";
import { readPack } from "../state/importExport";
import { loaded } from "../state/loading";
import { checkPackSize, members, stacked, stem } from "../state/project";
import { changeStack, generation, plainSetup, project, rules } from "../state/workspace";
import { Blocks, capitalised, withCode } from "./Blocks";
import { AS_TYPED, FilePicker } from "./Controls";
import { Dialog } from "./Dialog";
import { useJob } from "./useJob";

const LONGEST_NAME = 40;

/** A clash that has left a new house rule among the files, switched off. */
class KeptOff extends Failure {
  constructor(clash: Block[]) {
    const text = "It is kept, but switched off, because it clashes with one that is on.";
    super([{ kind: "line", spans: [{ tint: "plain", text }] }, ...clash]);
  }
}

function listHouseRules(library: Library): Promise<HouseRuleSwitch[]> {
  return library.houseRules({ ...plainSetup(rules.value), good: project.value.good });
}

export function HouseRules({ onClose }: { onClose: () => void }): JSX.Element {
  const listed = useJob(toolEngine, listHouseRules, [rules.value]);
  const [failure, setFailure] = useState<Block[] | null>(null);
  /** Gives whether it was done, if only in part. */
  const attempt = async (change: Promise<void>): Promise<boolean> => {
    try {
      await change;
      setFailure(null);
      return true;
    } catch (error) {
      setFailure(blocksOf(error));
      return error instanceof KeptOff;
    }
  };
  // A game in play has no name for one that it has never had on.
  const flip = ({ name, ruleset, is_on }: HouseRuleSwitch): Promise<boolean> =>
    attempt(switchRules([is_on ? ["-", name] : ["+", isOwn(ruleset) ? ruleset : name]]));
  const alert = useRef<HTMLDivElement>(null);
  const warnings = loaded.value?.problems.length ? loaded.value.problems : null;
  const problem = failure ?? listed.failure ?? warnings;
  useEffect(() => {
    if (problem) alert.current?.scrollIntoView({ block: "nearest" });
  }, [problem]);
  // By their titles, so that none moves as it is switched.
  const inOrder = (listed.value ?? []).toSorted(
    (one, other) =>
      one.title.localeCompare(other.title) || one.ruleset.localeCompare(other.ruleset),
  );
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
  const paths = own.map(({ path }) => `${folder}/${path}`);
  const [added, started] = [Object.fromEntries(moved), generation.value];
  const withAdded = (isOn: boolean): Bundle => ({
    ruleset: stacked([...members(rules.value), ...paths.map((path) => ({ path, isOn }))]),
    files: { ...rules.value.files, ...added },
  });
  const settled = await settledBy(withAdded(true));
  if (started !== generation.value) return;
  const switches = [...settled, ...paths].map((path): LinePart => ["+", path]);
  try {
    await switchRules(switches, added);
  } catch (error) {
    if (!isClash(error) || started !== generation.value) throw error;
    changeStack(withAdded(false));
    throw new KeptOff(blocksOf(error));
  }
}

/** The house rules that a clash keeps off now, and would not under these rules. */
async function settledBy(changed: Bundle): Promise<string[]> {
  const before = await toolEngine.do(listHouseRules);
  const barred = before.filter((it) => !it.is_on && it.hindrance).map((it) => it.ruleset);
  if (barred.length === 0) return [];
  // If they do not load, the switch says why.
  const after = await toolEngine
    .do((library) => library.houseRules(plainSetup(changed)))
    .catch(() => []);
  const free = after.filter((it) => !it.is_on && !it.hindrance).map((it) => it.ruleset);
  return barred.filter((path) => free.includes(path));
}
