import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { exportGame, importGame } from "../state/importExport";
import type { Game } from "../state/project";
import { games } from "../state/store";
import { type Deleted, deletedGames, deleteGame } from "../state/trash";
import { game, project, switchGame } from "../state/workspace";
import { Button, Card, Delete, FilePicker, NameForm, when } from "../ui/Controls";
import { DeletedList } from "../ui/DeletedList";
import { Dialog } from "../ui/Dialog";
import { play } from "./commands";

/** The games that have been played under the rules in the workspace. */
export function SavedGames({ onClose }: { onClose: () => void }): JSX.Element {
  const [others, setOthers] = useState<Game[]>([]);
  const [deleted, setDeleted] = useState<Deleted[]>([]);
  const list = async (): Promise<void> => {
    const all = await games.all();
    setOthers(
      all.filter(({ id, projectId }) => projectId === project.value.id && id !== game.value?.id),
    );
    setDeleted(await deletedGames());
  };
  useEffect(() => void list(), []);
  const thenClose = (done: Promise<unknown>): Promise<void> => done.finally(onClose).then();
  return (
    <Dialog title="Saved games" onClose={onClose}>
      {game.value && (
        <NameForm
          label="This game's name"
          initial={game.value.name}
          action="Rename"
          onSubmit={(name) => thenClose(play([["games name ", name]]))}
        />
      )}
      <div class="row">
        <Button disabled={!game.value} onClick={() => thenClose(switchGame(null))}>
          Start a new game
        </Button>
        <Button disabled={!game.value} onClick={exportGame}>
          Download this one
        </Button>
        <FilePicker onPick={([file]) => thenClose(importGame(file))}>Open a file</FilePicker>
      </div>
      {others.length > 0 && <h3>Earlier games</h3>}
      <ul class="list">
        {others.map(({ id, name, changed }) => (
          <li key={id}>
            <Card title={name} onClick={() => thenClose(switchGame(id))}>
              {when(changed)}
            </Card>
            <Delete what={name} onDelete={() => deleteGame(id).then(list)} />
          </li>
        ))}
      </ul>
      <DeletedList items={deleted} onChange={list} />
    </Dialog>
  );
}
