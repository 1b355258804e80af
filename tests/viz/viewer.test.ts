// Drives the pages that `pram view` and `pram sweep --html` write.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  CONFLICT,
  downloaded,
  MARKUP,
  pageTest,
  pram,
  press,
  programsIn,
  RACE,
  read,
  shows,
  STORED_TRACE,
  urlOf,
  write,
} from "./support";

let pages = 0;

async function view(page: Page, ...words: string[]): Promise<void> {
  const name = `page-${++pages}.html`;
  const { status, stderr } = pram("view", ...words, "-o", name);
  assert.equal(status, 0, stderr);
  await page.goto(urlOf(name));
}

const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
const count = (page: Page, selector: string) => page.locator(selector).count();

pageTest("steps show their line, reads and writes, by step and by cycle", async (page) => {
  await view(page, "scan");
  await shows(page, ".listing .running", "A[i] := f(A[i - 2^d], A[i])");
  assert.deepEqual(await texts(page, ".memory .cell.write .value"), ["4", "7", "5", "9"]);
  assert.equal(await count(page, ".memory .arrow.read"), 8);
  await press(page, "ArrowRight", ".");
  await shows(page, ".caption", "Step 3 of 7, cycle 1 of 3");
  assert.deepEqual(await texts(page, ".memory .cell.read .value"), ["4", "5"]);
  assert.equal(await count(page, ".memory .arrow.write"), 0);
  await press(page, "]");
  await shows(page, ".caption", /Step 5 of 7.*down-sweep/);
  await press(page, "End");
  assert.equal((await texts(page, ".memory .value")).join(" "), "3 4 11 11 15 16 22 25");
  await page.locator(".scrubber").fill("0");
  assert.equal((await texts(page, ".memory .value")).join(" "), "3 1 7 0 4 1 6 3");
  await page.getByLabel("Steps a second").selectOption("20");
  await press(page, " ");
  await shows(page, ".caption", "After the last step");
});

pageTest("a click lights up a value's origins, and the address keeps the position", async (page) => {
  await view(page, "scan");
  await page.getByRole("button", { name: "Data flow" }).click();
  await page.locator('.flow .cell.write[data-cell="A[5]"]').last().click();
  await press(page, "ArrowRight", "p");
  await page.waitForURL(/P=3/);
  await page.reload();
  await shows(page, ".choice", /A\[5\] = 16: written in step 6 by i = 5, and computed from A\[0\] to A\[5\]/);
  await shows(page, ".caption", "Step 3 of 7");
  await shows(page, ".brent", "time 8");
  assert.equal(await count(page, '.flow .cell.lit[data-cell="A[6]"]'), 0);
  assert.equal(await count(page, '.flow .cell.lit[data-cell="A[0]"]'), 2);
});

pageTest("a run opens at its conflict, with the terminal's explanation", async (page) => {
  const words = [write("conflict.pram", CONFLICT), "--set", "A=5,9,4,1"];
  await view(page, ...words);
  assert.deepEqual(await texts(page, ".message.fault"), [
    pram("run", ...words).stderr.replace(/\nnote: `pram explain.*\n/, ""),
  ]);
  assert.equal(await page.locator(".memory .cell.conflict").getAttribute("data-cell"), "pivot");
  assert.equal(await count(page, ".processor.conflict"), 4);
  await press(page, "Home", "c");
  await shows(page, ".message.fault", "concurrent-read");
});

pageTest("a race shows both of its accesses, and its spawn", async (page) => {
  await view(page, write("race.pram", RACE));
  await shows(page, ".caption", "Step 3 of 3");
  await shows(page, ".status", "has a race");
  assert.deepEqual(await texts(page, ".listing .racing"), [
    "proc put(): A[0] := 1",
    "spawn put()",
    "A[1] := A[0]",
  ]);
  assert.equal(await page.locator(".memory .cell.conflict").getAttribute("data-cell"), "A[0]");
  await page.locator(".race button", { hasText: "step 2 writes A[0], line 2" }).click();
  await shows(page, ".caption", "Step 2 of 3");
  assert.deepEqual(await texts(page, ".memory .cell.conflict .value"), ["1"]);
  assert.equal(await count(page, ".processor.conflict"), 1);
});

pageTest("arms that run side by side share a step, and each names its processors", async (page) => {
  const arms = "output A[4]\nparfor i in 0..3:\n  if i < 1: A[i] := 5\n  else: A[i] := 7\n";
  await view(page, write("arms.pram", arms));
  assert.deepEqual(await texts(page, ".statements code"), ["A[i] := 5", "A[i] := 7"]);
  assert.deepEqual(await texts(page, ".takers"), ["i = 0", "i = 1; i = 2; i = 3"]);
  assert.deepEqual(await texts(page, ".memory .cell.write .value"), ["5", "7", "7", "7"]);
});

pageTest(
  "garbage, absent and crashed processors, links, grids and tuples have their own looks",
  async (page) => {
    await view(page, "zero-before-use", "-P", "8", "--present", "3,4,5", "--fail", "4@3");
    await page.locator(".scrubber").fill("4");
    assert.deepEqual(
      await Promise.all(["active", "crashed", "absent"].map((state) => count(page, `.processor.${state}`))),
      [2, 1, 5],
    );
    assert.ok((await count(page, ".memory .cell.garbage")) > 0);
    await view(page, "list-rank");
    await press(page, "Home");
    assert.equal(await count(page, '.memory [data-array="Next"] .link'), 5);
    assert.deepEqual(await texts(page, ".chain text"), ["2", "5", "0", "3", "1", "4"]);
    await view(page, write("grid.pram", "output M[2, 3]\nM[1, 2] := (7, 8)\n"));
    assert.deepEqual(await texts(page, '.memory [data-cell="M[1, 2]"] .value'), ["7", "8"]);
  },
);

pageTest("markup stays text, and large integers stay exact", async (page) => {
  const program = `# ${MARKUP}\n#: about ${MARKUP}\ninput A[n]\noutput A\nphase "${MARKUP}":\n  A[0] := A[0] + 2\nprint "${MARKUP}"\n`;
  await view(page, write("<b>.pram", program), "--set", "A=9007199254740993,-9223372036854775807");
  await shows(page, ".listing", MARKUP);
  await press(page, "End");
  assert.deepEqual(await texts(page, ".memory .value"), ["9007199254740995", "-9223372036854775807"]);
  assert.equal(await page.evaluate("window.hacked"), undefined);
  assert.equal(await count(page, "img"), 0);
});

pageTest("a stored trace opens after Windows has saved it", async (page) => {
  pram("run", "three-phase", "--trace", "saved.json");
  await view(page, write("saved.txt", `\uFEFF${read("saved.json").replaceAll("\n", "\r\n")}`));
  await shows(page, ".summary", /three-phase.*kernel/);
});

pageTest("a trace that 0.1.0 wrote opens whole", async (page) => {
  await view(page, STORED_TRACE);
  await page.locator(".scrubber").fill("5");
  await shows(page, ".listing .running", "T[i] := T[i - 2^d] + T[i]");
  await press(page, "End");
  assert.equal((await texts(page, ".memory .value")).join(" "), "1 3 6 10 2 6 12 20");
});

pageTest("the heading names a cost model other than the usual one", async (page) => {
  await view(page, "compact", "--cost-model", "scan");
  await shows(page, ".summary", "scan cost model");
});

pageTest("the exported SVG stands alone, in the chosen theme", async (page) => {
  await view(page, "scan");
  const light = await downloaded(page, () => press(page, "e"));
  const dark = await downloaded(page, () => press(page, "t", "e"));
  assert.doesNotMatch(light, /var\(|class=|currentcolor/);
  assert.notEqual(light, dark);
  await page.goto(urlOf(write("scan.svg", light)));
  assert.equal(await count(page, "parsererror"), 0);
  assert.ok((await texts(page, "text")).includes("25"));
});

pageTest("4,096 processors become a heat map of few elements", async (page) => {
  await view(page, "doubling-scan", "-n", "4097");
  await shows(page, ".caption", "4,096 processors");
  assert.ok((await count(page, ".memory .heat")) > 0);
  assert.ok((await count(page, "svg *")) < 6000);
  await page.locator(".memory .target").last().click();
  await shows(page, ".choice", /computed from A\[20\d\d\] to A\[20\d\d\]/);
});

pageTest("a window of steps says what it leaves out", async (page) => {
  await view(page, "scan", "--trace-steps", "3..4");
  await shows(page, ".notice", "2 of the 7 steps");
  assert.deepEqual(await texts(page, ".memory .cell.write .value"), ["11", "14"]);
  await press(page, "ArrowLeft");
  await shows(page, ".caption", "only a summary");
});

pageTest("every library program can be stepped through, and fits 1024 pixels", async (page) => {
  for (const words of [
    ...programsIn("programs").map((path) => [path]),
    ["scan", "-n", "0"],
    ["scan", "--op", "symbolic"],
    ["scan", "--op", "matrix"],
  ]) {
    await view(page, ...words, "--no-native");
    const overflow = await page.locator(".scrubber").evaluate((scrubber: HTMLInputElement) => {
      const last = Number(scrubber.max);
      for (let frame = 0; frame <= last; frame += Math.ceil(last / 12)) {
        scrubber.valueAsNumber = frame;
        scrubber.dispatchEvent(new Event("input"));
      }
      return document.documentElement.scrollWidth - innerWidth;
    });
    assert.equal(overflow, 0, words.join(" "));
  }
});

pageTest("a sweep's page draws a point for each row of its table", async (page) => {
  assert.equal(pram("sweep", "scan", "--html", "sweep.html").status, 0);
  await page.goto(urlOf("sweep.html"));
  await shows(page, "ul", "log n");
  const points = page.locator("figure").first().locator('[aria-label="dot"] title');
  assert.equal(await points.count(), await count(page, "tbody tr"));
  assert.match(
    await downloaded(page, () => page.getByRole("button", { name: "SVG" }).first().click()),
    /^<svg/,
  );
});
