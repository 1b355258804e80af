// The row of processors between what a step reads and what it writes.
import { classes, svg } from "../common/dom";
import type { Child } from "../common/dom";
import { clamp, largest } from "../common/numbers";
import type { Processor } from "../replay/processors";
import { exactText, shortText } from "../replay/values";
import { MARGIN } from "./band";
import type { Canvas } from "./cells";
import { centreOf, CHARACTER, fitted, label, rectangle } from "./shapes";
import type { Box } from "./shapes";

export interface Card {
  processor: Processor;
  /** The versions in its own variables. */
  variables: number[];
  isOffender: boolean;
  /** Where it would like to stand: beside its cells. */
  wish: number;
}

export interface CardRow {
  boxes: Map<Card, Box>;
  height: number;
  /** Too narrow for labels. */
  isCrowd: boolean;
}

const HEAD = 26;
const LINE = 16;
const FONT = 12.5;
const GAP = 5;
const DOT = 12;
const MOST_VARIABLES = 7;
const IDLE_WIDTH = 58;

/** "#3" for the processor of a slice's fourth cell, and "f(2, 5)" for a call of f. */
const titleOf = ({ label }: Processor) =>
  label
    .replace("position = ", "#")
    .replace(/^the |^a call of /, "")
    .replace(/ \(.*\)/, (given) => given.trim().replace(/[^ (]+ = /g, ""));
/** "3,4" for "i = 3, j = 4". */
const shortTitle = (processor: Processor) =>
  processor.label.match(/(?<== )-?\d+/g)?.join() ?? titleOf(processor);
const widthOf = (text: string) => text.length * FONT * CHARACTER + 12;

function variableText({ history }: Canvas, version: number): [string, string] {
  return [history.place(version).store.name, shortText(history.values[version])];
}

function wantedWidth(canvas: Canvas, card: Card): number {
  const lines = card.variables.map((version) => variableText(canvas, version).join(" "));
  const least = card.processor.state === "active" ? 0 : IDLE_WIDTH;
  return Math.min(220, largest([titleOf(card.processor), ...lines].map(widthOf), least));
}

/** Keeps the cards in order, each as near to its wish as its neighbours allow. */
function spread(wishes: number[], pitch: number, left: number, right: number): number[] {
  const groups: { mean: number; count: number }[] = [];
  wishes.forEach((wish, k) => {
    const group = { mean: wish - k * pitch, count: 1 };
    for (let last = groups.at(-1); last && last.mean > group.mean; last = groups.at(-1)) {
      group.mean = (group.mean * group.count + last.mean * last.count) / (group.count + last.count);
      group.count += last.count;
      groups.pop();
    }
    groups.push(group);
  });
  const starts = groups.flatMap(({ mean, count }) => Array<number>(count).fill(mean));
  return starts.map(
    (start, k) => clamp(start, left + pitch / 2, right - (wishes.length - 0.5) * pitch) + k * pitch,
  );
}

export function layCards(canvas: Canvas, cards: Card[], width: number, top: number): CardRow {
  const room = (width - 2 * MARGIN) / cards.length;
  const isCrowd = cards.some(
    (card) => widthOf(shortTitle(card.processor)) - 10 > room - Math.min(GAP, room / 4),
  );
  const pitch = Math.min(room, isCrowd ? DOT : largest(cards.map((card) => wantedWidth(canvas, card))) + GAP);
  const cardWidth = Math.max(2, pitch - Math.min(GAP, pitch / 4));

  const lines = (card: Card) =>
    cardWidth < 44
      ? 0
      : card.processor.state === "active"
        ? Math.min(card.variables.length, MOST_VARIABLES)
        : 1;
  const mostLines = largest(cards.map(lines));
  const height = isCrowd ? DOT * 0.75 : HEAD + (mostLines && mostLines * LINE + 4);
  const inOrder = [...cards].sort((a, b) => a.wish - b.wish);
  const centres = spread(
    inOrder.map((card) => card.wish),
    pitch,
    MARGIN,
    width - MARGIN,
  );
  const boxes = new Map(
    inOrder.map((card, k) => [card, { x: centres[k] - cardWidth / 2, y: top, width: cardWidth, height }]),
  );
  return { boxes, height, isCrowd };
}

function drawVariable(canvas: Canvas, card: Card, version: number, box: Box): Child {
  const [name, value] = variableText(canvas, version);
  const isFresh = card.processor.touches.some((touch) => touch.access.isWrite && touch.version === version);
  const size = clamp((box.width - 8) / (name.length + value.length + 0.6) / CHARACTER, 10, FONT);
  const y = centreOf(box).y;
  const line = svg(
    "g",
    { class: classes("variable", isFresh && "fresh", canvas.lit.has(version) && "lit") },
    svg("title", {}, `${name} = ${exactText(canvas.history.values[version])}`),
    rectangle({ ...box, x: box.x + 2, width: box.width - 4 }, "strip", 2),
    label(
      { x: box.x + 4, y },
      fitted(name, box.width - 8 - (value.length + 0.4) * size * CHARACTER, size),
      "key",
      size,
    ),
    label({ x: box.x + box.width - 4, y }, fitted(value, box.width - 8, size), "held end", size),
  );
  line.addEventListener("click", () => canvas.choose(version));
  return line;
}

function drawBody(canvas: Canvas, card: Card, box: Box): Child {
  const { state } = card.processor;
  if (box.height <= HEAD) return undefined;
  if (state !== "active") {
    return label({ x: centreOf(box).x, y: box.y + HEAD + LINE / 2 - 2 }, state, "state middle", 11);
  }
  const line = (k: number) => ({ ...box, y: box.y + HEAD + k * LINE, height: LINE });
  return card.variables
    .slice(-MOST_VARIABLES)
    .map((version, k) => drawVariable(canvas, card, version, line(k)));
}

export function drawCard(canvas: Canvas, card: Card, box: Box, isCrowd: boolean): SVGGElement {
  const { processor } = card;
  const cross = processor.state === "crashed" ? "✕ " : "";
  const titles = [cross + titleOf(processor), cross + shortTitle(processor)];
  const title =
    titles.find((text) => widthOf(text) - 8 <= box.width) ?? (cross.trim() || shortTitle(processor));
  return svg(
    "g",
    { class: classes("processor", processor.state, card.isOffender && "conflict") },
    svg("title", {}, `${processor.label}: ${processor.state}`),
    rectangle(box, "face", Math.min(9, box.width / 2)),
    !isCrowd && [
      label(centreOf({ ...box, height: HEAD }), title, "title middle", FONT),
      drawBody(canvas, card, box),
    ],
  );
}
