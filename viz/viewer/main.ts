// The page that `pram view` writes.
import { onAddressChange } from "../common/address";
import { embedded } from "../common/dom";
import type { Trace } from "../replay/trace";
import { Viewer } from "./viewer";

const trace = JSON.parse(embedded("data")) as Trace;
document.title = `${trace.sources[0].name.replace(/^.*\//, "")} – pram`;
const viewer = new Viewer(document.body, trace);
onAddressChange(() => viewer.followAddress());
