// The whole run as a circuit: each cell is a wire that runs down the page, and each write is a node on it, with
// an edge from every cell that went into its value.
import { classes, svg } from "../common/dom";
import type { Child } from "../common/dom";
import { range, sample } from "../common/numbers";
import { NONE } from "../replay/history";
import type { Memory, Store } from "../replay/history";
import type { Provenance, Reading } from "../replay/provenance";
import type { Frame, Run } from "../replay/run";
import { MARGIN } from "./band";
import { indexPositions } from "./block";
import { drawCell, HeatMap } from "./cells";
import type { Canvas } from "./cells";
import { GUTTER, HEADER } from "./lanes";
import type { FlowLayout, Lane, Row } from "./lanes";
import { arrow, at, bottomOf, curvedArrow, fitted, label, path, picture, rectangle, topOf } from "./shapes";
import type { Box, Point } from "./shapes";

export interface FlowScene {
  run: Run;
  canvas: Canvas;
  provenance: Provenance;
  /** Moved freely while drawing. */
  memory: Memory;
  layout: FlowLayout;
  goTo: (frame: Frame) => void;
}

const MOST_EDGES_A_ROW = 64;
const SAMPLE = 37;
// In pixels. A narrower array would not be seen.
const NARROWEST = 0.5;

/** Draws rows `first` to `last` in their places, leaving the rest of the picture empty. */
export function drawFlow(scene: FlowScene, first: number, last: number): SVGSVGElement {
  const { layout } = scene;
  const [from, to] = [layout.rows[first].frame.index, layout.rows[last].frame.index];
  const isInSight = (store: Store) =>
    store.firstFrame <= to &&
    store.lastFrame >= from - 1 &&
    layout.box(store, 0, layout.rows[first], store.size).width >= NARROWEST;
  const drawing = new FlowRows(
    scene,
    layout.lanes.flatMap((lane) => lane.stores.filter(isInSight)),
  );
  for (let position = first; position <= last; position++) drawing.add(position);
  return picture(layout.width, layout.height, "Data flow", drawing.layers());
}

export function drawLaneNames({ lanes }: FlowLayout): SVGGElement {
  return svg(
    "g",
    {},
    lanes.map((lane) => [
      label({ x: lane.x + lane.width / 2, y: 12 }, fitted(lane.name, lane.width + 18, 14), "name middle", 14),
      drawLaneIndices(lane),
    ]),
  );
}

function drawLaneIndices({ stores, columns, x, width }: Lane): Child {
  const store = stores.find((each) => each.size === columns);
  if (!store || store.isVariable) return undefined;
  const text = (slot: number) =>
    store
      .cellName(slot)
      .slice(store.name.length + 1, -1)
      .replaceAll(" ", "");
  return indexPositions(columns, width / columns, text(columns - 1).length).map((slot) => {
    return label({ x: x + ((slot + 0.5) * width) / columns, y: HEADER - 10 }, text(slot), "index middle", 11);
  });
}

class FlowRows {
  private readonly heat: HeatMap;
  private readonly labels: Child[] = [];
  private readonly edges: Child[] = [];
  private readonly cells: Child[] = [];
  private wires = "";
  private usedWires = "";
  private litWires = "";

  constructor(
    private readonly scene: FlowScene,
    private readonly stores: Store[],
  ) {
    this.heat = new HeatMap(scene.canvas);
  }

  layers(): Child {
    const isFocused = this.scene.canvas.lit.size > 0;
    const diagram = [
      path(this.wires, "wire"),
      path(this.usedWires, "wire used"),
      path(this.litWires, "wire lit"),
      this.heat.draw(),
      this.edges,
      this.cells,
    ];
    return [svg("g", { class: classes(isFocused && "focused") }, diagram), this.labels];
  }

  add(position: number): void {
    const { layout, memory } = this.scene;
    const row = layout.rows[position];
    this.addLabels(row, position);
    if (row.frame.kind === "summary") return;
    memory.seek(row.frame.after, row.frame.oldest);
    const written = this.written(row.frame);
    const stores = this.stores.filter((store) => this.isShown(store, position));
    for (const store of stores) this.addStore(store, position, written.get(store) ?? []);
    if (!layout.isPacked) this.addEdges([...written.values()].flat(), row);
    this.addViolations(row, position);
  }

  private isShown(store: Store, position: number): boolean {
    const { frame } = this.scene.layout.rows[position];
    return store.isLive(frame.kind === "end" ? frame.index - 1 : frame.index) || store.isLive(frame.index);
  }

  /** The versions that a frame leaves in shared memory. */
  private written(frame: Frame): Map<Store, number[]> {
    const { memory, run } = this.scene;
    const written = new Map<Store, number[]>();
    for (let version = frame.before; version < frame.after; version++) {
      const cell = run.history.cellOf[version];
      const store = run.history.storeOf[cell];
      if (!store.isShared || memory.versionIn(cell) !== version) continue;
      if (!written.has(store)) written.set(store, []);
      written.get(store)?.push(version);
    }
    return written;
  }

  private addLabels(row: Row, position: number): void {
    const { layout, goTo } = this.scene;
    const { frame, heading } = row;
    if (heading) {
      this.labels.push(path(`M4,${heading.y}H${layout.width - MARGIN}`, "rule phase"));
      this.labels.push(label({ x: 4, y: heading.y + 9 }, heading.text, "phase halo", 12));
    }
    const every = Math.ceil(16 / layout.cellHeight);
    if (frame.kind === "summary" || (layout.isPacked && (position % every !== 0 || heading))) return;
    const text = frame.kind === "step" ? String(frame.step.step) : frame.kind;
    const number = label({ x: GUTTER - 8, y: row.y + layout.cellHeight / 2 }, text, "index end step", 11);
    number.addEventListener("click", () => goTo(frame));
    this.labels.push(number);
  }

  private addStore(store: Store, position: number, written: number[]): void {
    const { layout, memory, canvas, run } = this.scene;
    const row = layout.rows[position];
    if (layout.laneOf(store)?.isHeat) {
      this.addStrip(store, row, written);
      return;
    }
    const previous = position > 0 ? layout.rows[position - 1].frame : undefined;
    const isNew = !previous || store.firstFrame > previous.index || previous.kind === "summary";
    for (const slot of range(store.size)) {
      const version = memory.versionAt(store, slot);
      const box = nodeBox(layout.box(store, slot, row));
      if (!isNew)
        this.wires += `M${at(bottomOf(layout.box(store, slot, layout.rows[position - 1])))}V${row.y + box.height}`;
      const isWritten = written.includes(version);
      const isWorthShowing = isWritten || isNew || row.frame.kind === "end";
      if (version === NONE || !isWorthShowing) continue;
      const isConflict = row.frame.violations.some(
        ({ cell, isWrite }) => isWrite && cell === run.history.cellOf[version],
      );
      this.cells.push(
        drawCell(
          canvas,
          canvas.looks.of(store),
          box,
          version,
          isConflict ? "conflict" : isWritten ? "write" : "",
        ),
      );
    }
  }

  private addStrip(store: Store, row: Row, written: number[]): void {
    const { layout, memory, run } = this.scene;
    const box = layout.box(store, 0, row, store.size);
    this.heat.addStrip(box, store.size, (slot) => memory.versionAt(store, slot));
    const slots = written.map((version) => run.history.place(version).slot);
    this.heat.addMarks({ ...box, height: box.height < 10 ? box.height : 4 }, store.size, slots, "write");
    if (box.width >= 4)
      this.heat.addTarget(box, (across) =>
        memory.seek(row.frame.after, row.frame.oldest).versionAt(store, Math.floor(across * store.size)),
      );
  }

  private addEdges(written: number[], row: Row): void {
    const { provenance, canvas } = this.scene;
    const lit = written.filter((version) => canvas.lit.has(version));
    const some = (versions: number[]) =>
      sample(versions.length, versions.length > MOST_EDGES_A_ROW ? SAMPLE : Infinity).map((k) => versions[k]);
    for (const version of new Set([...some(written), ...some(lit)])) {
      for (const reading of provenance.sharedSources(version)) this.addEdge(reading, version, row);
    }
  }

  private addEdge(reading: Reading, version: number, row: Row): void {
    const { layout, canvas, run } = this.scene;
    const [source, target] = [reading.version, version].map((each) => run.history.place(each));
    const sourceBox = layout.box(source.store, source.slot, layout.rows[layout.rowAt(reading.frame - 1)]);
    const [from, box] = [bottomOf(sourceBox), nodeBox(layout.box(target.store, target.slot, row))];
    const isLit = canvas.lit.has(version);
    const isDense = layout.laneOf(target.store)?.isHeat;
    // An edge between arrays, or through private variables, passes other nodes on its way.
    const isFar =
      source.store !== target.store || layout.rowAt(reading.frame - 1) < layout.rowAt(row.frame.index) - 1;
    const kind = classes("edge", isLit ? "lit" : isFar && "far", isDense && "thin");
    this.edges.push(isFar ? bend(from, topOf(box), kind) : slant(from, box, kind, isDense ? 4 : 7));
    const madeAt = layout.rows[layout.rowAt(run.frameOfVersion(reading.version).index)];
    if (madeAt.y >= sourceBox.y || isDense) return;
    const stem = `M${at({ x: from.x, y: madeAt.y + layout.cellHeight })}V${from.y}`;
    if (isLit) this.litWires += stem;
    else if (!isFar) this.usedWires += stem;
  }

  private addViolations(row: Row, position: number): void {
    const { layout, run } = this.scene;
    for (const { cell, isWrite } of row.frame.violations.slice(0, MOST_EDGES_A_ROW)) {
      const box = layout.box(
        run.history.storeOf[cell],
        run.history.slotOf[cell],
        isWrite ? row : layout.rows[position - 1],
      );
      const width = Math.max(10, nodeBox(box).width + 6);
      this.labels.push(
        rectangle({ x: topOf(box).x - width / 2, y: box.y - 3, width, height: box.height + 6 }, "ring", 6),
      );
    }
  }
}

function slant(from: Point, node: Box, kind: string, headSize: number): SVGGElement {
  const { x, y } = topOf(node);
  return arrow(from, { x: x + Math.tanh((from.x - x) / 40) * node.width * 0.35, y }, kind, headSize);
}

function bend(from: Point, to: Point, kind: string): SVGGElement {
  const pull = Math.min(60, (to.y - from.y) * 0.8);
  return curvedArrow([from, { x: from.x, y: from.y + pull }, { x: to.x, y: to.y - pull }, to], kind, 6);
}

/** Nodes are narrower than their columns, where there is room, so that edges can pass between them. */
function nodeBox(box: Box): Box {
  const inset = box.width > 40 ? box.width * 0.14 : 1;
  return { ...box, x: box.x + inset, width: box.width - 2 * inset };
}
