// Small helpers for counting, and for numbers that people read.

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function largest(numbers: number[], floor = 0): number {
  return numbers.reduce((most, number) => Math.max(most, number), floor);
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, k) => k);
}

/** Up to `most` of 0 .. count - 1, evenly spread, with both ends. */
export function sample(count: number, most: number): number[] {
  return count <= most ? range(count) : range(most).map((k) => Math.round((k * (count - 1)) / (most - 1)));
}

/** The last position in ascending `items` whose key is at most `target`, or -1. */
export function lastAtMost<T>(items: T[], target: number, key: (item: T) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= target) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const english = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export function grouped(number: number): string {
  return english.format(number);
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  const unit = clamp(Math.ceil(-Math.log10(seconds) / 3), 0, 3);
  return `${Number((seconds * 1000 ** unit).toPrecision(3))} ${["s", "ms", "µs", "ns"][unit]}`;
}
