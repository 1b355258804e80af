// The controls that decide a run. Each stands for an option of `pram run`, and the engine reads their texts.
import { fill, html } from "../common/dom";

import type { Example, Fields, Header, RunRequest } from "./protocol";

const MODELS = [
  "EREW",
  "CREW",
  ...["common", "arbitrary", "priority", "sum", "min", "max"].map((rule) => `CRCW-${rule}`),
];

// The fields that are no option of a run. No name in a program can look like these.
const LINE = "+line";
const STEPS = "+steps";

interface Field {
  key: string;
  label: string;
  hint: string;
  isWide?: boolean;
}

function fieldsFor({ model, inputs, params, usesOperator, usesProcessors }: Header): Field[] {
  const samples = ["5", "3,1,7", "[[1,2],[3,4]]"];
  const ownParams = params.filter(({ name }) => name !== "n" && name !== "P");
  return [
    ...inputs.map(({ name, rank }) => ({
      key: name,
      label: name,
      hint: `such as ${samples[Math.min(rank, 2)]}, or give n`,
      isWide: rank > 0,
    })),
    ...ownParams.map(({ name }) => ({ key: name, label: name, hint: "default" })),
    { key: "-n", label: "n", hint: "size" },
    { key: "-P", label: "P", hint: "any" },
    { key: "--model", label: "model", hint: model },
    ...(usesOperator ? [{ key: "--op", label: "⊕", hint: "add" }] : []),
    ...(usesProcessors
      ? [
          { key: "--present", label: "present", hint: "all" },
          { key: "--fail", label: "fail", hint: "4@3" },
        ]
      : []),
    { key: STEPS, label: "steps", hint: "all" },
    { key: LINE, label: "more", hint: "--seed 2 --memory garbage --keep-going", isWide: true },
  ];
}

/** The fields that repeat a run in which the checker saw an answer fail. */
export function exampleFields({ options }: Example): Fields {
  const quoted = (text: string) => `'${text.replaceAll("'", `'"'"'`)}'`;
  const more = [
    options.memory && `--memory ${options.memory}`,
    options.seed && `--seed ${options.seed}`,
    options.identity && `--identity ${quoted(options.identity)}`,
    options.keep_going && "--keep-going",
  ];
  const { n, P, model, op, present, fail } = options;
  const fields = {
    ...options.set,
    "-n": n,
    "-P": P,
    "--model": model,
    "--op": op,
    "--present": present,
    "--fail": fail?.join(","),
  };
  return JSON.parse(JSON.stringify({ ...fields, [LINE]: more.filter(Boolean).join(" ") })) as Fields;
}

function modelMenu(own: string): HTMLSelectElement {
  return html(
    "select",
    {},
    html("option", { value: "" }, `(${own})`),
    MODELS.map((model) => html("option", {}, model)),
  );
}

export class Settings {
  readonly element = html("form", { class: "settings" });
  private values = new Map<string, string | undefined>();
  private header?: Header;
  private drawn = new Map<string, HTMLElement>();
  private readonly operators: HTMLElement;

  /** `onChange` is told of each keystroke, and `onCommit` when a value is finished. */
  constructor(
    operators: string[],
    private readonly onChange: () => void,
    private readonly onCommit: () => void,
  ) {
    this.operators = html(
      "datalist",
      { id: "operators" },
      operators.map((name) => html("option", { value: name })),
    );
    this.element.addEventListener("submit", (event) => event.preventDefault());
  }

  get fields(): Fields {
    return Object.fromEntries(this.values);
  }

  set fields(fields: Fields) {
    this.values = new Map(Object.entries(fields));
    this.drawn.clear();
    fill(this.element, this.operators);
    this.draw();
  }

  /** Offers the controls that suit a program. The texts of others are kept, in case they come back. */
  suit(header: Header | undefined): void {
    this.header = header;
    this.draw();
  }

  request(): Pick<RunRequest, "options" | "line" | "steps"> {
    const text = (key: string) => this.values.get(key) ?? "";
    const given = this.offered().filter(({ key }) => text(key).trim() && !key.startsWith("+"));
    return {
      options: given.map(({ key }) =>
        key.startsWith("-") ? [key, text(key).trim()] : ["--set", `${key}=${text(key)}`],
      ),
      line: text(LINE),
      steps: text(STEPS).trim() || "all",
    };
  }

  private offered(): Field[] {
    return this.header ? fieldsFor(this.header) : [];
  }

  /** A control that stays is never touched, since the reader may be typing in it. */
  private draw(): void {
    const earlier = this.drawn;
    this.drawn = new Map(
      this.offered().map((field) => {
        const identity = JSON.stringify(field);
        return [identity, earlier.get(identity) ?? this.drawField(field)];
      }),
    );
    for (const [identity, control] of earlier) if (!this.drawn.has(identity)) control.remove();
    [...this.drawn.values()].forEach((control, k) => {
      const occupant = this.element.children.item(k);
      if (occupant !== control) this.element.insertBefore(control, occupant);
    });
  }

  private drawField({ key, label, hint, isWide }: Field): HTMLElement {
    const control =
      key === "--model"
        ? modelMenu(hint)
        : html("input", {
            type: "text",
            placeholder: hint,
            spellcheck: "false",
            list: key === "--op" && "operators",
          });
    control.name = key;
    control.value = this.values.get(key) ?? "";
    control.addEventListener("input", () => {
      this.values.set(key, control.value);
      if (key === "-n") this.clearArrays();
      this.onChange();
    });
    // Removing a control in which something was typed also counts as a change.
    control.addEventListener("change", () => setTimeout(() => control.isConnected && this.onCommit()));
    return html("label", { class: isWide && "wide" }, html("span", {}, label), control);
  }

  /** A size only decides the arrays that are not given, so typing one would otherwise seem to do nothing. */
  private clearArrays(): void {
    for (const { name } of this.header?.inputs.filter(({ rank }) => rank > 0) ?? []) {
      this.values.delete(name);
      for (const input of this.element.querySelectorAll("input")) if (input.name === name) input.value = "";
    }
  }
}
