// Every value that memory ever held, in order of time. A *version* is one value of one cell, and is known by
// its position here, so the memory at any moment is a prefix of the history.
import type { Bounds, StoredArray, Value } from "./trace";
import { Extent } from "./values";

export const NONE = -1;

/** An array, or the copies of a variable. Its cells are numbered by *slot*, from 0. */
export class Store {
  readonly name: string;
  readonly bounds: Bounds[];
  readonly isVariable: boolean;
  readonly extent = new Extent();
  /** Arrays are shared, and so is a variable that some memory cycle reaches. */
  isShared: boolean;
  isUsed = false;
  size: number;
  /** The frames from its announcement to its last use. */
  lastFrame: number;

  constructor(
    stored: StoredArray,
    readonly firstFrame: number,
  ) {
    this.name = stored.name || "result";
    this.bounds = stored.bounds ?? [];
    this.isVariable = !stored.bounds;
    this.isShared = !this.isVariable;
    this.size = this.isVariable ? 0 : this.bounds.reduce((size, [, length]) => size * length, 1);
    this.lastFrame = firstFrame;
  }

  isLive(frame: number): boolean {
    return this.firstFrame <= frame && frame <= this.lastFrame;
  }

  index(dimension: number, position: number): string {
    const [first] = this.bounds[dimension];
    const isExact = typeof first === "number" || !/^-?\d+$/.test(first);
    return String(isExact ? Number(first) + position : BigInt(first) + BigInt(position));
  }

  cellName(slot: number): string {
    const indices: string[] = [];
    for (let dimension = this.bounds.length - 1; dimension >= 0; dimension--) {
      const [, length] = this.bounds[dimension];
      indices.unshift(this.index(dimension, slot % length));
      slot = Math.floor(slot / length);
    }
    return indices.length ? `${this.name}[${indices.join(", ")}]` : this.name;
  }
}

// The cells of an array that came with its values are consecutive. Others get a number when first touched,
// since a run may touch a few cells of a huge array.
interface Cells {
  first: number;
  byOffset: Map<number, number>;
  bySlot: number[];
}

export class History {
  // By cell.
  readonly storeOf: Store[] = [];
  readonly slotOf: number[] = [];
  readonly latest: number[] = [];
  // By version.
  readonly cellOf: number[] = [];
  readonly values: Value[] = [];
  readonly previousOf: number[] = [];

  private readonly cells = new Map<Store, Cells>();

  get length(): number {
    return this.cellOf.length;
  }

  /** Takes in a new store, or the contents of a known one after a gap in the trace. */
  announce(store: Store, values: Value[] | undefined): void {
    if (!this.cells.has(store)) {
      this.cells.set(store, { first: values ? this.storeOf.length : NONE, byOffset: new Map(), bySlot: [] });
      values?.forEach((_, slot) => this.addCell(store, slot));
    }
    const cellAt = this.finder(store);
    values?.forEach((value, offset) => this.add(cellAt(offset), value));
  }

  /** Turns the trace's offsets into cells. */
  finder(store: Store): (offset: number) => number {
    const { first, byOffset, bySlot } = this.cellsOf(store);
    if (first !== NONE) return (offset) => first + offset;
    return (offset) => {
      let cell = byOffset.get(offset);
      if (cell !== undefined) return cell;
      cell = this.addCell(store, store.isVariable ? store.size++ : offset);
      byOffset.set(offset, cell);
      if (store.isVariable) bySlot.push(cell);
      return cell;
    };
  }

  cellAt(store: Store, slot: number): number {
    const { first, byOffset, bySlot } = this.cellsOf(store);
    if (first !== NONE) return first + slot;
    return (store.isVariable ? bySlot.at(slot) : byOffset.get(slot)) ?? NONE;
  }

  add(cell: number, value: Value): number {
    this.previousOf.push(this.latest[cell]);
    this.values.push(value);
    this.storeOf[cell].extent.include(value);
    return (this.latest[cell] = this.cellOf.push(cell) - 1);
  }

  place(version: number): { store: Store; slot: number } {
    const cell = this.cellOf[version];
    return { store: this.storeOf[cell], slot: this.slotOf[cell] };
  }

  private addCell(store: Store, slot: number): number {
    this.slotOf.push(slot);
    this.latest.push(NONE);
    return this.storeOf.push(store) - 1;
  }

  private cellsOf(store: Store): Cells {
    const cells = this.cells.get(store);
    if (!cells) throw new Error(`${store.name} was never announced`);
    return cells;
  }
}

/** The memory at one moment. Moving it costs only the versions in between. */
export class Memory {
  private readonly current: Int32Array;
  private applied = 0;
  private oldest = 0;

  constructor(private readonly history: History) {
    this.current = new Int32Array(history.storeOf.length).fill(NONE);
  }

  /** Applies the versions before `end`. Those before `oldest` precede a gap in the trace, so may be stale. */
  seek(end: number, oldest: number): this {
    const { cellOf, previousOf } = this.history;
    for (; this.applied < end; this.applied++) this.current[cellOf[this.applied]] = this.applied;
    while (this.applied > end) this.current[cellOf[--this.applied]] = previousOf[this.applied];
    this.oldest = oldest;
    return this;
  }

  versionIn(cell: number): number {
    return cell === NONE || this.current[cell] < this.oldest ? NONE : this.current[cell];
  }

  versionAt(store: Store, slot: number): number {
    return this.versionIn(this.history.cellAt(store, slot));
  }
}
