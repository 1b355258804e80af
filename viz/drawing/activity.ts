// Active processors against time. The area is the work, and the width is the span, or the time on P processors.
import { svg } from "../common/dom";
import { grouped } from "../common/numbers";
import type { Frame } from "../replay/run";
import type { Schedule } from "../replay/schedule";
import { boxPath, CHARACTER, label, path, picture, pointOf, rectangle } from "./shapes";
import type { Box } from "./shapes";

export interface ActivityChart {
  element: SVGSVGElement;
  showFrame: (frame: Frame) => void;
}

export function drawActivity(
  schedule: Schedule,
  peak: number,
  width: number,
  height: number,
  goTo: (frame: Frame) => void,
): ActivityChart {
  const left = grouped(peak).length * 11 * CHARACTER + 10;
  const plot = { x: left, y: 8, width: Math.max(1, width - left - 4), height: Math.max(1, height - 26) };
  const yOf = (count: number) => plot.y + plot.height * (1 - Math.min(1, count / peak));
  const limit = yOf(schedule.processors);
  const outline = bars(schedule, plot, yOf);
  // A window on a second copy of the chart, in other colours.
  const cursor = svg("svg", { class: "cursor", height }, rectangle(plot, "idle"), path(outline, "bars"));
  const element = picture(
    width,
    height,
    "Active processors by step",
    rectangle({ ...plot, y: limit, height: yOf(0) - limit }, "idle"),
    path(outline, "bars"),
    cursor,
    path(`M${plot.x},${limit}h${plot.width}`, "limit"),
    label({ x: left - 5, y: plot.y }, grouped(peak), "index end", 11),
    limit - plot.y > 12 && label({ x: left - 5, y: limit }, "P", "name end", 11),
    label({ x: left, y: height - 8 }, "0", "index", 11),
    label(
      { x: left + plot.width, y: height - 8 },
      `${schedule.processors < peak ? "time" : "step"} ${grouped(schedule.time)}`,
      "index end",
      11,
    ),
  );
  element.addEventListener("click", (event) => {
    const frame = schedule.frameAt(((pointOf(event, element).x - plot.x) / plot.width) * schedule.length);
    if (frame) goTo(frame);
  });
  const showFrame = (frame: Frame) => {
    const interval = schedule.interval(frame);
    const scale = plot.width / schedule.length;
    const [x, size] = interval
      ? [plot.x + interval.start * scale, Math.max(2, interval.rounds * scale)]
      : [0, 0];
    cursor.setAttribute("x", String(x));
    cursor.setAttribute("width", String(size));
    cursor.setAttribute("viewBox", `${x} 0 ${size} ${height}`);
  };
  return { element, showFrame };
}

function bars(schedule: Schedule, plot: Box, yOf: (count: number) => number): string {
  const count = Math.min(schedule.length, Math.ceil(plot.width));
  const pitch = plot.width / count;
  const width = pitch >= 5 ? pitch - 1 : pitch;
  const bar = (busy: number, k: number) => {
    const height = Math.max(1, yOf(0) - yOf(busy));
    return boxPath({ x: plot.x + k * pitch, y: yOf(0) - height, width, height });
  };
  return schedule.columns(count).map(bar).join("");
}
