// Linked lists that lie in arrays.
import { range } from "../common/numbers";
import { Memory, NONE } from "./history";
import type { History, Store } from "./history";
import type { Run } from "./run";

/** The slot to which a version of a cell of links points, or NONE. */
export function targetOf(history: History, version: number): number {
  if (version === NONE) return NONE;
  const [{ store }, value] = [history.place(version), history.values[version]];
  const target = typeof value === "number" ? value - Number(store.bounds[0][0]) : NONE;
  return target >= 0 && target < store.size ? target : NONE;
}

/** The slots from head to tail, if the links make one list of them all. */
function chain(targets: number[]): number[] | undefined {
  const order = range(targets.length).filter((slot) => !targets.includes(slot));
  if (order.length !== 1) return undefined;
  while (order.length < targets.length && targets[order[order.length - 1]] !== NONE)
    order.push(targets[order[order.length - 1]]);
  return new Set(order).size === targets.length ? order : undefined;
}

export class Lists {
  private readonly orders = new Map<Store, number[] | undefined>();
  private memory?: Memory;

  constructor(private readonly run: Run) {}

  /** The order of the first whole list that an array holds. Pointer jumping soon destroys it. */
  orderOf(store: Store): number[] | undefined {
    if (!this.orders.has(store)) this.orders.set(store, this.search(store));
    return this.orders.get(store);
  }

  private search(store: Store): number[] | undefined {
    const { history, frames } = this.run;
    const memory = (this.memory ??= new Memory(history));
    for (const { after, oldest } of frames.slice(store.firstFrame, store.lastFrame + 1)) {
      memory.seek(after, oldest);
      const order = chain(range(store.size).map((slot) => targetOf(history, memory.versionAt(store, slot))));
      if (order) return order;
    }
    return undefined;
  }
}
