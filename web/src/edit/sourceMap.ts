/** Finds where a line of the house rule was typed, in the text of the built-in game. */

import { yamlLanguage } from "@codemirror/lang-yaml";
import type { SyntaxNode } from "@lezer/common";
import type { Excerpt } from "../engine/bindings";

/** The keys that lead to a node, as one text. */
function keysOf(node: SyntaxNode | null, text: string): string {
  if (!node) return "";
  const key = node.name === "Pair" ? node.getChild("Key") : null;
  const name = key ? `\n${text.slice(key.from, key.to).replace(/^["']|["']$/g, "")}` : "";
  return keysOf(node.parent, text) + name;
}

/** The same words under the same keys in another file, if they are there. */
export function mapPlace(
  place: Excerpt,
  source: string,
  file: string,
  text: string,
): Excerpt | null {
  const { parser } = yamlLanguage;
  const marked = parser.parse(source).resolveInner(place.span[0], 1);
  const [keys, cursor] = [keysOf(marked, source), parser.parse(text).cursor()];
  while (cursor.next()) {
    if (cursor.name !== "Pair" || keysOf(cursor.node, text) !== keys) continue;
    const words = place.marked.replace(/^"|"$/g, "");
    const start = marked.parent?.name === "Key" ? null : cursor.node.getChild("Key")?.to;
    const from = text.indexOf(words, start ?? cursor.from);
    const to = from + words.length;
    if (from < 0 || to > cursor.to) return null;
    const [lines, [after = ""]] = [text.slice(0, from).split("\n"), text.slice(to).split("\n")];
    const before = lines.at(-1) ?? "";
    return { file, line: lines.length, span: [from, to], before, marked: words, after };
  }
  return null;
}
