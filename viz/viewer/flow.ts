// Holds the data-flow diagram. Only the rows near the window are drawn, so a run may have any number of steps.
import { fill, html, svg } from "../common/dom";
import { clamp, lastAtMost } from "../common/numbers";
import { drawFlow, drawLaneNames } from "../drawing/flow";
import type { FlowScene } from "../drawing/flow";
import { FlowLayout, HEADER } from "../drawing/lanes";
import { picture } from "../drawing/shapes";
import { Memory } from "../replay/history";
import type { Frame } from "../replay/run";
import type { Context, Panel } from "./context";
import { toFrame } from "./position";

// An export holds the rows around the current step, up to this height.
const TALLEST_EXPORT = 8000;

export class FlowPanel implements Panel {
  readonly element = html("section", { class: "flow", "aria-label": "Data flow", tabindex: 0 });
  private readonly names = html("div", { class: "lane-names" });
  private readonly sheet = html("div", { class: "sheet" });
  private readonly cursor = html("div", { class: "row-cursor" });
  private readonly memory: Memory;
  private laid?: { key: string; layout: FlowLayout };
  private drawn?: { first: number; last: number; lit: Set<number> };
  private frame?: Frame;

  constructor(private readonly context: Context) {
    this.memory = new Memory(context.run.history);
    this.element.append(this.names, this.cursor, this.sheet);
    this.element.addEventListener("scroll", () => this.drawWindow());
  }

  update(): void {
    if (this.element.hidden) return;
    const { frame } = this.context.position;
    const layout = this.layout();
    const row = layout.rows[layout.rowAt(frame.index)];
    // A step that changes no array has no row, and is marked by a line below the last one that did.
    const [top, height] =
      row.frame === frame ? [row.y - 4, layout.cellHeight + 8] : [row.y + layout.cellHeight + 2, 3];
    this.cursor.style.cssText = `top: ${top}px; height: ${height}px; width: ${layout.width}px`;
    if (this.frame !== frame) this.reveal(top, height);
    this.frame = frame;
    this.drawWindow();
  }

  draw(): SVGSVGElement {
    const layout = this.layout();
    const middle = layout.rows[layout.rowAt(this.context.position.frame.index)].y;
    const start = clamp(middle - TALLEST_EXPORT / 2, 0, Math.max(0, layout.height - TALLEST_EXPORT));
    const [first, last] = this.rowsBetween(start, start + TALLEST_EXPORT);
    const shift = layout.rows[first].y - HEADER;
    const rows = svg(
      "g",
      { transform: `translate(0,${-shift})` },
      ...drawFlow(this.scene(), first, last).children,
    );
    return picture(
      layout.width,
      layout.rows[last].y + layout.cellHeight + 10 - shift,
      "Data flow",
      rows,
      drawLaneNames(layout),
    );
  }

  private layout(): FlowLayout {
    const { run, canvas, position } = this.context;
    // The panel's height follows the picture above it from step to step, so rows are sized by the stage's.
    const height = (this.element.parentElement?.clientHeight ?? 0) * (position.view === "flow" ? 0.85 : 0.42);
    const key = [this.element.clientWidth, height, position.zoom].join();
    if (this.laid?.key === key) return this.laid.layout;
    const layout = new FlowLayout(run, canvas.looks, this.element.clientWidth - 1, height, position.zoom);
    this.laid = { key, layout };
    this.drawn = this.frame = undefined;
    this.sheet.style.height = `${layout.height}px`;
    fill(this.names, picture(layout.width, HEADER - 3, "Arrays", drawLaneNames(layout)));
    return layout;
  }

  private scene(): FlowScene {
    const { run, canvas, provenance, move } = this.context;
    return {
      run,
      canvas,
      provenance,
      memory: this.memory,
      layout: this.layout(),
      goTo: (frame) => move(toFrame(frame)),
    };
  }

  private rowsBetween(top: number, bottom: number): [number, number] {
    const { rows } = this.layout();
    const at = (y: number) => lastAtMost(rows, y, (row) => row.y);
    return [Math.max(0, at(top)), Math.min(rows.length - 1, at(bottom) + 1)];
  }

  private reveal(top: number, height: number): void {
    const { scrollTop, clientHeight } = this.element;
    const isInSight = top - 24 >= scrollTop + HEADER && top + height <= scrollTop + clientHeight;
    if (!isInSight) this.element.scrollTop = top - (clientHeight + HEADER) / 2;
  }

  private drawWindow(): void {
    if (this.element.hidden) return;
    const { scrollTop, clientHeight } = this.element;
    const { lit } = this.context.canvas;
    const [first, last] = this.rowsBetween(scrollTop, scrollTop + clientHeight);
    if (this.drawn?.lit === lit && this.drawn.first <= first && last <= this.drawn.last) return;
    const [from, to] = this.rowsBetween(scrollTop - 100, scrollTop + clientHeight + 200);
    this.drawn = { first: from, last: to, lit };
    fill(this.sheet, drawFlow(this.scene(), from, to));
  }
}
