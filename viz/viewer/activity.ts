// The chart of active processors, with the slider that reschedules the run on P of them.
import { fill, html } from "../common/dom";
import { clamp, grouped } from "../common/numbers";
import { drawActivity } from "../drawing/activity";
import type { ActivityChart } from "../drawing/activity";
import { Schedule } from "../replay/schedule";
import type { Context, Panel } from "./context";
import { toFrame } from "./position";

// Up to this many processors the slider has a notch for each. Past it, it has four for each doubling.
const EVERY_COUNT = 32;

function notches(peak: number): number[] {
  const counts: number[] = [];
  for (let count = 1; count < Math.min(peak, EVERY_COUNT); count++) counts.push(count);
  for (let k = 0; EVERY_COUNT * 2 ** (k / 4) < peak; k++) counts.push(Math.round(EVERY_COUNT * 2 ** (k / 4)));
  return [...counts, peak];
}

export class ActivityPanel implements Panel {
  readonly element: HTMLElement;
  private readonly plot = html("div", { class: "plot" });
  private readonly count = html("output");
  private readonly verdict = html("p", { class: "brent" });
  private readonly slider: HTMLInputElement;
  private readonly peak: number;
  private readonly notches: number[];
  private drawn?: { key: string; chart: ActivityChart };

  constructor(private readonly context: Context) {
    this.peak = Math.max(1, context.run.trace.result.peak);
    this.notches = notches(this.peak);
    this.slider = html("input", {
      type: "range",
      min: 0,
      max: this.notches.length - 1,
      "aria-label": "P, the number of processors",
    });
    this.slider.addEventListener("input", () =>
      context.move({ processors: this.notches[this.slider.valueAsNumber] }),
    );
    this.element = html(
      "section",
      { class: "activity" },
      html("h2", {}, "Active processors ", html("span", { class: "quiet" }, "the area is the work")),
      this.plot,
      html("label", {}, this.count, this.slider),
      this.verdict,
    );
  }

  nudge(direction: 1 | -1): void {
    this.context.move({
      processors: this.notches[clamp(this.slider.valueAsNumber + direction, 0, this.notches.length - 1)],
    });
  }

  update(): void {
    const { run, position, move } = this.context;
    const { clientWidth, clientHeight } = this.plot;
    const key = [position.processors, clientWidth, clientHeight].join();
    if (this.drawn?.key !== key) {
      const schedule = new Schedule(run, position.processors);
      this.drawn = {
        key,
        chart: drawActivity(schedule, this.peak, clientWidth, clientHeight, (frame) => move(toFrame(frame))),
      };
      fill(this.plot, this.drawn.chart.element);
      this.describe(schedule);
    }
    this.drawn.chart.showFrame(position.frame);
  }

  private describe({ processors, time, isEstimate }: Schedule): void {
    const { work, span } = this.context.run.trace.result;
    const speedUp = work / time || 0;
    this.slider.valueAsNumber = this.notches.findIndex((count) => count >= processors);
    this.count.textContent = `P = ${grouped(processors)}`;
    fill(
      this.verdict,
      html(
        "span",
        {},
        html("b", {}, `time ${isEstimate ? "about " : ""}${grouped(time)}`),
        ` ≤ work/P + span = ${grouped(work / processors + span)}`,
      ),
      html(
        "span",
        {},
        `speed-up ${grouped(speedUp)}, efficiency ${Math.round((100 * speedUp) / processors)}%`,
      ),
    );
  }
}
