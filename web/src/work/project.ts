/** What the page keeps. A change to either shape needs a new `format`, and a way up from the old. */

import type { Bundle, SavedGame } from "../engine/types";

export const DEFAULT_RULESET = "liberi-gothica";
export const MOST_FILES = 2000;
export const MOST_PINS = 50;

export interface Kept {
  format: 1;
  id: string;
  /** When it last changed, in milliseconds. */
  changed: number;
}

/** Some rules, with the questions and the game that go with them. */
export interface Project extends Kept {
  name: string;
  rules: Bundle;
  /** The last rules that loaded. */
  good: Bundle | null;
  pins: string[];
  gameId: string | null;
  /** The saved page that it came in, if any. */
  source: string | null;
}

export interface Game extends Kept, SavedGame {
  projectId: string;
}

export function kept(): Kept {
  const id = crypto.getRandomValues(new BigUint64Array(2)).join("-");
  return { format: 1, id, changed: Date.now() };
}

export function ownProject(rules: Bundle, pins: string[] = []): Project {
  return {
    ...kept(),
    name: stem(rules.ruleset),
    rules,
    good: null,
    pins,
    gameId: null,
    source: null,
  };
}

export function builtInId(ruleset: string): string {
  return `built-in:${ruleset}`;
}

export function builtInProject(ruleset: string): Project {
  return { ...ownProject({ ruleset, files: {} }), id: builtInId(ruleset) };
}

export function isBuiltIn(project: Project): boolean {
  return project.id.startsWith(builtInId(""));
}

export function sameRules(one: Bundle, other: Bundle): boolean {
  const paths = Object.keys(one.files);
  return (
    one.ruleset === other.ruleset &&
    paths.length === Object.keys(other.files).length &&
    paths.every((path) => one.files[path] === other.files[path])
  );
}

export function stem(path: string): string {
  return path.replace(/^.*\//, "").replace(/\.[^.]*$/, "");
}

/** Whether a path stays inside a pack, and is not hidden. */
export function isPackPath(path: string): boolean {
  return (
    path.length <= 1000 && path.split("/").every((name) => /^[^.\\:\p{C}][^\\:\p{C}]*$/u.test(name))
  );
}
