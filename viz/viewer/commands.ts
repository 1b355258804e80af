// Everything that the reader can do, declared once for the keyboard, the buttons and the help.
import { html } from "../common/dom";
import { clamp } from "../common/numbers";
import { toggleTheme } from "../common/theme";
import { NONE } from "../replay/history";
import type { Context } from "./context";
import { byCycle, bySteps, faultFrames, MOST_ZOOM, phaseFrames, toFrame, toMark, VIEWS } from "./position";

export interface Command {
  key: string;
  about: string;
  run: () => void;
}

export interface Actions {
  togglePlay: () => void;
  nudgeProcessors: (direction: 1 | -1) => void;
  exportSvg: () => void;
  showHelp: () => void;
}

export type Commands = ReturnType<typeof makeCommands>;

const KEY_NAMES: Record<string, string> = { ArrowRight: "→", ArrowLeft: "←", " ": "Space", Escape: "Esc" };

export function makeCommands(context: Context, actions: Actions) {
  const { run, move } = context;
  const [phases, faults] = [phaseFrames(run), faultFrames(run)];
  const command = (key: string, about: string, action: () => void): Command => ({ key, about, run: action });
  const zoomBy = (factor: number) =>
    move({ zoom: clamp(Math.round(context.position.zoom * factor), 1, MOST_ZOOM) });
  return {
    play: command(" ", "Play or pause", actions.togglePlay),
    nextStep: command("ArrowRight", "Next step", () => move(bySteps(run, context.position, 1))),
    previousStep: command("ArrowLeft", "Previous step", () => move(bySteps(run, context.position, -1))),
    nextCycle: command(".", "Next cycle", () => move(byCycle(run, context.position, 1))),
    previousCycle: command(",", "Previous cycle", () => move(byCycle(run, context.position, -1))),
    nextPhase: command("]", "Next phase", () => move(toMark(phases, context.position, 1))),
    previousPhase: command("[", "Previous phase", () => move(toMark(phases, context.position, -1))),
    nextFault: command("c", "Next conflict, race or error", () => move(toMark(faults, context.position, 1))),
    previousFault: command("C", "Previous conflict, race or error", () =>
      move(toMark(faults, context.position, -1)),
    ),
    start: command("Home", "Go to the start", () => move(toFrame(run.frames[0]))),
    end: command("End", "Go to the results", () => move(toFrame(run.end))),
    view: command("v", "Show memory, data flow, or both", () =>
      move({ view: VIEWS[(VIEWS.indexOf(context.position.view) + 1) % VIEWS.length] }),
    ),
    zoomIn: command("+", "Zoom in", () => zoomBy(2)),
    zoomOut: command("-", "Zoom out", () => zoomBy(0.5)),
    fewer: command("p", "Schedule on fewer processors", () => actions.nudgeProcessors(-1)),
    more: command("P", "Schedule on more processors", () => actions.nudgeProcessors(1)),
    clear: command("Escape", "Stop following a value", () => move({ chosen: NONE })),
    exportSvg: command(
      "e",
      "Save the data flow, or the memory if it is shown alone, as SVG",
      actions.exportSvg,
    ),
    theme: command("t", "Switch between light and dark", toggleTheme),
    help: command("?", "Show the keys", actions.showHelp),
  };
}

export function keyName({ key }: Command): string {
  return KEY_NAMES[key] ?? key;
}

/** Keys that the focused control uses itself are left to it. */
function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("input[type=range]:not(.scrubber)")) return /^(Arrow|Home|End)/.test(key);
  if (target.matches("button:focus-visible, summary")) return key === " ";
  return (
    target.isContentEditable || target.closest("input:not([type=range]), select, textarea, dialog") !== null
  );
}

export function handleKey(commands: Commands, event: KeyboardEvent): void {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (isShortcut || belongsToControl(event)) return;
  const byCycles: Record<string, Command | undefined> = {
    ArrowRight: commands.nextCycle,
    ArrowLeft: commands.previousCycle,
  };
  const command =
    (event.shiftKey ? byCycles[event.key] : undefined) ??
    Object.values(commands).find(({ key }) => key === event.key);
  if (!command) return;
  event.preventDefault();
  command.run();
}

export function helpDialog(commands: Commands): HTMLDialogElement {
  return html(
    "dialog",
    { class: "help", "aria-label": "Keys" },
    html("h2", {}, "Keys"),
    html(
      "dl",
      {},
      Object.values(commands).map((command) => [
        html("dt", {}, html("kbd", {}, keyName(command))),
        html("dd", {}, command.about),
      ]),
    ),
    html(
      "p",
      {},
      "Click a cell to light up all that its value came from. Hatched cells hold garbage. Heat maps are darker, or in the dark theme brighter, where values are larger.",
    ),
    html("form", { method: "dialog" }, html("button", {}, "Close")),
  );
}
