// Ties the editor, the settings and the engine together.
import { onAddressChange, readAddress, writeAddress } from "../common/address";
import { fill, html } from "../common/dom";
import { grouped } from "../common/numbers";
import { download } from "../drawing/export";
import { forgetPosition } from "../viewer/position";
import type { Place } from "../viewer/source";
import { Documents } from "./documents";
import type { Document, Draft } from "./documents";
import { Editor } from "./editor";
import { Engine, Stopped } from "./engine";
import { drawVerdict } from "./exercise";
import { pack, unpack } from "./link";
import type { Catalogue, Example, RunRequest } from "./protocol";
import { Results } from "./results";
import { exampleFields, Settings } from "./settings";
import { Toolbar } from "./toolbar";

const TYPING_PAUSE_MS = 300;
const LARGEST_FILE = 4 << 20;
// Reading has put U+FFFD for each byte that is not UTF-8. Only a comment may hold one.
const STRAY_BYTE_IN_CODE = /^(?:(?!#|\/\/).)*\uFFFD/m;

/** Unlike `file.text()`, a FileReader honours the byte-order mark of UTF-16. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve(reader.result as string);
    };
    reader.onerror = () => {
      reject(new Error(`${file.name} could not be read`));
    };
    reader.readAsText(file);
  });
}
const FIRST_DOCUMENT = "library:scan";

export class Playground {
  private readonly documents: Documents;
  private readonly editor: Editor;
  private readonly settings: Settings;
  private readonly results = new Results();
  private readonly toolbar = new Toolbar({
    open: (id) => this.choose(this.documents.find(id)),
    run: () => this.runAnew(),
    check: () => void this.check(),
    stop: () => this.runner.stop(),
    typeOperator: () => this.editor.insert("⊕"),
    share: () => void this.share(),
    load: (file) => void this.load(file),
    save: () => download(this.request().name, "text/plain", this.editor.text),
    reset: () => this.adopt(this.current.original),
  });
  // Marks must keep coming while a program runs, so each has an engine.
  private readonly inspector = new Engine();
  private current: Document;
  private typing?: number;
  private jobs = 0;

  constructor(
    private readonly runner: Engine,
    catalogue: Catalogue,
  ) {
    runner.onProgress = ({ step, work }) =>
      this.toolbar.say(`Running: step ${grouped(step)}, work ${grouped(work)}`);
    this.documents = new Documents(catalogue);
    this.current = this.documents.all()[0];
    this.settings = new Settings(
      catalogue.operators,
      () => this.edited(),
      () => this.runAnew(),
    );
    const frame = html("div", { class: "editor" });
    this.editor = new Editor(frame, () => this.edited());
    const workbench = html("section", { class: "workbench" }, frame, this.settings.element);
    fill(
      document.body,
      html("div", { class: "playground" }, this.toolbar.element, workbench, this.results.element),
    );
    document.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.runAnew();
    });
    this.documents.onOutsideEdit((id) => {
      if (id === this.current.id) this.adopt(this.documents.draftOf(this.current));
    });
    onAddressChange(() => void this.followAddress(false));
    void this.followAddress(true);
  }

  private async followAddress(isFirst: boolean): Promise<void> {
    const address = readAddress();
    const packed = address.get("program");
    const shared = packed === null ? undefined : await unpack(packed);
    const named = shared
      ? this.documents.receive(shared.name, shared.draft, shared.exercise)
      : this.documents.find(address.get("open"));
    const wanted =
      named ??
      this.documents.find(this.documents.storage.read("last")) ??
      this.documents.find(FIRST_DOCUMENT);
    if (wanted && (isFirst || wanted.id !== this.current.id)) this.open(wanted, shared && packed);
    else this.results.followAddress();
    if (packed !== null && !shared)
      this.toolbar.warn(
        "The link is damaged, perhaps cut short when it was copied, so its program was not opened.",
      );
  }

  private choose(chosen: Document | undefined): void {
    forgetPosition();
    if (chosen) this.open(chosen);
  }

  /** The address of a program that came in a link stays that link. */
  private open(opened: Document, packed?: string | null): void {
    const draft = this.documents.draftOf(opened);
    this.runner.stop();
    this.current = opened;
    this.documents.storage.write("last", opened.id);
    writeAddress({ open: packed ? undefined : opened.id, program: packed ?? undefined });
    this.toolbar.showMenu(this.documents.all(), opened);
    this.toolbar.warn("");
    this.toolbar.withdrawLink();
    this.editor.load(draft.text);
    this.settings.suit(undefined);
    this.settings.fields = draft.fields;
    this.results.begin(opened.exercise);
    void (opened.exercise ? this.inspect() : this.run());
  }

  private adopt({ text, fields }: Draft): void {
    this.settings.fields = fields;
    this.editor.replace(text);
    this.edited();
  }

  private draft(): Draft {
    return { text: this.editor.text, fields: this.settings.fields };
  }

  private request(): RunRequest {
    return { name: `${this.current.name}.pram`, text: this.editor.text, ...this.settings.request() };
  }

  private edited(): void {
    const { storage } = this.documents;
    storage.write(this.current.id, this.draft());
    this.toolbar.withdrawLink();
    if (storage.isFailing)
      this.toolbar.warn(
        "This browser will not store your edits, so a reload would lose them. Use Save or Link.",
      );
    clearTimeout(this.typing);
    this.typing = window.setTimeout(() => void this.inspect(), TYPING_PAUSE_MS);
  }

  private async inspect(): Promise<void> {
    const request = this.request();
    // A failure here will be reported when the program is run.
    const reply = await this.inspector.ask("inspect", request).catch(() => undefined);
    if (!reply || request.text !== this.editor.text) return;
    this.editor.showMarks(reply.answer.marks);
    if (reply.answer.header) this.settings.suit(reply.answer.header);
  }

  private runAnew(): void {
    forgetPosition();
    void this.run();
  }

  private run(): Promise<void> {
    clearTimeout(this.typing);
    return this.job("Running…", async () => {
      // The settings that apply depend on the header, which may just have been edited.
      const { header } = (await this.runner.ask("inspect", this.request())).answer;
      if (header) this.settings.suit(header);
      const request = this.request();
      const { answer, trace } = await this.runner.ask("run", request);
      if (request.text === this.editor.text) this.editor.showMarks(answer.marks);
      if (trace)
        this.results.showTrace(trace, answer.result, (places) => this.showLines(request.text, places));
      else this.results.showMessages(answer.messages, answer.result);
      return answer.result.startsWith('{"status":"limit"') ? "Only the command can raise limits" : "";
    });
  }

  private showLines(textOfRun: string, places: Place[]): void {
    const own = textOfRun === this.editor.text ? places.filter(({ file }) => file === 0) : [];
    this.editor.showRunning(own);
  }

  private check(): Promise<void> {
    return this.job("Checking…", async () => {
      const { name, text } = this.request();
      const { answer } = await this.runner.ask("check", {
        name,
        text,
        exercise: this.current.exercise?.name ?? "",
      });
      this.results.showVerdict(drawVerdict(answer, (example) => this.showExample(example)));
      return "";
    });
  }

  private showExample(example: Example): void {
    this.adopt({ text: this.editor.text, fields: exampleFields(example) });
    this.runAnew();
  }

  /** `work` returns what to say at its end. A job that a later one has replaced says nothing more. */
  private async job(doing: string, work: () => Promise<string>): Promise<void> {
    const number = ++this.jobs;
    let outcome = "";
    this.toolbar.setBusy(true);
    this.toolbar.say(doing);
    try {
      outcome = await work();
    } catch (fault) {
      if (fault instanceof Stopped) outcome = "Stopped";
      else this.results.showMessages([`error: ${fault instanceof Error ? fault.message : String(fault)}`]);
    }
    if (number !== this.jobs) return;
    this.toolbar.setBusy(false);
    this.toolbar.say(outcome);
  }

  private async share(): Promise<void> {
    const { name, exercise } = this.current;
    const program = await pack({ name, draft: this.draft(), exercise: exercise?.name });
    const address = readAddress();
    address.delete("open");
    address.set("program", program);
    await this.toolbar.offerLink(`${location.href.replace(/#.*/, "")}#${address.toString()}`);
  }

  private async load(file: File): Promise<void> {
    const text = file.size > LARGEST_FILE ? undefined : await readText(file);
    if (text === undefined)
      this.toolbar.warn(`${file.name} is larger than the ${LARGEST_FILE >> 20} MiB that a program may be.`);
    else if (text.includes("\0") || STRAY_BYTE_IN_CODE.test(text))
      this.toolbar.warn(`${file.name} is not UTF-8 text. Save it as UTF-8, and open it again.`);
    else
      this.choose(
        this.documents.receive(
          file.name.replace(/\.pram$/, ""),
          { text, fields: {} },
          this.current.exercise?.name,
        ),
      );
  }
}
