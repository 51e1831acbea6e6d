/** Packs, games and the page itself, in and out as files. */

import type { Bundle, ImportedPack } from "../engine/bindings";
import { toolEngine } from "../engine/engine";
import { Failure } from "../engine/failure";
import type { UploadedFile } from "../engine/worker";
import { notification, notify } from "./notifications";
import {
  checkPackSize,
  DEFAULT_RULESET,
  isPackPath,
  isYaml,
  LARGEST_PACK,
  mainRuleset,
  members,
  newRecord,
  ownProject,
  type Project,
  stacked,
  stem,
} from "./project";
import { fragment, openBuiltIn, openStored } from "./routing";
import { games, projects } from "./store";
import {
  change,
  changeStack,
  game,
  open,
  plainSetup,
  project,
  rules,
  switchGame,
  view,
} from "./workspace";

const LARGEST_FILE = 2 << 20;
const LONGEST_STEM = 50;

export const scratch = plainSetup({ ruleset: DEFAULT_RULESET, files: {} });

export function download(name: string, contents: BlobPart): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

/** A byte past the limit is enough for the library to refuse a file. */
export async function readUpload(file: File, limit = LARGEST_FILE): Promise<UploadedFile> {
  const bytes = new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
  return { path: file.webkitRelativePath || file.name, bytes };
}

export async function openPack(bundle: Bundle): Promise<void> {
  await open(ownProject(bundle));
  change({});
}

/** Starts a game of the user's own. It is called what they typed, and its file by the plain words in that. */
export async function startPack(name: string): Promise<void> {
  const words = name
    .toLowerCase()
    .normalize()
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}_]*/gu);
  const plain = [...(words ?? ["game"]).join("-")].slice(0, LONGEST_STEM).join("");
  const { new_pack } = await toolEngine.do(async (library) =>
    library.run(scratch, await library.joinLine([["new ", plain]]), []),
  );
  if (!new_pack) return;
  const { ruleset, files } = new_pack;
  const named = (line: string): string =>
    name === plain || !name ? line : `name: ${JSON.stringify(name)}`;
  const text = (files[ruleset] ?? "").replace(/^name: .*/m, named);
  await openPack({ ruleset, files: { ...files, [ruleset]: text } });
  view.value = "edit";
}

function inFolder({ webkitRelativePath }: File): string {
  return webkitRelativePath.replace(/^[^/]*\//, "");
}

/** `files` is one zip, or all that is in one folder. */
export async function readPack(files: File[]): Promise<ImportedPack> {
  const isFolder = !!files[0]?.webkitRelativePath;
  // What is hidden in a folder is its tools' own, however large.
  const wanted = files.filter((file) => !isFolder || isPackPath(inFolder(file)));
  const limit = isFolder ? LARGEST_FILE : LARGEST_PACK;
  const size = wanted.reduce((sum, file) => sum + Math.min(file.size, limit + 1), 0);
  checkPackSize(wanted.length, size);
  const all = await Promise.all(wanted.map((file) => readUpload(file, limit)));
  const top = all[0]?.path.split("/")[0] ?? "that folder";
  return toolEngine.do((library) => library.readPack(all, top));
}

export async function importPack(files: File[]): Promise<void> {
  const { bundle, left_out } = await readPack(files);
  await openPack(bundle);
  if (left_out.length > 0) {
    const names = left_out.slice(0, 10).join(", ") + (left_out.length > 10 ? ", and more" : "");
    notify(`The page keeps only a pack's text, so it left out ${names}.`);
  }
}

export async function exportPack(): Promise<void> {
  const bundle = rules.value;
  const bytes = await toolEngine.do((library) => library.zip(bundle));
  download(`${stem(mainRuleset(bundle))}.zip`, new Uint8Array(bytes));
}

export function exportGame(): void {
  if (game.value) download(`${game.value.name}.houserule`, game.value.text);
}

/** A game that the program played from a zip has its rules' name as the zip spells it. */
function unescaped(name: string): string {
  return new URLSearchParams(`name=${name.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? "";
}

/** A project's rules, stacked as a saved game names them, if it has all of them that are on. */
function restacked({ rules }: Project, names: string, builtIn: string[]): Bundle | null {
  const inOrder = [...members(rules).map((it) => it.path), ...Object.keys(rules.files)];
  const unused = new Set(
    inOrder.filter((path) => Object.hasOwn(rules.files, path) && isYaml(path)),
  );
  const found = members({ ruleset: names, files: {} }).map(({ path: name, isOn }) => {
    const own = [...unused].find((path) => [name, unescaped(name)].includes(stem(path)));
    unused.delete(own ?? "");
    return { path: own ?? (builtIn.includes(name) ? name : ""), isOn };
  });
  if (found.some(({ path, isOn }) => isOn && !path)) return null;
  return { ...rules, ruleset: stacked(found.filter(({ path }) => path)) };
}

/** Where a saved game's rules are: in the workspace, among the user's own, or built in. */
async function findRules(names: string | null): Promise<[Project | null, Bundle]> {
  const all = [project.value, ...(await projects.all())];
  const same = all.find(
    ({ rules }) =>
      names === null ||
      (members(rules).length === 1 && [names, unescaped(names)].includes(stem(rules.ruleset))),
  );
  if (same || names === null) return [same ?? null, same?.rules ?? scratch.rules];
  const builtIn = await toolEngine.do((library) => library.builtInNames(scratch));
  const wanted = { ruleset: names, files: {} };
  const missing = members(wanted).filter(({ path, isOn }) => isOn && !builtIn.includes(path));
  if (missing.length === 0) return [null, wanted];
  for (const own of all) {
    const rules = restacked(own, names, builtIn);
    if (rules) return [own, rules];
  }
  const name = missing.map(({ path }) => path).join(" + ");
  throw Failure.saying(
    `this game was played under the rules \`${name}\`, which are not here`,
    "open their zip or folder first, from the menu of games",
  );
}

export async function importGame(file: File): Promise<void> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const names = await toolEngine.do((library) => library.rulesetOf(scratch, bytes));
  const [own, wanted] = await findRules(names);
  const saved = { name: stem(file.name) || "game", text: new TextDecoder().decode(bytes) };
  const { notices } = await toolEngine.do((library) =>
    library.load({ ...plainSetup(wanted), good: own?.good ?? null, game: saved }),
  );
  if (!own) await openBuiltIn(wanted.ruleset);
  else if (own.id !== project.value.id) await openStored(own.id);
  if (wanted.ruleset !== rules.value.ruleset) changeStack(wanted);
  const record = { ...newRecord(), ...saved, projectId: project.value.id };
  games.put(record);
  await switchGame(record.id);
  notification.value = notices.length > 0 ? notices : null;
}

/** The page as it was before anything was drawn on it. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export async function exportPage(): Promise<void> {
  const page = pristine.cloneNode(true) as HTMLElement;
  const embedded = document.createElement("script");
  Object.assign(embedded, { id: "game", type: "text/plain", text: await fragment() });
  page.querySelector("#game")?.remove();
  page.querySelector("body")?.append(embedded);
  download(`${stem(mainRuleset(rules.value))}.html`, `<!doctype html>\n${page.outerHTML}`);
}
