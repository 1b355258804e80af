// The program's text, with the running line marked.
import { button, fill, html } from "../common/dom";
import type { Child } from "../common/dom";
import { tokenAt } from "../common/tokens";
import type { Frame, Run } from "../replay/run";
import type { Context, Panel } from "./context";

// Longer files are shown a page at a time, and longer lines without colour.
const PAGE_LINES = 1000;
const LONGEST_COLOURED = 400;

export interface Place {
  file: number;
  line: number;
  /** "racing" is for the accesses and the spawn of a race. */
  role: "running" | "caller" | "racing";
}

/** The lines that run in a frame, and those of the program's own file that called them, and those of its race. */
export function runningLines(run: Run, frame: Frame): Place[] {
  const place = (file: number, line: number, role: Place["role"] = "running") => ({ file, line, role });
  if (frame.kind === "summary") return [place(0, frame.step.line)];
  const errors =
    frame.kind === "end" ? run.trace.result.messages.filter(({ step }) => step === undefined) : [];
  const race = run.raceIn(frame);
  const racing = race ? [race.earlier.at, race.later.at, race.spawn] : [];
  return [
    ...errors.flatMap(({ at }) => (at ? [place(at[0], at[1])] : [])),
    ...frame.batches.flatMap(({ stored: { at, line } }) =>
      at[0] === 0 ? [place(0, at[1])] : [place(at[0], at[1]), place(0, line, "caller")],
    ),
    ...racing.map(([file, line]) => place(file, line, "racing")),
  ];
}

function colour(line: string): Child {
  if (line.length > LONGEST_COLOURED) return line;
  const parts: Child[] = [];
  for (let start = 0; start < line.length;) {
    const { text, kind } = tokenAt(line, start);
    parts.push(kind === "plain" ? text : html("span", { class: `token-${kind}` }, text));
    start += text.length;
  }
  return parts;
}

function drawLine(line: string, number: number): HTMLElement {
  const indent = Math.min(24, line.length - line.trimStart().length) + 2;
  return html("li", { "data-line": number, style: `--indent: ${indent}ch` }, html("code", {}, colour(line)));
}

export class SourcePanel implements Panel {
  readonly element: HTMLElement;
  private readonly tabs: HTMLButtonElement[];
  private readonly listing = html("ol", { class: "listing", tabindex: 0, "aria-label": "Program text" });
  private shown = { file: -1, first: 0 };
  private frame?: Frame;

  constructor(private readonly context: Context) {
    const { sources } = context;
    this.tabs = sources.files.map(({ name }, file) =>
      button(sources.name(file), name, () => this.show(file)),
    );
    this.element = html(
      "section",
      { class: "source" },
      html("nav", { class: "tabs" }, this.tabs),
      this.listing,
    );
  }

  update(): void {
    const { run, position } = this.context;
    if (this.frame === position.frame) return;
    this.frame = position.frame;
    this.show(runningLines(run, position.frame).at(0)?.file ?? 0);
  }

  private show(file: number): void {
    const { run, position } = this.context;
    const places = runningLines(run, position.frame).filter((place) => place.file === file);
    this.load(file, Math.floor(Math.max(0, (places.at(0)?.line ?? 1) - 1) / PAGE_LINES) * PAGE_LINES);
    for (const line of this.listing.querySelectorAll("li[class]")) line.removeAttribute("class");
    const lines = places.map(({ line, role }) => {
      const item = this.listing.children.item(line - 1 - this.shown.first);
      item?.classList.add(role);
      return item;
    });
    if (lines[0] instanceof HTMLElement) this.reveal(lines[0]);
  }

  private load(file: number, first: number): void {
    if (this.shown.file === file && this.shown.first === first) return;
    this.shown = { file, first };
    const lines = this.context.sources.lines(file).slice(first, first + PAGE_LINES);
    fill(
      this.listing,
      lines.map((line, k) => drawLine(line, first + k + 1)),
    );
    this.tabs.forEach((tab, k) => tab.setAttribute("aria-pressed", String(k === file)));
    this.tabs[file].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  private reveal(line: HTMLElement): void {
    const { scrollTop, clientHeight } = this.listing;
    const isInSight =
      line.offsetTop > scrollTop + 20 && line.offsetTop + line.offsetHeight < scrollTop + clientHeight - 20;
    if (!isInSight) this.listing.scrollTop = line.offsetTop - clientHeight / 2;
  }
}
