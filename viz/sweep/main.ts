// The page that `pram sweep --html` writes. Its data is a SweepPage (pages/pages.hpp).
import * as Plot from "@observablehq/plot";
import { button, embedded, fill, html } from "../common/dom";
import type { Child } from "../common/dom";
import { duration, lastAtMost, range } from "../common/numbers";
import { themeButton } from "../common/theme";
import { download, standaloneSvg } from "../drawing/export";

interface Curve {
  name: string;
  points: { x: number; y: number }[];
  isBound: boolean;
}

interface Chart {
  title: string;
  xLabel: string;
  yLabel: string;
  curves: Curve[];
  mark?: { x: number; label: string };
}

interface Page {
  title: string;
  findings: string[];
  charts: Chart[];
  table: string[][];
}

// Each curve has a shape as well as a colour.
const COLOURS = ["--read", "--write", "--literal", "--fault", "--lit", "--ink"].map((name) => `var(${name})`);
const SYMBOLS: Plot.SymbolName[] = ["circle", "square", "triangle", "diamond", "star", "cross", "wye"];
const POWERS_OF_TWO = range(80).map((k) => 2 ** k);
const POWERS_OF_TEN = range(50).map((k) => Number(`1e${k - 15}`));
const ROUND_NUMBERS = POWERS_OF_TEN.flatMap((power) => [power, 2 * power, 5 * power]);
const LEGEND_LINE = 19;

/** The legend is part of the picture, above the frame, so that it is exported too. */
function curveMarks({ name, points, isBound }: Curve, k: number, all: Curve[]): Plot.Markish[] {
  const colour = isBound ? "var(--quiet)" : COLOURS[k % COLOURS.length];
  const line = { stroke: colour, strokeWidth: 2, strokeDasharray: isBound ? "6 4" : undefined };
  const dot = { fill: colour, symbol: SYMBOLS[k % SYMBOLS.length], r: 4 };
  const key = { frameAnchor: "top-right", lineAnchor: "middle", dy: (k - all.length) * LEGEND_LINE } as const;
  const title = ({ x, y }: Curve["points"][number]) => `${name}\n${exact(x)}: ${exact(y)}`;
  return [
    Plot.line(points, { x: "x", y: "y", ...line }),
    isBound
      ? Plot.text(["- -"], { ...key, fill: colour })
      : [Plot.dot(points, { x: "x", y: "y", ...dot, title }), Plot.dot([0], { ...key, ...dot, dx: -8 })],
    Plot.text([name], { ...key, dx: -24 }),
  ];
}

function exact(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 12 });
}

function compact(value: number): string {
  return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

/** At most `most` of the ascending `stops`, evenly spaced, that reach over the values. */
function ticksOver(values: number[], stops: number[], most: number): number[] {
  const first = Math.max(
    0,
    lastAtMost(stops, Math.min(...values), (stop) => stop),
  );
  const last = Math.max(
    first + 1,
    stops.findIndex((stop) => stop >= Math.max(...values)),
  );
  const stride = Math.ceil((last - first) / (most - 1));
  return range(Math.ceil((last - first) / stride) + 1).map((k) => stops[first + k * stride]);
}

function plot({ xLabel, yLabel, curves, mark }: Chart): SVGSVGElement {
  const points = curves.flatMap((curve) => curve.points);
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const xTicks = ticksOver(xs, POWERS_OF_TWO, 6).filter((x) => x >= Math.min(...xs) && x <= Math.max(...xs));
  const yTicks = ticksOver(ys, Math.max(...ys) / Math.min(...ys) > 100 ? POWERS_OF_TEN : ROUND_NUMBERS, 9);
  const marginTop = 12 + curves.length * LEGEND_LINE;
  return Plot.plot({
    width: 500,
    height: 300 + marginTop,
    marginLeft: 60,
    marginRight: 36,
    marginTop,
    marginBottom: 44,
    style: { fontSize: "14px", fontFamily: "var(--sans)", width: "100%" },
    x: { type: "log", label: xLabel },
    y: { type: "log", label: null, domain: [yTicks[0], yTicks[yTicks.length - 1]] },
    marks: [
      Plot.gridX(xTicks),
      Plot.gridY(yTicks),
      Plot.axisX(xTicks, { text: exact }),
      Plot.axisY(yTicks, { text: yLabel === "seconds" ? duration : compact }),
      Plot.text([yLabel], { frameAnchor: "top-left", dy: -26, fill: "var(--quiet)" }),
      mark && Plot.ruleX([mark.x], { stroke: "var(--frame)" }),
      mark &&
        Plot.text([mark.label], { x: mark.x, frameAnchor: "bottom", textAnchor: "end", dx: -6, dy: -8 }),
      curves.flatMap(curveMarks),
    ],
  }) as SVGSVGElement;
}

function drawChart(chart: Chart): Child {
  if (!chart.curves.some((curve) => curve.points.length > 0)) return undefined;
  const save = button("SVG", "Save this chart as SVG", () =>
    download(`${chart.title}.svg`, "image/svg+xml", standaloneSvg(plot(chart))),
  );
  return html("figure", {}, html("figcaption", {}, html("h2", {}, chart.title), save), plot(chart));
}

function drawTable([heading = [], ...rows]: string[][]): HTMLElement {
  const row = (cells: string[], tag: "th" | "td") =>
    html(
      "tr",
      {},
      cells.map((cell) => html(tag, {}, cell)),
    );
  return html(
    "table",
    {},
    html("thead", {}, row(heading, "th")),
    html(
      "tbody",
      {},
      rows.map((cells) => row(cells, "td")),
    ),
  );
}

const page = JSON.parse(embedded("data")) as Page;
document.title = `${page.title} – pram`;
fill(
  document.body,
  html("header", {}, html("h1", {}, page.title), themeButton()),
  html(
    "ul",
    {},
    page.findings.map((finding) => html("li", {}, finding)),
  ),
  html("main", {}, page.charts.map(drawChart)),
  drawTable(page.table),
);
