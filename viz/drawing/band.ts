// Lays arrays out side by side, on as few lines as leave them legible.
import { largest, sum } from "../common/numbers";
import type { Store } from "../replay/history";
import { Block, gutterWidth } from "./block";
import { legibleWidth, roomyWidth } from "./looks";
import type { Looks } from "./looks";

export interface Band {
  blocks: Map<Store, Block>;
  bottom: number;
  /** Arrays for which there was no room. */
  omitted: number;
}

export interface Claim {
  least: number;
  most: number;
}

export const MARGIN = 14;
const GAP = 18;
const LINE_GAP = 12;
const MOST_ARRAYS = 8;
// An array of up to this many columns always shows its values, even if the picture must then scroll.
const ALWAYS_LEGIBLE = 24;

/** Gives each claim its least, and shares out the rest in proportion to what each could still use. */
export function shareOut(claims: Claim[], room: number): number[] {
  const spare = room - sum(claims.map((claim) => claim.least));
  const share = Math.min(1, Math.max(0, spare) / (sum(claims.map(({ least, most }) => most - least)) || 1));
  return claims.map(({ least, most }) => least + (most - least) * share);
}

/** The width below which one of these arrays would have to hide its values, although it is short. */
export function neededWidth(stores: Store[], looks: Looks): number {
  const widths = stores.slice(0, MOST_ARRAYS).map((store) => {
    const look = looks.of(store);
    return look.columns > ALWAYS_LEGIBLE ? 0 : look.columns * legibleWidth(look) + gutterWidth(store, look);
  });
  return largest(widths) + 2 * MARGIN + GAP;
}

interface Item extends Claim {
  store: Store;
  gutter: number;
}

function claim(store: Store, looks: Looks, room: number): Item {
  const look = looks.of(store);
  const gutter = gutterWidth(store, look);
  const legible = look.columns * legibleWidth(look);
  const least = legible + gutter + GAP <= room + 1 ? legible : room / 4;
  return { store, gutter, least, most: Math.max(least, Math.min(room, look.columns * roomyWidth(look))) };
}

function wrap(items: Item[], room: number): Item[][] {
  const lines: Item[][] = [];
  let used = Infinity;
  for (const item of items) {
    const width = item.gutter + item.least + GAP;
    if (used + width > room) {
      lines.push([]);
      used = 0;
    }
    lines[lines.length - 1].push(item);
    used += width;
  }
  return lines;
}

export function layBand(
  stores: Store[],
  looks: Looks,
  width: number,
  top: number,
  facing: "up" | "down",
): Band {
  const room = width - 2 * MARGIN;
  const band: Band = { blocks: new Map(), bottom: top, omitted: Math.max(0, stores.length - MOST_ARRAYS) };
  for (const line of wrap(
    stores.slice(0, MOST_ARRAYS).map((store) => claim(store, looks, room)),
    room,
  )) {
    const trim = sum(line.map((item) => item.gutter + GAP));
    const widths = shareOut(line, room - trim);
    const blocks = line.map(({ store }, k) => new Block(store, looks.of(store), widths[k], facing));
    const height = largest(blocks.map((block) => block.height));
    const y = band.bottom + (band.blocks.size ? LINE_GAP : 0);
    let x = (width - trim - sum(widths)) / 2;
    blocks.forEach((block, k) => {
      block.moveTo((x += line[k].gutter), facing === "down" ? y + height - block.height : y);
      band.blocks.set(block.store, block);
      x += block.width + GAP;
    });
    band.bottom = y + height;
  }
  return band;
}
