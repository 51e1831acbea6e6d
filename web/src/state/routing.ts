/** The address bar, which always holds a link to what is in the workspace. */

import { effect } from "@preact/signals";
import { fromFragment, type Shared, toFragment } from "./link";
import { attempt } from "./notifications";
import { builtInId, builtInProject, DEFAULT_RULESET, ownProject, sameRules } from "./project";
import { projects } from "./store";
import { line, open, project, type ViewName, view } from "./workspace";

const FIRST_QUESTION = "lynn run";
const SETTLE_MS = 400;
/** A longer link is made only when it is asked for. */
const LONGEST_ADDRESS = 100_000;

/** What a reload remembers, and a copied link does not. */
interface HistoryState {
  id: string;
  view: ViewName;
  line: string | null;
}

export function fragment(): Promise<string> {
  const { rules, pins } = project.value;
  return toFragment({ ...rules, pins, line: line.value ?? "" });
}

export async function openBuiltIn(ruleset: string, question: string | null = null): Promise<void> {
  await open((await projects.checkOut(builtInId(ruleset))) ?? builtInProject(ruleset), question);
}

export async function openStored(id: string, question: string | null = null): Promise<boolean> {
  const stored = await projects.checkOut(id);
  if (!stored || stored.deleted) return false;
  await open(stored, question);
  return true;
}

/** Opens a project that already holds all that the link does, or else makes it a project of its own. */
async function openShared({ pins, line, ...bundle }: Shared, source: string | null): Promise<void> {
  const rules = { ruleset: bundle.ruleset, files: bundle.files };
  const same = (await projects.all()).find((own) =>
    source
      ? own.source === source
      : sameRules(own.rules, rules) && pins.every((pin) => own.pins.includes(pin)),
  );
  const question = line || pins[0] || null;
  if (same) await openStored(same.id, question);
  else if (!source && pins.length === 0 && Object.keys(rules.files).length === 0) {
    await openBuiltIn(rules.ruleset, question);
  } else await open({ ...ownProject(rules, [...new Set(pins)]), source }, question);
}

async function openDefault(): Promise<void> {
  const embedded = document.getElementById("game")?.textContent;
  if (embedded) {
    view.value = "play";
    // A fragment ends in its checksum.
    return openShared(await fromFragment(embedded), embedded.slice(-32));
  }
  const [latest] = await projects.all();
  if (latest && latest.id !== builtInId(DEFAULT_RULESET)) await openStored(latest.id);
  else await openBuiltIn(DEFAULT_RULESET, FIRST_QUESTION);
}

async function follow(isFirst: boolean): Promise<void> {
  const visit: HistoryState | null = history.state;
  view.value = visit?.view ?? "ask";
  if (visit && (await openStored(visit.id, visit.line))) return;
  try {
    const isEmbedded = isFirst && visit && document.getElementById("game");
    if (location.hash.length > 1 && !isEmbedded) {
      return await openShared(await fromFragment(location.hash.slice(1)), null);
    }
  } catch (error) {
    if (isFirst) await openDefault();
    throw error;
  }
  if (isFirst) await openDefault();
}

export async function startRouting(): Promise<void> {
  await attempt(() => follow(true));
  addEventListener("hashchange", () => attempt(() => follow(false)));
  effect(() => {
    const visit: HistoryState = { id: project.value.id, view: view.value, line: line.value };
    const write = async (): Promise<void> => {
      const made = await fragment().catch(() => "");
      // The user may have gone to another link meanwhile.
      if (history.state?.id !== visit.id) return;
      history.replaceState(visit, "", made.length > LONGEST_ADDRESS ? "#" : `#${made}`);
    };
    // Browsers allow only so many of these a minute, so just the one that a reload needs is prompt.
    const { id, view: shown }: Partial<HistoryState> = history.state ?? {};
    if (id !== visit.id || shown !== visit.view) history.replaceState(visit, "");
    const timer = setTimeout(write, SETTLE_MS);
    return () => clearTimeout(timer);
  });
}
