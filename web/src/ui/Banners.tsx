/** What the user should know, whichever view they are in. */

import type { JSX } from "preact";
import { loaded } from "../state/loading";
import { notification, undoable } from "../state/notifications";
import { isBackupDue, snoozeBackup } from "../state/persistence";
import { games, projects } from "../state/store";
import { typingMistakes } from "../state/workingCopies";
import { game, switchGame, view } from "../state/workspace";
import { Blocks } from "./Blocks";
import { Button } from "./Controls";

export function Banners({ onDownload }: { onDownload: () => void }): JSX.Element {
  const [state, deletion] = [loaded.value, undoable.value];
  const isFailing = projects.isFailing.value || games.isFailing.value;
  return (
    <div class="banners" aria-live="polite">
      {isFailing && (
        <div class="banner alarm">
          <p>
            <b>Your latest changes could not be saved.</b> This browser's store is full or turned
            off. They will be lost if you close the page.
          </p>
          <Button onClick={onDownload}>Download</Button>
          <Button onClick={() => Promise.all([projects.flush(), games.flush()])}>Try again</Button>
        </div>
      )}
      {!isFailing && isBackupDue.value && (
        <div class="banner slim">
          <p>This browser may delete your work if you stay away.</p>
          <Button onClick={onDownload}>Back up</Button>
          <Button class="quiet" onClick={snoozeBackup}>
            Later
          </Button>
        </div>
      )}
      {notification.value && (
        <div class="banner">
          <Blocks blocks={notification.value} />
          <Button onClick={() => (notification.value = null)}>Dismiss</Button>
        </div>
      )}
      {deletion && (
        <div class="banner slim">
          <p>{deletion.text}</p>
          <Button onClick={deletion.undo}>Bring it back</Button>
          <Button class="quiet" aria-label="Hide this" onClick={() => (undoable.value = null)}>
            ×
          </Button>
        </div>
      )}
      {state && (state.isBroken || typingMistakes.value) && view.value !== "edit" && (
        <div class="banner">
          {state.outline ? (
            <p>The rules have a mistake in them, so the last good ones are in use.</p>
          ) : (
            <Blocks blocks={state.problems} />
          )}
          <Button onClick={() => (view.value = "edit")}>Mend the rules</Button>
          {!state.outline && game.value && (
            <Button onClick={() => switchGame(null)}>Start a new game</Button>
          )}
        </div>
      )}
    </div>
  );
}
