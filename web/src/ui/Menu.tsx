/** The menu of games: the user's own, those that are built in, and the recipes. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RulesOutline } from "../engine/bindings";
import { type Library, toolEngine } from "../engine/engine";
import { importPack, scratch, startPack } from "../state/importExport";
import { isAtRisk } from "../state/persistence";
import { isBuiltIn, type Project } from "../state/project";
import { openBuiltIn, openStored } from "../state/routing";
import { projects } from "../state/store";
import { type Deleted, deletedFiles, deletedProjects, deleteProject } from "../state/trash";
import { plainSetup, view } from "../state/workspace";
import { Card, Delete, FilePicker, NameForm, when } from "./Controls";
import { DeletedList } from "./DeletedList";
import { Dialog } from "./Dialog";
import { useJob } from "./useJob";

const RECIPES = "recipes";

interface Catalogue {
  games: Map<string, RulesOutline>;
  /** Who tries a recipe. */
  actor: string;
}

let known: Catalogue | null = null;

async function catalogue(library: Library): Promise<Catalogue> {
  const setup = (ruleset: string) => plainSetup({ ruleset, files: {} });
  const games = new Map<string, RulesOutline>();
  for (const name of await library.builtInNames(scratch)) {
    games.set(name, (await library.load(setup(name))).outline);
  }
  const { characters } = await library.status(setup(RECIPES), "");
  return { games, actor: characters[0]?.name ?? "" };
}

export function Menu({ onClose }: { onClose: () => void }): JSX.Element {
  const builtIn = useJob(
    toolEngine,
    async (library) => (known ??= await catalogue(library)),
    [],
  ).value;
  const [own, setOwn] = useState<Project[]>([]);
  const [deleted, setDeleted] = useState<Deleted[]>([]);
  const list = async (): Promise<void> => {
    setOwn((await projects.all()).filter((it) => !isBuiltIn(it)));
    setDeleted([...(await deletedProjects()), ...deletedFiles()]);
  };
  useEffect(() => void list(), []);
  const thenClose = (done: Promise<unknown>): Promise<void> => done.then(onClose);
  const tryRecipe = async (skill: string): Promise<void> => {
    await openBuiltIn(RECIPES, `${builtIn?.actor} ${skill}`);
    view.value = "ask";
  };
  return (
    <Dialog title="Games" isWide onClose={onClose}>
      <h3>Yours</h3>
      <ul class="list">
        {own.map((it) => (
          <li key={it.id}>
            <Card title={it.name} onClick={() => thenClose(openStored(it.id))}>
              {when(it.changed)}
            </Card>
            <Delete what={it.name} onDelete={() => deleteProject(it.id).then(list)} />
          </li>
        ))}
      </ul>
      <DeletedList items={deleted} onChange={list} />
      {isAtRisk.value && (
        <p class="dim">
          This browser has not agreed to keep these. Back up each one that you would miss, under
          Share.
        </p>
      )}
      <div class="row bottom">
        <NameForm
          label="Name a new game"
          placeholder="rooftops"
          action="Start"
          onSubmit={(name) => thenClose(startPack(name))}
        />
        <FilePicker accept=".zip" onPick={(files) => thenClose(importPack(files))}>
          Open a zip
        </FilePicker>
        <FilePicker isFolder onPick={(files) => thenClose(importPack(files))}>
          Open a folder
        </FilePicker>
      </div>
      <h3>Built in</h3>
      <div class="cards">
        {[...(builtIn?.games ?? [])].map(([ruleset, { name, description }]) => (
          <Card title={name} onClick={() => thenClose(openBuiltIn(ruleset))}>
            {description}
          </Card>
        ))}
      </div>
      <h3>Recipes</h3>
      <div class="cards">
        {builtIn?.games.get(RECIPES)?.skills.map(({ name, help }) => (
          <Card title={name} onClick={() => thenClose(tryRecipe(name))}>
            {help}
          </Card>
        ))}
      </div>
      <details class="notices">
        <summary>Licences</summary>
        <pre>{document.getElementById("notices")?.textContent}</pre>
      </details>
    </Dialog>
  );
}
