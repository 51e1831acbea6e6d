/** What the page keeps. Any change but a new optional key needs a new `format`, and a way up. */

import type { Bundle, StoredGame, WorkingCopy } from "../engine/bindings";
import { Failure } from "../engine/failure";

export const DEFAULT_RULESET = "liberi-gothica";
const MOST_FILES = 2000;
export const LARGEST_PACK = 32 << 20;
export const MOST_PINS = 50;

export interface BaseRecord {
  format: 1;
  id: string;
  /** When it last changed, in milliseconds. */
  changed: number;
  /** When it was deleted, if it was. */
  deleted?: number;
}

/** By the name of the built-in file. */
export type WorkingCopies = Record<string, WorkingCopy>;

export interface DeletedFile {
  path: string;
  text: string;
  deleted: number;
}

/** Some rules, with the questions and the game that go with them. */
export interface Project extends BaseRecord {
  name: string;
  rules: Bundle;
  /** The last rules that loaded. */
  good: Bundle | null;
  pins: string[];
  gameId: string | null;
  /** The saved page that it came in, if any. */
  source: string | null;
  /** The built-in files that have been typed in. */
  copies?: WorkingCopies;
  deletedFiles?: DeletedFile[];
}

export interface Game extends BaseRecord, StoredGame {
  projectId: string;
}

export function newRecord(): BaseRecord {
  const id = crypto.getRandomValues(new BigUint64Array(2)).join("-");
  return { format: 1, id, changed: Date.now() };
}

export function ownProject(rules: Bundle, pins: string[] = []): Project {
  const name = stem(mainRuleset(rules));
  return { ...newRecord(), name, rules, good: null, pins, gameId: null, source: null };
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

/** One ruleset of a stack. */
export interface Member {
  /** Its path, or a built-in name. */
  path: string;
  isOn: boolean;
}

/** In a stack, each ruleset after the first has a line of its own, which starts with `+` or `-`. */
export function members({ ruleset, files }: Bundle): Member[] {
  const lines = Object.hasOwn(files, ruleset) ? [ruleset] : ruleset.split("\n");
  return lines.map((line, at) => ({
    path: at ? line.slice(1) : line,
    isOn: !at || line[0] !== "-",
  }));
}

export function stacked(all: Member[]): string {
  return all.map(({ path, isOn }, at) => (at ? (isOn ? "+" : "-") : "") + path).join("\n");
}

/** A stack that a game has named, with any of the user's own that were kept off without its knowing. */
export function withKeptOff(ruleset: string, before: Bundle): string {
  const all = members({ ...before, ruleset });
  const kept = members(before).filter(
    ({ path, isOn }) =>
      !isOn && Object.hasOwn(before.files, path) && !all.some((it) => it.path === path),
  );
  return stacked([...all, ...kept]);
}

export function isInPlay(rules: Bundle, path: string): boolean {
  return members(rules).some((it) => it.isOn && it.path === path);
}

/** The ruleset that stands for the rest: the user's topmost, or else the first. */
export function mainRuleset(rules: Bundle): string {
  const all = members(rules);
  const own = all.findLast(({ path, isOn }) => isOn && Object.hasOwn(rules.files, path));
  return (own ?? all[0])?.path ?? rules.ruleset;
}

export function stem(path: string): string {
  return path.replace(/^.*\//, "").replace(/\.[^.]*$/, "");
}

export function isYaml(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

/** Whether a path stays inside a pack, and is not hidden. */
export function isPackPath(path: string): boolean {
  return path.split("/").every((name) => name !== "" && !name.startsWith("."));
}

/** The one limit on a pack, whether it is in a folder, a zip, a link or a page. */
export function checkPackSize(files: number, bytes: number): void {
  if (files > MOST_FILES || bytes > LARGEST_PACK) throw tooLarge();
}

export function tooLarge(): Failure {
  return Failure.saying("this game is too large", "a pack may hold 2,000 files, and 32 MiB");
}
