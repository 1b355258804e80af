// Runs the engine away from the page, so that an endless program can be stopped. build.mjs puts the engine's
// own script before this one.
import type { WorkerMessage } from "./protocol";

interface Engine {
  _pram_ask: (question: number) => number;
  _pram_trace: () => number;
  _free: (text: number) => void;
  allocateUTF8: (text: string) => number;
  UTF8ToString: (text: number) => string;
}

declare function loadEngine(settings: { onProgress: (step: number, work: number) => void }): Promise<Engine>;

const PROGRESS_PAUSE_MS = 200;
let lastProgress = 0;

function send(message: WorkerMessage): void {
  postMessage(message);
}

function onProgress(step: number, work: number): void {
  if (Date.now() - lastProgress < PROGRESS_PAUSE_MS) return;
  lastProgress = Date.now();
  send({ progress: { step, work } });
}

function ask(engine: Engine, question: string): WorkerMessage {
  const text = engine.allocateUTF8(question);
  const reply = JSON.parse(engine.UTF8ToString(engine._pram_ask(text))) as
    { answer: unknown } | { failure: string };
  engine._free(text);
  return "answer" in reply ? { ...reply, trace: engine.UTF8ToString(engine._pram_trace()) } : reply;
}

const loading = loadEngine({ onProgress });

onmessage = async ({ data }: MessageEvent<string>) => {
  try {
    send(ask(await loading, data));
  } catch (fault) {
    send({ failure: `the engine stopped: ${String(fault)}` });
  }
};
