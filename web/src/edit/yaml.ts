/** Colours and completion for a ruleset. The keys come from the library's schema. */

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { LanguageSupport } from "@codemirror/language";
import { playEngine } from "../engine/engine";

interface Schema {
  $ref?: string;
  description?: string;
  definitions?: Record<string, Schema>;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  anyOf?: Schema[];
  allOf?: Schema[];
  oneOf?: Schema[];
  enum?: unknown[];
  const?: unknown;
}

let schema: Promise<Schema> | null = null;

/** A schema, and all those that it stands for. */
function spread(root: Schema, one: Schema | boolean | undefined): Schema[] {
  if (typeof one !== "object") return [];
  const target = root.definitions?.[one.$ref?.split("/").pop() ?? ""];
  const others = [target, ...(one.anyOf ?? []), ...(one.allOf ?? []), ...(one.oneOf ?? [])];
  return [one, ...others.flatMap((other) => spread(root, other))];
}

/** The keys that lead to the end of some text. It goes by indents, since half-typed YAML has no tree. */
function keysAbove(text: string): string[] {
  const lines = text.split("\n");
  const last = lines.pop() ?? "";
  const keys = [...last.matchAll(/([\w-]+):\s*\{(?![^{]*\})/g)].map((match) => match[1] ?? "");
  let depth = last.search(/\S|$/);
  for (const line of lines.reverse()) {
    const [, indent = "", key] = /^( *)([^\s#][^:]*):/.exec(line) ?? [];
    if (key && indent.length < depth) {
      keys.unshift(key);
      depth = indent.length;
    }
  }
  return keys;
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const from = context.matchBefore(/\w*/)?.from ?? context.pos;
  const before = context.state.sliceDoc(0, from);
  const [isKey, owner] = [/(^|\n|[{,]) *$/.test(before), /(\w+): +$/.exec(before.slice(-80))?.[1]];
  if (!(isKey || owner) || (from === context.pos && !context.explicit)) return null;
  schema ??= playEngine.do((library) => library.schema() as Promise<Schema>);
  const root = await schema;
  const here = [...keysAbove(before), ...(owner ? [owner] : [])].reduce(
    (all, key) =>
      all.flatMap((it) => spread(root, it.properties?.[key] ?? it.additionalProperties)),
    [root],
  );
  const options = here.flatMap((it): Completion[] =>
    owner
      ? [...(it.enum ?? []), it.const]
          .filter((word) => typeof word === "string")
          .map((label) => ({ label, info: it.description }))
      : Object.entries(it.properties ?? {}).map(([label, { description }]) => ({
          label,
          apply: `${label}: `,
          info: description,
        })),
  );
  return { from, options, validFor: /^\w*$/ };
}

export const yaml = new LanguageSupport(
  yamlLanguage,
  yamlLanguage.data.of({ autocomplete: complete }),
);
