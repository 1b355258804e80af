// Brent's schedule: on P processors, a step of m active ones takes ceil(m / P) rounds.
import { lastAtMost, range, sum } from "../common/numbers";
import type { Frame, Run } from "./run";

interface Slot {
  frame: Frame;
  start: number;
  rounds: number;
  workBefore: number;
  work: number;
}

export class Schedule {
  readonly time: number;
  /** The profile lacks the last stretch, which was not watched. */
  readonly isEstimate: boolean;
  private readonly slots: Slot[] = [];
  /** Equals `time`, but for long stretches of summarised steps, whose rounds are estimated. */
  readonly length: number = 0;

  constructor(
    run: Run,
    readonly processors: number,
  ) {
    const { profile } = run.trace;
    const watched = sum(
      profile.map(([active, steps]) => steps * Math.max(1, Math.ceil(active / processors))),
    );
    let workBefore = 0;
    for (const frame of run.frames.slice(1, -1)) {
      const { active, count = 1, work = active } = frame.step;
      const rounds = count * Math.max(1, Math.ceil(work / count / processors));
      this.slots.push({ frame, start: this.length, rounds, workBefore, work });
      this.length += rounds;
      workBefore += work;
    }
    this.isEstimate = sum(profile.map(([, steps]) => steps)) < run.end.step.step - 1;
    this.time = watched + (this.isEstimate ? (this.slots.at(-1)?.rounds ?? 0) : 0);
  }

  frameAt(time: number): Frame | undefined {
    return this.slotAt(time)?.frame;
  }

  interval(frame: Frame): { start: number; rounds: number } | undefined {
    return frame.index > 0 ? this.slots.at(frame.index - 1) : undefined;
  }

  /** The mean number of busy processors in each of `count` equal parts, so that their area is the work. */
  columns(count: number): number[] {
    const width = this.length / count;
    return range(count).map((k) => (this.workUntil((k + 1) * width) - this.workUntil(k * width)) / width);
  }

  private slotAt(time: number): Slot | undefined {
    return this.slots.at(
      Math.max(
        0,
        lastAtMost(this.slots, time, (slot) => slot.start),
      ),
    );
  }

  private workUntil(time: number): number {
    const slot = this.slotAt(time);
    if (!slot) return 0;
    const elapsed = time - slot.start;
    if (slot.frame.step.count) return slot.workBefore + (slot.work * elapsed) / slot.rounds;
    const whole = Math.floor(elapsed);
    const [done, next] = [whole, whole + 1].map((round) => Math.min(slot.work, round * this.processors));
    return slot.workBefore + done + (next - done) * (elapsed - whole);
  }
}
