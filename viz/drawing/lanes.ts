// The layout of the data-flow diagram: a lane for each array, and a row for each step that changes one.
import { clamp, largest, lastAtMost, sum } from "../common/numbers";
import type { Store } from "../replay/history";
import { accessesOf } from "../replay/run";
import type { Frame, Run } from "../replay/run";
import { MARGIN, shareOut } from "./band";
import { legibleWidth, roomyWidth } from "./looks";
import type { Look, Looks } from "./looks";
import type { Box } from "./shapes";

/** Arrays of one name share a lane: side by side if they live at the same time, else in the same place. */
export interface Lane {
  name: string;
  look: Look;
  stores: Store[];
  columns: number;
  x: number;
  width: number;
  isHeat: boolean;
}

export interface Row {
  frame: Frame;
  /** Of the row's cells. Its edges arrive from above. */
  y: number;
  /** The phase that begins here, and the height of its heading. */
  heading?: { text: string; y: number };
}

export const GUTTER = 44;
export const HEADER = 40;
const LANE_GAP = 16;
const HEADING_HEIGHT = 18;
// A diagram of up to this many columns always shows its values, even if it must then scroll.
const ALWAYS_LEGIBLE = 40;
const MOST_UNPACKED_ROWS = 28;

/** Gives arrays, in the order of their birth, the first gap between those that are still alive. */
class Shelf {
  private living: { first: number; store: Store }[] = [];
  private frame = -1;
  /** Arrays that are born together go on from here, so thousands of them cost one search. */
  private next = 0;

  place(store: Store): number {
    if (store.firstFrame !== this.frame) {
      this.living = this.living.filter((each) => each.store.lastFrame >= store.firstFrame);
      [this.frame, this.next] = [store.firstFrame, 0];
    }
    const { living } = this;
    const gapStart = () =>
      this.next === 0 ? 0 : living[this.next - 1].first + living[this.next - 1].store.size;
    while (this.next < living.length && gapStart() + store.size > living[this.next].first) this.next++;
    const first = gapStart();
    living.splice(this.next++, 0, { first, store });
    return first;
  }
}

export class FlowLayout {
  readonly lanes: Lane[] = [];
  readonly rows: Row[] = [];
  readonly width: number;
  readonly height: number;
  readonly cellHeight: number;
  /** Rows of a long run are packed, without edges between them. */
  readonly isPacked: boolean;
  private readonly places = new Map<Store, { lane: Lane; first: number }>();

  constructor(run: Run, looks: Looks, width: number, height: number, zoom: number) {
    const isWorthALane = (store: Store) => store.firstFrame === 0 || store.isUsed;
    this.assignLanes(
      run.stores.filter((store) => store.isShared && store.size > 0 && isWorthALane(store)),
      looks,
    );
    this.width = this.sizeLanes(width * zoom);
    const frames = rowFrames(run);
    const fair = ((height - HEADER - 24 - HEADING_HEIGHT * phaseCount(frames)) * zoom) / frames.length;
    this.isPacked = this.lanes.some((lane) => lane.isHeat) && fair < 16 && frames.length > MOST_UNPACKED_ROWS;
    if (this.isPacked) for (const lane of this.lanes) lane.isHeat = true;
    const { cell, pitch } = this.sizeRows(fair);
    this.cellHeight = cell;
    this.height = this.placeRows(frames, pitch);
  }

  laneOf(store: Store): Lane | undefined {
    return this.places.get(store)?.lane;
  }

  /** The box of `count` cells of an array in a row. */
  box(store: Store, slot: number, row: Row, count = 1): Box {
    const { lane, first } = this.places.get(store) ?? { lane: this.lanes[0], first: 0 };
    const pitch = lane.width / lane.columns;
    return { x: lane.x + (first + slot) * pitch, y: row.y, width: count * pitch, height: this.cellHeight };
  }

  /** The position of the last row at or before a frame. */
  rowAt(frame: number): number {
    return Math.max(
      0,
      lastAtMost(this.rows, frame, (row) => row.frame.index),
    );
  }

  private assignLanes(stores: Store[], looks: Looks): void {
    const open = new Map<string, { lane: Lane; shelf: Shelf }>();
    for (const store of stores) {
      const { name } = store;
      const look = looks.of(store);
      const state = open.get(name) ?? {
        lane: { name, look, stores: [], columns: 0, x: 0, width: 0, isHeat: false },
        shelf: new Shelf(),
      };
      const { lane, shelf } = state;
      if (!open.has(name)) this.lanes.push(lane);
      open.set(name, state);
      const first = shelf.place(store);
      this.places.set(store, { lane, first });
      lane.stores.push(store);
      if (look.characters > lane.look.characters || look.lines > lane.look.lines) lane.look = look;
      lane.columns = Math.max(lane.columns, first + store.size);
    }
  }

  private sizeLanes(width: number): number {
    const { lanes } = this;
    const trim = GUTTER + MARGIN + LANE_GAP * (lanes.length - 1);
    const room = Math.max(width - trim, 24 * lanes.length);
    const claims = lanes.map(({ columns, look }) => ({
      least: columns * legibleWidth(look),
      most: columns * roomyWidth(look) * 1.25,
    }));
    const isLegible =
      sum(claims.map((claim) => claim.least)) <= room ||
      sum(lanes.map((lane) => lane.columns)) <= ALWAYS_LEGIBLE;
    const cramped = lanes.map(({ columns }) => ({ least: 24, most: 24 + room * columns ** 0.75 }));
    const widths = shareOut(isLegible ? claims : cramped, room);
    let x = GUTTER + Math.max(0, room - sum(widths)) / 2;
    lanes.forEach((lane, k) => {
      Object.assign(lane, { x, width: widths[k], isHeat: widths[k] < claims[k].least - 0.01 });
      x += widths[k] + LANE_GAP;
    });
    return Math.max(width, trim + sum(widths));
  }

  /** `fair` is the pitch at which all the rows would just fit. */
  private sizeRows(fair: number): { cell: number; pitch: number } {
    const packed = Math.max(3, Math.floor(fair));
    if (this.isPacked) return { cell: packed, pitch: packed };
    const lines = largest(this.lanes.map((lane) => (lane.isHeat ? 0 : lane.look.lines)));
    const cell = lines > 1 ? lines * 18 : clamp(fair * 0.42, lines ? 20 : 14, 30);
    // Edges between arrays are long, and need more height to be told apart.
    return { cell, pitch: cell + clamp(fair - cell, this.lanes.length > 1 ? 24 : 16, 48) };
  }

  private placeRows(frames: Frame[], pitch: number): number {
    let bottom = HEADER;
    frames.forEach((frame, k) => {
      const text = phaseBegun(frames, k);
      const heading = text === undefined ? undefined : { text, y: bottom + 4 };
      const gap =
        k === 0 ? 0 : frame.kind === "end" ? Math.min(14, pitch - this.cellHeight) : pitch - this.cellHeight;
      const y = bottom + gap + (heading && gap < 2 * HEADING_HEIGHT ? HEADING_HEIGHT : 0);
      this.rows.push({ frame, y, heading });
      bottom = y + this.cellHeight;
    });
    return bottom + 10;
  }
}

function changesMemory(frame: Frame): boolean {
  return accessesOf(frame).some((access) => access.isWrite && access.stores.some((store) => store.isShared));
}

/** A gap in the trace gets one row. */
function rowFrames({ frames }: Run): Frame[] {
  return frames.filter((frame, k) => {
    if (frame.kind === "summary") return frames[k - 1].kind !== "summary";
    return frame.kind !== "step" || frame.violations.length > 0 || changesMemory(frame);
  });
}

function phaseBegun(frames: Frame[], k: number): string | undefined {
  const [previous, own] = [frames[Math.max(0, k - 1)], frames[k]].map(({ step }) => step.phase?.[0] ?? "");
  if (frames[k].kind === "summary") return "steps left out of the trace";
  if (frames[k].kind === "step" && frames[k - 1].kind === "summary")
    return own || `from step ${frames[k].step.step}`;
  return own !== previous && frames[k].kind === "step" ? own : undefined;
}

function phaseCount(frames: Frame[]): number {
  return frames.filter((_, k) => phaseBegun(frames, k) !== undefined).length;
}
