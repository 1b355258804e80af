// Holds the picture of the current step.
import { fill, html } from "../common/dom";
import { drawStep, Moments } from "../drawing/step";
import type { Context, Panel } from "./context";

export class MemoryPanel implements Panel {
  readonly element = html("section", { class: "memory", "aria-label": "Memory", tabindex: 0 });
  private readonly moments: Moments;

  constructor(private readonly context: Context) {
    this.moments = new Moments(context.run);
  }

  update(): void {
    if (this.element.hidden) return;
    fill(this.element, this.context.position.frame.kind !== "summary" && this.draw());
  }

  draw(): SVGSVGElement {
    const {
      run,
      canvas,
      position: { frame, cycle, zoom, view },
    } = this.context;
    // Alone on a large screen the picture is magnified, for the back of the room.
    const scale =
      view === "memory"
        ? Math.max(1, Math.min(this.element.clientWidth / 760, this.element.clientHeight / 440))
        : 1;
    const width = Math.floor((this.element.clientWidth / scale) * zoom) - 1;
    const picture = drawStep({ run, canvas, moments: this.moments, frame, cycle, width });
    picture.style.zoom = String(scale);
    return picture;
  }
}
