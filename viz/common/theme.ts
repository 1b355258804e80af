// Pages follow the system's light or dark setting until the reader chooses.
import { button } from "./dom";

export function toggleTheme(): void {
  const root = document.documentElement;
  root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
}

export function themeButton(): HTMLButtonElement {
  return button("Theme", "Switch between light and dark", toggleTheme);
}
