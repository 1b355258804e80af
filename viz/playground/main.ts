// The page that `./dev playground` builds.
import { fill, html } from "../common/dom";
import { Engine } from "./engine";
import { Playground } from "./playground";

document.title = "pram playground";
const engine = new Engine();
engine.ask("catalogue", {}).then(
  ({ answer }) => new Playground(engine, answer),
  (fault: unknown) =>
    fill(
      document.body,
      html("p", { class: "notice" }, `This page needs a browser from 2024 or later. ${String(fault)}`),
    ),
);
