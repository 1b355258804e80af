// The text of a run's programs.
import type { Source, Span } from "./trace";

export class Sources {
  private readonly bytes: Uint8Array[];
  private readonly notes: { file: number; key: string; text: string }[];

  constructor(readonly files: Source[]) {
    this.bytes = files.map(({ text }) => new TextEncoder().encode(text));
    this.notes = files.flatMap(({ text }, file) =>
      Array.from(text.matchAll(/^[ \t\uFEFF]*#:[ \t]*(\S+)(.*)$/gm), ([, key, rest]) => ({
        file,
        key,
        text: rest.trim(),
      })),
    );
  }

  /** Without its folder. */
  name(file: number): string {
    return this.files[file].name.replace(/^.*\//, "");
  }

  lines(file: number): string[] {
    return this.files[file].text
      .replace(/^\uFEFF/, "")
      .replace(/\r?\n$/, "")
      .split(/\r\n|\r|\n/);
  }

  text([file, , begin, end]: Span): string {
    return new TextDecoder().decode(this.bytes[file].subarray(begin, end));
  }

  get about(): string | undefined {
    return this.notes.find(({ file, key }) => file === 0 && key === "about")?.text;
  }

  /** Whether a note such as `#: tree Count` names an array. */
  marks(key: string, name: string): boolean {
    return this.notes.some((note) => note.key === key && note.text.split(/[\s,]+/).includes(name));
  }

  mentionsNil(): boolean {
    return this.files.some(({ text }) => /^[^#\n]*\bnil\b/im.test(text));
  }
}
