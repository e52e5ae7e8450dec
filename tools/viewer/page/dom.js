// Elements are built from nodes and strings, never from markup, so names always stay text.

/** @typedef {Node | string} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Child} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} text
 * @param {() => void} action
 */
export function button(text, action, className = "") {
  const element = make("button", className, text);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string[]} titles
 * @param {Child[][]} rows
 * @param {number} firstNumber this column and those after it are aligned as numbers
 */
export function table(titles, rows, firstNumber) {
  /** @type {(tag: "th" | "td", cells: Child[]) => HTMLElement} */
  const row = (tag, cells) => make("tr", "", ...cells.map((cell, i) => make(tag, i < firstNumber ? "" : "number", cell)));
  const body = make("tbody", "", ...rows.map((cells) => row("td", cells)));
  return make("div", "scroll", make("table", "", make("thead", "", row("th", titles)), body));
}

/**
 * Replaces the content, and keeps the keyboard's focus at about the same place in it.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function refill(parent, children) {
  const controls = () => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("button, input, select")]);
  const focused = controls().findIndex((control) => control === document.activeElement);
  parent.replaceChildren(...children);
  if (focused >= 0) (controls()[focused] ?? controls().at(-1))?.focus({ preventScroll: true });
}

/**
 * Shows a notice, or hides it if there is nothing to say.
 * @param {string} id
 * @param {...Child} children
 */
export function notice(id, ...children) {
  refill(byId(id), children);
  byId(id).hidden = children.length === 0;
}
