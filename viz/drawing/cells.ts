// Draws cells: one by one with their values, or as a heat map where they are too small to read.
import { classes, svg } from "../common/dom";
import type { Child } from "../common/dom";
import { clamp } from "../common/numbers";
import { NONE } from "../replay/history";
import type { History } from "../replay/history";
import { exactText, fieldsOf } from "../replay/values";
import { fontSize } from "./looks";
import type { Look, Looks } from "./looks";
import { boxPath, centreOf, hatchPath, label, path, pointOf, rectangle } from "./shapes";
import type { Box } from "./shapes";

/** What every picture of a run needs. */
export interface Canvas {
  history: History;
  looks: Looks;
  /** The chosen version and all that it came from; empty if none is chosen. */
  lit: Set<number>;
  choose: (version: number) => void;
}

const SHADES = 10;
// The narrowest column of a heat map.
const GRAIN = 2;

export function drawCell(canvas: Canvas, look: Look, box: Box, version: number, kind = ""): SVGGElement {
  if (version === NONE) return svg("g", { class: "cell unknown" }, rectangle(box, "face", 3));
  const value = canvas.history.values[version];
  const { store, slot } = canvas.history.place(version);
  const cell = svg(
    "g",
    {
      class: classes("cell", kind, value === null && "garbage", canvas.lit.has(version) && "lit"),
      "data-cell": store.cellName(slot),
    },
    svg("title", {}, `${store.cellName(slot)} = ${exactText(value)}`),
    rectangle(box, "face", Array.isArray(value) ? 8 : 3),
    value === null && path(hatchPath(box), "hatch"),
    drawFields(look, box, fieldsOf(value).map(look.write)),
  );
  cell.addEventListener("click", () => canvas.choose(version));
  return cell;
}

function drawFields(look: Look, box: Box, fields: string[]): Child {
  const shown = fields.length > look.lines ? [...fields.slice(0, look.lines - 1), "…"] : fields;
  const height = box.height / shown.length;
  const size = fontSize(look, box.width, shown.length > 1 ? height * 1.2 : height);
  return shown.map((text, k) => {
    const line = { ...box, y: box.y + k * height, height };
    return [
      k > 0 && path(`M${line.x + 3},${line.y}h${line.width - 6}`, "divider"),
      label(centreOf(line), text, "value", size),
    ];
  });
}

/** Collects strips of cells into one path for each shade, which is far quicker to draw than an element a cell. */
export class HeatMap {
  private readonly paths = new Map<string, string>();
  private readonly targets: SVGElement[] = [];

  constructor(private readonly canvas: Canvas) {}

  /** Where several cells share a column, the middle one gives its colour. */
  addStrip(box: Box, count: number, versionAt: (position: number) => number): void {
    const columns = clamp(Math.floor(box.width / GRAIN), 1, count);
    const width = box.width / columns;
    const shadeAt = (column: number) => this.shade(versionAt(Math.floor(((column + 0.5) * count) / columns)));
    const gap = width >= 6 ? 1 : 0;
    for (let start = 0, end = 1; start < columns; start = end++) {
      const shade = shadeAt(start);
      while (!gap && end < columns && shadeAt(end) === shade) end++;
      this.add(shade, { ...box, x: box.x + start * width, width: (end - start) * width - gap });
    }
  }

  /** Marks some of a strip's cells, however small they are. */
  addMarks(box: Box, count: number, positions: Iterable<number>, kind: string): void {
    const columns = clamp(Math.floor(box.width / GRAIN), 1, count);
    const marked = new Uint8Array(columns + 1);
    for (const position of positions) marked[Math.floor((position * columns) / count)] = 1;
    const width = box.width / columns;
    for (let start = marked.indexOf(1); start >= 0;) {
      const end = marked.indexOf(0, start);
      this.add(`mark ${kind}`, { ...box, x: box.x + start * width, width: (end - start) * width });
      start = marked.indexOf(1, end);
    }
  }

  /** Lets a click in the box choose the version at that place, given as shares of its width and height. */
  addTarget(box: Box, versionAt: (across: number, down: number) => number): void {
    const target = rectangle(box, "target");
    target.addEventListener("click", (event) => {
      const { x, y } = pointOf(event, target);
      this.canvas.choose(
        versionAt(clamp((x - box.x) / box.width, 0, 0.999999), clamp((y - box.y) / box.height, 0, 0.999999)),
      );
    });
    this.targets.push(target);
  }

  draw(): SVGGElement {
    const layers = [...this.paths].sort(([a], [b]) => a.localeCompare(b));
    return svg(
      "g",
      { class: "heat" },
      layers.map(([kind, data]) => path(data, kind)),
      this.targets,
    );
  }

  private shade(version: number): string {
    if (version === NONE) return "blank";
    const { history, lit } = this.canvas;
    if (lit.has(version)) return "lit";
    const value = history.values[version];
    if (value === null) return "garbage";
    return `heat-${Math.round(history.storeOf[history.cellOf[version]].extent.heat(value) * (SHADES - 1))}`;
  }

  private add(kind: string, box: Box): void {
    this.paths.set(kind, (this.paths.get(kind) ?? "") + boxPath(box));
    if (kind === "garbage") this.paths.set("hatch", (this.paths.get("hatch") ?? "") + hatchPath(box));
  }
}
