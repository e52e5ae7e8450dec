import { byId, make } from "./dom.js";

/** @typedef {import("./api.js").Named} Named */

const MOST_MATCHES = 12;

/**
 * An exact name first, then names that start with the text, then names and titles that hold it.
 * @param {Named[]} variables
 * @param {string} text
 */
function matching(variables, text) {
  const wanted = text.trim().toLowerCase();
  /** @param {Named} variable */
  const rank = ({ name }) => (name.toLowerCase() === wanted ? 0 : name.toLowerCase().startsWith(wanted) ? 1 : 2);
  const found = variables.filter(({ name, title }) => `${name}\n${title}`.toLowerCase().includes(wanted));
  return wanted ? found.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_MATCHES) : [];
}

/**
 * @param {() => Named[]} variables
 * @param {(name: string) => void} choose
 */
export function setUpSearch(variables, choose) {
  const input = /** @type {HTMLInputElement} */ (byId("search"));
  const list = byId("matches");
  /** @type {Named[]} */
  let matches = [];
  let active = 0;

  /** @param {string} name */
  const pick = (name) => {
    input.value = "";
    input.blur();
    choose(name);
  };
  /** @type {(variable: Named, index: number) => HTMLElement} */
  const option = ({ name, title }, index) => {
    const item = make("li", "", title && title !== name ? `${name}: ${title}` : name);
    item.id = `match-${index}`;
    item.setAttribute("role", "option");
    item.setAttribute("aria-selected", String(index === active));
    item.addEventListener("mousedown", (event) => (event.preventDefault(), pick(name)));
    return item;
  };
  const show = () => {
    matches = matching(variables(), input.value);
    list.replaceChildren(...(matches.length ? matches.map(option) : [make("li", "quiet", "No variable matches")]));
    list.hidden = !input.value.trim() || document.activeElement !== input;
    input.setAttribute("aria-expanded", String(!list.hidden));
    input.setAttribute("aria-activedescendant", matches.length ? `match-${active}` : "");
  };

  for (const type of ["input", "focus", "blur"]) input.addEventListener(type, () => ((active = 0), show()));
  input.addEventListener("keydown", (event) => {
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (matches.length === 0 || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (!step) return pick(matches[active].name);
    active = (active + step + matches.length) % matches.length;
    show();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    input.focus();
  });
}
