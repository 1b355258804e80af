// Who is doing what in one frame.
import { range, sample, sum } from "../common/numbers";
import { NONE } from "./history";
import type { Memory, Store } from "./history";
import type { Access, Batch, Frame, Run } from "./run";
import { itemOf, labelOf, lengthOf, positionOf } from "./trace";

export interface Touch {
  access: Access;
  version: number;
}

export interface Processor {
  id: number;
  label: string;
  state: "active" | "waiting" | "absent" | "crashed";
  touches: Touch[];
}

// How far back to look for a processor's variables, in batches.
const LOOK_BACK = 300;

export function activeCount(frame: Frame): number {
  return sum(frame.batches.map((batch) => lengthOf(batch.stored.processors)));
}

export function processorAt({ stored, accesses }: Batch, position: number): Processor {
  const touches = accesses.flatMap((access) => {
    const k = positionOf(access.who, position);
    return k < 0 || access.versions[k] === NONE ? [] : [{ access, version: access.versions[k] }];
  });
  return {
    id: itemOf(stored.processors, position),
    label: labelOf(stored, position),
    state: "active",
    touches,
  };
}

/** Up to `most` of the active processors, evenly spread. */
export function activeProcessors(frame: Frame, most: number): Processor[] {
  const wanted = sample(activeCount(frame), most);
  let first = 0;
  return frame.batches.flatMap((batch) => {
    const start = first;
    first += lengthOf(batch.stored.processors);
    return wanted.filter((k) => start <= k && k < first).map((k) => processorAt(batch, k - start));
  });
}

/** Up to `most` of the processors that are party to the frame's first violation. */
export function offenders(run: Run, frame: Frame, most: number): Processor[] {
  const violation = frame.violations.at(0);
  const found: Processor[] = [];
  for (const batch of violation ? frame.batches : []) {
    for (const { cycle, versions, who } of batch.accesses) {
      for (let k = 0; cycle === violation?.cycle && k < versions.length && found.length < most; k++) {
        if (run.history.cellOf[versions[k]] === violation.cell)
          found.push(processorAt(batch, itemOf(who, k)));
      }
    }
  }
  return found;
}

/** The state of one of `processors`, if it takes no part in the frame. */
export function restingState(run: Run, frame: Frame, id: number): Processor["state"] {
  const { present } = run.trace.setup;
  if (present && positionOf(present, id) < 0) return "absent";
  return (run.crashes.get(id) ?? Infinity) <= frame.index ? "crashed" : "waiting";
}

/** Whether the frame is one of `parfor p in processors`. A trace does not say so, but its numbers show it. */
export function isRollCall(run: Run, frame: Frame, active: Processor[]): boolean {
  const belongs = ({ id, label }: Processor) =>
    label.endsWith(`= ${id}`) &&
    id < run.trace.result.processors &&
    restingState(run, frame, id) === "waiting";
  return run.trace.setup.uses_processors && active.length > 0 && active.every(belongs);
}

/** All of `processors`, those that take no part included. */
export function rollCall(run: Run, frame: Frame, active: Processor[]): Processor[] {
  const prefix = active[0].label.replace(/\d+$/, "");
  return range(run.trace.result.processors).map(
    (id) =>
      active.find((each) => each.id === id) ?? {
        id,
        label: `${prefix}${id}`,
        state: restingState(run, frame, id),
        touches: [],
      },
  );
}

/** The versions that a processor's own variables hold in `memory`, for those that are still needed. */
export function ownVariables(run: Run, frame: Frame, processor: Processor, memory: Memory): number[] {
  const found = new Map<Store, number>();
  for (const batch of recentBatches(run, frame)) {
    const position = positionOf(batch.stored.processors, processor.id);
    if (position < 0 || labelOf(batch.stored, position) !== processor.label) continue;
    for (const { version } of processorAt(batch, position).touches) {
      const { store } = run.history.place(version);
      const isNeeded = !store.isShared && store.isLive(frame.index) && !found.has(store);
      if (isNeeded) found.set(store, memory.versionIn(run.history.cellOf[version]));
    }
  }
  const inOrder = [...found].sort(([a], [b]) => a.firstFrame - b.firstFrame || a.name.localeCompare(b.name));
  return inOrder.map(([, version]) => version).filter((version) => version !== NONE);
}

function recentBatches(run: Run, frame: Frame): Batch[] {
  const batches: Batch[] = [];
  for (let index = frame.index; run.frames[index].kind === "step" && batches.length < LOOK_BACK; index--) {
    batches.push(...run.frames[index].batches.slice(0, LOOK_BACK));
  }
  return batches;
}
