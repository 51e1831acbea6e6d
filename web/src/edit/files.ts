/** Which file is in the editor. */

import { batch, computed, signal } from "@preact/signals";
import type { Bundle, Excerpt, LineResult } from "../engine/bindings";
import { Failure } from "../engine/failure";
import { isInPlay, isPackPath, isYaml, mainRuleset } from "../state/project";
import { builtInFiles, typeInBuiltIn, unsynced } from "../state/workingCopies";
import { rules, view, writeFiles } from "../state/workspace";

const chosen = signal<string | null>(null);
/** What the editor is to select next. */
export const selection = signal<Excerpt["span"] | null>(null);

/** The built-in script that each new copy was typed in, until the editor has followed it. */
export const originals = new Map<string, string>();

export const allFiles = computed(
  () => new Map([...Object.entries(builtInFiles.value), ...Object.entries(rules.value.files)]),
);

/** The chosen one while it exists, or else one that is half typed, or else the ruleset's own. */
export const openFile = computed((): string | null => {
  const topmost = Object.keys(builtInFiles.value).findLast(isYaml);
  const paths = [
    chosen.value,
    ...unsynced.value,
    mainRuleset(rules.value),
    topmost,
    ...allFiles.value.keys(),
  ];
  return paths.find((path) => path && allFiles.value.has(path)) ?? null;
});

/** The rules of the open file, where that is a ruleset other than those in play. */
export const otherRules = computed((): Bundle | null => {
  const [path, { files }] = [openFile.value, rules.value];
  if (path === null || isInPlay(rules.value, path) || !isYaml(path)) return null;
  return /^(name|extends|skills):/m.test(files[path] ?? "") ? { ruleset: path, files } : null;
});

export function isOwn(path: string): boolean {
  return Object.hasOwn(rules.value.files, path);
}

export function reveal(path: string, span: Excerpt["span"] | null = null): void {
  batch(() => {
    chosen.value = path;
    selection.value = span;
    view.value = "edit";
  });
}

export function writeFile(path: string, text: string): void {
  batch(() => {
    chosen.value = path;
    if (isOwn(path)) writeFiles({ [path]: text });
    else typeInBuiltIn(path, text);
  });
}

export function addFile(path: string): void {
  const within = (folder: string, file: string): boolean =>
    `${file}/`.toLowerCase().startsWith(`${folder}/`.toLowerCase());
  const isTaken = [...allFiles.value.keys()].some((it) => within(it, path) || within(path, it));
  if (isTaken || !isPackPath(path) || !/^[^\\\p{Cc}]*\.\w+$/u.test(path)) {
    throw Failure.saying(
      `a new file cannot be called \`${path}\``,
      "choose one that is not taken, such as `scripts/sneak.rhai` or `rulesets/harder.yaml`",
    );
  }
  writeFiles({ [path]: "" });
  reveal(path, [0, 0]);
}

/** Typing that began in a built-in script goes on in its copy. */
export function followCopy(original: string, copy: string): void {
  originals.set(copy, original);
  if (chosen.value === original) chosen.value = copy;
}

/** Takes in the copies that an `edit` has made, and opens its file. */
export function applyEdit({ files, edit }: LineResult): void {
  batch(() => {
    if (Object.keys(files).length > 0) writeFiles(files);
    if (edit) reveal(edit);
  });
}
