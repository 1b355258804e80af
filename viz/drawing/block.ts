// One array's place in a picture of memory, and its drawing there.
import { classes, svg } from "../common/dom";
import type { Child } from "../common/dom";
import { clamp, grouped, range, sample } from "../common/numbers";
import { NONE } from "../replay/history";
import type { Store } from "../replay/history";
import { targetOf } from "../replay/lists";
import { drawCell, HeatMap } from "./cells";
import type { Canvas } from "./cells";
import { legibleWidth } from "./looks";
import type { Look } from "./looks";
import { at, bottomOf, CHARACTER, curvedArrow, fitted, label, path, rectangle, topOf } from "./shapes";
import type { Box, Point } from "./shapes";

/** Slots, by the way in which they are marked: "read", "write" or "conflict". Later kinds win. */
export type Marks = Map<string, Set<number>>;

const INDEX_HEIGHT = 17;
const NAME_SIZE = 15;
const ARC_ROOM = 30;
const TREE_GAP = 10;
// A taller grid is a heat map, unless its cells have been made wide.
const MOST_GRID_ROWS = 12;
const ZOOMED_WIDTH = 48;
const MOST_ZOOMED_CELLS = 1024;
const HEAT_GRID_HEIGHT = 180;

/** The room to the left of an array for its name, and a grid's row numbers. */
export function gutterWidth(store: Store, look: Look): number {
  return Math.min(store.name.length, 10) * NAME_SIZE * CHARACTER + (look.form === "grid" ? 26 : 10);
}

export class Block {
  readonly isHeat: boolean;
  private readonly look: Look;
  private readonly cellWidth: number;
  private readonly cellHeight: number;
  private readonly rows: number;
  /** The top left corner of the cells. */
  private origin: Point = { x: 0, y: 0 };

  /** Indices and links go on the side that arrows do not come from: `facing` is the side that they do. */
  constructor(
    readonly store: Store,
    look: Look,
    readonly width: number,
    private readonly facing: "up" | "down",
  ) {
    const isZoomed = width / look.columns >= ZOOMED_WIDTH && store.size <= MOST_ZOOMED_CELLS;
    const isTall = look.form === "grid" && store.size / look.columns > MOST_GRID_ROWS && !isZoomed;
    this.isHeat = isTall || width / look.columns < legibleWidth(look) - 0.01;
    this.look = this.isHeat && look.form !== "grid" ? { ...look, form: "row", columns: store.size } : look;
    this.cellWidth = width / this.look.columns;
    this.rows =
      this.look.form === "tree" ? Math.log2(look.columns) + 1 : Math.max(1, store.size / this.look.columns);
    this.cellHeight = this.chooseCellHeight();
  }

  get height(): number {
    return this.bodyHeight + this.trimHeight;
  }

  moveTo(x: number, y: number): void {
    this.origin = { x, y: y + (this.facing === "down" ? this.trimHeight : 0) };
  }

  box(slot: number): Box {
    if (this.look.form === "tree") return this.nodeBox(slot);
    const { columns } = this.look;
    const x = this.origin.x + (slot % columns) * this.cellWidth;
    return {
      x,
      y: this.origin.y + Math.floor(slot / columns) * this.cellHeight,
      width: this.cellWidth,
      height: this.cellHeight,
    };
  }

  draw(canvas: Canvas, versionAt: (slot: number) => number, marks: Marks = new Map()): SVGGElement {
    const body = this.isHeat
      ? this.drawHeat(canvas, versionAt, marks)
      : this.drawCells(canvas, versionAt, marks);
    return svg("g", { "data-array": this.store.name }, this.drawName(), this.drawIndices(), body);
  }

  private chooseCellHeight(): number {
    const { form, lines } = this.look;
    if (this.isHeat)
      return form === "grid" ? Math.min(this.cellWidth, HEAT_GRID_HEIGHT / this.rows, 24) || 1 : 30;
    if (lines > 1) return lines * 21;
    return form === "tree" || form === "grid" ? 26 : clamp(this.cellWidth * 0.8, 28, 38);
  }

  private get bodyHeight(): number {
    return this.rows * this.cellHeight + (this.look.form === "tree" ? (this.rows - 1) * TREE_GAP : 0);
  }

  private get trimHeight(): number {
    if (this.look.form === "tree" || this.store.bounds.length === 0) return 4;
    return INDEX_HEIGHT + (this.look.form === "links" ? ARC_ROOM : 0);
  }

  /** A height at some distance from the cells, on the side that has the indices. */
  private outside(distance: number): number {
    return this.facing === "down" ? this.origin.y - distance : this.origin.y + this.bodyHeight + distance;
  }

  private nodeBox(slot: number): Box {
    const depth = Math.floor(Math.log2(slot + 1));
    const width = Math.min(this.cellWidth, Math.max(34, legibleWidth(this.look) * 1.4));
    const centre = ((slot + 1.5 - 2 ** depth) * this.width) / 2 ** depth;
    return {
      x: this.origin.x + centre - width / 2,
      y: this.origin.y + depth * (this.cellHeight + TREE_GAP),
      width,
      height: this.cellHeight,
    };
  }

  private drawName(): Child {
    const name = fitted(this.store.name, 10.5 * NAME_SIZE * CHARACTER, NAME_SIZE);
    const x = this.origin.x - (this.look.form === "grid" ? 24 : 8);
    return label({ x, y: this.origin.y + this.bodyHeight / 2 }, name, "name end", NAME_SIZE);
  }

  private drawIndices(): Child {
    const { store, look } = this;
    if (store.size === 0)
      return label({ x: this.origin.x, y: this.origin.y + this.cellHeight / 2 }, "empty", "note");
    if (store.bounds.length === 0) return undefined;
    if (look.form === "tree") return this.drawNodeIndices();
    const text = (column: number) => store.index(store.bounds.length - 1, column);
    const columns = indexPositions(look.columns, this.cellWidth, text(look.columns - 1).length);
    return [
      columns.map((column) =>
        label({ x: topOf(this.box(column)).x, y: this.outside(9) }, text(column), "index middle", 11),
      ),
      store.bounds.length === 2 &&
        indexPositions(this.rows, this.cellHeight, 1).map((row) => {
          return label(
            { x: this.origin.x - 4, y: this.origin.y + (row + 0.5) * this.cellHeight },
            store.index(0, row),
            "index end",
            11,
          );
        }),
    ];
  }

  private drawNodeIndices(): Child {
    return range(this.store.size).map((slot) => {
      const box = this.nodeBox(slot);
      const room = this.width / 2 ** Math.floor(Math.log2(slot + 1)) - box.width;
      return (
        room >= 16 &&
        label({ x: box.x - 2, y: box.y + box.height / 2 }, this.store.index(0, slot), "index end", 10)
      );
    });
  }

  private drawCells(canvas: Canvas, versionAt: (slot: number) => number, marks: Marks): Child {
    const kindOf = (slot: number) =>
      [...marks].reduce((found, [kind, slots]) => (slots.has(slot) ? kind : found), "");
    const slots = range(this.store.size);
    const inset = (box: Box) => ({
      ...box,
      x: box.x + 1,
      width: box.width - 2,
      y: box.y + 1,
      height: box.height - 2,
    });
    return [
      this.look.form === "tree" &&
        path(
          slots
            .slice(1)
            .map((slot) => this.branch(slot))
            .join(""),
          "branch",
        ),
      this.look.form === "links" &&
        slots.map((slot) => this.drawLink(canvas, slot, versionAt(slot), kindOf(slot))),
      slots.map((slot) => drawCell(canvas, this.look, inset(this.box(slot)), versionAt(slot), kindOf(slot))),
    ];
  }

  private branch(slot: number): string {
    return `M${at(topOf(this.nodeBox(slot)))}L${at(bottomOf(this.nodeBox((slot - 1) >> 1)))}`;
  }

  private drawLink(canvas: Canvas, slot: number, version: number, kind: string): Child {
    const target = targetOf(canvas.history, version);
    if (target === NONE) return undefined;
    const lean = (target < slot ? -1 : 1) * Math.min(8, this.cellWidth / 5);
    const [from, to] = [topOf(this.box(slot)).x + lean, topOf(this.box(target)).x - lean];
    const y = this.outside(INDEX_HEIGHT - 2);
    const peak = this.outside(
      INDEX_HEIGHT + ARC_ROOM * (0.25 + (1.2 * Math.abs(target - slot)) / this.store.size),
    );
    const bend = (to - from) * 0.1;
    const points = [
      { x: from, y },
      { x: from + bend, y: peak },
      { x: to - bend, y: peak },
      { x: to, y },
    ];
    return curvedArrow(points, classes("link", kind === "write" && "fresh"), 7);
  }

  private drawHeat(canvas: Canvas, versionAt: (slot: number) => number, marks: Marks): Child {
    const { columns } = this.look;
    const whole = { ...this.origin, width: this.width, height: this.bodyHeight };
    const heat = new HeatMap(canvas);
    const rows = sample(this.rows, Math.max(2, Math.floor(whole.height / 2)));
    const height = whole.height / rows.length;
    rows.forEach((row, k) =>
      heat.addStrip({ ...whole, y: whole.y + k * height, height }, columns, (column) =>
        versionAt(row * columns + column),
      ),
    );
    const edge = { ...whole, y: this.facing === "down" ? whole.y + whole.height : whole.y - 6, height: 6 };
    for (const [kind, slots] of marks)
      heat.addMarks(
        edge,
        columns,
        Array.from(slots, (slot) => slot % columns),
        kind,
      );
    heat.addTarget(whole, (across, down) =>
      versionAt(Math.floor(down * this.rows) * columns + Math.floor(across * columns)),
    );
    return [heat.draw(), rectangle(whole, "outline"), svg("title", {}, this.describeHeat())];
  }

  private describeHeat(): string {
    const { name, size, extent } = this.store;
    const scale =
      extent.least <= extent.most ? `, shaded from ${grouped(extent.least)} to ${grouped(extent.most)}` : "";
    return `${name}: ${grouped(size)} cells${scale}`;
  }
}

/** Every position if their numbers fit, else every second, fourth, eighth and so on. */
export function indexPositions(count: number, pitch: number, characters: number): number[] {
  const needed = characters * 11 * CHARACTER + 3;
  const stride = pitch >= needed ? 1 : 2 ** Math.ceil(Math.log2((needed * 2) / pitch));
  return range(Math.ceil(count / stride)).map((k) => k * stride);
}
