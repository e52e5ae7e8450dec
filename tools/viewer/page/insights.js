// The tabs that ask the library's analyses: why a belief moved, what to observe next, the best explanation.

import { ask, entry } from "./api.js";
import { button, make, table } from "./dom.js";
import { chance, figure, fromLog } from "./format.js";
import { nameLink } from "./variable.js";

/**
 * @typedef {import("./dom.js").Child} Child
 * @typedef {import("./main.js").Page} Page
 */

const MOST_ROWS = 25;

/** @param {string} text */
const hint = (text) => [make("p", "quiet", text)];

/** @param {Page} page */
const given = ({ view }) => Object.fromEntries(view.given);

/**
 * The state that the user picked, or else the one that gained most.
 * @param {Page} page
 * @param {string[]} states
 */
function stateToExplain({ view, beliefs }, states) {
  const [before, now] = [beliefs.prior, beliefs.posterior].map((answer) => entry(answer?.marginals, view.selected));
  /** @param {string} state */
  const gain = (state) => (now?.[state] ?? 0) - (before?.[state] ?? 0);
  return states.includes(view.state) ? view.state : states.reduce((a, b) => (gain(b) > gain(a) ? b : a));
}

/** @param {number | null} bits null where the finding settles the matter, or the others do */
function oddsFactor(bits) {
  if (bits === null) return "–";
  return Math.abs(bits) < 1e-9 ? "none" : `${bits > 0 ? "▲ ×" : "▼ ÷"} ${figure(2 ** Math.abs(bits))}`;
}

/**
 * @param {Page} page
 * @returns {Promise<Child[]>}
 */
export async function explainTab(page) {
  const { view, actions } = page;
  const states = page.boxOf(view.selected)?.states;
  if (!states) return hint("Click a variable's name to see which findings moved it.");
  if (view.given.size === 0 || view.given.has(view.selected)) return hint(`Observe variables other than ${view.selected} to see how each moves it.`);
  const state = stateToExplain(page, states);
  /**
   * @type {{probability: number | null, prior: number | null, conflicting: boolean | null,
   *   findings: {variable: string, without: number | null, weight: number | null}[]}}
   */
  const answer = await ask("explain", { given: given(page), target: view.selected, state, top: MOST_ROWS });
  const choice = make("select", "", ...states.map((name) => new Option(name, name, false, name === state)));
  choice.setAttribute("aria-label", "State to explain");
  choice.addEventListener("change", () => actions.change({ state: choice.value }));
  const rows = answer.findings.map(({ variable, without, weight }) => [
    make("span", "", nameLink(page, variable), ` = ${view.given.get(variable)}`),
    chance(without),
    oddsFactor(weight),
  ]);
  return [
    make("h2", "", `${view.selected} = `, choice),
    make("p", "", `The evidence took its probability from ${chance(answer.prior)} to ${chance(answer.probability)}.`),
    table(["Finding", "Without it", "Effect on the odds"], rows, 1),
    ...(answer.conflicting ? hint("The findings are rarer together than apart: a rare case, or a mistake.") : []),
  ];
}

/**
 * @param {Page} page
 * @returns {Promise<Child[]>}
 */
export async function suggestTab(page) {
  const { selected } = page.view;
  if (!selected) return hint("Click a variable's name to see which observation would tell most about it.");
  if (page.view.given.has(selected)) return hint(`${selected} is observed, so there is nothing more to learn about it.`);
  /** @type {{entropy: number, suggestions: {variable: string, mutual_information: number, share: number}[]}} */
  const answer = await ask("suggest", { given: given(page), target: selected, top: MOST_ROWS });
  const rows = answer.suggestions
    .filter(({ share }) => share > 1e-9)
    .map(({ variable, mutual_information, share }) => [nameLink(page, variable), figure(mutual_information), `${figure(100 * share)}%`]);
  return [
    make("h2", "", `To learn about ${selected}`),
    make("p", "", `Its uncertainty is ${figure(answer.entropy)} bits. On average, an observation would remove:`),
    ...(rows.length > 0 ? [table(["Observe", "Bits", "Share"], rows, 1)] : hint("Nothing: no other variable bears on it now.")),
  ];
}

/**
 * @param {Page} page
 * @returns {Promise<Child[]>}
 */
export async function mapTab(page) {
  /** @type {{explanations: {states: Record<string, string>, log10_probability: number}[]}} */
  const { explanations } = await ask("map", { given: given(page) });
  const { states, log10_probability } = explanations[0];
  const names = page.network.variables.map(({ name }) => name).filter((name) => Object.hasOwn(states, name));
  if (names.length === 0) return hint("Every variable is observed.");
  const observeAll = () => page.actions.change({ given: new Map([...page.view.given, ...Object.entries(states)]) });
  return [
    make("p", "", `The most probable state of all unobserved variables together. Given the evidence, its probability is ${fromLog(log10_probability)}.`),
    table(["Variable", "State"], names.map((name) => [nameLink(page, name), states[name]]), 2),
    make("p", "", button("Observe all of these", observeAll)),
  ];
}
