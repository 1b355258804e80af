// What the tests share: the built command, a scratch folder, and a browser. They run from the project's root.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import type { SpawnSyncReturns } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import type { Browser, Page } from "playwright-core";

export const PRAM = resolve("build/pram");
export const STORED_TRACE = resolve("tests/stored/0.1.0/trace.json");
export const scratch = mkdtempSync(join(tmpdir(), "pram-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const CONFLICT =
  "input A[n]\noutput F[n]\npivot := A[0]\nparfor i in 0 .. n - 1:\n  F[i] := A[i] <= pivot\n";
export const RACE = "output A[2]\nproc put(): A[0] := 1\nspawn put()\nx := 0\nA[1] := A[0]\n";
export const MARKUP = "</script><script>window.hacked = 1</script><img src=x onerror=window.hacked=1><!--";

export function pram(...words: string[]): SpawnSyncReturns<string> {
  return spawnSync(PRAM, words, { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 28 });
}

export function write(name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return name;
}

export function read(name: string): string {
  return readFileSync(resolve(scratch, name), "utf8");
}

export function noticesIn(page: string): string {
  return read(page).split("</script>\n<!--\n")[1];
}

export function programsIn(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => name.endsWith(".pram"));
  assert.ok(names.length > 0);
  return names.map((name) => resolve(folder, name));
}

/** The options on each `# run:` line of a case. */
export function runLines(path: string): string[] {
  return Array.from(read(path).matchAll(/^# run:(.*)$/gm), ([, line]) => line.trim());
}

export function shellWords(line: string): string[] {
  return Array.from(line.matchAll(/(?:'[^']*'|"[^"]*"|\S)+/g), ([word]) =>
    word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"),
  );
}

export function urlOf(name: string): string {
  return pathToFileURL(resolve(scratch, name)).href;
}

export function launch(): Promise<Browser> {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}

/** A test with a fresh browser. It fails if the page throws, logs an error, or asks the network for anything. */
export function pageTest(name: string, body: (page: Page) => Promise<void>): void {
  test(name, async () => {
    const browser = await launch();
    try {
      const context = await browser.newContext({ viewport: { width: 1024, height: 768 }, offline: true });
      const page = await context.newPage();
      const faults: string[] = [];
      page.on("pageerror", (fault) => faults.push(fault.stack ?? fault.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => request.url().startsWith("http") && faults.push(request.url()));
      await body(page).finally(() => assert.deepEqual(faults, []));
    } finally {
      await browser.close();
    }
  });
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

export async function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  await page.locator(selector, { hasText: text }).first().waitFor();
}

export async function downloaded(page: Page, action: () => Promise<void>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await download.path(), "utf8");
}
