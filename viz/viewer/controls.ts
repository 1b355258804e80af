// The buttons, and the scrubber with its phases and faults.
import { button, html, svg } from "../common/dom";
import type { Child } from "../common/dom";
import { sample } from "../common/numbers";
import type { Frame } from "../replay/run";
import { keyName } from "./commands";
import type { Result } from "../replay/trace";
import type { Command, Commands } from "./commands";
import type { Context, Panel } from "./context";
import { bySteps, faultFrames, toFrame, VIEWS } from "./position";

const ICONS = {
  start: "M3 3h2v10H3zM13 3v10L6 8z",
  previous: "M10.5 2.5 12 4 8 8l4 4-1.5 1.5L5 8z",
  next: "M5.5 2.5 4 4l4 4-4 4 1.5 1.5L11 8z",
  end: "M11 3h2v10h-2zM3 3v10l7-5z",
  play: "M4 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
};
const VIEW_NAMES = { both: "Both", memory: "Memory", flow: "Data flow" };
const MOST_MARKS = 200;
const SPEEDS = [0.5, 1, 2, 5, 20];

function icon(name: keyof typeof ICONS): SVGSVGElement {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

function commandButton(label: Child, command: Command): HTMLButtonElement {
  return button(label, `${command.about} (${keyName(command)})`, command.run);
}

/** Takes a step at intervals. */
export class Player {
  readonly speed = html(
    "select",
    { "aria-label": "Steps a second", title: "Steps a second" },
    SPEEDS.map((speed) => html("option", { value: speed, selected: speed === 1 }, `${speed}×`)),
  );
  private timer?: number;

  constructor(private readonly context: Context) {}

  get isPlaying(): boolean {
    return this.timer !== undefined;
  }

  toggle(): void {
    const { run, position, move } = this.context;
    if (this.isPlaying) this.stop();
    else this.wait();
    move(this.isPlaying && position.frame === run.end ? toFrame(run.frames[0]) : {});
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private wait(): void {
    this.timer = window.setTimeout(() => this.advance(), 1000 / Number(this.speed.value));
  }

  private advance(): void {
    const { run, position, move } = this.context;
    const next = bySteps(run, position, 1);
    if (next.frame === run.end || next.frame?.violations.length) this.stop();
    else this.wait();
    move(next);
  }
}

function faultName({ status, messages }: Result): string {
  if (status !== "violation") return "Error";
  return messages.at(0)?.race ? "Race" : "Conflict";
}

export class ControlsPanel implements Panel {
  readonly element: HTMLElement;
  private readonly scrubber: HTMLInputElement;
  private readonly play: HTMLButtonElement;
  private readonly views: HTMLButtonElement[];

  constructor(
    private readonly context: Context,
    commands: Commands,
    private readonly player: Player,
  ) {
    const { run, move } = context;
    const faults = faultFrames(run);
    this.scrubber = html("input", {
      class: "scrubber",
      type: "range",
      min: 0,
      max: run.end.index,
      "aria-label": "Step",
    });
    this.scrubber.addEventListener("input", () => move(toFrame(run.frames[this.scrubber.valueAsNumber])));
    this.play = commandButton([icon("play"), icon("pause")], commands.play);
    this.views = VIEWS.map((view) =>
      button(VIEW_NAMES[view], `${commands.view.about} (v)`, () => move({ view })),
    );
    const group = (...children: Child[]) => html("div", { class: "group" }, children);
    this.element = html(
      "footer",
      { class: "controls" },
      html(
        "div",
        { class: "timeline" },
        html("div", { class: "marks" }, this.phaseBands(), this.faultMarks(faults)),
        this.scrubber,
      ),
      group(
        commandButton(icon("start"), commands.start),
        commandButton(icon("previous"), commands.previousStep),
        this.play,
        commandButton(icon("next"), commands.nextStep),
        commandButton(icon("end"), commands.end),
      ),
      player.speed,
      group(commandButton("‹ cycle", commands.previousCycle), commandButton("cycle ›", commands.nextCycle)),
      faults.length > 0 && commandButton(faultName(run.trace.result), commands.nextFault),
      html("span", { class: "spacer" }),
      group(this.views),
      group(commandButton("−", commands.zoomOut), commandButton("+", commands.zoomIn)),
      group(
        commandButton("SVG", commands.exportSvg),

        commandButton("?", commands.help),
      ),
      html("span", { class: "theme" }, commandButton("Theme", commands.theme)),
    );
  }

  update(): void {
    const { frame, view } = this.context.position;
    this.scrubber.valueAsNumber = frame.index;
    this.scrubber.setAttribute(
      "aria-valuetext",
      frame.kind === "start" || frame.kind === "end" ? frame.kind : `step ${frame.step.step}`,
    );
    this.play.className = this.player.isPlaying ? "playing" : "paused";
    this.views.forEach((each, k) => each.setAttribute("aria-pressed", String(VIEWS[k] === view)));
  }

  private share(frames: number): string {
    return `${(100 * frames) / this.context.run.end.index}%`;
  }

  private phaseBands(): Child {
    const { run, move } = this.context;
    const outermost = (frame: Frame) => frame.step.phase?.[0];
    const changes = run.frames.filter(
      (frame, k) => k > 0 && outermost(frame) !== outermost(run.frames[k - 1]),
    );
    return sample(changes.length - 1, MOST_MARKS).map((k) => {
      const [frame, name] = [changes[k], outermost(changes[k])];
      if (name === undefined) return undefined;
      const band = button(name, name, () => move(toFrame(frame)));
      band.style.cssText = `left: ${this.share(frame.index - 0.5)}; width: ${this.share(changes[k + 1].index - frame.index)}`;
      band.tabIndex = -1;
      return band;
    });
  }

  private faultMarks(faults: Frame[]): Child {
    return sample(faults.length, MOST_MARKS).map((k) =>
      html("span", { class: "fault-mark", style: `left: ${this.share(faults[k].index)}` }, "▼"),
    );
  }
}
