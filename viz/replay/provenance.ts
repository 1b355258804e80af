// Where values came from.
import { lastAtMost } from "../common/numbers";
import { NONE } from "./history";
import type { Access, Batch, Frame, Run } from "./run";
import { itemOf, labelOf, positionOf } from "./trace";
import { sameValue } from "./values";

interface Write {
  frame: Frame;
  batch: Batch;
  access: Access;
}

/** A version, as it was read in a frame. */
export interface Reading {
  version: number;
  frame: number;
}

// A private variable may have gathered a whole array, and a picture has room for only so many edges.
const MOST_READINGS = 64;

export class Provenance {
  private readonly writes: Write[];

  constructor(private readonly run: Run) {
    this.writes = run.frames
      .flatMap((frame) =>
        frame.batches.flatMap((batch) => batch.accesses.map((access) => ({ frame, batch, access }))),
      )
      .filter(({ access }) => access.isWrite && access.versions.length > 0)
      .sort((a, b) => a.access.versions[0] - b.access.versions[0]);
  }

  /** The label of the processor that wrote a version, if one processor did. */
  writer(version: number): string | undefined {
    const write = this.writeOf(version);
    return write && labelOf(write.batch.stored, whoWrote(write, version));
  }

  /** The versions from which this one was computed, or the concurrent writes that decided it. */
  parents(version: number): number[] {
    const write = this.writeOf(version);
    if (!write) return this.contenders(version);
    const who = whoWrote(write, version);
    return write.access.sources.flatMap((read) => {
      const k = positionOf(read.who, who);
      return k < 0 || read.versions[k] === NONE ? [] : [read.versions[k]];
    });
  }

  /** The reads of shared memory behind a version, found by looking through private variables. */
  sharedSources(version: number): Reading[] {
    const readings: Reading[] = [];
    const seen = new Set([version]);
    for (const child of seen) {
      if (seen.size > 4 * MOST_READINGS || readings.length >= MOST_READINGS) break;
      const frame = this.run.frameOfVersion(child);
      for (const parent of this.parents(child)) {
        const wasRead = parent < frame.before && this.run.history.place(parent).store.isShared;
        if (wasRead) readings.push({ version: parent, frame: frame.index });
        else seen.add(parent);
      }
    }
    return readings.slice(0, MOST_READINGS);
  }

  /** A version, and all that it came from. */
  ancestors(version: number): Set<number> {
    const found = new Set([version]);
    for (const child of found) for (const parent of this.parents(child)) found.add(parent);
    return found;
  }

  private writeOf(version: number): Write | undefined {
    const position = lastAtMost(this.writes, version, (write) => write.access.versions[0]);
    if (position < 0) return undefined;
    const { versions } = this.writes[position].access;
    return version < versions[0] + versions.length ? this.writes[position] : undefined;
  }

  private contenders(version: number): number[] {
    const { previousOf, values } = this.run.history;
    const frame = this.run.frameOfVersion(version);
    if (version < frame.merged) return [];
    const writes: number[] = [];
    for (let write = previousOf[version]; write >= frame.before; write = previousOf[write])
      writes.push(write);
    if (this.run.trace.result.model === "CRCW-sum") return writes;
    return writes.filter((write) => sameValue(values[write], values[version]));
  }
}

function whoWrote({ access }: Write, version: number): number {
  return itemOf(access.who, version - access.versions[0]);
}
