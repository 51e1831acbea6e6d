import "./state/importExport";
import "./style/base.css";
import "./style/shell.css";
import "./style/answers.css";
import "./style/edit.css";
import "./style/play.css";
import { render } from "preact";
import { watchCopies } from "./edit/syncing";
import { watchGame } from "./play/commands";
import { watchRules } from "./state/loading";
import { requestPersistence } from "./state/persistence";
import { startRouting } from "./state/routing";
import { games, projects } from "./state/store";
import { App } from "./ui/App";
import { ignoreDoubleTaps } from "./ui/doubleTaps";

addEventListener("beforeunload", (event) => {
  if (projects.hasUnsaved || games.hasUnsaved) event.preventDefault();
});

void startRouting().then(() => {
  watchRules();
  watchCopies();
  watchGame();
  requestPersistence();
  ignoreDoubleTaps();
  render(<App />, document.getElementById("app") ?? document.body);
});
