// Saves a picture as an SVG file. Slide programs know little CSS, so every style becomes an attribute.
import { html } from "../common/dom";
import { rectangle } from "./shapes";

const SHAPE_STYLES = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "opacity"];
const TEXT_STYLES = ["fill", "opacity", "font-family", "font-weight", "text-anchor"];

function fixStyles(element: Element): [Element, string, string][] {
  const style = getComputedStyle(element);
  const names = { text: TEXT_STYLES, g: ["opacity"], title: [] }[element.tagName] ?? SHAPE_STYLES;
  return names.map((name) => [element, name, style.getPropertyValue(name).replaceAll("px", "")]);
}

/** Changes `picture`, which must not be on the page. */
export function standaloneSvg(picture: SVGSVGElement): string {
  picture.prepend(rectangle(picture.viewBox.baseVal, "paper"));
  for (const element of picture.querySelectorAll(".target, style")) element.remove();
  picture.style.removeProperty("zoom");
  document.body.append(picture);
  const elements = [...picture.querySelectorAll("*")];
  for (const [element, name, value] of elements.flatMap(fixStyles)) element.setAttribute(name, value);
  for (const element of [picture, ...elements]) {
    const dependsOnPage = ({ name, value }: Attr) =>
      ["class", "style"].includes(name) || value.includes("var(");
    for (const attribute of [...element.attributes].filter(dependsOnPage))
      element.removeAttributeNode(attribute);
  }
  picture.remove();
  // XML has no way to write most control characters, which a phase's name could hold.
  return new XMLSerializer().serializeToString(picture).replace(/[^\t\n\r -\uFFFD]/g, "\uFFFD");
}

export function download(name: string, type: string, text: string): void {
  html("a", { download: name, href: URL.createObjectURL(new Blob([text], { type })) }).click();
}
