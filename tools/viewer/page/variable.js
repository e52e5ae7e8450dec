import { ask, entry } from "./api.js";
import { observedState } from "./box.js";
import { button, make, table } from "./dom.js";
import { chance, figure, meanAndSpread } from "./format.js";

/**
 * @typedef {import("./api.js").Variable} Variable
 * @typedef {import("./dom.js").Child} Child
 * @typedef {import("./main.js").Page} Page
 */

const MOST_STATES = 200;
const MOST_COLUMNS = 24;

/**
 * A variable's name, which leads to its box.
 * @param {Page} page
 * @param {string} name
 */
export function nameLink({ actions }, name) {
  return button(name, () => actions.goTo(name), "link");
}

/**
 * @param {Page} page
 * @param {string} kind
 * @param {string[]} names
 */
function relatives(page, kind, names) {
  const links = names.flatMap((name, i) => [i > 0 ? ", " : "", nameLink(page, name)]);
  return names.length > 0 ? [make("p", "", make("span", "quiet", `${kind}: `), ...links)] : [];
}

/**
 * @param {Page} page
 * @param {string} name
 */
function observationForm({ actions }, name) {
  const input = make("input");
  input.placeholder = "A number or a state";
  input.required = true;
  input.setAttribute("aria-label", `Value of ${name}`);
  const form = make("form", "", input, make("button", "", "Observe"));
  form.addEventListener("submit", (event) => (event.preventDefault(), actions.observe(name, input.value)));
  return form;
}

/**
 * @param {Page} page
 * @param {Variable} variable
 * @returns {Child[]}
 */
function distribution(page, variable) {
  const { beliefs, actions } = page;
  const { name, states } = variable;
  const parts = [];
  const summary = entry(beliefs.posterior?.summaries, name);
  if (summary && states.length > 2) {
    const [low, high] = ["0.025", "0.975"].map((p) => figure(summary.quantiles[p], 4));
    parts.push(make("p", "", `Now: ${meanAndSpread(summary)}; 95% from ${low} to ${high}`));
  }
  if (page.boxOf(name)?.histogram) parts.push(observationForm(page, name));
  if (states.length > MOST_STATES || page.boxOf(name)?.edges) return parts;
  const intervals = entry(beliefs.intervals, name);
  const chosen = observedState(variable, beliefs);
  const rows = states.map((state) => [
    button(state === chosen ? `● ${state}` : state, () => actions.toggle(variable, state), "link"),
    ...[beliefs.prior, beliefs.posterior].map((answer) => chance(entry(answer?.marginals, name)?.[state])),
    ...(intervals ? [intervals[state].map((end) => chance(end)).join(" to ")] : []),
  ]);
  return [...parts, table(["State", "Prior", "Now", ...(intervals ? ["95% interval"] : [])], rows, 1)];
}

/**
 * @param {Variable} variable
 * @returns {Child[]}
 */
function definition({ form, distribution, parents, states, rows, row_count }) {
  const heading = { counts: "Table (the means of its counts)", noisy_max: "The effect of each cause alone" }[form];
  /** @type {Child[]} */
  const parts = [make("h3", "", heading ?? (distribution ? "Distribution" : "Table"))];
  if (distribution) parts.push(make("pre", "", distribution));
  if (states.length > MOST_COLUMNS && distribution) return parts;
  const conditions = form === "noisy_max" ? ["Cause"] : parents;
  const cells = rows.map((row) => [...row.given, ...row.probabilities.map((p) => chance(p, 4))]);
  if (rows.length > 0) parts.push(table([...conditions, ...states], cells, conditions.length));
  if (rows.length < row_count) parts.push(make("p", "quiet", `The first ${rows.length} of ${row_count} rows.`));
  return parts;
}

/**
 * The selected variable or, if there is none, the network.
 * @param {Page} page
 * @returns {Promise<Child[]>}
 */
export async function variableTab(page) {
  const { view, network, actions } = page;
  if (!view.selected) {
    const size = `${network.variables.length} variable${network.variables.length === 1 ? "" : "s"}`;
    return [make("p", "", network.description), make("p", "quiet", `${size}. Click a name for its description and table.`)];
  }
  /** @type {Variable} */
  const variable = await ask("variable", { name: view.selected });
  const { name, title, description } = variable;
  return [
    make("h2", "", title && title !== name ? `${title} (${name})` : name),
    make("p", "", description),
    ...relatives(page, "Parents", variable.parents),
    ...relatives(page, "Children", variable.children),
    ...distribution(page, variable),
    make("p", "", button("Show only its neighbours", () => actions.change({ around: name, radius: 1 }))),
    ...definition(variable),
  ];
}
