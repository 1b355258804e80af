// The playground's menu, buttons and status line.
import { button, fill, html } from "../common/dom";
import { themeButton } from "../common/theme";
import type { Document } from "./documents";

export interface ToolbarActions {
  open: (id: string) => void;
  run: () => void;
  check: () => void;
  stop: () => void;
  typeOperator: () => void;
  share: () => void;
  load: (file: File) => void;
  save: () => void;
  reset: () => void;
}

export class Toolbar {
  readonly element: HTMLElement;
  private readonly menu = html("select", { "aria-label": "Library and exercises" });
  private readonly status = html("output", { class: "quiet" });
  private readonly link = html("output", { class: "link", hidden: true });
  private readonly warning = html("p", { class: "notice", role: "alert", hidden: true });
  private readonly check: HTMLButtonElement;
  private readonly stop: HTMLButtonElement;

  constructor(actions: ToolbarActions) {
    const run = button("Run", "Run the program (Ctrl-Enter)", actions.run);
    run.className = "primary";
    this.check = button("Check", "Check this answer to the exercise", actions.check);
    this.stop = button("Stop", "Stop the program", actions.stop);
    this.menu.addEventListener("change", () => actions.open(this.menu.value));
    const chooser = html("input", { type: "file", hidden: true });
    chooser.addEventListener("change", () => {
      for (const file of chooser.files ?? []) actions.load(file);
      chooser.value = "";
    });
    const files = html(
      "div",
      { class: "group" },
      button("Link", "Copy a link that carries this program and its settings", actions.share),
      button("Open", "Open a program from a file", () => chooser.click()),
      button("Save", "Save the program as a file", actions.save),
      button(
        "Reset",
        "Go back to the original text and settings; Ctrl-Z brings your text back",
        actions.reset,
      ),
    );
    const row = html(
      "div",
      { class: "row" },
      html("h1", {}, "pram"),
      this.menu,
      run,
      this.check,
      this.stop,
      this.status,
      this.link,
      button("⊕", "Type ⊕", actions.typeOperator),
      files,
      themeButton(),
      chooser,
    );
    this.element = html("header", { class: "toolbar" }, row, this.warning);
    this.setBusy(false);
  }

  showMenu(documents: Document[], current: Document): void {
    const groups = [...new Set(documents.map(({ group }) => group))];
    const options = (label: string) =>
      documents
        .filter(({ group }) => group === label)
        .map(({ id, title }) => html("option", { value: id }, title));
    fill(
      this.menu,
      groups.map((label) => html("optgroup", { label }, options(label))),
    );
    this.menu.value = current.id;
    this.check.hidden = !current.exercise;
  }

  setBusy(isBusy: boolean): void {
    this.stop.disabled = !isBusy;
  }

  say(text: string): void {
    this.status.textContent = text;
  }

  /** The link is shown as well, since a browser may deny the clipboard. */
  async offerLink(link: string): Promise<void> {
    const field = html("input", { type: "text", readonly: true, value: link, "aria-label": "Link" });
    fill(this.link, field);
    this.link.hidden = false;
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      this.link.append("Copied");
    } catch {
      this.link.append("Copy this link");
    }
  }

  withdrawLink(): void {
    this.link.hidden = true;
  }

  warn(text: string): void {
    this.warning.textContent = text;
    this.warning.hidden = !text;
  }
}
