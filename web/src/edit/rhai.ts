/** Colours and completion for scripts. The words come from the library. */

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { LanguageSupport, StreamLanguage } from "@codemirror/language";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import type { FieldOutline, RulesOutline } from "../engine/bindings";
import { outline } from "../state/loading";

const KEYWORDS =
  "fn let const if else switch for in while loop do until break continue return private this".split(
    " ",
  );

const language = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /\/\/.*/, token: "comment" },
      { regex: /\/\*/, token: "comment", push: "comment" },
      { regex: /"(?:[^\\"]|\\.)*"?|'(?:[^\\']|\\.)'/, token: "string" },
      { regex: /`/, token: "string", push: "text" },
      { regex: new RegExp(`(?:${KEYWORDS.join("|")})\\b`), token: "keyword" },
      { regex: /(?:true|false|\d\w*)\b/, token: "number" },
      { regex: /\w+(?=\()/, token: "builtin" },
      { regex: /\w+/, token: "variableName" },
      { regex: /[{[(]/, indent: true },
      { regex: /[}\])]/, dedent: true },
    ],
    comment: [
      { regex: /.*?\*\//, token: "comment", pop: true },
      { regex: /.+/, token: "comment" },
    ],
    text: [
      { regex: /`/, token: "string", pop: true },
      { regex: /\$\{[^}`]*\}?/, token: "variableName" },
      { regex: /[^`$]+|\$/, token: "string" },
    ],
    languageData: {
      commentTokens: { line: "//" },
      indentOnInput: /^\s*[}\])]$/,
      closeBrackets: { brackets: ["(", "[", "{", '"', "`"] },
    },
  }),
);

const named = (names: string[], detail: string): Completion[] =>
  [...new Set(names)].map((label) => ({ label, detail }));

const fields = (all: FieldOutline[]): Completion[] =>
  all.map(({ name, role, help }) => ({
    label: name,
    detail: role,
    info: help ?? undefined,
    boost: 1,
  }));

function primitives({ primitives }: RulesOutline, areMethods: boolean): Completion[] {
  const all = primitives.filter(({ is_method }) => is_method === areMethods);
  return all
    .filter((it) => it === all.find(({ name }) => name === it.name))
    .map(({ name, usage, gives }) => ({ label: name, detail: usage, info: gives }));
}

/** What could follow `before`, which ends where a word begins. */
function candidates(rules: RulesOutline, before: string): Completion[] {
  if (before.endsWith('setting("')) return named(rules.settings, "setting");
  if (/\/\/|"$/.test(before)) return [];
  if (/\bgame\.$/.test(before)) return fields(rules.shared);
  if (/\bopts\.$/.test(before)) {
    const options = rules.skills.flatMap(({ actions }) =>
      actions.flatMap(({ options }) => options),
    );
    return named(
      options.map(({ name }) => name),
      "option",
    );
  }
  if (before.endsWith(".")) return [...fields(rules.fields), ...primitives(rules, true)];
  return [...primitives(rules, false), ...named(rules.modules, "module"), ...named(KEYWORDS, "")];
}

function complete(context: CompletionContext): CompletionResult | null {
  const from = context.matchBefore(/\w*/)?.from ?? context.pos;
  const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
  const isWanted = context.explicit || from < context.pos || /[."]$/.test(before);
  const rules = outline.peek();
  return rules && isWanted ? { from, options: candidates(rules, before), validFor: /^\w*$/ } : null;
}

export const rhai = new LanguageSupport(language, language.data.of({ autocomplete: complete }));
