// The page that `pram view` writes.
import { onAddressChange } from "../common/address";
import { embedded, fill, html } from "../common/dom";
import type { Trace } from "../replay/trace";
import { Viewer } from "./viewer";

const trace = JSON.parse(embedded("data")) as Trace;
document.title = `${trace.sources[0].name.replace(/^.*\//, "")} – pram`;
try {
  const viewer = new Viewer(document.body, trace);
  onAddressChange(() => viewer.followAddress());
} catch (fault) {
  fill(
    document.body,
    html(
      "p",
      { class: "notice" },
      `This browser could not show the run (${String(fault)}). A smaller --trace-size may help.`,
    ),
  );
  throw fault;
}
