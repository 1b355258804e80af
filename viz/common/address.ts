// The part of the address after `#`, as names and values.

// Browsers ignore a page that changes its address more than a few times a second.
const PAUSE_MS = 350;

let pending: URLSearchParams | undefined;
let timer: number | undefined;

export function readAddress(): URLSearchParams {
  return new URLSearchParams(pending ?? location.hash.slice(1));
}

function flush(): void {
  timer = undefined;
  if (!pending) return;
  history.replaceState(null, "", `#${pending.toString()}`);
  pending = undefined;
  timer = window.setTimeout(flush, PAUSE_MS);
}

/** Sets the given names, removes those that are undefined, and keeps the rest. */
export function writeAddress(changes: Record<string, string | number | undefined>): void {
  pending = readAddress();
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) pending.delete(name);
    else pending.set(name, String(value));
  }
  if (timer === undefined) flush();
}

/** For changes that the reader makes, by typing or by following a link. */
export function onAddressChange(action: () => void): void {
  window.addEventListener("hashchange", () => {
    pending = undefined;
    action();
  });
}
