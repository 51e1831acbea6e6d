import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { exportGame, exportPack, exportPage } from "../state/importExport";
import { LONGEST_LINK } from "../state/link";
import { loaded } from "../state/loading";
import { attempt } from "../state/notifications";
import { isAtRisk } from "../state/persistence";
import { fragment } from "../state/routing";
import { hasOwnComments, typingMistakes } from "../state/workingCopies";
import { game, rules, view } from "../state/workspace";
import { Button, Card } from "./Controls";
import { Dialog } from "./Dialog";

/** Some chat programs cut a message at this length. */
const SAFE_LENGTH = 2000;

export function Share({ onClose }: { onClose: () => void }): JSX.Element {
  const hasFiles = Object.keys(rules.value.files).length > 0;
  const isBroken = loaded.value?.isBroken;
  const hasWarnings = loaded.value?.problems.some((block) => block.kind === "problem");
  const mend = (): void => {
    view.value = "edit";
    onClose();
  };
  return (
    <Dialog title="Share" onClose={onClose}>
      {(isBroken || typingMistakes.value || hasWarnings) && (
        <div class="banner alarm" role="alert">
          <p>
            <b>The rules have a mistake in them.</b>{" "}
            {isBroken
              ? "Whoever opens them gets no answers until it is mended."
              : typingMistakes.value
                ? "What you typed last is left out until it is mended."
                : "An action that reaches it will fail."}
          </p>
          <Button onClick={mend}>Mend the rules</Button>
        </div>
      )}
      {hasOwnComments.value && (
        <p class="notice">
          Comments that you typed in the built-in rules are left out. To send one, put it in your
          house rule.
        </p>
      )}
      <Link />
      <div class="cards">
        <Card title="Save as one page" onClick={exportPage}>
          One file that plays these rules offline, from a double click.
        </Card>
        <Card title="Download a zip" disabled={!hasFiles} onClick={exportPack}>
          {hasFiles
            ? "A folder of your files, for this page or for houserule -r."
            : "These rules are built in, so there is nothing to send."}
        </Card>
        <Card title="Download the saved game" disabled={!game.value} onClick={exportGame}>
          {game.value
            ? "All that has been played, for this page or for houserule --game."
            : "Nothing has been played yet."}
        </Card>
      </div>
      {isAtRisk.value && (
        <p class="dim">For a backup, download both the zip and the saved game, if there are any.</p>
      )}
    </Dialog>
  );
}

function Link(): JSX.Element {
  const [link, setLink] = useState("");
  const [copied, setCopied] = useState<string | null>(null);
  useEffect(() => {
    const about = rules.value;
    void attempt(async () => {
      const made = await fragment();
      if (about === rules.value) setLink(`${location.href.split("#")[0]}#${made}`);
    });
  }, [rules.value]);
  if (link.length > LONGEST_LINK) {
    return (
      <p>This game is too large for a link that every browser can open. Send one page or a zip.</p>
    );
  }
  return (
    <>
      <div class="row bottom">
        <label class="grow">
          A link to these rules and questions
          <input readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
        </label>
        <Button
          class="primary"
          disabled={!link}
          onClick={() => navigator.clipboard.writeText(link).then(() => setCopied(link))}
        >
          {copied === link ? "Copied" : "Copy"}
        </Button>
      </div>
      <p class="dim">
        The link itself holds them, and no server has a copy. It leaves out the game in play.
        {["", "localhost", "127.0.0.1"].includes(location.hostname) &&
          " This page is on your own computer, so its links work only there: send one page instead."}
        {link.length > SAFE_LENGTH &&
          ` It has ${link.length.toLocaleString()} letters, which some chat programs will cut short.`}
      </p>
    </>
  );
}
