// Generated from `houserule::page`, by `UPDATE_BINDINGS=1 cargo test --lib bindings`.

export type ActionOutline = {
/** How a line names it. */
words: string, title: string, help: string | null, cost: string, options: Array<OptionOutline>, };

export type Block = { "kind": "line", spans: Array<TextSpan>, } | { "kind": "entry", tint: Tint, label: string, text: string, } | { "kind": "gap" } | { "kind": "verbatim", text: string, } | { "kind": "grid", caption: string | null, columns: Array<GridColumn>, rows: Array<Array<string>>, } | { "kind": "problem", is_error: boolean, message: string, help: string | null, place: Excerpt | null,
/** What it clashes with. */
other: Excerpt | null, callers: Array<Excerpt>, };

/** The text of a pack's files. Each path starts at the pack's folder. */
export type Bundle = {
/** The path of the ruleset to play, or the name of a built-in one. A stack has a line more for each
 * other ruleset, which starts with `+` if that is on and `-` if it is off. */
ruleset: string,
/** Each file's text, by its path. */
files: { [key in string]: string }, };

/** Why a call failed. */
export type CallError = Array<Block>;

export type CharacterStatus = { name: string,
/** A few fields' names, each with its value. */
brief: Array<[string, string]>, conditions: Array<string>, };

export type Chart = { title: string, panels: Array<ChartPanel>, };

export type ChartPanel = { kind: PlotKind,
/** What the categories are. */
across: string,
/** What is measured. */
up: string, is_chance: boolean, categories: Array<string>, series: Array<ChartSeries>, notes: Array<string>, };

export type ChartSeries = { name: string,
/** For each category, the figure and its text. */
points: Array<[number, string] | null>, };

/** A place, with the line that it is on. */
export type Excerpt = { file: string | null, line: number,
/** In UTF-16 units, as editors count. */
span: [number, number], before: string, marked: string, after: string, };

export type ExportFormat = "svg" | "csv" | "markdown";

export type FieldOutline = { name: string, role: FieldRole, help: string | null, };

export type FieldRole = "stat" | "rank" | "condition" | "per_round" | "deck";

export type FieldStatus = { name: string, role: FieldRole,
/** How a line names it. */
word: string, shown: string, is_on: boolean,
/** There is none for a list or the like. */
kind: InputKind | null, notes: Array<string>, };

export type GameSetup = { rules: Bundle,
/** The last that loaded, which stand in if these do not. */
good: Bundle | null,
/** Those from before the edit, for `compare previous`. */
baseline: Bundle | null, game: StoredGame | null, seed: number, };

export type GameStatus = { round: number | null, turn: string | null,
/** How many lines can be undone. */
done: number, undone: number,
/** In the turn order. */
characters: Array<CharacterStatus>, groups: Array<string>, sheet: SheetStatus | null, game: SheetStatus | null, };

export type GridColumn = { name: string, is_text: boolean, };

/** The little that matters most. */
export type Headline = {
/** Each label, with its figure. */
figures: Array<[string, string]>,
/** The reason for a refusal that is certain. */
refusal: string | null, };

/** A house rule that is on, or could be. */
export type HouseRuleSwitch = {
/** What follows `+` or `-` in the line that switches it. */
name: string,
/** Its path or its built-in name, which stays the same as others come and go. */
ruleset: string, title: string, summary: string | null, is_on: boolean,
/** Why it cannot be switched as things stand. */
hindrance: string | null, };

/** What [`Bundle::read`] gives. */
export type ImportedPack = { bundle: Bundle, left_out: Array<string>, };

/** How an option or a field is filled in. */
export type InputKind = "switch" | "number" | "choice" | "text" | "character" | "characters";

/** Some copies of an item that nothing tells apart. */
export type ItemStatus = { name: string, kind: string,
/** How a line names the first of them, such as `torch2`. */
word: string, count: number,
/** Their stats, and their time left. */
notes: Array<string>, help: string | null, };

export type KindOutline = { name: string, items: Array<string>, };

export type LineResult = { blocks: Array<Block>, query: PendingQuery | null, chart: Chart | null,
/** If it has changed. */
game: StoredGame | null,
/** Files for the user to keep or, where there is an `edit`, that join the pack. */
files: { [key in string]: string }, new_pack: Bundle | null,
/** The file to open. */
edit: string | null,
/** The rules now in play, if they are others, as a [`Bundle`] names them. */
swapped_to: string | null, lists_games: boolean, };

export type LoadReport = { outline: RulesOutline, notices: Array<Block>,
/** What is wrong with the rules, or is doubtful in them. */
problems: Array<Block>, is_broken: boolean, };

export type OddsAnswer = { blocks: Array<Block>, chart: Chart | null, headline: Headline, };

export type OddsQuestion = { line: string,
/** Whether to answer under the rules from before the edit too. */
with_baseline: boolean, view: View | null, };

export type OptionOutline = { name: string, title: string,
/** What goes before its value in a line. */
prefix: string, kind: InputKind,
/** Each word, with its label. */
choices: Array<[string, string]>,
/** The kind of item, where its choices are the actor's own copies. */
item_kind: string | null, default: string | null, example: string | null, is_required: boolean, is_decision: boolean, help: string | null, notes: Array<string>, };

/** What a line has stopped to ask. */
export type PendingQuery = { words: string, hint: string | null,
/** Every answer, where they can be listed. */
answers: Array<string>, };

/** How a panel is drawn. */
export type PlotKind = "bars" | "lines" | "rows";

export type PrimitiveOutline = { name: string, is_method: boolean, usage: string, gives: string, };

export type RulesOutline = { name: string, description: string | null, credit: string | null, examples: Array<string>, skills: Array<SkillOutline>, fields: Array<FieldOutline>, shared: Array<FieldOutline>, kinds: Array<KindOutline>, periods: Array<string>, settings: Array<string>, modules: Array<string>, templates: Array<string>,
/** Those that can be rolled on. */
tables: Array<string>, has_decks: boolean, primitives: Array<PrimitiveOutline>,
/** The text of each that the rules draw on, by its name. */
built_in_files: { [key in string]: string }, };

export type SheetStatus = { name: string, groups: Array<string>, fields: Array<FieldStatus>, items: Array<ItemStatus>, };

export type SkillOutline = { name: string,
/** Whether only those who hold it can use it. */
is_item: boolean, help: string | null, script: string, actions: Array<ActionOutline>, };

export type StoredGame = { name: string, text: string, };

/** What [`Bundle::sync`] gives. */
export type SyncResult = { rules: Bundle, texts: { [key in string]: string }, warnings: Array<Block>, };

export type TextSpan = { tint: Tint, text: string, };

/** How some words stand out. */
export type Tint = "plain" | "bold" | "dim" | "good" | "bad" | "notice";

/** Which chance is given for each value. */
export type View = "exactly" | "at_least" | "at_most";

/** The word that is being typed, and what it could become. */
export type WordCompletion = { begun: string, words: Array<string>, };

/** The text of a built-in ruleset, as someone is changing it. */
export type WorkingCopy = {
/** As it is now. */
typed: string,
/** As it was when it last agreed with the house rule. */
synced: string, };
