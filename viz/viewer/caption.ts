// Says in words what the pictures show: the step and its statement, any fault, and the chosen value.
import { button, classes, fill, html } from "../common/dom";
import type { Child } from "../common/dom";
import { counted, grouped, range, sum } from "../common/numbers";
import { NONE } from "../replay/history";
import type { Store } from "../replay/history";
import { accessesOf } from "../replay/run";
import type { Batch, Frame } from "../replay/run";
import { labelOf, lengthOf } from "../replay/trace";
import type { Span } from "../replay/trace";
import { exactText } from "../replay/values";
import type { Context, Panel } from "./context";
import { phaseName } from "./position";
import { drawRace } from "./race";

const MOST_STATEMENTS = 3;
const MOST_TAKERS = 4;
const MOST_RANGES = 6;

function moment({ run, position: { frame, cycle } }: Context): string {
  const { step, count = 1 } = frame.step;
  if (frame.kind === "start") return "Before the first step";
  if (frame.kind === "end")
    return run.trace.result.status === "ok" ? "After the last step" : "The run stopped";
  const steps =
    count > 1 ? `Steps ${grouped(step)} to ${grouped(step + count - 1)}` : `Step ${grouped(step)}`;
  return `${steps} of ${grouped(run.end.step.step - 1)}${cycle ? `, cycle ${cycle} of ${frame.cycles}` : ""}`;
}

function activity({ step }: Frame): string {
  return step.active ? `${step.count ? "up to " : ""}${counted(step.active, "processor")}` : "";
}

/** The statement, with its shared reads and writes marked. Of an index and its cell, the outer one is. */
function statement({ sources, position }: Context, { stored, accesses }: Batch): HTMLElement {
  const [file, line, begin, end] = stored.at;
  const text = (from: number, to: number) => sources.text([file, line, from, to]);
  const isInside = (at: Span) => at[0] === file && begin <= at[2] && at[3] <= end;
  const marked = accesses.filter(
    ({ cycle, at }) => cycle > 0 && [0, cycle].includes(position.cycle) && isInside(at),
  );
  const parts: Child[] = [];
  let done = begin;
  for (const { at, isWrite } of marked.sort((a, b) => a.at[2] - b.at[2])) {
    if (at[2] < done) continue;
    parts.push(text(done, at[2]), html("mark", { class: isWrite ? "write" : "read" }, text(at[2], at[3])));
    done = at[3];
  }
  return html("code", { title: `${sources.name(file)}:${line}` }, parts, text(done, end));
}

/** "A is Sum": a procedure knows an array by its own name, and the pictures by the name that it was given first. */
function aliases({ sources, position }: Context): string {
  if (new Set(position.frame.batches.map(({ stored }) => stored.at.join())).size > 1) return "";
  const pairs = accessesOf(position.frame).flatMap(({ at, stores }) => {
    const name = /^([\p{L}\p{N}_]+)\s*\[/u.exec(sources.text(at))?.[1];
    const actual = stores.find((store) => !store.isVariable)?.name;
    return name && actual && name !== actual ? [`${name} is ${actual}`] : [];
  });
  return [...new Set(pairs)].slice(0, MOST_RANGES).join(", ");
}

/** Who takes one of several statements that run side by side. */
function takers(batches: Batch[]): HTMLElement {
  const size = ({ stored }: Batch) => lengthOf(stored.processors);
  const first = batches
    .slice(0, MOST_TAKERS)
    .flatMap((batch) => range(Math.min(size(batch), MOST_TAKERS)).map((k) => labelOf(batch.stored, k)))
    .slice(0, MOST_TAKERS);
  const more = sum(batches.map(size)) - first.length;
  return html("span", { class: "takers quiet" }, first.join("; "), more > 0 && ` and ${grouped(more)} more`);
}

function statements(context: Context): Child {
  const byPlace = new Map<string, Batch[]>();
  for (const batch of context.position.frame.batches) {
    const key = batch.stored.at.join();
    if (!byPlace.get(key)?.push(batch)) byPlace.set(key, [batch]);
  }
  const groups = [...byPlace.values()].sort(
    ([a], [b]) => a.stored.at[0] - b.stored.at[0] || a.stored.at[2] - b.stored.at[2],
  );
  const more = groups.length - MOST_STATEMENTS;
  return [
    groups
      .slice(0, MOST_STATEMENTS)
      .map((batches) =>
        html("div", {}, statement(context, batches[0]), groups.length > 1 && takers(batches)),
      ),
    more > 0 && html("span", { class: "quiet" }, `and ${counted(more, "more statement")}, side by side`),
  ];
}

function faults({ run, position: { frame } }: Context): string[] {
  const reported = run.trace.result.messages.filter(
    ({ step }) => (step === undefined ? run.end : run.frameOfStep(step)) === frame,
  );
  return reported.length
    ? reported.map(({ text }) => text)
    : frame.violations.flatMap(({ text }) => text ?? []);
}

export function drawMessage(text: string, isFault = true): HTMLElement {
  const [first, ...rest] = text.trimEnd().split("\n");
  return html(
    "pre",
    { class: classes("message", isFault && "fault") },
    html("strong", {}, first),
    rest.map((line) => `\n${line}`),
  );
}

/** "A[0] to A[3]", "A[7]": the cells of `versions`, with neighbours joined. */
function cellRanges({ run }: Context, versions: number[]): string[] {
  const ranges: { store: Store; first: number; last: number }[] = [];
  for (const version of versions.sort((a, b) => a - b)) {
    const { store, slot } = run.history.place(version);
    const open = ranges.at(-1);
    if (open?.store === store && open.last + 1 === slot) open.last = slot;
    else ranges.push({ store, first: slot, last: slot });
  }
  return ranges.map(
    ({ store, first, last }) => store.cellName(first) + (last > first ? ` to ${store.cellName(last)}` : ""),
  );
}

function origins(context: Context): string {
  const { run, provenance, canvas, position } = context;
  const frame = run.frameOfVersion(position.chosen);
  if (frame.kind === "end") return "a result";
  if (position.chosen < frame.before)
    return frame.oldest > 0 ? "from before a gap in the trace" : "its first value";
  const writer = provenance.writer(position.chosen);
  const roots = cellRanges(
    context,
    [...canvas.lit].filter((version) => version < run.frameOfVersion(version).before),
  );
  const list =
    roots.slice(0, MOST_RANGES).join(", ") +
    (roots.length > MOST_RANGES ? ` and ${grouped(roots.length - MOST_RANGES)} more` : "");
  const by = writer ?? "several processors";
  return `written in step ${grouped(frame.step.step)} by ${by}${roots.length ? `, and computed from ${list}` : ""}`;
}

function choice(context: Context): Child {
  const { run, position, move } = context;
  if (position.chosen === NONE) return undefined;
  const { store, slot } = run.history.place(position.chosen);
  const value = html(
    "code",
    {},
    `${store.cellName(slot)} = ${exactText(run.history.values[position.chosen])}`,
  );
  return html(
    "p",
    { class: "choice" },
    html("span", {}, value, `: ${origins(context)}.`),
    button("Clear", "Stop following this value (Esc)", () => move({ chosen: NONE })),
  );
}

export class CaptionPanel implements Panel {
  readonly element = html("section", { class: "caption" });
  // Describing a choice walks all its origins, which is too slow to repeat at each step.
  private described: { chosen: number; text: Child } = { chosen: NONE, text: undefined };

  constructor(private readonly context: Context) {}

  update(): void {
    const { context } = this;
    const { frame, chosen } = context.position;
    const { printed } = context.run.trace.result;
    if (this.described.chosen !== chosen) this.described = { chosen, text: choice(context) };
    const details = [phaseName(frame), activity(frame), aliases(context)].filter(Boolean).join(" · ");
    fill(
      this.element,
      html("h2", { "aria-live": "polite" }, moment(context), " ", html("span", { class: "quiet" }, details)),
      frame.kind === "step" && html("div", { class: "statements" }, statements(context)),
      frame.kind === "summary" &&
        html("p", { class: "quiet" }, "The trace has only a summary here, without reads and writes."),
      drawRace(context),
      faults(context).map((text) => drawMessage(text)),
      frame.kind === "end" && printed.length > 0 && drawMessage(["printed", ...printed].join("\n"), false),
      this.described.text,
    );
  }
}
