// The right-hand side of the playground: the exercise, the run in the viewer, and the result as JSON.
import { button, fill, html } from "../common/dom";
import type { Child } from "../common/dom";
import type { Trace } from "../replay/trace";
import { drawMessage } from "../viewer/caption";
import type { Place } from "../viewer/source";
import { Viewer } from "../viewer/viewer";
import { drawStatement } from "./exercise";
import type { Exercise } from "./protocol";

const TABS = ["Exercise", "Run", "JSON"] as const;
type Tab = (typeof TABS)[number];

// Laying out more text than this would freeze the page.
const LONGEST_JSON = 200_000;

export class Results {
  readonly element: HTMLElement;
  private readonly statement = html("div", { class: "statement" });
  private readonly verdict = html("div", { class: "verdict", "aria-live": "polite" });
  private readonly panes: Record<Tab, HTMLElement> = {
    Exercise: html("div", { class: "pane exercise" }, this.verdict, this.statement),
    Run: html("div", { class: "pane run" }),
    JSON: html("pre", { class: "pane json" }),
  };
  private readonly tabs = TABS.map((tab) =>
    button(tab, tab === "JSON" ? "What `pram run --json` prints" : tab, () => this.show(tab)),
  );
  private viewer?: Viewer;

  constructor() {
    this.element = html(
      "section",
      { class: "results" },
      html("nav", { class: "tabs" }, this.tabs),
      Object.values(this.panes),
    );
  }

  begin(exercise: Exercise | undefined): void {
    this.tabs[0].hidden = !exercise;
    fill(this.statement, exercise && drawStatement(exercise));
    fill(this.verdict);
    this.clearRun("");
    fill(this.panes.Run, html("p", { class: "quiet" }, "Run the program to see its steps here."));
    this.show(exercise ? "Exercise" : "Run");
  }

  showTrace(trace: string, json: string, showLines: (places: Place[]) => void): void {
    this.clearRun(json);
    this.viewer = new Viewer(this.panes.Run, JSON.parse(trace) as Trace, showLines);
  }

  showMessages(messages: string[], json = ""): void {
    this.clearRun(json);
    fill(
      this.panes.Run,
      messages.map((text) => drawMessage(text)),
    );
  }

  showVerdict(verdict: Child): void {
    fill(this.verdict, verdict);
    this.show("Exercise");
    this.panes.Exercise.scrollTop = 0;
  }

  followAddress(): void {
    this.viewer?.followAddress();
  }

  private clearRun(json: string): void {
    this.viewer?.close();
    this.viewer = undefined;
    this.panes.JSON.textContent =
      json.length > LONGEST_JSON ? `${json.slice(0, LONGEST_JSON)}… (cut short)` : json;
    this.show("Run");
  }

  private show(shown: Tab): void {
    TABS.forEach((tab, k) => {
      this.panes[tab].hidden = tab !== shown;
      this.tabs[k].setAttribute("aria-pressed", String(tab === shown));
    });
  }
}
