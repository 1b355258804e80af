// A program and its settings, packed for an address.
import { isDraft } from "./documents";
import type { Draft } from "./documents";

export interface Shared {
  name: string;
  draft: Draft;
  exercise?: string;
}

// A short link could otherwise unpack to gigabytes.
const MOST_BYTES = 8 << 20;

function through(
  bytes: BlobPart,
  stream: CompressionStream | DecompressionStream,
): ReadableStream<Uint8Array> {
  return new Blob([bytes]).stream().pipeThrough(stream);
}

export async function pack(shared: Shared): Promise<string> {
  const bytes = new Uint8Array(
    await new Response(through(JSON.stringify(shared), new CompressionStream("deflate"))).arrayBuffer(),
  );
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      if ((size += chunk.length) > MOST_BYTES) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
}

/** Gives nothing for a link that is damaged or too large. */
export async function unpack(packed: string): Promise<Shared | undefined> {
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (each) =>
      each.charCodeAt(0),
    );
    const stream = through(bytes, new DecompressionStream("deflate")).pipeThrough(limited());
    const { name, draft, exercise } = (await new Response(stream).json()) as Record<string, unknown>;
    if (typeof name !== "string" || !isDraft(draft)) return undefined;
    return { name, draft, exercise: typeof exercise === "string" ? exercise : undefined };
  } catch {
    return undefined;
  }
}
