/** What a referee needs now and then. */

import type { JSX } from "preact";
import type { GameStatus, RulesOutline } from "../engine/bindings";
import type { LinePart, UploadedFile } from "../engine/worker";
import { readUpload } from "../state/importExport";
import { AS_TYPED, Button, FilePicker, NameForm, optionList } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { isListingGames, play, realDice } from "./commands";

interface Props {
  outline: RulesOutline;
  status: GameStatus;
  onClose: () => void;
}

export function MoreDialog({ outline, status, onClose }: Props): JSX.Element {
  const run = (line: string | LinePart[], file?: UploadedFile): Promise<unknown> => {
    onClose();
    return play(line, file);
  };
  const add = (event: Event & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const { name, count, like } = Object.fromEntries(new FormData(event.currentTarget));
    const parts: LinePart[] = [["add ", String(name || like).trim()]];
    if (Number(count) > 1) parts.push([`x${count}`]);
    if (like && name) parts.push(["like ", String(like)]);
    void run(parts);
  };
  const load = async ([file]: [File, ...File[]]): Promise<unknown> =>
    run([["load ", file.name]], await readUpload(file));
  const listGames = (): void => {
    onClose();
    isListingGames.value = true;
  };
  return (
    <Dialog title="More" onClose={onClose}>
      <div class="row">
        <Button disabled={status.undone === 0} onClick={() => run("redo")}>
          Redo
        </Button>
        <Button onClick={() => run([["round"], ...realDice()])}>Next round</Button>
        <Button disabled={status.round === null} onClick={() => run("round end")}>
          End rounds
        </Button>
        {outline.periods.map((period) => (
          <Button key={period} onClick={() => run([[`next ${period}`], ...realDice()])}>
            Next {period.replaceAll("_", " ")}
          </Button>
        ))}
        <Button onClick={listGames}>Saved games</Button>
      </div>
      <h3>Characters</h3>
      <form class="controls" onSubmit={add}>
        <label>
          Name
          <input {...AS_TYPED} name="name" />
        </label>
        <label>
          Like
          <select name="like">
            <option value="">—</option>
            {optionList(
              new Set([...outline.templates, ...status.characters.map(({ name }) => name)]),
            )}
          </select>
        </label>
        <label>
          How many
          <input name="count" type="number" min={1} defaultValue="1" />
        </label>
        <button type="submit">Add</button>
      </form>
      <div class="row">
        <FilePicker accept=".csv,.yaml,.yml" onPick={load}>
          Load from a spreadsheet
        </FilePicker>
        <Button onClick={() => run("save characters.csv")}>Save as a spreadsheet</Button>
      </div>
      <h3>Dice and notes</h3>
      <NameForm
        label="Any dice"
        placeholder="2d6 + 1"
        action="Roll dice"
        onSubmit={(dice) => run(`roll ${dice}`)}
      />
      <div class="row">
        {outline.tables.map((name) => (
          <Button class="chip" onClick={() => run([["roll ", name], ...realDice()])}>
            {name}
          </Button>
        ))}
      </div>
      <NameForm label="A note for the log" action="Note" onSubmit={(note) => run(`# ${note}`)} />
    </Dialog>
  );
}
