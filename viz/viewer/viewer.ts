// The viewer: one run, the reader's position in it, and the panels that follow that position.
import { classes, fill, html } from "../common/dom";
import { download, standaloneSvg } from "../drawing/export";
import { Looks } from "../drawing/looks";
import { NONE } from "../replay/history";
import { Provenance } from "../replay/provenance";
import { Run } from "../replay/run";
import { Sources } from "../replay/sources";
import type { Trace } from "../replay/trace";
import { ActivityPanel } from "./activity";
import { CaptionPanel } from "./caption";
import { handleKey, helpDialog, makeCommands } from "./commands";
import type { Context, Panel } from "./context";
import { ControlsPanel, Player } from "./controls";
import { FlowPanel } from "./flow";
import { MemoryPanel } from "./memory";
import { readPosition, writePosition } from "./position";
import type { Move } from "./position";
import { runningLines, SourcePanel } from "./source";
import type { Place } from "./source";
import { drawSummary } from "./summary";

// What the pictures lose when the viewer is a part of another page.
const HOST_HEIGHT = 180;

export class Viewer {
  private readonly context: Context;
  private readonly memory: MemoryPanel;
  private readonly flow: FlowPanel;
  private readonly player: Player;
  private readonly panels: Panel[];
  private readonly closing = new AbortController();
  private readonly resizing = new ResizeObserver(() => this.update());

  /** A host that shows the program itself passes `showLines`, and the viewer then leaves the text out. */
  constructor(
    private readonly host: HTMLElement,
    trace: Trace,
    private readonly showLines?: (places: Place[]) => void,
  ) {
    const context = (this.context = this.makeContext(trace));
    this.memory = new MemoryPanel(context);
    this.flow = new FlowPanel(context);
    this.player = new Player(context);
    const [caption, activity] = [new CaptionPanel(context), new ActivityPanel(context)];
    const commands = makeCommands(context, {
      togglePlay: () => this.player.toggle(),
      nudgeProcessors: (direction) => activity.nudge(direction),
      exportSvg: () => this.exportSvg(),
      showHelp: () => help.showModal(),
    });
    const help = helpDialog(commands);
    const controls = new ControlsPanel(context, commands, this.player);
    const source = showLines ? undefined : new SourcePanel(context);
    const notice = trace.omission && html("p", { class: "notice" }, trace.omission);
    const stage = html(
      "main",
      { class: "stage" },
      notice,
      caption.element,
      this.memory.element,
      this.flow.element,
    );
    fill(
      host,
      html(
        "div",
        { class: classes("viewer", showLines && "embedded") },
        drawSummary(context),
        source?.element,
        stage,
        activity.element,
        controls.element,
        help,
      ),
    );
    this.panels = [caption, this.memory, this.flow, activity, controls, ...(source ? [source] : [])];
    document.addEventListener(
      "keydown",
      (event) => {
        if (!host.hidden) handleKey(commands, event);
      },
      {
        signal: this.closing.signal,
      },
    );
    this.resizing.observe(stage);
    this.followAddress();
  }

  followAddress(): void {
    this.go(readPosition(this.context.run, this.height));
  }

  close(): void {
    this.closing.abort();
    this.resizing.disconnect();
    this.player.stop();
  }

  private get height(): number {
    return innerHeight - (this.showLines ? HOST_HEIGHT : 0);
  }

  private makeContext(trace: Trace): Context {
    const run = new Run(trace);
    const sources = new Sources(trace.sources);
    const move = (change: Move) => {
      this.go(change);
      writePosition(run, this.context.position, this.height);
    };
    const choose = (version: number) => {
      const chosen = run.original(version);
      move({ chosen: chosen === this.context.position.chosen ? NONE : chosen });
    };
    const canvas = { history: run.history, looks: new Looks(sources), lit: new Set<number>(), choose };
    return {
      run,
      sources,
      canvas,
      move,
      provenance: new Provenance(run),
      position: { ...readPosition(run, this.height), chosen: NONE },
    };
  }

  private go(move: Move): void {
    const { context } = this;
    const { chosen = context.position.chosen } = move;
    if (chosen !== context.position.chosen) {
      context.canvas.lit = chosen === NONE ? new Set() : context.provenance.ancestors(chosen);
    }
    context.position = { ...context.position, ...move };
    this.update();
  }

  private update(): void {
    if (this.host.hidden) return;
    const { run, position } = this.context;
    // Both are hidden or shown before either measures itself.
    this.memory.element.hidden = position.view === "flow";
    this.flow.element.hidden = position.view === "memory";
    for (const panel of this.panels) panel.update();
    this.showLines?.(runningLines(run, position.frame));
  }

  private exportSvg(): void {
    const { sources, position } = this.context;
    const [picture, suffix] =
      position.view === "memory" && position.frame.kind !== "summary"
        ? [this.memory.draw(), `step-${position.frame.step.step}`]
        : [this.flow.draw(), "flow"];

    download(
      `${sources.name(0).replace(/\.pram$/, "")}-${suffix}.svg`,
      "image/svg+xml",
      standaloneSvg(picture),
    );
  }
}
