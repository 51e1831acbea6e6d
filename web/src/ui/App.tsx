import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Ask } from "../ask/Ask";
import { Edit } from "../edit/Edit";
import { selection } from "../edit/files";
import { Play } from "../play/Play";
import { loaded } from "../state/loading";
import { notification } from "../state/notifications";
import { generation, project, type ViewName, view } from "../state/workspace";
import { Banners } from "./Banners";
import { Button } from "./Controls";
import { HouseRules } from "./HouseRules";
import { Menu } from "./Menu";
import { Share } from "./Share";

const VIEWS: Record<ViewName, [title: string, View: () => JSX.Element]> = {
  ask: ["Ask", Ask],
  edit: ["Edit", Edit],
  play: ["Play", Play],
};

export function App(): JSX.Element {
  const [dialog, setDialog] = useState<"menu" | "house rules" | "share" | null>(null);
  const [[, View], { name }] = [VIEWS[view.value], project.value];
  const close = (): void => setDialog(null);
  useEffect(() => {
    document.title = `${name} · houserule`;
  }, [name]);
  // A notification is shown on the page, which a dialog would cover.
  useEffect(close, [notification.value]);
  // So is the place that a link in a problem leads to.
  useEffect(() => effect(() => void (selection.value && close())), []);
  return (
    <>
      <header>
        <h1>houserule</h1>
        <Button class="game-name" onClick={() => setDialog("menu")}>
          <span class="unseen">Choose a game. Now: </span>
          {name}
        </Button>
        <Button onClick={() => setDialog("house rules")}>House rules</Button>
        <Button onClick={() => setDialog("share")}>Share</Button>
      </header>
      <nav aria-label="Views">
        {(["ask", "edit", "play"] as const).map((name) => (
          <Button aria-current={name === view.value} onClick={() => (view.value = name)}>
            {VIEWS[name][0]}
          </Button>
        ))}
      </nav>
      <main>
        <Banners onDownload={() => setDialog("share")} />
        {(view.value === "edit" || !loaded.value || loaded.value.outline) && (
          <View key={generation.value} />
        )}
      </main>
      {dialog === "menu" && <Menu onClose={close} />}
      {dialog === "house rules" && <HouseRules onClose={close} />}
      {dialog === "share" && <Share onClose={close} />}
    </>
  );
}
