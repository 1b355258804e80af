// Builds elements. Text only ever becomes a text node, so nothing in a program or a trace is read as markup.

type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | undefined | Child[];

export function append(parent: Element, child: Child): void {
  if (Array.isArray(child)) for (const item of child) append(parent, item);
  else if (child) parent.append(child);
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren();
  append(parent, children);
}

function build<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  append(element, children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return build(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: Child, title: string, action: () => void): HTMLButtonElement {
  const element = html(
    "button",
    { type: "button", title, "aria-label": typeof label !== "string" && title },
    label,
  );
  element.addEventListener("click", action);
  return element;
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

/** The text of one of the page's data elements. */
export function embedded(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}
