// What the viewer's panels share.
import type { Canvas } from "../drawing/cells";
import type { Provenance } from "../replay/provenance";
import type { Run } from "../replay/run";
import type { Sources } from "../replay/sources";
import type { Move, Position } from "./position";

export interface Context {
  run: Run;
  sources: Sources;
  provenance: Provenance;
  canvas: Canvas;
  position: Position;
  move: (move: Move) => void;
}

export interface Panel {
  element: HTMLElement;
  /** Brings the panel up to date with the context's position, and with its own size. */
  update: () => void;
}
