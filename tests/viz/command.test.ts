// What `pram view` writes, and what it refuses.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { noticesIn, PRAM, pram, read, scratch, write } from "./support";

// The only opener that the command can find is the test's own.
function viewAndOpen(subject: string, opener = 'echo "$1" > opened') {
  chmodSync(join(scratch, write("xdg-open", `#!/bin/sh\n${opener}\n`)), 0o755);
  return spawnSync(PRAM, ["view", subject], { cwd: scratch, encoding: "utf8", env: { PATH: scratch } });
}

function assertRefused(words: string[], code: number, message: RegExp): void {
  const earlier = '<meta name="generator" content="pram">an earlier page';
  write("kept.html", earlier);
  const { status, stderr } = pram("view", ...words, "-o", "kept.html");
  assert.match(stderr, message);
  assert.equal(status, code);
  assert.equal(read("kept.html"), earlier);
}

test("without -o the page is named after the program, and opened", async () => {
  write("opened", "");
  assert.equal(viewAndOpen("scan").status, 0);
  for (let tries = 0; !read("opened") && tries < 200; tries++) await setTimeout(50);
  assert.equal(read("opened").trim(), join(scratch, "scan.html"));
  assert.equal(viewAndOpen("scan").status, 0, "its own page may be replaced");
});

test("an opener that fails is reported", () => {
  const { status, stderr } = viewAndOpen("scan", "exit 3");
  assert.match(stderr, /xdg-open failed; open scan\.html in a browser/);
  assert.equal(status, 0);
});

test("an opener that stays with its browser is left running", () => {
  const { stderr } = viewAndOpen("scan", "echo $$ > opener; exec /bin/sleep 600");
  assert.equal(stderr, "wrote scan.html\n");
  process.kill(Number(read("opener"))); // throws if it has ended
});

test("it never replaces somebody else's page, the program or the trace", () => {
  write("reduce.html", "lecture notes");
  assert.match(viewAndOpen("reduce").stderr, /reduce\.html exists/);
  assert.equal(read("reduce.html"), "lecture notes");
  assert.equal(pram("view", write("mine.pram", "x := 1\n"), "-o", "mine.pram").status, 2);
  pram("run", "scan", "--trace", "own.json");
  assert.equal(pram("view", "own.json", "-o", "own.json").status, 2);
});

test("a wrong program or trace gets a message, and leaves an earlier page alone", () => {
  pram("run", "scan", "--trace", "good.json");
  const good = read("good.json");
  assertRefused([write("wrong.pram", "x := := 1\n")], 2, /wrong\.pram:1/);
  assertRefused([write("huge.pram", "array A[10^13]\n")], 3, /--max-cells/);
  assertRefused(["missing.json"], 2, /missing\.json/);
  assertRefused([write("short.json", good.slice(0, 2500))], 2, /short\.json is cut short/);
  assertRefused([write("later.json", good.replace('"version":1', '"version":2'))], 2, /later release/);
  assertRefused(["good.json", "-P", "4"], 2, /-P cannot change a run/);
});

test("--json reports the page and the run", () => {
  const { page, run } = JSON.parse(pram("view", "scan", "-o", "a.html", "--json").stdout) as {
    page: string;
    run: { work: number };
  };
  assert.equal(run.work, 13);
  assert.ok(existsSync(join(scratch, page)));
});

test("a page carries the licences of what is bundled in it", () => {
  pram("sweep", "scan", "-n", "2..64", "--html", "-o", "sweep.html");
  assert.match(noticesIn("sweep.html"), /==== @observablehq\/plot [^]*==== d3-scale [^=]*====\s*Copyright/);
});

test("a large run gives a small page, and says what is missing", () => {
  assert.match(pram("view", "doubling-scan", "-n", "2^20", "-o", "large.html").stderr, /summary/);
  assert.ok(statSync(join(scratch, "large.html")).size < 1 << 20);
});

test("an endless loop gives a small page", () => {
  const endless = write("endless.pram", "array A[8]\nwhile true:\n  A[:] := A[:] + 1\n");
  const { stderr } = pram("view", endless, "--max-loop-turns", "100000", "-o", "endless.html");
  assert.match(stderr, /passed a limit, so only its start is shown/);
  assert.ok(statSync(join(scratch, "endless.html")).size < 1 << 20);
});
