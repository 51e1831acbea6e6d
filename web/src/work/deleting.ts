/** Whatever is deleted is only set aside, until it is deleted for good. */

import { openBuiltIn } from "./address";
import { change, project, rules } from "./desk";
import { offerUndo } from "./news";
import { DEFAULT_RULESET, type DeletedFile, type Kept } from "./project";
import { games, projects, type Shelf } from "./shelf";

/** Something that can be brought back. */
export interface Deleted {
  name: string;
  /** When it was deleted, in milliseconds. */
  time: number;
  restore: () => unknown;
  purge: () => unknown;
}

async function mark<T extends Kept>(shelf: Shelf<T>, id: string, deleted?: number): Promise<void> {
  const record = await shelf.take(id);
  if (record) shelf.put({ ...record, deleted });
}

async function deletedOn<T extends Kept & { name: string }>(
  shelf: Shelf<T>,
  isWanted: (record: T) => boolean,
  purge: (id: string) => Promise<void>,
): Promise<Deleted[]> {
  return (await shelf.everything())
    .filter(isWanted)
    .flatMap(({ id, name, deleted }) =>
      deleted
        ? { name, time: deleted, restore: () => mark(shelf, id), purge: () => purge(id) }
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

/** Those that were played under the rules on the desk. */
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

/** Those of the rules on the desk. */
export function deletedFiles(): Deleted[] {
  return (project.value.deletedFiles ?? []).map((file) => ({
    name: file.path,
    time: file.deleted,
    restore: () => restoreFile(file),
    purge: () => change({ deletedFiles: without(file) }),
  }));
}
