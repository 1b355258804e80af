// The picture of one step, read from top to bottom: the arrays that it reads, its processors, and the arrays
// that it writes. The rest of memory follows.
import { classes, svg } from "../common/dom";
import type { Child } from "../common/dom";
import { counted, grouped, range, sum } from "../common/numbers";
import { Memory, NONE } from "../replay/history";
import type { Store } from "../replay/history";
import { Lists, targetOf } from "../replay/lists";
import {
  activeCount,
  activeProcessors,
  isRollCall,
  offenders,
  ownVariables,
  restingState,
  rollCall,
} from "../replay/processors";
import type { Processor, Touch } from "../replay/processors";
import { accessesOf, afterCycle } from "../replay/run";
import type { Access, Frame, Run } from "../replay/run";
import { layBand, MARGIN, neededWidth } from "./band";
import type { Band } from "./band";
import type { Marks } from "./block";
import { drawCard, layCards } from "./cards";
import type { Card } from "./cards";
import type { Canvas } from "./cells";
import { CHAIN_HEIGHT, drawChain, MOST_CHAIN_NODES } from "./chain";
import { arrow, bottomOf, label, path, picture, topOf } from "./shapes";
import type { Box } from "./shapes";

const HEADING = 24;
const ARROW_ROOM = 50;
const MOST_BOLD_ARROWS = 28;
const MOST_CARDS = 64;
// An even sample of a power of two would show every processor doing the same.
const SAMPLE = 37;
const MOST_WITH_VARIABLES = 16;

/** The memory on both sides of a frame. A click on a heat map reads it later, so each side has its own. */
export class Moments {
  readonly before: Memory;
  readonly after: Memory;
  readonly lists: Lists;

  constructor(run: Run) {
    this.lists = new Lists(run);
    this.before = new Memory(run.history);
    this.after = new Memory(run.history);
  }
}

export interface StepScene {
  run: Run;
  canvas: Canvas;
  moments: Moments;
  frame: Frame;
  /** 0 for the whole step. */
  cycle: number;
  width: number;
}

export function drawStep(scene: StepScene): SVGSVGElement {
  return new StepPicture(scene).draw();
}

class StepPicture {
  private readonly run: Run;
  private readonly canvas: Canvas;
  private readonly frame: Frame;
  private readonly before: Memory;
  private readonly after: Memory;
  private readonly live: Store[];
  private readonly width: number;
  private readonly parts: Child[] = [];
  private readonly headings: Child[] = [];
  private y = 6;

  constructor(private readonly scene: StepScene) {
    const { run, canvas, frame, moments } = scene;
    [this.run, this.canvas, this.frame] = [run, canvas, frame];
    this.before = moments.before.seek(frame.before, frame.oldest);
    this.after = moments.after.seek(afterCycle(frame, scene.cycle), frame.oldest);
    const lastStep = Math.min(frame.index, run.end.index - 1);
    this.live =
      frame.kind === "end" && run.outputs.length
        ? run.outputs
        : run.stores.filter((store) => store.isShared && store.isLive(lastStep));
    this.width = Math.max(scene.width, neededWidth(this.live, canvas.looks));
  }

  draw(): SVGSVGElement {
    if (this.frame.kind === "step") this.addStep();
    else if (this.frame.kind === "start") this.addStill("memory at the start", this.live);
    else this.addStill(this.run.outputs.length ? "results" : "memory when the run stopped", this.live);
    if (this.frame.kind === "start") this.addChain(this.live);
    return picture(this.width, this.y + 8, "Memory and processors", this.parts, this.headings);
  }

  private addStep(): void {
    const [read, written] = [this.touched(false), this.touched(true)];
    const above = this.layBand(read, "down", "read");
    const cards = this.cards();
    const top = this.y + (read.length ? ARROW_ROOM * Math.min(1.6, 0.6 + 0.4 * read.length) : HEADING);
    this.y =
      top +
      layCards(this.canvas, cards, this.width, top).height +
      (written.length ? ARROW_ROOM - HEADING : 4);
    const below = this.layBand(written, "up", "written");
    this.placeCards(cards, above, below);
    const row = layCards(this.canvas, cards, this.width, top);
    this.addBand(above, this.before, false);
    this.addBand(below, this.after, true);
    const isBusy =
      row.isCrowd || sum(cards.map((card) => this.sharedTouches(card).length)) > MOST_BOLD_ARROWS;
    const drawn = [...row.boxes].map(([card, box]) =>
      svg(
        "g",
        { class: "work" },
        this.arrows(card, box, above, below, isBusy),
        drawCard(this.canvas, card, box, row.isCrowd),
      ),
    );
    this.parts.push(svg("g", { class: "team" }, drawn));
    this.addCrowdNote(cards, top);
    this.addChain([...written, ...read]);
    this.addStill(
      "other memory",
      this.live.filter((store) => !read.includes(store) && !written.includes(store)),
    );
  }

  private touched(isWrite: boolean): Store[] {
    const touched = new Set(
      accessesOf(this.frame).flatMap((access) => (access.isWrite === isWrite ? access.stores : [])),
    );
    return this.live.filter((store) => touched.has(store));
  }

  private addHeading(text: string, kind = ""): void {
    this.headings.push(label({ x: MARGIN, y: this.y + 8 }, text, `heading halo ${kind}`, 12));
  }

  private addRule(): void {
    if (this.parts.length)
      this.parts.push(path(`M${MARGIN},${(this.y += 10) - 2}H${this.width - MARGIN}`, "rule"));
  }

  private layBand(stores: Store[], facing: "up" | "down", heading: string): Band {
    const indent = stores.length === 0 ? 0 : facing === "up" ? HEADING : 14;
    const band = layBand(stores, this.canvas.looks, this.width, this.y + indent, facing);
    const more = band.omitted ? `, and ${counted(band.omitted, "more array")}` : "";
    if (stores.length) this.addHeading(heading + more, heading);
    this.y = band.bottom;
    return band;
  }

  private addStill(heading: string, stores: Store[]): void {
    if (stores.length === 0) return;
    this.addRule();
    for (const [store, block] of this.layBand(stores, "up", heading).blocks) {
      this.parts.push(block.draw(this.canvas, (slot) => this.after.versionAt(store, slot)));
    }
  }

  private addChain(stores: Store[]): void {
    const store = stores.find(
      (each) => each.size <= MOST_CHAIN_NODES && this.canvas.looks.of(each).form === "links",
    );
    const order = store && this.scene.moments.lists.orderOf(store);
    if (!order) return;
    const linkOf = (slot: number) => {
      const version = this.after.versionAt(store, slot);
      return { target: targetOf(this.run.history, version), isFresh: version >= this.frame.before };
    };
    this.addRule();
    this.addHeading(`${store.name}, in the list's order`);
    this.parts.push(drawChain(store, order, linkOf, this.width, this.y + 6));
    this.y += CHAIN_HEIGHT + 6;
  }

  private addBand(band: Band, memory: Memory, isWrite: boolean): void {
    const marks = this.marks(isWrite);
    for (const [store, block] of band.blocks) {
      this.parts.push(block.draw(this.canvas, (slot) => memory.versionAt(store, slot), marks.get(store)));
    }
  }

  /** Own variables take no cycle: they are read as the step begins, and written as it ends. */
  private cycleOf(access: Access): number {
    return access.cycle || (access.isWrite ? this.frame.cycles : 1);
  }

  private isCurrent(access: Access): boolean {
    return this.scene.cycle === 0 || this.cycleOf(access) === this.scene.cycle;
  }

  private marks(isWrite: boolean): Map<Store, Marks> {
    const { storeOf, slotOf, cellOf } = this.run.history;
    const all = new Map<Store, Marks>();
    const mark = (cell: number, kind: string) => {
      let marks = all.get(storeOf[cell]);
      if (!marks)
        all.set(
          storeOf[cell],
          (marks = new Map([isWrite ? "write" : "read", "conflict"].map((each) => [each, new Set()]))),
        );
      marks.get(kind)?.add(slotOf[cell]);
    };
    for (const access of accessesOf(this.frame)) {
      if (
        access.isWrite !== isWrite ||
        !this.isCurrent(access) ||
        !access.stores.some((store) => store.isShared)
      )
        continue;
      for (const version of access.versions)
        if (version !== NONE) mark(cellOf[version], isWrite ? "write" : "read");
    }
    for (const violation of this.frame.violations) {
      if (violation.isWrite === isWrite && [0, violation.cycle].includes(this.scene.cycle))
        mark(violation.cell, "conflict");
    }
    return all;
  }

  private isViolation({ access, version }: Touch): boolean {
    const cell = this.run.history.cellOf[version];
    return this.frame.violations.some(
      (violation) => violation.cell === cell && violation.cycle === access.cycle,
    );
  }

  private processors(): Processor[] {
    const { run, frame } = this;
    if (activeCount(frame) > MOST_CARDS) {
      const guilty = offenders(run, frame, 8);
      return [
        ...guilty,
        ...activeProcessors(frame, SAMPLE).filter(({ id }) => !guilty.some((each) => each.id === id)),
      ];
    }
    const active = activeProcessors(frame, MOST_CARDS);
    return isRollCall(run, frame, active) && run.trace.result.processors <= MOST_CARDS
      ? rollCall(run, frame, active)
      : active;
  }

  private cards(): Card[] {
    const processors = this.processors();
    return processors.map((processor, k) => {
      const hasRoom = processors.length <= MOST_WITH_VARIABLES && processor.state === "active";
      const variables = hasRoom ? ownVariables(this.run, this.frame, processor, this.after) : [];
      const isOffender = processor.touches.some((touch) => this.isViolation(touch));
      return {
        processor,
        variables,
        isOffender,
        wish: MARGIN + ((k + 0.5) * (this.width - 2 * MARGIN)) / processors.length,
      };
    });
  }

  /** Each processor stands over the cells that it writes, or under those that it reads, unless some have none. */
  private placeCards(cards: Card[], above: Band, below: Band): void {
    const writesSeveral = (card: Card) =>
      new Set(
        this.sharedTouches(card)
          .filter(({ access }) => access.isWrite)
          .map(({ version }) => this.run.history.place(version).store),
      ).size > 1;
    if (cards.some(writesSeveral)) return;
    const wishes = cards.map(({ processor }) => {
      const placesIn = (band: Band, isWrite: boolean) =>
        processor.touches.flatMap((touch) =>
          touch.access.isWrite === isWrite ? (this.boxOf(touch, band) ?? []) : [],
        );
      const places = below.blocks.size ? placesIn(below, true) : placesIn(above, false);
      return sum(places.map((box) => topOf(box).x)) / places.length;
    });
    if (!wishes.some(Number.isNaN)) cards.forEach((card, k) => (card.wish = wishes[k]));
  }

  private boxOf({ version }: Touch, band: Band): Box | undefined {
    const { store, slot } = this.run.history.place(version);
    return band.blocks.get(store)?.box(slot);
  }

  private sharedTouches({ processor }: Card): Touch[] {
    return processor.touches.filter(({ version }) => this.run.history.place(version).store.isShared);
  }

  private arrows(card: Card, box: Box, above: Band, below: Band, isBusy: boolean): Child {
    const isDue = ({ access }: Touch) => this.scene.cycle === 0 || this.cycleOf(access) <= this.scene.cycle;
    return this.sharedTouches(card)
      .filter(isDue)
      .map((touch) => {
        const { isWrite } = touch.access;
        const cell = this.boxOf(touch, isWrite ? below : above);
        if (!cell) return undefined;
        // Arrows from different cells meet the card at different places.
        const x = topOf(box).x + Math.tanh((topOf(cell).x - topOf(box).x) / 120) * box.width * 0.35;
        const [from, to] = isWrite
          ? [{ x, y: bottomOf(box).y }, topOf(cell)]
          : [bottomOf(cell), { x, y: box.y }];
        return arrow(from, to, classes(this.arrowKind(touch), isBusy && "thin"), isBusy ? 6 : 9);
      });
  }

  private arrowKind(touch: Touch): string {
    const isViolation = this.isViolation(touch);
    const isFaint = !this.isCurrent(touch.access) || (this.frame.violations.length > 0 && !isViolation);
    return classes(isViolation ? "conflict" : touch.access.isWrite ? "write" : "read", isFaint && "faint");
  }

  private addCrowdNote(cards: Card[], top: number): void {
    const { run, frame } = this;
    const shown = cards.filter((card) => card.processor.state === "active").length;
    const notes =
      shown < activeCount(frame) ? [`${shown} of ${grouped(activeCount(frame))} processors are drawn`] : [];
    if (
      run.trace.result.processors > MOST_CARDS &&
      isRollCall(
        run,
        frame,
        cards.map((card) => card.processor),
      )
    ) {
      const states = range(Math.min(run.trace.result.processors, 1 << 16)).map((id) =>
        restingState(run, frame, id),
      );
      for (const state of ["absent", "crashed"]) {
        if (states.includes(state as Processor["state"]))
          notes.push(`${grouped(states.filter((each) => each === state).length)} ${state}`);
      }
    }
    if (notes.length)
      this.parts.push(
        label({ x: this.width - MARGIN, y: Math.min(14, top - 10) }, notes.join(", "), "note end", 12),
      );
  }
}
