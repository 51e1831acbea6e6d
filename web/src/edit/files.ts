/** Which file is in the editor. */

import { batch, computed, signal } from "@preact/signals";
import type { Bundle, Outcome, Span } from "../engine/types";
import { changeRules, rules, view, writeFiles } from "../work/desk";
import { outline } from "../work/loading";

const chosen = signal<string | null>(null);
/** What the editor is to select next. */
export const selection = signal<Span | null>(null);

export const builtInFiles = computed(() => outline.value?.built_in_files ?? {});
export const allFiles = computed(
  () => new Map([...Object.entries(builtInFiles.value), ...Object.entries(rules.value.files)]),
);

/** The chosen one while it exists, or else the ruleset's own. */
export const openFile = computed((): string | null => {
  const topmost = Object.keys(builtInFiles.value).findLast(isYaml);
  const paths = [chosen.value, rules.value.ruleset, topmost, ...allFiles.value.keys()];
  return paths.find((path) => path && allFiles.value.has(path)) ?? null;
});

/** The rules of the open file, where that is a ruleset other than the one in play. */
export const otherRules = computed((): Bundle | null => {
  const [path, { ruleset, files }] = [openFile.value, rules.value];
  if (path === null || path === ruleset || !isYaml(path)) return null;
  return /^(name|extends|skills):/m.test(files[path] ?? "") ? { ruleset: path, files } : null;
});

export function isYaml(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

export function isOwn(path: string): boolean {
  return Object.hasOwn(rules.value.files, path);
}

export function reveal(path: string, span: Span | null = null): void {
  batch(() => {
    chosen.value = path;
    selection.value = span;
    view.value = "edit";
  });
}

/** Takes in the house rule or the copies that an `edit` has made, and opens its file. */
export function takeUpEdit({ new_pack, files, edit }: Outcome): void {
  const made = new_pack && { ...new_pack, files: { ...rules.value.files, ...new_pack.files } };
  batch(() => {
    if (made) changeRules(made, made);
    else if (Object.keys(files).length > 0) writeFiles(files);
    if (edit) reveal(edit.file);
  });
}
