/** Tests, lint and the book. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { toolEngine } from "../engine/engine";
import { download } from "../state/importExport";
import { isYaml, mainRuleset, stem } from "../state/project";
import { typingMistakes } from "../state/workingCopies";
import { askSetup, plainSetup } from "../state/workspace";
import { Blocks } from "../ui/Blocks";
import { Button } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { Progress } from "../ui/Progress";
import { useJob } from "../ui/useJob";
import { openFile, otherRules, selection } from "./files";

const BOOK = "book.html";
const TOOLS = { Test: "test", Lint: "lint", Book: `book ${BOOK}` };

export function Tools(): JSX.Element {
  const [open, setOpen] = useState<[title: string, line: string] | null>(null);
  const help = isYaml(openFile.value ?? "") ? "help rulesets" : "help scripts";
  const close = (): void => setOpen(null);
  // A problem's place has been clicked, and the editor is behind the dialog.
  useEffect(() => selection.subscribe((span) => span && close()), []);
  return (
    <div class="tools">
      {Object.entries({ ...TOOLS, Help: help }).map((tool) => (
        <Button onClick={() => setOpen(tool)}>{tool[0]}</Button>
      ))}
      {open && <Report title={open[0]} line={open[1]} onClose={close} />}
    </div>
  );
}

function Report(props: { title: string; line: string; onClose: () => void }): JSX.Element {
  // The last good rules would pass where these do not.
  const setup = otherRules.value ? plainSetup(otherRules.value) : { ...askSetup.value, good: null };
  const mistakes = props.line.startsWith("help") ? null : typingMistakes.value;
  const job = useJob(
    toolEngine,
    async (library) => (mistakes ? null : library.run(setup, props.line, [])),
    [],
  );
  const book = job.value?.files[BOOK];
  // The last thing that `book` says is which file it wrote.
  const blocks = mistakes ?? job.failure ?? job.value?.blocks.slice(0, book ? -1 : undefined) ?? [];
  return (
    <Dialog title={props.title} isWide onClose={props.onClose}>
      <Progress engine={toolEngine} job={job} />
      <Blocks blocks={blocks} />
      {book && (
        <>
          <Book html={book} />
          <Button
            class="primary"
            onClick={() => download(`${stem(mainRuleset(setup.rules))}-book.html`, book)}
          >
            Download
          </Button>
        </>
      )}
    </Dialog>
  );
}

function Book({ html }: { html: string }): JSX.Element {
  // In a frame, a link to a part of the book would otherwise lead to the page around it.
  const linked = html.replaceAll('href="#', 'href="about:srcdoc#');
  return <iframe title="The book" sandbox="" srcdoc={linked} />;
}
