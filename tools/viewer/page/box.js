import { entry } from "./api.js";
import { make } from "./dom.js";
import { meanAndSpread, percent } from "./format.js";

/**
 * @typedef {import("./api.js").Box} Box
 * @typedef {import("./api.js").Posterior} Posterior
 *
 * @typedef {object} Beliefs what the boxes show
 * @property {Map<string, string>} given
 * @property {string} selected
 * @property {string[]} contradiction
 * @property {Posterior} [prior]
 * @property {Posterior} [posterior] none if the question was refused
 * @property {import("./api.js").Intervals} [intervals]
 */

const NOTABLE_CHANGE = 0.005;

/**
 * The observed state. The address may hold a number in a bin, or other letter case; the answer then tells.
 * @param {{name: string, states: string[]}} variable
 * @param {Beliefs} beliefs
 */
export function observedState({ name, states }, { given, posterior }) {
  const typed = given.get(name);
  if (typed === undefined || states.includes(typed)) return typed;
  return states.find((state) => (entry(posterior?.marginals, name)?.[state] ?? 0) > 0.5);
}

/**
 * @param {HTMLElement} element
 * @param {"left" | "width"} side
 * @param {number | undefined} share hides the element if undefined
 */
function place(element, side, share) {
  element.hidden = share === undefined;
  element.style[side] = `${100 * (share ?? 0)}%`;
}

/**
 * @param {Box} box
 * @param {number} index
 * @returns {[HTMLButtonElement, (beliefs: Beliefs) => void]}
 */
function stateRow(box, index) {
  const state = box.states[index];
  const [sign, figure, bar, tick, whisker] = ["sign", "figure", "bar", "prior", "interval"].map((c) => make("span", c));
  const track = make("span", "track", bar, whisker, tick);
  const row = make("button", "state", sign, make("span", "label", box.labels[index]), figure, track);
  let shown = "";
  /** @param {Beliefs} beliefs */
  const update = (beliefs) => {
    const now = entry(beliefs.posterior?.marginals, box.name)?.[state];
    const prior = beliefs.given.size > 0 ? entry(beliefs.prior?.marginals, box.name)?.[state] : undefined;
    const observed = beliefs.given.has(box.name);
    const range = observed ? undefined : entry(beliefs.intervals, box.name)?.[state];
    const chosen = observedState(box, beliefs) === state;
    const change = now === undefined || prior === undefined || observed ? 0 : now - prior;
    const mark = chosen ? "●" : change > NOTABLE_CHANGE ? "▲" : change < -NOTABLE_CHANGE ? "▼" : "";
    const words = [`${box.name} = ${state}: ${percent(now)}`];
    if (prior !== undefined) words.push(`prior ${percent(prior)}`);
    if (range) words.push(`95% interval ${percent(range[0])} to ${percent(range[1])}`);
    const label = words.join(", ");
    // Most rows do not move visibly, and the browser then has nothing to lay out.
    if (shown === mark + label) return;
    shown = mark + label;
    sign.textContent = mark;
    figure.textContent = percent(now);
    place(bar, "width", now);
    place(tick, "left", prior);
    place(whisker, "left", range?.[0]);
    place(whisker, "width", range && range[1] - range[0]);
    row.title = label;
    row.setAttribute("aria-label", label);
    row.setAttribute("aria-pressed", String(chosen));
  };
  return [row, update];
}

/**
 * @param {Box} box
 * @returns {[HTMLButtonElement, (beliefs: Beliefs) => void]}
 */
function histogram(box) {
  const [picture, area, outline] = ["svg", "path", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  picture.setAttribute("viewBox", "0 0 1 1");
  picture.setAttribute("preserveAspectRatio", "none");
  area.classList.add("bar");
  outline.classList.add("prior");
  picture.append(area, outline);
  const caption = make("span");
  const ends = box.edges ?? [...box.states.keys(), box.states.length];
  const xs = ends.map((end) => (end - ends[0]) / (ends[ends.length - 1] - ends[0]));
  /** @param {Posterior | undefined} answer */
  const density = (answer) => {
    const marginal = entry(answer?.marginals, box.name);
    return marginal ? box.states.map((state, i) => marginal[state] / (xs[i + 1] - xs[i])) : [];
  };
  /** @param {Beliefs} beliefs */
  const update = (beliefs) => {
    const chosen = observedState(box, beliefs);
    const now = density(beliefs.posterior);
    const prior = beliefs.given.size > 0 && chosen === undefined ? density(beliefs.prior) : [];
    const top = now.concat(prior).reduce((a, b) => Math.max(a, b), 0);
    /** @param {number[]} heights */
    const steps = (heights) => `M0,1${heights.map((height, i) => `V${1 - height / top}H${xs[i + 1]}`).join("")}V1`;
    area.setAttribute("d", steps(now));
    outline.setAttribute("d", steps(prior));
    const summary = entry(beliefs.posterior?.summaries, box.name);
    const words = summary ? meanAndSpread(summary) : `${box.states.length} states`;
    caption.textContent = chosen === undefined ? words : `● ${chosen}`;
  };
  return [make("button", "histogram", picture, caption), update];
}

/** A variable's box: a button for its heading, then one per state, or one for its histogram. */
export class BoxView {
  /** @param {Box} box */
  constructor(box) {
    this.box = box;
    const heading = make("button", "heading", make("span", "", box.heading));
    heading.title = box.name;
    if (box.hidden_neighbours > 0) heading.append(make("small", "", `+${box.hidden_neighbours}`));
    this.rows = box.histogram ? [histogram(box)] : box.labels.map((_, index) => stateRow(box, index));
    this.buttons = [heading, ...this.rows.map(([row]) => row)];
    for (const control of this.buttons) control.tabIndex = -1;
    this.element = make("div", "box", ...this.buttons);
    this.element.setAttribute("role", "group");
    this.element.setAttribute("aria-label", box.name);
    const [left, top, width, height] = [box.x, box.y, box.width, box.height].map((pixels) => `${pixels}px`);
    Object.assign(this.element.style, { left, top, width, height });
  }

  /** @param {Beliefs} beliefs */
  update(beliefs) {
    const { classList } = this.element;
    classList.toggle("observed", beliefs.given.has(this.box.name));
    classList.toggle("selected", beliefs.selected === this.box.name);
    classList.toggle("conflict", beliefs.contradiction.includes(this.box.name));
    for (const [, update] of this.rows) update(beliefs);
  }
}
