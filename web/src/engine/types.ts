/** The shapes of the library's JSON. */

export type Tint = "plain" | "bold" | "dim" | "good" | "bad" | "notice";
export type Span = [from: number, to: number];

export interface Place {
  file: string | null;
  line: number;
  span: Span;
  before: string;
  marked: string;
  after: string;
}

export interface Problem {
  kind: "problem";
  is_error: boolean;
  message: string;
  help: string | null;
  place: Place | null;
  callers: Place[];
}

export interface Grid {
  kind: "grid";
  caption: string | null;
  columns: { name: string; is_text: boolean }[];
  rows: string[][];
}

export type Block =
  | { kind: "line"; spans: { tint: Tint; text: string }[] }
  | { kind: "entry"; tint: Tint; label: string; text: string }
  | { kind: "gap" }
  | { kind: "verbatim"; text: string }
  | Grid
  | Problem;

export interface Panel {
  shape: "bars" | "lines" | "rows";
  across: string;
  up: string;
  is_chance: boolean;
  categories: string[];
  series: { name: string; points: ({ value: number; shown: string } | null)[] }[];
  notes: string[];
}

export interface Chart {
  title: string;
  panels: Panel[];
}

export type View = "exactly" | "at_least" | "at_most";
export type Form = "svg" | "csv" | "markdown";

export interface Question {
  line: string;
  beside_earlier: boolean;
  view: View | null;
}

export interface Answer {
  blocks: Block[];
  chart: Chart | null;
  headline: { figures: { label: string; shown: string }[]; refusal: string | null };
}

/** A pack's files, and the path or the built-in name of the ruleset to play. */
export interface Bundle {
  ruleset: string;
  files: Record<string, string>;
}

/** Built-in files by name: each as it is typed, and as it was when it last agreed with the house rule. */
export type WorkingCopies = Record<string, { typed: string; synced: string }>;

export interface Synced {
  rules: Bundle;
  texts: Record<string, string>;
  warnings: Block[] | null;
}

export interface SavedGame {
  name: string;
  text: string;
}

export interface Setup {
  rules: Bundle;
  good: Bundle | null;
  earlier: Bundle | null;
  game: SavedGame | null;
  seed: number;
}

export interface SkillOption {
  name: string;
  title: string;
  prefix: string;
  kind: "switch" | "number" | "choice" | "text" | "character" | "characters";
  choices: { word: string; label: string }[];
  default: string | null;
  example: string | null;
  is_required: boolean;
  is_decision: boolean;
  help: string | null;
  notes: string[];
}

export interface Action {
  words: string;
  title: string;
  help: string | null;
  cost: string;
  options: SkillOption[];
}

export interface Skill {
  name: string;
  help: string | null;
  script: string;
  actions: Action[];
}

export type Role = "stat" | "rank" | "condition" | "per_round" | "deck";

export interface Field {
  name: string;
  role: Role;
  help: string | null;
}

export interface Outline {
  name: string;
  description: string | null;
  credit: string | null;
  examples: string[];
  skills: Skill[];
  fields: Field[];
  shared: Field[];
  settings: string[];
  modules: string[];
  templates: string[];
  tables: string[];
  has_decks: boolean;
  primitives: { name: string; is_method: boolean; usage: string; gives: string }[];
  built_in_files: Record<string, string>;
}

export interface Opening {
  outline: Outline;
  notices: Block[][];
  problems: Block[] | null;
  is_broken: boolean;
}

export interface SheetField {
  name: string;
  role: Role;
  /** How a line names it. */
  word: string;
  shown: string;
  is_on: boolean;
  kind: "switch" | "number" | "text" | "other";
  notes: string[];
}

export interface Sheet {
  name: string;
  groups: string[];
  fields: SheetField[];
}

export interface Standing {
  round: number | null;
  turn: string | null;
  done: number;
  undone: number;
  characters: { name: string; brief: [name: string, shown: string][]; conditions: string[] }[];
  groups: string[];
  sheet: Sheet | null;
  game: Sheet | null;
}

export interface Query {
  words: string;
  hint: string | null;
  answers: string[];
}

export interface Outcome {
  blocks: Block[];
  query: Query | null;
  chart: Chart | null;
  game: SavedGame | null;
  files: Record<string, string>;
  new_pack: Bundle | null;
  edit: { file: string } | null;
  swapped_to: string | null;
  lists_games: boolean;
}

export interface Completion {
  begun: string;
  words: string[];
}

export interface Handed {
  path: string;
  bytes: Uint8Array;
}

/** Part of a line: words as they stand, and then any text that must stay one word. */
export type Part = [words: string, text?: string];
