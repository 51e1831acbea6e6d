/** Draws what the library says. All of it is set as text, never as markup. */

import type { JSX } from "preact";
import { allFiles, reveal } from "../edit/files";
import type { Block, Excerpt } from "../engine/bindings";

type BlockOf<Kind> = Extract<Block, { kind: Kind }>;

export function Blocks({ blocks }: { blocks: Block[] }): JSX.Element {
  return <div class="blocks">{blocks.map(renderBlock)}</div>;
}

function renderBlock(block: Block): JSX.Element {
  switch (block.kind) {
    case "line":
      return (
        <p>
          {block.spans.map(({ tint, text }) => (
            <span class={tint}>{text}</span>
          ))}
        </p>
      );
    case "entry":
      return (
        <p class={block.label ? "entry" : "note"}>
          {block.label && <span class={block.tint}>{block.label} </span>}
          <span>{block.label ? block.text : withCode(block.text)}</span>
        </p>
      );
    case "gap":
      return <div class="gap" />;
    case "verbatim":
      return <pre>{block.text}</pre>;
    case "grid":
      return <Table grid={block} />;
    case "problem":
      return <Diagnostic problem={block} />;
  }
}

function Table({ grid: { caption, columns, rows } }: { grid: BlockOf<"grid"> }): JSX.Element {
  const side = (at: number): string => (columns[at]?.is_text ? "words" : "figures");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <div class="grid" tabIndex={0}>
      <table>
        {caption && <caption>{caption}</caption>}
        <thead>
          <tr>
            {columns.map(({ name }, at) => (name ? <th class={side(at)}>{name}</th> : <td />))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((cell, at) => (
                <td class={side(at)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Diagnostic({ problem }: { problem: BlockOf<"problem"> }): JSX.Element {
  const { is_error, message, help, place, other, callers } = problem;
  return (
    <div class={is_error ? "problem" : "problem warning"}>
      <p class="bold">{withCode(capitalised(message))}</p>
      {place && <Quoted place={place} />}
      {place && other && <SourceLink place={place} />}
      {other && <Quoted place={other} />}
      {other && <SourceLink place={other} />}
      {help && <p>{withCode(capitalised(help))}</p>}
      {place?.file && !other && <SourceLink place={place} />}
      {callers.map((caller) => (
        <SourceLink place={caller} lead="reached from " />
      ))}
    </div>
  );
}

function Quoted({ place }: { place: Excerpt }): JSX.Element {
  return (
    <pre>
      {place.before}
      <mark>{place.marked || " "}</mark>
      {place.after}
    </pre>
  );
}

function SourceLink({ place, lead = "" }: { place: Excerpt; lead?: string }): JSX.Element {
  const path = place.file ?? "";
  const label = `${lead}${path}, line ${place.line}`;
  // It may be in a file that was refused, or has been deleted since.
  if (!allFiles.value.has(path)) return <p class="dim">{label}</p>;
  return (
    <button type="button" class="link" onClick={() => reveal(path, place.span)}>
      {label}
    </button>
  );
}

export function capitalised(text: string): string {
  return text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}

export function withCode(text: string): (string | JSX.Element)[] {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? <code>{part}</code> : part));
}
