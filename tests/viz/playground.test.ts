// Drives build/playground.html.
import assert from "node:assert/strict";
import { basename, resolve } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  MARKUP,
  noticesIn,
  pageTest,
  pram,
  press,
  programsIn,
  RACE,
  read,
  runLines,
  shellWords,
  shows,
  urlOf,
} from "./support";

const PLAYGROUND = urlOf(resolve("build/playground.html"));

const click = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first().click();
const field = (page: Page, name: string) => page.locator(`.settings [name="${name}"]`);
const choose = (page: Page, id: string) => page.getByLabel("Library and exercises").selectOption(id);

async function open(page: Page, id: string): Promise<void> {
  await page.goto(`${PLAYGROUND}#open=${id}`);
  await field(page, "-P").waitFor();
}

async function type(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").focus();
  await press(page, "Control+a");
  await page.keyboard.insertText(text);
}

async function result(page: Page): Promise<string> {
  await page.locator("button:disabled", { hasText: "Stop" }).waitFor();
  return (await page.locator(".pane.json").textContent()) ?? "";
}

async function run(page: Page): Promise<string> {
  await press(page, "Control+Enter");
  return result(page);
}

/** Without the time, and the source's name. The texts are compared, since parsing would round integers. */
function comparable(json: string): string {
  return json.replace(/"seconds":[^,]*,/, "").replace(/(--> |"file":")[^:"]*\.pram/g, "$1");
}

test("it carries the licences of its editor and its engine", () => {
  const notices = noticesIn(resolve("build/playground.html"));
  assert.match(notices, /==== @codemirror\/view [^=]*====[^=]*Marijn Haverbeke/);
  assert.match(notices, /==== musl ====[^=]*Rich Felker/);
});

pageTest("it gives the command's results on the language's cases", async (page) => {
  await open(page, "own:program");
  await field(page, "A").fill("");
  for (const path of programsIn("tests/cases")) {
    await type(page, read(path));
    for (const line of runLines(path)) {
      await field(page, "+line").fill(line);
      const expected = pram("run", path, "--json", "--no-native", ...shellWords(line)).stdout;
      assert.equal(comparable(await run(page)), comparable(expected), `${basename(path)} ${line}`);
    }
  }
});

pageTest("each program of the menu runs its example, as the command does", async (page) => {
  await open(page, "own:program");
  for (const name of programsIn("programs").map((path) => basename(path, ".pram"))) {
    await choose(page, `library:${name}`);
    assert.equal(
      comparable(await result(page)),
      comparable(pram("run", name, "--json", "--no-native").stdout),
      name,
    );
  }
});

pageTest("a race marks both of its accesses and its spawn in the editor", async (page) => {
  await open(page, "own:program");
  await field(page, "A").fill("");
  await type(page, RACE);
  await run(page);
  await shows(page, ".race", "step 2 writes A[0], line 2");
  assert.deepEqual(await page.locator(".editor .racing").allTextContents(), [
    "proc put(): A[0] := 1",
    "spawn put()",
    "A[1] := A[0]",
  ]);
});

pageTest("the controls decide the run, and the editor follows the viewer", async (page) => {
  await open(page, "library:scan");
  await shows(page, ".cm-line.running", "A[i] := f(");
  await field(page, "A").fill("9007199254740993,2");
  await field(page, "-P").fill("3");
  await field(page, "--model").selectOption("CREW");
  assert.match(await run(page), /"model":"CREW".*"processors":3.*\[9007199254740993,9007199254740995\]/);
  await field(page, "-n").fill("16");
  assert.match(await run(page), /"work":28/);
  await field(page, "-P").fill("many");
  await run(page);
  await shows(page, ".message", "-P: `many` is not a whole number");
});

pageTest("a fault is marked while typing, at the right place after accents", async (page) => {
  await open(page, "own:program");
  await type(page, "# né ⊕ 😀\ninput A[n]\noutput A\nA[0] := totl\n");
  await shows(page, ".cm-lintRange-error", /^totl$/);
  await type(page, "input A[n]\noutput A\nA[0] := 1\n");
  await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });
});

pageTest("an endless program is named, a long one stopped, and a huge one refused", async (page) => {
  await open(page, "own:program");
  await type(page, "input A[n]\nx := 0\nwhile true:\n  x := 1 - x\n");
  await click(page, "Run");
  await shows(page, "body", /this loop is endless/);
  await type(
    page,
    "array B[1000]\nfor k in 1 .. 10^8:\n  parfor i in 0 .. 999: B[i] := (7 * B[i] + k) mod 1009\n",
  );
  await click(page, "Run");
  await shows(page, ".toolbar output", /Running: step \d/);
  await click(page, "Stop");
  await shows(page, ".toolbar output", "Stopped");
  await type(page, "array B[10^13]\n");
  assert.match(await run(page), /"status":"limit"/);
  await type(page, "output x\nx := 6 * 7\n");
  assert.match(await run(page), /"x":42/);
});

pageTest("edits outlive a reload, another document, and Reset", async (page) => {
  await open(page, "library:scan");
  await field(page, "-P").fill("5");
  await type(page, "# mine");
  await page.reload();
  await shows(page, ".cm-content", "# mine");
  await choose(page, "library:reduce");
  await choose(page, "library:scan");
  await click(page, "Reset");
  await shows(page, ".cm-content", "Inclusive scan");
  await page.locator(".cm-content").focus();
  await press(page, "Control+z");
  await shows(page, ".cm-content", /^# mine$/);
});

pageTest("a link carries the program and its settings, and replaces nothing", async (page) => {
  await open(page, "own:program");
  await type(page, `# ${MARKUP}\ninput A[n]\noutput A\nA[0] := A[1] ⊕ 1\n`);
  await field(page, "A").fill("5,6");
  await click(page, "Link");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await type(page, "# a later edit");
  await page.goto("about:blank");
  await page.goto(link);
  await shows(page, ".pane.run", "Step 1 of 1");
  assert.match(await result(page), /"A":\[7,6\]/);
  await shows(page, ".cm-content", MARKUP);
  assert.equal(await page.evaluate("window.hacked"), undefined);
  await type(page, "# an edit of the link");
  await page.reload();
  await shows(page, ".cm-content", "# an edit of the link");
  await choose(page, "own:program");
  await shows(page, ".cm-content", "# a later edit");
  await page.goto(link.slice(0, -20));
  await shows(page, ".notice", "The link is damaged");
});

pageTest("a file from Windows opens, and one that is not UTF-8 is named", async (page) => {
  await open(page, "own:program");
  const give = (buffer: Buffer) =>
    page.locator("input[type=file]").setInputFiles({ name: "mine.pram", mimeType: "text/plain", buffer });
  await give(Buffer.from("\uFEFFoutput x\r\nx := 41 + 1\r\n"));
  await shows(page, ".summary", "mine");
  assert.match(await result(page), /"x":42/);
  await give(Buffer.from("\uFEFFoutput x\r\nx := 16\r\n", "utf16le"));
  await shows(page, ".cm-content", "x := 16");
  await give(Buffer.from("# café\noutput x\nx := 7", "latin1"));
  await shows(page, ".cm-content", "x := 7");
  await give(Buffer.from("café := 1", "latin1"));
  await shows(page, ".notice", "not UTF-8");
});

pageTest("an exercise is checked, and a failure opens in the viewer", async (page) => {
  await open(page, "exercise:scan");
  await type(page, read(resolve("programs/doubling-scan.pram")));
  await click(page, "Check");
  await shows(page, ".verdict", "Not passed yet");
  await shows(page, '[data-status="failed"]', /work.*n log n/);
  await type(page, "input A[n]\noutput A\nparfor i in 1 .. n - 1:\n  A[i] := A[i - 1] ⊕ A[i]\n");
  await click(page, "Check");
  await page.locator('[data-criterion="output"] button').click();
  await shows(page, ".summary", "n = 3");
  await type(page, read(resolve("programs/scan.pram")));
  await click(page, "Check");
  await shows(page, ".verdict", "Passed: 10 of 10");
});
