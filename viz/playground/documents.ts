// The programs in the menu, and the reader's edits to each. Edits are kept in the browser's storage, by document,
// so neither a reload nor opening something else loses them.
import type { Catalogue, Exercise, Fields } from "./protocol";

export interface Draft {
  text: string;
  fields: Fields;
}

export interface Document {
  /** "library:scan", "exercise:scan", "own:program" or "received:1". */
  id: string;
  group: string;
  title: string;
  name: string;
  original: Draft;
  exercise?: Exercise;
}

const PREFIX = "pram-playground:";
const OWN_GROUP = "Your programs";

const BLANK: Draft = {
  text: "model EREW\ninput A[n]\noutput B[n]\n\nparfor i in 0 .. n - 1:\n  B[i] := A[n - 1 - i]\n",
  fields: { A: "3,1,7,0,4,1,6,3" },
};

export function isDraft(value: unknown): value is Draft {
  const { text, fields } = (value ?? {}) as Record<string, unknown>;
  const holdsTexts =
    typeof fields === "object" &&
    fields !== null &&
    Object.values(fields).every((each) => typeof each === "string");
  return typeof text === "string" && holdsTexts;
}

/** A browser may deny storage, or run out of it. Edits then last as long as the page does. */
class Storage {
  private readonly unsaved = new Map<string, string>();

  get isFailing(): boolean {
    return this.unsaved.size > 0;
  }

  read(key: string): unknown {
    try {
      return JSON.parse(this.unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  }

  write(key: string, value: unknown): void {
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, JSON.stringify(value));
    }
  }
}

function builtIn({ topics, programs, exercises }: Catalogue): Document[] {
  const inOrder = [...programs].sort((a, b) => topics.indexOf(a.topic) - topics.indexOf(b.topic));
  return [
    { id: "own:program", group: OWN_GROUP, title: "your own program", name: "program", original: BLANK },
    ...inOrder.map(({ name, topic, text, fields }) => ({
      id: `library:${name}`,
      group: topic,
      title: name,
      name,
      original: { text, fields },
    })),
    ...exercises.map((exercise, k) => {
      const { name, title, starter } = exercise;
      return {
        id: `exercise:${name}`,
        group: "Exercises",
        title: `${k + 1}. ${title}`,
        name,
        original: { text: starter, fields: { "-n": "8" } },
        exercise,
      };
    }),
  ];
}

export class Documents {
  readonly storage = new Storage();
  private readonly fixed: Document[];

  constructor(catalogue: Catalogue) {
    this.fixed = builtIn(catalogue);
  }

  all(): Document[] {
    return [this.fixed[0], ...this.received(), ...this.fixed.slice(1)];
  }

  find(id: unknown): Document | undefined {
    return this.all().find((document) => document.id === id);
  }

  /** Adds a program that came in a link or a file, unless it has come before. It never replaces another. */
  receive(name: string, original: Draft, exercise?: string): Document {
    const kept = this.keptList();
    const same = JSON.stringify({ name, original, exercise });
    let position = kept.findIndex((each) => JSON.stringify(each) === same);
    if (position < 0) this.storage.write("received", kept.concat({ name, original, exercise }));
    if (position < 0) position = kept.length;
    return this.received()[position];
  }

  draftOf(document: Document): Draft {
    const saved = this.storage.read(document.id);
    return isDraft(saved) ? saved : document.original;
  }

  /** Calls `action` when another tab saves a draft. */
  onOutsideEdit(action: (id: string) => void): void {
    window.addEventListener("storage", ({ key }) => {
      if (key?.startsWith(PREFIX)) action(key.slice(PREFIX.length));
    });
  }

  private keptList(): { name: string; original: Draft; exercise?: string }[] {
    const kept = this.storage.read("received");
    return Array.isArray(kept) ? (kept as []) : [];
  }

  private received(): Document[] {
    return this.keptList().map(({ name, original, exercise }, k) => ({
      id: `received:${k + 1}`,
      group: OWN_GROUP,
      title: `${name} (${k + 1})`,
      name,
      original,
      exercise: this.fixed.find(({ id }) => id === `exercise:${exercise ?? ""}`)?.exercise,
    }));
  }
}
