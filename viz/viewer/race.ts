// The three places of a race. Its accesses are mostly in different steps, so each has a button that goes there.
import { button, html } from "../common/dom";
import type { Child } from "../common/dom";
import { grouped } from "../common/numbers";
import type { Party, Span } from "../replay/trace";
import type { Context } from "./context";
import { toFrame } from "./position";

function placeOf({ sources }: Context, [file, line]: Span): string {
  return file === 0 ? `line ${line}` : `${sources.name(file)}:${line}`;
}

function drawParty(context: Context, { kind, step, at }: Party): HTMLElement {
  const { run, sources, position, move } = context;
  const frame = run.frameOfStep(step);
  const text = html(
    "span",
    {},
    `step ${grouped(step)} ${kind}s `,
    html("code", {}, sources.text(at)),
    `, ${placeOf(context, at)}`,
  );
  const element = button(text, `Show the ${kind} in step ${step}`, () => move(toFrame(frame)));
  element.setAttribute("aria-pressed", String(frame === position.frame));
  return element;
}

export function drawRace(context: Context): Child {
  const race = context.run.raceIn(context.position.frame);
  if (!race) return undefined;
  return html(
    "p",
    { class: "race" },
    html("b", {}, "Race"),
    drawParty(context, race.earlier),
    drawParty(context, race.later),
    html("span", {}, `The spawn of ${placeOf(context, race.spawn)} leaves them in no order.`),
  );
}
