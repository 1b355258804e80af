// A linked list laid out from head to tail, as a textbook draws it, with the links that it holds now.
import { classes, svg } from "../common/dom";
import type { Store } from "../replay/history";
import { MARGIN } from "./band";
import { curvedArrow, label } from "./shapes";

export const MOST_CHAIN_NODES = 24;
export const CHAIN_HEIGHT = 74;

export interface Link {
  /** A slot, or NONE. */
  target: number;
  isFresh: boolean;
}

export function drawChain(
  store: Store,
  order: number[],
  linkOf: (slot: number) => Link,
  width: number,
  top: number,
): SVGGElement {
  const pitch = Math.min(84, (width - 2 * MARGIN) / order.length);
  const radius = Math.min(15, pitch * 0.36);
  const y = top + CHAIN_HEIGHT - radius - 2;
  const xOf = (position: number) => width / 2 + (position - (order.length - 1) / 2) * pitch;
  const arc = (slot: number, from: number) => {
    const { target, isFresh } = linkOf(slot);
    const to = order.indexOf(target);
    if (to < 0) return undefined;
    const lean = Math.sign(to - from) * radius * 0.5;
    const [start, end] = [
      { x: xOf(from) + lean, y: y - radius * 0.9 },
      { x: xOf(to) - lean, y: y - radius * 0.9 },
    ];
    const peak = start.y - Math.min(54, 10 + 12 * Math.abs(to - from));
    const bend = (end.x - start.x) * 0.2;
    return curvedArrow(
      [start, { x: start.x + bend, y: peak }, { x: end.x - bend, y: peak }, end],
      classes("link", isFresh && "fresh"),
      8,
    );
  };
  const node = (slot: number, position: number) => [
    svg("circle", { class: "node", cx: xOf(position), cy: y, r: radius }),
    label({ x: xOf(position), y }, store.index(0, slot), "middle", Math.max(10, radius)),
  ];
  return svg("g", { class: "chain" }, order.map(arc), order.map(node));
}
