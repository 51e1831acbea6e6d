import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { loaded } from "../state/loading";
import { isInPlay, isYaml, mainRuleset, stem } from "../state/project";
import { deleteFile } from "../state/trash";
import { builtInFiles, typingMistakes } from "../state/workingCopies";
import { rules } from "../state/workspace";
import { Blocks } from "../ui/Blocks";
import { Button, Delete, NameForm, optionList } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { Editor } from "./editor";
import { addFile, isOwn, openFile, otherRules, reveal } from "./files";
import { Pinned } from "./Pinned";
import { playRuleset } from "./playRuleset";
import { problems } from "./problems";
import { Tools } from "./Tools";

export function Edit(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const editor = holder.current && new Editor(holder.current);
    return () => editor?.destroy();
  }, []);
  const [path, state] = [openFile.value, loaded.value];
  return (
    <div class="edit">
      <FileBar />
      <section class="sheet-of-code" aria-label="Editor">
        {path && !isOwn(path) && <BuiltInHint path={path} />}
        {otherRules.value && (
          <p class="hint">
            Ask, Play and your pinned questions use {stem(mainRuleset(rules.value))}.
          </p>
        )}
        <div class="editor" ref={holder} />
        <p id="editor-keys" class="unseen">
          Tab indents. To leave the editor, press Escape and then Tab.
        </p>
        <div class="problems" aria-live="polite">
          {(state?.isBroken || typingMistakes.value) && state?.outline && (
            <p class="dim">Until this is mended, the last good rules stay in use.</p>
          )}
          {problems.value.blocks.length > 0 && <Blocks blocks={problems.value.blocks} />}
        </div>
      </section>
      <Pinned />
    </div>
  );
}

function BuiltInHint({ path }: { path: string }): JSX.Element {
  const ruleset = mainRuleset(rules.value);
  return (
    <p class="hint">
      This file is built in.{" "}
      {isYaml(path) ? "What you change in it is" : "Change it, and a copy is"} kept in{" "}
      {isOwn(ruleset) ? (
        <Button class="link" onClick={() => reveal(ruleset)}>
          your house rule
        </Button>
      ) : (
        "a house rule"
      )}
      .
    </p>
  );
}

function FileBar(): JSX.Element {
  const [isAdding, setAdding] = useState(false);
  const [path, { files }] = [openFile.value, rules.value];
  const own = Object.keys(files).sort();
  const isSpare = path !== null && isOwn(path) && !isInPlay(rules.value, path);
  const other = otherRules.value;
  const add = (name: string): void => {
    setAdding(false);
    addFile(name);
  };
  const groups = { Yours: own, "Built in": Object.keys(builtInFiles.value) };
  return (
    <div class="toolbar file-bar">
      <select
        aria-label="File"
        value={path ?? ""}
        onChange={({ currentTarget }) => reveal(currentTarget.value)}
      >
        {Object.entries(groups).map(
          ([label, paths]) =>
            paths.length > 0 && (
              <optgroup key={label} label={label}>
                {optionList(paths.map((it) => [it, it.replace(/^built-in /, "")]))}
              </optgroup>
            ),
        )}
      </select>
      {own.length > 0 && (
        <Button class="quiet" onClick={() => setAdding(true)}>
          New file
        </Button>
      )}
      {isSpare && <Delete what={path} onDelete={() => deleteFile(path)} />}
      {other && (
        <Button class="quiet" onClick={() => playRuleset(other)}>
          Play {stem(other.ruleset)}
        </Button>
      )}
      <Tools />
      {isAdding && (
        <Dialog title="New file" onClose={() => setAdding(false)}>
          <NameForm
            label="Its folder and name"
            placeholder="scripts/sneak.rhai"
            action="Add"
            isFocused
            onSubmit={add}
          />
        </Dialog>
      )}
    </div>
  );
}
