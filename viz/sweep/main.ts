// The page that `pram sweep --html` writes. Its data is a SweepPage (pages/pages.hpp).
import * as Plot from "@observablehq/plot";
import { button, embedded, fill, html } from "../common/dom";
import type { Child } from "../common/dom";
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
const DASHES = ["6 4", "2 3", "10 3 2 3"];
const LEGEND_LINE = 19;

function curveMarks({ name, points, isBound }: Curve, k: number): Plot.Markish[] {
  const line = isBound
    ? { stroke: "var(--quiet)", strokeDasharray: DASHES[k % DASHES.length] }
    : { stroke: COLOURS[k % COLOURS.length], strokeWidth: 2.2 };
  const dot = { fill: line.stroke, symbol: SYMBOLS[k % SYMBOLS.length], r: 4 };
  // The legend is inside the picture, so that it is exported too.
  const key = { frameAnchor: "top-left", dy: 10 + k * LEGEND_LINE } as const;
  const title = ({ x, y }: Curve["points"][number]) =>
    `${name}\n${x.toLocaleString("en")}: ${y.toLocaleString("en", { maximumSignificantDigits: 9 })}`;
  return [
    Plot.line(points, { x: "x", y: "y", ...line }),
    isBound
      ? Plot.vector([0], {
          ...key,
          ...line,
          dx: 20,
          shape: "spike",
          r: 0,
          rotate: 90,
          length: 22,
          anchor: "middle",
          fill: "none",
        })
      : [Plot.dot(points, { x: "x", y: "y", ...dot, title }), Plot.dot([0], { ...key, ...dot, dx: 20 })],
    Plot.text([name], { ...key, dx: 36, lineAnchor: "middle", fill: "var(--ink)" }),
  ];
}

function tick(value: number): string {
  if (value >= 1e15 || value < 0.001) return value.toExponential(0);
  return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

/** At most seven powers of `base`, evenly spaced, that reach over the values. */
function powers(values: number[], base: number): number[] {
  const logs = values.map((value) => Math.log(value) / Math.log(base));
  const first = Math.floor(Math.min(...logs) + 1e-9);
  const last = Math.max(first + 1, Math.ceil(Math.max(...logs) - 1e-9));
  const stride = Math.ceil((last - first) / 6);
  return Array.from(
    { length: Math.ceil((last - first) / stride) + 1 },
    (_, k) => base ** (first + k * stride),
  );
}

function plot({ xLabel, yLabel, curves, mark }: Chart): SVGSVGElement {
  const points = curves.flatMap((curve) => curve.points);
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const yTicks = powers(ys, Math.max(...ys) / Math.min(...ys) > 200 ? 10 : 2);
  return Plot.plot({
    width: 560,
    height: 380,
    marginLeft: 56,
    marginRight: 36,
    marginTop: 30,
    marginBottom: 44,
    style: { fontSize: "14px", fontFamily: "var(--sans)" },
    x: {
      type: "log",
      label: xLabel,
      grid: true,
      ticks: powers(xs, 2),
      tickFormat: (value: number) => value.toLocaleString("en"),
    },
    y: {
      type: "log",
      label: yLabel,
      grid: true,
      ticks: yTicks,
      tickFormat: tick,
      domain: [yTicks[0], yTicks[yTicks.length - 1]],
    },
    marks: [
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
