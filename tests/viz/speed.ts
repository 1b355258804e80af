// Prints the figures of docs/viewer.md: `npm run speed`. It is no test, since it depends on the machine.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { launch, pram, scratch, urlOf } from "./support";

const RUNS = [
  "scan -n 8192",
  "doubling-scan -n 4097",
  "list-rank -n 4096",
  "zero-before-use -P 4096",
  "bitonic-sort -n 8192",
  "bootstrap -n 65536 -P 4096",
];

const median = (numbers: number[]) => Math.round(numbers.sort((a, b) => a - b)[numbers.length >> 1]);

async function milliseconds(action: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let turn = 0; turn < 3; turn++) {
    const start = performance.now();
    await action();
    times.push(performance.now() - start);
  }
  return median(times);
}

async function open(page: Page): Promise<void> {
  await page.goto("about:blank");
  await page.goto(urlOf("page.html"));
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
}

/** From each of 40 moves of the scrubber to the end of the frame that shows it. */
function scrub(page: Page): Promise<number[]> {
  return page.locator(".scrubber").evaluate(async (scrubber: HTMLInputElement) => {
    const times: number[] = [];
    for (let move = 1; move <= 40; move++) {
      const start = performance.now();
      scrubber.valueAsNumber = Math.round((move * Number(scrubber.max)) / 41);
      scrubber.dispatchEvent(new Event("input"));
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      times.push(performance.now() - start);
    }
    return times;
  });
}

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1024, height: 768 } });
console.log("| Run | `run` | `run --trace` | Page | Opens | A scrub |");
for (const run of RUNS) {
  const words = [...run.split(" "), "--no-native"];
  const plain = await milliseconds(() => pram("run", ...words));
  const traced = await milliseconds(() => pram("run", ...words, "--trace", "run.json"));
  pram("view", ...words, "-o", "page.html");
  const size = (statSync(join(scratch, "page.html")).size / 2 ** 20).toFixed(1);
  const opening = await milliseconds(() => open(page));
  console.log(
    `| \`${run}\` | ${plain} ms | ${traced} ms | ${size} MiB | ${opening} ms | ${median(await scrub(page))} ms |`,
  );
}
await browser.close();
