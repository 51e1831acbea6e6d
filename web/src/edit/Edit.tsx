import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Failure } from "../engine/failure";
import { Blocks } from "../ui/Blocks";
import { Button, Delete, NameForm } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { changeRules, rules, writeFiles } from "../work/desk";
import { loaded } from "../work/loading";
import { isPackPath, stem } from "../work/project";
import { Editor } from "./editor";
import { allFiles, builtInFiles, isOwn, isYaml, openFile, otherRules, reveal } from "./files";
import { Pinned } from "./Pinned";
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
        {path && !isOwn(path) && (
          <p class="hint">
            This file is built in. Change {isYaml(path) ? "a value" : "it"}, and that becomes a
            house rule of your own.
          </p>
        )}
        {otherRules.value && (
          <p class="hint">Ask, Play and your pinned questions use {stem(rules.value.ruleset)}.</p>
        )}
        <div class="editor" ref={holder} />
        <p id="editor-keys" class="unseen">
          Tab indents. To leave the editor, press Escape and then Tab.
        </p>
        <div class="problems" aria-live="polite">
          {state?.isBroken && state.outline && (
            <p class="dim">Until this is mended, the last good rules stay in use.</p>
          )}
          {problems.value.blocks.length > 0 && <Blocks blocks={problems.value.blocks} />}
        </div>
      </section>
      <Pinned />
    </div>
  );
}

function FileBar(): JSX.Element {
  const [isAdding, setAdding] = useState(false);
  const [path, { ruleset, files }] = [openFile.value, rules.value];
  const own = Object.keys(files).sort();
  const isSpare = path !== null && isOwn(path) && path !== ruleset;
  const other = otherRules.value;
  const add = (name: string): void => {
    setAdding(false);
    if (!isPackPath(name) || !/\.\w+$/.test(name) || allFiles.value.has(name)) {
      throw Failure.saying(
        `a new file cannot be called \`${name}\``,
        "choose one that is not taken, such as `scripts/sneak.rhai` or `rulesets/harder.yaml`",
      );
    }
    writeFiles({ [name]: "" });
    reveal(name, [0, 0]);
  };
  const remove = (): void => {
    const kept = Object.entries(files).filter(([other]) => other !== path);
    changeRules({ ruleset, files: Object.fromEntries(kept) });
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
                {paths.map((it) => (
                  <option key={it} value={it}>
                    {it.replace(/^built-in /, "")}
                  </option>
                ))}
              </optgroup>
            ),
        )}
      </select>
      {own.length > 0 && (
        <Button class="quiet" onClick={() => setAdding(true)}>
          New file
        </Button>
      )}
      {isSpare && <Delete key={path} what={path} onDelete={remove} />}
      {other && (
        <Button class="quiet" onClick={() => changeRules(other)}>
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
