// Geometry, and the few marks from which every picture is made. Colours come from drawing.css.
import { svg } from "../common/dom";
import type { Child } from "../common/dom";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** The width of a character of the fixed-width font, as a share of the font's size. */
export const CHARACTER = 0.61;

export const topOf = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y });
export const bottomOf = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height });
export const centreOf = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

const rounded = (number: number) => Math.round(number * 10) / 10;
export const at = ({ x, y }: Point): string => `${rounded(x)},${rounded(y)}`;

export function picture(
  width: number,
  height: number,
  description: string,
  ...children: Child[]
): SVGSVGElement {
  const size = { width: Math.ceil(width), height: Math.ceil(height) };
  return svg(
    "svg",
    {
      class: "picture",
      role: "img",
      "aria-label": description,
      ...size,
      viewBox: `0 0 ${size.width} ${size.height}`,
    },
    children,
  );
}

export function rectangle({ x, y, width, height }: Box, kind: string, radius = 0): SVGRectElement {
  return svg("rect", {
    class: kind,
    x: rounded(x),
    y: rounded(y),
    width: rounded(width),
    height: rounded(height),
    rx: radius || undefined,
  });
}

/** Text whose middle line passes through `point`. */
export function label({ x, y }: Point, text: string, kind: string, size = 13): SVGTextElement {
  return svg(
    "text",
    { class: kind, x: rounded(x), y: rounded(y + size * 0.35), "font-size": rounded(size) },
    text,
  );
}

export function path(data: string, kind: string): Child {
  return data && svg("path", { class: kind, d: data });
}

export function boxPath(box: Box): string {
  return `M${at(box)}h${rounded(box.width)}v${rounded(box.height)}H${rounded(box.x)}z`;
}

/** Diagonal lines, placed so that those of neighbouring boxes join up. */
export function hatchPath({ x, y, width, height }: Box): string {
  const spacing = 7;
  let data = "";
  for (let line = Math.ceil((x + y) / spacing) * spacing; line < x + y + width + height; line += spacing) {
    const [left, right] = [Math.max(x, line - y - height), Math.min(x + width, line - y)];
    data += `M${at({ x: left, y: line - left })}L${at({ x: right, y: line - right })}`;
  }
  return data;
}

function arrowHead(tip: Point, from: Point, size: number): string {
  const angle = Math.atan2(from.y - tip.y, from.x - tip.x);
  const corner = (turn: number) => ({
    x: tip.x + size * Math.cos(angle + turn),
    y: tip.y + size * Math.sin(angle + turn),
  });
  return `M${at(tip)}L${at(corner(0.42))}L${at(corner(-0.42))}z`;
}

/** The line stops short of the tip, so that the head stays sharp. */
export function arrow(from: Point, to: Point, kind: string, headSize = 9): SVGGElement {
  const share = 1 - (0.8 * headSize) / Math.max(headSize, Math.hypot(to.x - from.x, to.y - from.y));
  const end = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  return svg(
    "g",
    { class: `arrow ${kind}` },
    path(`M${at(from)}L${at(end)}`, "shaft"),
    path(arrowHead(to, from, headSize), "head"),
  );
}

/** Along a Bézier curve. */
export function curvedArrow([from, first, second, to]: Point[], kind: string, headSize: number): SVGGElement {
  const curve = `M${at(from)}C${at(first)} ${at(second)} ${at(to)}`;
  return svg(
    "g",
    { class: `arrow ${kind}` },
    path(curve, "shaft"),
    path(arrowHead(to, second, headSize), "head"),
  );
}

/** Cuts text to a width, at the given font size. */
export function fitted(text: string, width: number, size: number): string {
  const room = Math.floor(width / (size * CHARACTER));
  if (text.length <= room) return text;
  return room < 2 ? "" : `${text.slice(0, room - 1)}…`;
}

/** Where a click fell, in the picture's own units. */
export function pointOf(event: MouseEvent, element: SVGGraphicsElement): Point {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM()?.inverse());
}
