// Values as text, and as a magnitude for heat maps.
import type { Value } from "./trace";

/** Every digit, as a program would write it. */
export function exactText(value: Value): string {
  if (value === null) return "garbage";
  return Array.isArray(value) ? `(${value.map(exactText).join(", ")})` : String(value);
}

/** For a cell: reals are rounded, and integers never are. */
export function shortText(value: Value): string {
  if (value === null) return "?";
  if (Array.isArray(value)) return `(${value.map(shortText).join(",")})`;
  if (typeof value === "string") return value.replace(/inf$/, "∞");
  return String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(4)));
}

export function fieldsOf(value: Value): Value[] {
  return Array.isArray(value) ? value : [value];
}

export function sameValue(a: Value, b: Value): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((field, k) => sameValue(field, b[k]));
}

/** A tuple counts as its first field, and a symbol such as a2..a5 as the number of cells that it has gathered. */
export function magnitude(value: Value): number {
  if (Array.isArray(value)) return magnitude(value[0] ?? null);
  if (typeof value !== "string") return value ?? NaN;
  const interval = /^a(\d+)(?:\.\.a(\d+))?$/.exec(value);
  if (interval) return interval[2] ? Number(interval[2]) - Number(interval[1]) + 1 : 1;
  return Number(value.replace("inf", "Infinity"));
}

/** What all the values that an array ever held have in common, so that its picture keeps its size and scale. */
export class Extent {
  least = Infinity;
  most = -Infinity;
  fields = 1;
  onlyIntegers = true;
  private longest = 1;

  include(value: Value): void {
    if (value === null) return;
    const size = typeof value === "number" ? value : magnitude(value);
    if (Number.isFinite(size)) {
      this.least = Math.min(this.least, size);
      this.most = Math.max(this.most, size);
    }
    if (Number.isSafeInteger(value)) return;
    this.onlyIntegers = false;
    const fields = fieldsOf(value);
    this.fields = Math.max(this.fields, fields.length);
    for (const field of fields) this.longest = Math.max(this.longest, roomFor(field));
  }

  /** The length of the longest field's text. */
  get characters(): number {
    const ends = [this.least, this.most].filter((end) => Number.isSafeInteger(end));
    return Math.max(this.longest, ...ends.map((end) => String(end).length));
  }

  /** From 0 to 1. The square root keeps inputs visible beside their sums. */
  heat(value: Value): number {
    const share = (magnitude(value) - this.least) / (this.most - this.least);
    return Math.sqrt(Math.min(1, Math.max(0, share || 0)));
  }
}

// Rounding millions of reals just to measure them would take seconds, and most need this much.
function roomFor(field: Value): number {
  const isOrdinaryReal =
    typeof field === "number" &&
    !Number.isInteger(field * 4) &&
    Math.abs(field) > 0.01 &&
    Math.abs(field) < 1e5;
  return isOrdinaryReal ? 6 : shortText(field).length;
}
