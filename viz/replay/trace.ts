// A trace as it is stored. simulator/trace/trace.schema.json is the authority, and explains each key.

export type Value = number | string | null | Value[];
export type Sequence = number[] | { from: number; by: number; count: number };
export type Span = [file: number, line: number, begin: number, end: number];
export type Bounds = [first: number | string, length: number];

export interface Source {
  name: string;
  text: string;
}

export interface StoredArray {
  name: string;
  bounds?: Bounds[];
  values?: Value[];
}

export interface StoredStore extends StoredArray {
  id: number;
}

export interface StoredOutput extends StoredArray {
  store?: number;
  offsets?: Sequence;
}

export interface Party {
  kind: "read" | "write";
  step: number;
  at: Span;
}

export interface Race {
  earlier: Party;
  later: Party;
  spawn: Span;
}

export interface StoredAccess {
  kind: "read" | "write";
  cycle: number;
  at: Span;
  who: Sequence;
  store: number | Sequence;
  offsets: Sequence;
  values?: Value[];
  sources?: number[];
}

export interface StoredBatch {
  at: Span;
  line: number;
  processors: Sequence;
  labels: string[] | { prefix: string; numbers: Sequence };
  accesses: StoredAccess[];
}

export interface StoredStep {
  step: number;
  line: number;
  active: number;
  count?: number;
  work?: number;
  phase?: string[];
  failed?: Sequence;
  stores?: StoredStore[];
  batches?: StoredBatch[];
  resolved?: { store: number; offset: number; value: Value }[];
  violations?: { store: number; offset: number; kind: string; cycle: number; text?: string; race?: Race }[];
}

export interface Result {
  status: "ok" | "violation" | "error" | "invalid" | "limit";
  model: string;
  weakest_model: string;
  cost_model?: string;
  work: number;
  span: number;
  cycles: number;
  peak: number;
  processors: number;
  messages: { kind: string; text: string; step?: number; at?: Span; race?: Race }[];
  parameters: StoredArray[];
  outputs: StoredOutput[];
  printed: string[];
  native?: { kernel: string; target: string; seconds: number; serial_seconds: number; matches: boolean };
}

export interface Trace {
  sources: Source[];
  setup: { op?: string; uses_processors: boolean; present?: Sequence };
  stores: StoredStore[];
  steps: StoredStep[];
  profile: [active: number, steps: number][];
  omission?: string;
  result: Result;
}

export function lengthOf(sequence: Sequence): number {
  return Array.isArray(sequence) ? sequence.length : sequence.count;
}

/** A single number stands for a sequence that repeats it. */
export function itemOf(sequence: Sequence | number, k: number): number {
  if (typeof sequence === "number") return sequence;
  return Array.isArray(sequence) ? sequence[k] : sequence.from + sequence.by * k;
}

/** The position of `item` in a sequence of distinct numbers, or -1. */
export function positionOf(sequence: Sequence, item: number): number {
  if (!Array.isArray(sequence)) {
    const k = sequence.by === 0 ? 0 : (item - sequence.from) / sequence.by;
    return Number.isInteger(k) && k >= 0 && k < sequence.count && itemOf(sequence, k) === item ? k : -1;
  }
  let positions = listedPositions.get(sequence);
  if (!positions) listedPositions.set(sequence, (positions = new Map(sequence.map((each, k) => [each, k]))));
  return positions.get(item) ?? -1;
}

const listedPositions = new WeakMap<number[], Map<number, number>>();

export function labelOf({ labels }: StoredBatch, k: number): string {
  return Array.isArray(labels) ? labels[k] : `${labels.prefix}${itemOf(labels.numbers, k)}`;
}
