// What the reader is looking at, the moves that change it, and its form in the address.
import { readAddress, writeAddress } from "../common/address";
import { clamp } from "../common/numbers";
import { NONE } from "../replay/history";
import type { Frame, Run } from "../replay/run";

export const VIEWS = ["both", "memory", "flow"] as const;
export type View = (typeof VIEWS)[number];

export interface Position {
  frame: Frame;
  /** 0 for the whole step. */
  cycle: number;
  view: View;
  /** The version whose origins are lit, or NONE. */
  chosen: number;
  /** For Brent's schedule. */
  processors: number;
  zoom: number;
}

export type Move = Partial<Position>;

export const MOST_ZOOM = 16;

/** The frames in which a violation or an error happened. */
export function faultFrames(run: Run): Frame[] {
  const reported = run.trace.result.messages.map(({ step }) =>
    step === undefined ? run.end : run.frameOfStep(step),
  );
  const frames = new Set([...reported, ...run.frames.filter(({ step }) => step.violations?.length)]);
  return [...frames].sort((a, b) => a.index - b.index);
}

/** The first frame of each phase, inner ones too. */
export function phaseFrames({ frames }: Run): Frame[] {
  return frames.filter(
    (frame, k) => frame.step.phase && phaseName(frame) !== phaseName(frames[Math.max(0, k - 1)]),
  );
}

export function phaseName(frame: Frame): string {
  return frame.step.phase?.join(" › ") ?? "";
}

export function toFrame(frame: Frame | undefined): Move {
  return frame ? { frame, cycle: 0 } : {};
}

export function bySteps(run: Run, { frame }: Position, count: number): Move {
  return toFrame(run.frames[clamp(frame.index + count, 0, run.end.index)]);
}

/** From a whole step, forward goes to its first cycle. */
export function byCycle(run: Run, position: Position, direction: 1 | -1): Move {
  const cycle = position.cycle + direction;
  if (cycle >= 1 && cycle <= position.frame.cycles) return { cycle };
  const frame = run.frames[position.frame.index + direction] as Frame | undefined;
  return frame ? { frame, cycle: direction > 0 ? Math.min(1, frame.cycles) : frame.cycles } : {};
}

/** The next or previous of `marks`, going round at the ends. */
export function toMark(marks: Frame[], { frame }: Position, direction: 1 | -1): Move {
  const inOrder = direction > 0 ? marks : [...marks].reverse();
  return toFrame(inOrder.find((mark) => (mark.index - frame.index) * direction > 0) ?? inOrder.at(0));
}

/** The first fault, or else the first step that touches shared memory. */
function openingFrame(run: Run): Frame {
  return faultFrames(run).at(0) ?? run.frames.find((frame) => frame.cycles > 0) ?? run.frames[1];
}

/** Both pictures fit on a small screen only if there are few arrays, and no message. */
function openingView(run: Run, height: number): View {
  const isSimple =
    run.stores.filter((store) => store.isShared).length <= 2 && run.trace.result.status === "ok";
  return height >= (isSimple ? 680 : 1000) ? "both" : "memory";
}

export function readPosition(run: Run, height: number): Position {
  const address = readAddress();
  const number = (name: string, least: number, most: number) => {
    const text = address.get(name) ?? "";
    return /^\d+$/.test(text) ? clamp(Number(text), least, most) : undefined;
  };
  const step = number("step", 0, Infinity);

  const frame = step === undefined ? openingFrame(run) : run.frameOfStep(step);
  const peak = Math.max(1, run.trace.result.peak);
  return {
    frame,
    cycle: number("cycle", 0, frame.cycles) ?? 0,
    view: VIEWS.find((view) => view === address.get("view")) ?? openingView(run, height),
    chosen: number("value", NONE, run.history.length - 1) ?? NONE,
    processors: number("P", 1, peak) ?? peak,
    zoom: number("zoom", 1, MOST_ZOOM) ?? 1,
  };
}

export function writePosition(run: Run, position: Position, height: number): void {
  const unless = <T>(value: T, usual: T) => (value === usual ? undefined : value);
  writeAddress({
    step: position.frame.step.step,
    cycle: unless(position.cycle, 0),
    view: unless(position.view, openingView(run, height)),
    value: unless(position.chosen, NONE),
    P: unless(position.processors, Math.max(1, run.trace.result.peak)),
    zoom: unless(position.zoom, 1),
  });
}

/** For when another run takes this one's place. The choice of view is kept. */
export function forgetPosition(): void {
  writeAddress({ step: undefined, cycle: undefined, value: undefined, P: undefined, zoom: undefined });
}
