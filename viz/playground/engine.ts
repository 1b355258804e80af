// The page's side of a worker. It answers one question at a time.
import { embedded } from "../common/dom";
import type { Conversations, WorkerMessage } from "./protocol";

export class Stopped extends Error {}

export interface Reply<Kind extends keyof Conversations> {
  answer: Conversations[Kind]["answer"];
  trace: string;
}

const script = URL.createObjectURL(
  new Blob([JSON.parse(embedded("data")) as string], { type: "text/javascript" }),
);

export class Engine {
  private worker?: Worker;
  private abandon?: (reason: Error) => void;
  onProgress?: (progress: { step: number; work: number }) => void;

  /** A question that is still open fails with Stopped. */
  ask<Kind extends keyof Conversations>(
    kind: Kind,
    question: Conversations[Kind]["question"],
  ): Promise<Reply<Kind>> {
    this.stop();
    const worker = (this.worker ??= new Worker(script));
    worker.postMessage(JSON.stringify({ kind, ...question }));
    return new Promise((resolve, reject) => {
      this.abandon = reject;
      worker.onerror = (event) => this.stop(new Error(`the engine could not start: ${event.message}`));
      worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
        if ("progress" in data) this.onProgress?.(data.progress);
        // After a failure the engine's memory cannot be trusted.
        else if ("failure" in data) this.stop(new Error(data.failure));
        else {
          this.abandon = undefined;
          resolve(data as Reply<Kind>);
        }
      };
    });
  }

  stop(reason: Error = new Stopped()): void {
    if (!this.abandon) return;
    this.worker?.terminate();
    this.abandon(reason);
    this.worker = this.abandon = undefined;
  }
}
