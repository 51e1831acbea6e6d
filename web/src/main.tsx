import "./work/transfer";
import "./style/base.css";
import "./style/shell.css";
import "./style/answers.css";
import "./style/edit.css";
import "./style/play.css";
import { render } from "preact";
import { keepSyncing } from "./edit/syncing";
import { keepLog } from "./play/playing";
import { App } from "./ui/App";
import { ignoreDoubleTaps } from "./ui/doubleTaps";
import { followAddress } from "./work/address";
import { askForLastingStore } from "./work/lasting";
import { keepLoading } from "./work/loading";
import { games, projects } from "./work/shelf";

addEventListener("beforeunload", (event) => {
  if (projects.hasUnsaved || games.hasUnsaved) event.preventDefault();
});

void followAddress().then(() => {
  keepLoading();
  keepSyncing();
  keepLog();
  askForLastingStore();
  ignoreDoubleTaps();
  render(<App />, document.getElementById("app") ?? document.body);
});
