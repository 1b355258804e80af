// An exercise's statement and hints, and the checker's verdict on an answer.
import { marked } from "marked";
import { button, html } from "../common/dom";
import type { Child } from "../common/dom";
import type { Example, Exercise, Finding, Verdict } from "./protocol";

const SIGNS = { passed: "✓", failed: "✕", "not judged": "–" };

/** Only for the built-in exercises' own text: Markdown may hold markup. */
function prose(markdown: string): HTMLElement {
  const element = html("div", { class: "prose" });
  element.innerHTML = marked.parse(markdown, { async: false });
  return element;
}

/** Each hint is inside the one before, so they open in order. */
function drawHints(hints: string[], first = 0): Child {
  return (
    first < hints.length &&
    html(
      "details",
      {},
      html("summary", {}, `Hint ${first + 1} of ${hints.length}`),
      prose(hints[first]),
      drawHints(hints, first + 1),
    )
  );
}

export function drawStatement({ title, rules, statement, hints }: Exercise): Child {
  return [
    html("h1", {}, title),
    html("p", { class: "quiet" }, rules),
    prose(statement.replace(/^# .*\n/, "")),
    drawHints(hints),
  ];
}

function drawFinding(
  criterion: string,
  { status, summary, details, example }: Finding,
  show: (example: Example) => void,
): Child {
  return html(
    "li",
    { "data-criterion": criterion, "data-status": status },
    html("p", {}, html("b", {}, `${SIGNS[status]} ${criterion}`), " ", summary || status),
    details && html("pre", { class: "message" }, details.trimEnd()),
    example &&
      html(
        "p",
        {},
        button("Show this run", "Open the failing run in the viewer", () => show(example)),
        " ",
        html("code", {}, example.description),
      ),
  );
}

export function drawVerdict(verdict: Verdict, show: (example: Example) => void): Child {
  const heading = `${verdict.passed ? "Passed" : "Not passed yet"}: ${verdict.score} of ${verdict.max_score} points`;
  const findings = Object.entries(verdict.verdicts).map(([criterion, finding]) =>
    drawFinding(criterion, finding, show),
  );
  return [html("h2", {}, heading), html("ul", {}, findings)];
}
