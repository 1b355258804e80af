// The questions that the page asks of the engine (engine/engine.cpp), and their answers.

/** The texts of the controls, by option ("-P") or by the name of an input or parameter ("A"). */
export type Fields = Partial<Record<string, string>>;

export interface ProgramText {
  name: string;
  text: string;
}

export interface RunRequest extends ProgramText {
  options: [name: string, text: string][];
  /** Further options, as on a command line. */
  line: string;
  /** As --trace-steps. */
  steps: string;
}

/** A fault, between offsets in UTF-8 bytes. */
export interface Mark {
  begin: number;
  end: number;
  message: string;
  help: string;
}

export interface Header {
  model: string;
  inputs: { name: string; rank: number }[];
  params: { name: string; rank: number }[];
  usesOperator: boolean;
  usesProcessors: boolean;
}

export interface Exercise {
  name: string;
  title: string;
  rules: string;
  statement: string;
  starter: string;
  hints: string[];
}

export interface Catalogue {
  topics: string[];
  operators: string[];
  programs: (ProgramText & { topic: string; fields: Fields })[];
  exercises: Exercise[];
}

export interface Example {
  description: string;
  options: { set: Fields; fail?: string[]; keep_going?: boolean } & Partial<
    Record<"model" | "memory" | "seed" | "n" | "P" | "op" | "identity" | "present", string>
  >;
}

export interface Finding {
  status: "passed" | "failed" | "not judged";
  summary: string;
  details: string;
  example?: Example;
}

export interface Verdict {
  passed: boolean;
  score: number;
  max_score: number;
  verdicts: Record<string, Finding>;
}

export interface Conversations {
  catalogue: { question: object; answer: Catalogue };
  /** A program with syntax errors has no header. */
  inspect: { question: RunRequest; answer: { marks: Mark[]; header?: Header } };
  /** `result` is what `pram run --json` prints. */
  run: { question: RunRequest; answer: { result: string; messages: string[]; marks: Mark[] } };
  check: { question: ProgramText & { exercise: string }; answer: Verdict };
}

export type WorkerMessage =
  { progress: { step: number; work: number } } | { answer: unknown; trace: string } | { failure: string };
