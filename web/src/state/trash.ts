/** Whatever is deleted is only set aside, until it is deleted for good. */

import { offerUndo } from "./notifications";
import { type BaseRecord, DEFAULT_RULESET, type DeletedFile } from "./project";
import { openBuiltIn } from "./routing";
import { games, projects, type RecordStore } from "./store";
import { change, project, rules } from "./workspace";

/** Something that can be brought back. */
export interface Deleted {
  name: string;
  /** When it was deleted, in milliseconds. */
  time: number;
  restore: () => unknown;
  purge: () => unknown;
}

async function mark<T extends BaseRecord>(
  store: RecordStore<T>,
  id: string,
  deleted?: number,
): Promise<void> {
  const record = await store.checkOut(id);
  if (record) store.put({ ...record, deleted });
}

async function deletedOn<T extends BaseRecord & { name: string }>(
  store: RecordStore<T>,
  isWanted: (record: T) => boolean,
  purge: (id: string) => Promise<void>,
): Promise<Deleted[]> {
  return (await store.everything())
    .filter(isWanted)
    .flatMap(({ id, name, deleted }) =>
      deleted
        ? { name, time: deleted, restore: () => mark(store, id), purge: () => purge(id) }
        : [],
    );
}

export async function deleteProject(id: string): Promise<void> {
  if (id === project.value.id) await openBuiltIn(DEFAULT_RULESET);
  await mark(projects, id, Date.now());
}

async function purgeProject(id: string): Promise<void> {
  await projects.remove(id);
  for (const game of await games.everything()) {
    if (game.projectId === id) await games.remove(game.id);
  }
}

export function deletedProjects(): Promise<Deleted[]> {
  return deletedOn(projects, () => true, purgeProject);
}

export function deleteGame(id: string): Promise<void> {
  return mark(games, id, Date.now());
}

/** Those that were played under the rules in the workspace. */
export function deletedGames(): Promise<Deleted[]> {
  return deletedOn(
    games,
    ({ projectId }) => projectId === project.value.id,
    (id) => games.remove(id),
  );
}

export function deleteFile(path: string): void {
  const { [path]: text = "", ...files } = rules.value.files;
  const file = { path, text, deleted: Date.now() };
  change({
    rules: { ...rules.value, files },
    deletedFiles: [...(project.value.deletedFiles ?? []), file],
  });
  offerUndo(`Deleted ${path}.`, () => restoreFile(file));
}

function without({ path, deleted }: DeletedFile): DeletedFile[] {
  return (project.value.deletedFiles ?? []).filter(
    (other) => other.path !== path || other.deleted !== deleted,
  );
}

/** If another file has taken its name, it comes back beside that one. */
function restoreFile(file: DeletedFile): void {
  const [{ files }, deletedFiles] = [rules.value, without(file)];
  if (deletedFiles.length === project.value.deletedFiles?.length) return;
  let path = file.path;
  for (let number = 2; Object.hasOwn(files, path); number++) {
    path = file.path.replace(/(\.[^./]*)?$/, `-${number}$1`);
  }
  change({ rules: { ...rules.value, files: { ...files, [path]: file.text } }, deletedFiles });
}

/** Those of the rules in the workspace. */
export function deletedFiles(): Deleted[] {
  return (project.value.deletedFiles ?? []).map((file) => ({
    name: file.path,
    time: file.deleted,
    restore: () => restoreFile(file),
    purge: () => change({ deletedFiles: without(file) }),
  }));
}
