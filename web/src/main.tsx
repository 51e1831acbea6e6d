import "./work/transfer";
import "./style/base.css";
import "./style/shell.css";
import "./style/answers.css";
import "./style/edit.css";
import "./style/play.css";
import { render } from "preact";
import { keepLog } from "./play/playing";
import { App } from "./ui/App";
import { followAddress } from "./work/address";
import { keepLoading } from "./work/loading";
import { games, projects } from "./work/shelf";

addEventListener("beforeunload", (event) => {
  if (projects.hasUnsaved || games.hasUnsaved) event.preventDefault();
});

void followAddress().then(() => {
  keepLoading();
  keepLog();
  render(<App />, document.getElementById("app") ?? document.body);
});
