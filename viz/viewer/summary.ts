// The heading: the program, its machine, its costs, and the real kernel's time.
import { html } from "../common/dom";
import type { Child } from "../common/dom";
import { duration, grouped } from "../common/numbers";
import type { Result, Value } from "../replay/trace";
import { shortText } from "../replay/values";
import type { Context } from "./context";

const STATUS = {
  violation: "breaks its model",
  error: "failed",
  invalid: "cannot run",
  limit: "passed a limit",
};

function fact(name: string, value: string, title?: string): Child {
  return html("div", { title }, html("dt", {}, name), html("dd", {}, value));
}

function kernelFacts({ native }: Result): Child {
  if (!native) return undefined;
  const verdict = native.matches ? "Its output is the same." : "Its output differs.";
  return [
    fact(
      `${native.target} kernel`,
      duration(native.seconds) + (native.matches ? "" : " (differs)"),
      `Not this program, but a ready-made ${native.kernel} kernel on the same input. ${verdict}`,
    ),
    fact("serial loop", duration(native.serial_seconds), "A plain loop, on the same input"),
  ];
}

function valueText(value: Value): string {
  return typeof value === "number" && Number.isSafeInteger(value) ? grouped(value) : shortText(value);
}

export function drawSummary({ run, sources }: Context): HTMLElement {
  const { result, setup } = run.trace;
  const sizes = result.parameters.map(({ name, values }) => `${name} = ${valueText(values?.at(0) ?? null)}`);
  const needsLess = result.status === "ok" && result.weakest_model !== result.model;
  const costModel = result.cost_model && result.cost_model !== "pram" && `${result.cost_model} cost model`;
  const details = [...sizes, setup.op && `⊕ = ${setup.op}`, costModel].filter(Boolean).join(" · ");
  return html(
    "header",
    { class: "summary" },
    html(
      "div",
      { class: "titles" },
      html(
        "h1",
        {},
        sources.name(0).replace(/\.pram$/, ""),
        result.status !== "ok" &&
          html(
            "span",
            { class: "status" },
            result.messages.at(0)?.race ? "has a race" : STATUS[result.status],
          ),
      ),
      html("p", {}, [details, sources.about].filter(Boolean).join(" · ")),
    ),
    result.status !== "invalid" &&
      html(
        "dl",
        {},
        fact(needsLess ? `model (${result.weakest_model} would do)` : "model", result.model),
        fact("work", grouped(result.work), "The steps taken by all the processors together"),
        fact("span", grouped(result.span), "The number of steps"),
        kernelFacts(result),
      ),
  );
}
