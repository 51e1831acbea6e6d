import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { fragment } from "../work/address";
import { game, rules } from "../work/desk";
import { exportGame, exportPack, exportPage } from "../work/transfer";
import { Button } from "./Controls";
import { Dialog } from "./Dialog";

/** Some chat programs cut a message at this length. */
const SAFE_LENGTH = 2000;

export function Share({ onClose }: { onClose: () => void }): JSX.Element {
  const [link, setLink] = useState("");
  const [isCopied, setCopied] = useState(false);
  useEffect(
    () => void fragment().then((made) => setLink(new URL(`#${made}`, location.href).href)),
    [],
  );
  const hasFiles = Object.keys(rules.value.files).length > 0;
  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="row bottom">
        <label class="grow">
          A link to these rules and questions
          <input readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
        </label>
        <Button
          class="primary"
          onClick={() => navigator.clipboard.writeText(link).then(() => setCopied(true))}
        >
          {isCopied ? "Copied" : "Copy"}
        </Button>
      </div>
      <p class="dim">
        The link itself holds them, and no server has a copy. It leaves out the game in play.
        {["", "localhost", "127.0.0.1"].includes(location.hostname) &&
          " This page is on your own computer, so its links work only there: send one page instead."}
        {link.length > SAFE_LENGTH &&
          ` It has ${link.length.toLocaleString()} letters, which some chat programs will cut short.`}
      </p>
      <div class="cards">
        <Button class="card" onClick={exportPage}>
          <b>Save as one page</b>
          <small>One file that plays these rules offline, from a double click.</small>
        </Button>
        <Button class="card" disabled={!hasFiles} onClick={exportPack}>
          <b>Download a zip</b>
          <small>
            {hasFiles
              ? "A folder of your files, for this page or for houserule -r."
              : "These rules are built in, so there is nothing to send."}
          </small>
        </Button>
        <Button class="card" disabled={!game.value} onClick={exportGame}>
          <b>Download the saved game</b>
          <small>
            {game.value
              ? "All that has been played, for this page or for houserule --game."
              : "Nothing has been played yet."}
          </small>
        </Button>
      </div>
    </Dialog>
  );
}
