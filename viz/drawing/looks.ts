// Decides what each array looks like: a row, a grid, a tree or links, and how its values are written.
import { clamp } from "../common/numbers";
import type { Store } from "../replay/history";
import type { Sources } from "../replay/sources";
import type { Value } from "../replay/trace";
import { shortText } from "../replay/values";
import { CHARACTER } from "./shapes";

export interface Look {
  form: "row" | "grid" | "tree" | "links";
  columns: number;
  /** A tuple's fields are stacked, one a line. */
  lines: number;
  characters: number;
  write: (field: Value) => string;
}

const SMALLEST_FONT = 10.5;
const MOST_LINES = 6;
const MOST_TREE_NODES = 63;
const NIL = -1;

/** The narrowest cell whose value can be read. */
export function legibleWidth(look: Look): number {
  return Math.max(13, look.characters * SMALLEST_FONT * CHARACTER + 5);
}

export function roomyWidth(look: Look): number {
  return Math.max(56, look.characters * 18 * CHARACTER + 18);
}

export function fontSize(look: Look, width: number, lineHeight: number): number {
  return clamp(Math.min((width - 6) / look.characters / CHARACTER, lineHeight * 0.58), SMALLEST_FONT, 22);
}

function character(field: Value): string {
  if (field === 32) return "␣";
  const isPrintable = typeof field === "number" && Number.isInteger(field) && field > 32 && field <= 0x10ffff;
  return isPrintable ? String.fromCodePoint(field) : shortText(field);
}

export class Looks {
  private readonly known = new Map<Store, Look>();
  private readonly mentionsNil: boolean;

  constructor(private readonly sources: Sources) {
    this.mentionsNil = sources.mentionsNil();
  }

  of(store: Store): Look {
    let look = this.known.get(store);
    if (!look) this.known.set(store, (look = this.choose(store)));
    return look;
  }

  private choose(store: Store): Look {
    const { extent, size, bounds } = store;
    const plain: Look = {
      form: "row",
      columns: Math.max(1, size),
      lines: Math.min(extent.fields, MOST_LINES),
      characters: extent.characters,
      write: shortText,
    };
    if (this.sources.marks("text", store.name)) Object.assign(plain, { write: character, characters: 1 });
    if (bounds.length > 1 && size > 0)
      return { ...plain, form: "grid", columns: bounds[bounds.length - 1][1] };
    if (this.sources.marks("tree", store.name) && size > 1 && size <= MOST_TREE_NODES) {
      return { ...plain, form: "tree", columns: 2 ** Math.floor(Math.log2(size)) };
    }
    if (!this.holdsLinks(store)) return plain;
    return {
      ...plain,
      form: "links",
      characters: Math.max(3, extent.characters),
      write: (field) => (field === NIL ? "nil" : shortText(field)),
    };
  }

  private holdsLinks({ name, bounds, extent, size }: Store): boolean {
    if (bounds.length !== 1 || !extent.onlyIntegers) return false;
    const onlyIndices = extent.least === NIL && extent.most < Number(bounds[0][0]) + size;
    return this.sources.marks("links", name) || (this.mentionsNil && onlyIndices);
  }
}
