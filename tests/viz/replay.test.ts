// Real traces fit the schema, and replaying them gives what the engine computed.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { Ajv } from "ajv";
import { range, sum } from "../../viz/common/numbers";
import { Memory } from "../../viz/replay/history";
import { Provenance } from "../../viz/replay/provenance";
import { Run } from "../../viz/replay/run";
import { Schedule } from "../../viz/replay/schedule";
import type { Trace } from "../../viz/replay/trace";
import { sameValue } from "../../viz/replay/values";
import { pram, programsIn, read, runLines, shellWords, STORED_TRACE, write } from "./support";

const ajv = new Ajv({ allowUnionTypes: true });
const fitsSchema = ajv.compile(JSON.parse(read(resolve("simulator/trace/trace.schema.json"))) as object);

/** Nothing if the run was refused. */
function record(...words: string[]): Run | undefined {
  write("trace.json", "");
  pram("run", ...words, "--trace", "trace.json");
  if (!read("trace.json")) return undefined;
  const trace = JSON.parse(read("trace.json")) as Trace;
  assert.ok(fitsSchema(trace), `${words.join(" ")}: ${ajv.errorsText(fitsSchema.errors)}`);
  return new Run(trace);
}

function recorded(...words: string[]): Run {
  return record(...words) ?? assert.fail(`${words.join(" ")} left no trace`);
}

/** Each read of an array must find the value that the earlier writes left there. */
function assertReadsFollowWrites({ history, frames }: Run, name: string): void {
  for (const frame of frames.slice(1)) {
    for (let version = frames[frame.index - 1].after; version < frame.before; version++) {
      const { store, slot } = history.place(version);
      const isSurprise = !store.isVariable && history.previousOf[version] >= frame.oldest;
      assert.ok(
        !isSurprise,
        `${name}: ${store.cellName(slot)} changed unseen before step ${frame.step.step}`,
      );
    }
  }
}

function origins(run: Run, output: number, slot: number): string[] {
  const { history } = run;
  const version = run.original(history.latest[history.cellAt(run.outputs[output], slot)]);
  const inputs = [...new Provenance(run).ancestors(version)].filter((each) => each < run.frames[0].after);
  return inputs
    .sort((a, b) => a - b)
    .map((each) => history.place(each).store.cellName(history.place(each).slot));
}

test("every library program's trace replays to its outputs", () => {
  for (const path of programsIn("programs")) {
    const run = recorded(path);
    assertReadsFollowWrites(run, path);
    assert.equal(sum(run.frames.map(({ step }) => step.active)), run.trace.result.work, path);
    for (const output of run.outputs.filter(({ bounds, size }) => bounds.length > 0 && size > 0)) {
      const version = run.history.latest[run.history.cellAt(output, 0)];
      assert.notEqual(run.original(version), version, `${path}: no array ends as ${output.name} does`);
    }
  }
});

test("the traces of the language's cases fit the schema, failures included", () => {
  const statuses = new Set<string>();
  for (const path of programsIn("tests/cases")) {
    for (const line of runLines(path)) {
      const run = record(path, ...shellWords(line));
      if (run) assertReadsFollowWrites(run, `${path} ${line}`);
      if (run) statuses.add(run.trace.result.status);
    }
  }
  assert.ok(["ok", "violation", "error"].every((status) => statuses.has(status)));
});

test("each prefix of each scan comes from exactly the cells before it", () => {
  for (const name of ["scan", "doubling-scan", "recursive-scan", "three-phase"]) {
    const run = recorded(name, "-n", "21");
    for (const k of range(21))
      assert.deepEqual(
        origins(run, 0, k),
        range(k + 1).map((i) => `A[${i}]`),
        name,
      );
  }
});

test("origins pass through variables and calls, and from concurrent writes only the winner's count", () => {
  const text =
    "input A[n]\noutput B[1]\nproc twice(x):\n  return 2 * x\nparfor i in 0 .. n - 1:\n  x := A[i]\n  B[0] := twice(x)\n";
  const under = (model: string) =>
    origins(recorded(write("race.pram", text), "--set", "A=4,9,2", "--model", model), 0, 0);
  assert.deepEqual(under("CRCW-max"), ["A[1]"]);
  assert.deepEqual(under("CRCW-sum"), ["A[0]", "A[1]", "A[2]"]);
});

test("a result comes from its own array, though another ends with the same values", () => {
  const text = (JSON.parse(read(STORED_TRACE)) as Trace).sources[0].text;
  const run = recorded(write("sums.pram", text), "--set", "A=1,2,3,4", "--set", "Expected=1,3,6,10");
  assert.deepEqual(origins(run, 0, 2), ["A[0]", "A[1]", "A[2]"]);
  const swapped = "input A[n], B[n]\noutput A\nswap(A, B)\n";
  assert.deepEqual(origins(recorded(write("swap.pram", swapped), "--set", "A=1,1", "--set", "B=1,1"), 0, 1), [
    "B[1]",
  ]);
});

test("a trace of 0.1.0 gives a result's origin only where one array alone has its values", () => {
  const trace = JSON.parse(read(STORED_TRACE)) as Trace;
  assert.ok(fitsSchema(trace));
  assert.deepEqual(origins(new Run(trace), 0, 2), []);
  assert.deepEqual(origins(new Run(trace), 1, 2), ["Expected[2]"]);
});

test("memory is the same whichever way a step is reached", () => {
  const run = recorded("quicksort");
  const contents = (memory: Memory) =>
    range(8).map((slot) => run.history.values[memory.versionAt(run.stores[0], slot)]);
  const rewinding = new Memory(run.history);
  for (const { after } of [...run.frames].reverse()) {
    assert.ok(
      sameValue(contents(rewinding.seek(after, 0)), contents(new Memory(run.history).seek(after, 0))),
    );
  }
});

test("Brent's schedule takes the engine's time, and its area is the work", () => {
  const run = recorded("scan", "-n", "100");
  for (const processors of [1, 3, 16, 50]) {
    const schedule = new Schedule(run, processors);
    const { time } = JSON.parse(pram("run", "scan", "-n", "100", "-P", `${processors}`, "--json").stdout) as {
      time: number;
    };
    assert.equal(schedule.time, time);
    assert.ok(Math.abs((sum(schedule.columns(7)) * time) / 7 - run.trace.result.work) < 1e-6);
  }
});
