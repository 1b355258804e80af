// The editor: CodeMirror with the language's colours, error marks, and the running line.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentService,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { DecorationSet } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { tokenAt } from "../common/tokens";
import type { Place } from "../viewer/source";
import type { Mark } from "./protocol";

const language = StreamLanguage.define({
  token(stream) {
    const { text, kind } = tokenAt(stream.string, stream.pos);
    stream.pos += text.length;
    return kind === "plain" ? null : kind;
  },
  languageData: { commentTokens: { line: "#" } },
});

const colours = HighlightStyle.define(
  (["keyword", "number", "string", "comment"] as const).map((kind) => ({
    tag: tags[kind],
    class: `token-${kind}`,
  })),
);

const indentAfterHeader = indentService.of((context, position) => {
  const { text, from } = context.lineAt(position, -1);
  return (
    context.lineIndent(from, -1) + (/^[^#]*(:|\b(do|then|pardo))\s*(#.*)?$/i.test(text) ? context.unit : 0)
  );
});

const setRunning = StateEffect.define<DecorationSet>();

// An edit clears the marks, since they belong to a run of the earlier text.
const running = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setRunning))?.value ?? (docChanged ? Decoration.none : marks),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, onEdit: () => void) {
    this.extensions = [
      language,
      syntaxHighlighting(colours),
      indentAfterHeader,
      running,
      lintGutter(),
      lineNumbers(),
      EditorView.lineWrapping,
      history(),
      bracketMatching(),
      // Ctrl-Enter belongs to the page, where it runs the program.
      keymap.of([{ key: "Mod-Enter", run: () => true }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": "Program" }),
      EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) onEdit();
      }),
    ];
    this.view = new EditorView({ parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts afresh, with nothing to undo. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  /** An edit that can be undone. */
  replace(text: string): void {
    if (text === this.text) return;
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      annotations: isolateHistory.of("full"),
    });
  }

  insert(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text));
    this.view.focus();
  }

  showMarks(marks: Mark[]): void {
    const bytes = new TextEncoder().encode(this.text);
    const position = (offset: number) =>
      new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(0, offset)).length;
    const diagnostics = marks.map(({ begin, end, message, help }) => ({
      from: position(begin),
      to: position(end),
      severity: "error" as const,
      message: help ? `${message}\nhelp: ${help}` : message,
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  showRunning(places: Place[]): void {
    const { doc } = this.view.state;
    const distinct = new Map(places.map((place) => [`${place.role} ${place.line}`, place]));
    const ranges = [...distinct.values()]
      .filter(({ line }) => line >= 1 && line <= doc.lines)
      .map(({ line, role }) => Decoration.line({ class: role }).range(doc.line(line).from));
    const marks = Decoration.set(ranges, true);
    const scroll =
      ranges.length && !this.view.hasFocus
        ? [EditorView.scrollIntoView(ranges[0].from, { yMargin: 40 })]
        : [];
    this.view.dispatch({ effects: [setRunning.of(marks), ...scroll] });
  }
}
