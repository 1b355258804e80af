// Replays a trace once, into frames that the viewer can show in any order. It never interprets the program.
import { lastAtMost, largest, range } from "../common/numbers";
import { History, NONE, Store } from "./history";
import { itemOf, lengthOf } from "./trace";
import type {
  Race,
  Sequence,
  Span,
  StoredAccess,
  StoredArray,
  StoredBatch,
  StoredStep,
  StoredStore,
  Trace,
} from "./trace";
import { sameValue } from "./values";

export interface Access {
  isWrite: boolean;
  cycle: number;
  at: Span;
  who: Sequence;
  /** For each of `who`, the version that it read or made. NONE for an own variable that was never written. */
  versions: Int32Array;
  stores: Store[];
  sources: Access[];
}

export interface Batch {
  stored: StoredBatch;
  accesses: Access[];
}

/** A race has two of these, one in the frame of each access. */
export interface Violation {
  cell: number;
  cycle: number;
  isWrite: boolean;
  text?: string;
  race?: Race;
}

/** The start, a step, a stretch of summarised steps, or the end. */
export interface Frame {
  index: number;
  kind: "start" | "step" | "summary" | "end";
  step: StoredStep;
  batches: Batch[];
  violations: Violation[];
  cycles: number;
  /** Lengths of the history: before the frame's writes, after them, and at the last gap in the detail. */
  before: number;
  after: number;
  oldest: number;
  /** The versions in which concurrent writes came together. They come last. */
  merged: number;
}

// Under --keep-going a step can have a race at every cell, and each costs a search of an earlier step.
const MOST_RACES = 64;

export class Run {
  readonly history = new History();
  readonly frames: Frame[] = [];
  readonly stores: Store[] = [];
  /** Copies of the results, shown in the last frame. */
  readonly outputs: Store[];
  /** For each processor that crashed, the first frame that it missed. */
  readonly crashes = new Map<number, number>();

  private readonly byId = new Map<number, Store>();
  private oldest = 0;

  constructor(readonly trace: Trace) {
    for (const store of trace.stores) this.announce(store);
    this.addFrame("start", { step: 0, line: 0, active: 0 });
    for (const step of trace.steps) this.replay(step);
    this.outputs = trace.result.outputs.map((output) => this.addOutput(output));
    const last = trace.steps.at(-1);
    this.addFrame("end", { step: last ? last.step + (last.count ?? 1) : 1, line: 0, active: 0 });
    for (const store of this.stores) if (store.firstFrame === 0) store.lastFrame = this.frames.length - 1;
  }

  get end(): Frame {
    return this.frames[this.frames.length - 1];
  }

  frameOfStep(step: number): Frame {
    return this.frames[
      Math.max(
        0,
        lastAtMost(this.frames, step, (frame) => frame.step.step),
      )
    ];
  }

  /** The first race that has an access in a frame. */
  raceIn(frame: Frame): Race | undefined {
    const hasAccess = (race: Race) =>
      [race.earlier, race.later].some(({ step }) => this.frameOfStep(step) === frame);
    return (
      this.trace.result.messages.find(({ race }) => race && hasAccess(race))?.race ??
      frame.violations.find(({ race }) => race)?.race
    );
  }

  /** The frame that made or announced a version. */
  frameOfVersion(version: number): Frame {
    return this.frames[lastAtMost(this.frames, version, (frame) => frame.after) + 1];
  }

  /** For a cell of a result, the version in memory of which it is a copy, if the trace shows one. */
  original(version: number): number {
    if (version === NONE || this.frameOfVersion(version) !== this.end) return version;
    const { store: output, slot } = this.history.place(version);
    const { store, offsets } = this.trace.result.outputs[this.outputs.indexOf(output)];
    const source = store === undefined ? this.onlyLike(output) : this.byId.get(store);
    const found = source ? this.latest(source, offsets ? itemOf(offsets, slot) : slot) : NONE;
    return found === NONE ? version : found;
  }

  private latest(store: Store, slot: number): number {
    const version = this.history.latest[this.history.cellAt(store, slot)] ?? NONE;
    return version < this.oldest ? NONE : version;
  }

  /**
   * A trace does not say where a scalar result lies, and those of 0.1.0 not where an array does. Equal contents
   * tell, but only where no second store has them. A returned or swapped array has another name.
   */
  private onlyLike(output: Store): Store | undefined {
    const { values } = this.history;
    const holdsSame = (store: Store, slot: number) =>
      this.latest(store, slot) !== NONE &&
      sameValue(values[this.latest(store, slot)], values[this.latest(output, slot)]);
    const alike = this.stores.filter(
      (store) =>
        (output.bounds.length ? !store.isVariable : store.isVariable && store.name === output.name) &&
        store.size === output.size &&
        range(store.size).every((slot) => holdsSame(store, slot)),
    );
    return alike.length === 1 ? alike[0] : undefined;
  }

  private addFrame(kind: Frame["kind"], step: StoredStep): Frame {
    const { length } = this.history;
    const moments = { before: length, after: length, merged: length, oldest: this.oldest };
    const frame = {
      index: this.frames.length,
      kind,
      step,
      batches: [],
      violations: [],
      cycles: 0,
      ...moments,
    };
    this.frames.push(frame);
    return frame;
  }

  private announce(stored: StoredStore): void {
    let store = this.byId.get(stored.id);
    if (!store) {
      store = new Store(stored, this.frames.length);
      this.byId.set(stored.id, store);
      this.stores.push(store);
    }
    this.history.announce(store, stored.values);
  }

  private addOutput(output: StoredArray): Store {
    const store = new Store(output, this.frames.length);
    this.history.announce(store, output.values);
    return store;
  }

  private replay(step: StoredStep): void {
    const failed = step.failed ?? [];
    for (let k = 0; k < lengthOf(failed); k++) this.crashes.set(itemOf(failed, k), this.frames.length);
    if (!step.batches) this.oldest = this.history.length;
    for (const store of step.stores ?? []) this.announce(store);
    const frame = this.addFrame(step.batches ? "step" : "summary", step);
    if (step.batches) this.replayDetail(frame, step.batches);
  }

  private replayDetail(frame: Frame, batches: StoredBatch[]): void {
    const { history } = this;
    frame.batches = batches.map(expand);
    const pairs = frame.batches.flatMap(({ stored, accesses }) =>
      accesses.map((access, k) => [access, stored.accesses[k]] as const),
    );
    frame.cycles = largest(pairs.map(([access]) => access.cycle));
    for (const [access, stored] of pairs) if (!access.isWrite) this.replayAccess(access, stored, frame);
    frame.before = history.length;
    const writes = pairs
      .filter(([access]) => access.isWrite)
      .sort(([a], [b]) => cycleOfEffect(a, frame) - cycleOfEffect(b, frame));
    for (const [access, stored] of writes) this.replayAccess(access, stored, frame);
    frame.merged = history.length;
    for (const item of frame.step.resolved ?? []) history.add(this.cellOf(item, frame), item.value);
    frame.after = history.length;
    frame.violations = (frame.step.violations ?? []).map((item) => ({
      ...item,
      cell: this.cellOf(item, frame),
      isWrite: item.kind === "concurrent-write" || item.race?.later.kind === "write",
    }));
    for (const { cell, race } of frame.violations.slice(0, MOST_RACES))
      if (race) this.markEarlier(cell, race);
  }

  private markEarlier(cell: number, race: Race): void {
    const { kind, step, at } = race.earlier;
    const frame = this.frameOfStep(step);
    const isWrite = kind === "write";
    const access = accessesOf(frame).find(
      (each) =>
        each.isWrite === isWrite &&
        each.at.join() === at.join() &&
        each.versions.some((version) => this.history.cellOf[version] === cell),
    );
    if (access) frame.violations.push({ cell, cycle: access.cycle, isWrite, race });
  }

  private replayAccess(access: Access, stored: StoredAccess, frame: Frame): void {
    const { history } = this;
    let id = NaN;
    let cellAt = (offset: number) => offset;
    for (let k = 0; k < access.versions.length; k++) {
      if (itemOf(stored.store, k) !== id) {
        const store = this.use((id = itemOf(stored.store, k)), frame);
        store.isShared ||= access.cycle > 0;
        access.stores.push(store);
        cellAt = history.finder(store);
      }
      const cell = cellAt(itemOf(stored.offsets, k));
      const known = history.latest[cell] < this.oldest ? NONE : history.latest[cell];
      const value = stored.values?.[k];
      // A read is news if the trace never gave the cell's contents.
      const isNews =
        value !== undefined && (access.isWrite || known === NONE || !sameValue(history.values[known], value));
      access.versions[k] = isNews ? history.add(cell, value) : known;
    }
  }

  private use(id: number, frame: Frame): Store {
    const store = this.byId.get(id);
    if (!store) throw new Error(`step ${frame.step.step} uses an array that was never announced`);
    store.lastFrame = frame.index;
    store.isUsed = true;
    return store;
  }

  private cellOf({ store, offset }: { store: number; offset: number }, frame: Frame): number {
    return this.history.finder(this.use(store, frame))(offset);
  }
}

function expand(stored: StoredBatch): Batch {
  const accesses = stored.accesses.map(({ kind, cycle, at, who }): Access => {
    return {
      isWrite: kind === "write",
      cycle,
      at,
      who,
      versions: new Int32Array(lengthOf(who)),
      stores: [],
      sources: [],
    };
  });
  stored.accesses.forEach(
    ({ sources = [] }, k) => (accesses[k].sources = sources.map((source) => accesses[source])),
  );
  return { stored, accesses };
}

/** Own variables take no cycle, and change as the step ends. */
function cycleOfEffect(access: Access, frame: Frame): number {
  return access.cycle || frame.cycles + 1;
}

export function accessesOf(frame: Frame): Access[] {
  return frame.batches.flatMap((batch) => batch.accesses);
}

/** The length of the history when a cycle ends. Cycle 0 stands for the whole step. */
export function afterCycle(frame: Frame, cycle: number): number {
  if (cycle === 0 || cycle >= frame.cycles) return frame.after;
  const done = accessesOf(frame).filter((access) => access.isWrite && cycleOfEffect(access, frame) <= cycle);
  return done.reduce((length, access) => length + access.versions.length, frame.before);
}
